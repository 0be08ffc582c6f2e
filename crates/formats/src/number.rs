//! Numbers as files spell them, and what can be wrong with a record.

use gridloom_schema::report::SkipReason;

const SPACES: [char; 3] = [' ', '\u{a0}', '\u{202f}'];

pub(crate) enum Fault {
    Skip(SkipReason),
    /// No reading of the file is safe, for this reason.
    Refuse(String),
}

impl From<SkipReason> for Fault {
    fn from(reason: SkipReason) -> Self {
        Self::Skip(reason)
    }
}

/// With a decimal point or a decimal comma, and perhaps with spaces between thousands.
pub(crate) fn decimal(text: &str) -> Result<f64, Fault> {
    if let Ok(plain) = text.parse::<f64>()
        && plain.is_finite()
    {
        return Ok(plain);
    }
    refuse_grouping(text, ',')?;
    let spaced = text.split(['.', ',']).next().unwrap_or_default().replace(SPACES, " ");
    let digits = if is_grouped(&spaced, ' ') { text.replace(SPACES, "") } else { text.into() };
    let value = digits.replacen(',', ".", 1).parse::<f64>().ok().filter(|value| value.is_finite());
    value.ok_or(SkipReason::NotANumber.into())
}

pub(crate) fn refuse_grouping(text: &str, mark: char) -> Result<(), Fault> {
    match is_grouped(
        text.split(if mark == '.' { ',' } else { '.' }).next().unwrap_or_default(),
        mark,
    ) {
        true => Err(Fault::Refuse(format!(
            "the {} in \"{text}\" could mark decimals or thousands. Save the file with commas between cells, decimal points and no thousands separators.",
            if mark == '.' { "point" } else { "comma" }
        ))),
        false => Ok(()),
    }
}

fn is_grouped(text: &str, mark: char) -> bool {
    text.split_once(mark).is_some_and(|(lead, rest)| {
        matches!(lead.parse::<u32>(), Ok(1..=999))
            && rest
                .split(mark)
                .all(|group| group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit()))
    })
}
