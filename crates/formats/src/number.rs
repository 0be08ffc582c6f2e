//! Numbers as files spell them, and what can be wrong with a record.

use gridloom_schema::report::SkipReason;

const SPACES: [char; 3] = [' ', '\u{a0}', '\u{202f}'];

pub(crate) enum Fault {
    /// The record is left out, and the rest of the file is read.
    Skip(SkipReason),
    /// The record is left out likewise, for the cell that the text names.
    Cell(SkipReason, String),
    /// No reading of the file is safe, for this reason.
    Refuse(String),
}

impl Fault {
    /// Says in which cell the fault lies.
    #[cold]
    pub fn in_cell(self, heading: &str, text: &str) -> Self {
        match self {
            Self::Skip(reason) => Self::Cell(reason, format!("\"{text:.40}\" under {heading:.40}")),
            Self::Refuse(why) => Self::Refuse(format!("{why} The column is {heading:.40}.")),
            Self::Cell(..) => self,
        }
    }
}

impl From<SkipReason> for Fault {
    fn from(reason: SkipReason) -> Self {
        Self::Skip(reason)
    }
}

/// Parses a number with a decimal point or a decimal comma, and perhaps with spaces between thousands.
#[inline]
pub(crate) fn decimal(text: &str) -> Result<f64, Fault> {
    match digits(text.as_bytes()) {
        Some(whole) => Ok(whole as f64),
        None => any_decimal(text),
    }
}

/// The value of one to fifteen digits, which a float holds exactly. Most numbers in a log are such.
#[inline]
pub(crate) fn digits(bytes: &[u8]) -> Option<i64> {
    if !(1..=15).contains(&bytes.len()) {
        return None;
    }
    let append =
        |value: i64, byte: &u8| byte.is_ascii_digit().then(|| 10 * value + i64::from(byte - b'0'));
    bytes.iter().try_fold(0, append)
}

fn any_decimal(text: &str) -> Result<f64, Fault> {
    if let Ok(plain) = text.parse::<f64>()
        && plain.is_finite()
    {
        return Ok(plain);
    }
    refuse_grouping(text, ',')?;
    let whole_part = text.split(['.', ',']).next().unwrap_or_default().replace(SPACES, " ");
    let digits = if is_grouped(&whole_part, ' ') { text.replace(SPACES, "") } else { text.into() };
    match digits.replacen(',', ".", 1).parse::<f64>() {
        Ok(value) if value.is_finite() => Ok(value),
        _ => Err(SkipReason::NotANumber.into()),
    }
}

/// Refuses a number such as `1,500`, whose `mark` (a point or a comma) could stand for decimals or for thousands.
pub(crate) fn refuse_grouping(text: &str, mark: char) -> Result<(), Fault> {
    let other_mark = if mark == '.' { ',' } else { '.' };
    let before_other_mark = text.split(other_mark).next().unwrap_or_default();
    if !is_grouped(before_other_mark, mark) {
        return Ok(());
    }
    let mark_name = if mark == '.' { "point" } else { "comma" };
    Err(Fault::Refuse(format!(
        "the {mark_name} in \"{text}\" could mark decimals or thousands. \
         Save the file with commas between cells, decimal points and no thousands separators."
    )))
}

/// Whether `text` is a whole number with `mark` between its thousands.
fn is_grouped(text: &str, mark: char) -> bool {
    let Some((lead, rest)) = text.split_once(mark) else { return false };
    let is_three_digits =
        |group: &str| group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit());
    matches!(lead.parse::<u32>(), Ok(1..=999)) && rest.split(mark).all(is_three_digits)
}
