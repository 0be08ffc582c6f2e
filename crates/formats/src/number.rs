//! Numbers as files spell them, and what can be wrong with a record.

use gridloom_schema::report::SkipReason;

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

/// With a decimal point or a decimal comma.
pub(crate) fn decimal(text: &str) -> Result<f64, Fault> {
    let mut groups = text.split('.').next().unwrap_or_default().split(',');
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let could_be_thousands = text.contains(',')
        && groups.next().is_some_and(|lead| matches!(lead.parse::<u32>(), Ok(1..=999)))
        && groups.all(|group| group.len() == 3 && is_digits(group));
    if could_be_thousands {
        return Err(Fault::Refuse(format!(
            "the comma in \"{text}\" could mark decimals or thousands. Save the file with decimal points and no thousands separators."
        )));
    }
    let value = text.replacen(',', ".", 1).parse::<f64>().ok().filter(|value| value.is_finite());
    value.ok_or(SkipReason::NotANumber.into())
}
