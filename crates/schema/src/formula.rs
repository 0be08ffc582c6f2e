//! The values that users' own formulas can read.

use gridloom_base::named::folded;
use gridloom_base::text::did_you_mean;
use gridloom_formula::Formula;
pub use gridloom_formula::FormulaError;

use crate::Named;

named_enum! {
    /// What the order of a queue can depend on. Times are seconds.
    JobValue, "value" {
        Wait = "wait": "How long the job has waited.",
        Estimate = "estimate": "Its estimate.",
        Width = "width": "Its processors.",
        Submit = "submit": "When it was submitted.",
        Size = "size": "The site's processors.",
        Prediction = "prediction": "How long the scheduler believes that it will run.",
        Priority = "priority": "Its priority in the log, or 0.",
        Nodes = "nodes": "Its nodes in the log, or 0.",
        Gpus = "gpus": "Its GPUs in the log, or 0.",
        Memory = "memory": "Its memory in the log, in MiB, or 0.",
        UserQueued = "user_queued": "Its user's queued jobs, itself among them.",
        UserRunning = "user_running": "Its user's running jobs.",
        UserUsage = "user_usage": "The processor-seconds that its user has used, which decay by the half-life.",
        Carbon = "carbon": "The site's carbon intensity now, in g/kWh, or 0.",
    }
}

impl JobValue {
    pub fn is_of_the_user(self) -> bool {
        matches!(self, Self::UserQueued | Self::UserRunning | Self::UserUsage)
    }
}

named_enum! {
    /// What a broker's score can depend on. Times are seconds.
    SiteValue, "value" {
        Width = "width": "The job's processors.",
        Estimate = "estimate": "The job's estimate.",
        Prediction = "prediction": "How long the local policy believes that the job will run.",
        Site = "site": "The site's number, from 0.",
        Size = "size": "Its processors.",
        Free = "free": "Those that are free.",
        Queued = "queued": "Its queued jobs.",
        Running = "running": "Its running jobs.",
        Work = "work": "Its remaining work, in processor-seconds, without the job.",
        Start = "start": "The time until the job starts, in the tentative schedule.",
        Finish = "finish": "The time until that schedule ends.",
        MeanWait = "mean_wait": "Its mean wait.",
        MeanTurnaround = "mean_turnaround": "Its mean turnaround.",
        Speed = "speed": "The site's speed. The job's estimate is already divided by it.",
        Carbon = "carbon": "Its carbon intensity now, in g/kWh, or 0.",
        Price = "price": "Its price of a kWh now, or 0.",
    }
}

/// A name in the formula of an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OrderValue {
    Job(JobValue),
    /// An index into the headings of the workload's numeric columns.
    Column(usize),
}

/// The workload's own numeric columns.
#[derive(Clone, Copy)]
pub enum Columns<'a> {
    /// The log has not been read, so any name may be a column.
    Unknown,
    /// Their headings.
    These(&'a [String]),
}

impl Columns<'_> {
    pub fn find(self, name: &str) -> Option<usize> {
        let Self::These(headings) = self else { return Some(0) };
        let wanted = folded(&column_name(name));
        headings.iter().position(|heading| folded(&column_name(heading)) == wanted)
    }

    /// Says that `name` is neither a column nor among `choices`.
    pub(crate) fn unknown(self, kind: &str, name: &str, mut choices: Vec<String>) -> String {
        if let Self::These(headings) = self {
            choices.extend(headings.iter().map(|heading| column_name(heading)));
        }
        let hint = did_you_mean(name, choices.iter().map(String::as_str));
        format!("Unknown {kind} \"{name}\".{hint} The choices are {}.", choices.join(", "))
    }
}

/// How a formula spells a column: `Model (s)` is `model_s`.
pub fn column_name(heading: &str) -> String {
    let words = heading.split(|character: char| !character.is_alphanumeric());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_").to_lowercase()
}

pub fn parse_order(typed: &str, columns: Columns<'_>) -> Result<Formula<OrderValue>, FormulaError> {
    Formula::parse_with(typed, |name| {
        let column = || columns.find(name).map(OrderValue::Column);
        JobValue::find(name).map(OrderValue::Job).or_else(column).ok_or_else(|| {
            columns.unknown("value", name, JobValue::ALL.iter().map(ToString::to_string).collect())
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_a_value_or_else_a_column() {
        let headings = ["Width".to_string(), "Model (s)".to_string()];
        let formula = parse_order("WIDTH * model_s", Columns::These(&headings)).unwrap();
        let expected = [OrderValue::Job(JobValue::Width), OrderValue::Column(1)];
        assert_eq!(formula.variables().collect::<Vec<_>>(), expected);
    }

    #[test]
    fn a_slip_is_answered_with_the_nearest_value_or_column() {
        let headings = ["Deadline".to_string()];
        for (typed, hint) in [("wiat", "Did you mean wait?"), ("dedline", "Did you mean deadline?")]
        {
            let error = parse_order(typed, Columns::These(&headings)).unwrap_err();
            assert!(error.message.contains(hint), "{error}");
        }
    }
}
