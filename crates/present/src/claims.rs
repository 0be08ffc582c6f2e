//! The words that stand around a study's verdicts.

use gridloom_schema::Named;
use gridloom_schema::report::{CaseFinding, StudyReport, Verdict};

use crate::Table;

pub const HEADINGS: [&str; 3] = ["Claim", "Verdict", "Measured in this run"];

/// Each claim, with its verdict and what was measured.
pub fn table(report: &StudyReport) -> Table {
    let mut table = Table::new(HEADINGS);
    for finding in &report.claims {
        table.push(&finding.claim, [finding.verdict.summary(), &finding.measured]);
    }
    table
}

/// Counts the verdicts of each kind, as in `Holds: 2 · Does not hold: 1`.
pub fn tally(report: &StudyReport) -> String {
    let mut parts = Vec::new();
    for &verdict in Verdict::ALL {
        let count = report.claims.iter().filter(|finding| finding.verdict == verdict).count();
        if count > 0 {
            parts.push(format!("{}: {count}", verdict.summary()));
        }
    }
    parts.join(" · ")
}

/// Says how this run falls short of the whole study, if it does.
pub fn caveat(report: &StudyReport) -> Option<&'static str> {
    let study = report.scenario.study.as_ref()?;
    let lacks_logs = !study.logs && !study.named_logs().is_empty();
    match (study.quick_in_force().is_some(), lacks_logs) {
        (true, true) => Some(
            "These verdicts are for the quick size, with generated jobs in place of the study's logs.",
        ),
        (true, false) => Some("These verdicts are for the quick size."),
        (false, true) => {
            Some("These verdicts are for generated jobs, in place of the study's logs.")
        }
        (false, false) => None,
    }
}

/// One case's figure and outcome, to follow its name.
pub fn case_text(case: &CaseFinding) -> String {
    let outcome = match case.holds {
        Some(true) => "Holds",
        Some(false) => "Fails",
        None => "Cannot tell",
    };
    format!("{}. {outcome}.", case.measured)
}
