//! A calibration of the genetic algorithm's operators, in words and tables.

use gridloom_base::{Unit, text};
use gridloom_schema::report::{Analysis, AnovaRow, Calibration};
use gridloom_schema::scenario::Knows;

use crate::{Cell, Heading, Table, glossary};

pub fn summary(report: &Calibration) -> String {
    let runs = text::counted(report.runs.len() as u64, "run");
    let jobs = text::counted(report.workload.counts.usable, "job");
    let known = match report.scenario.optimize.knows {
        Knows::Estimates => "estimates",
        Knows::Actual => "actual run times",
    };
    format!("{runs} of the genetic algorithm on {jobs}, knowing {known}")
}

/// Says what an analysis measures its distances from.
pub fn baseline(analysis: &Analysis) -> String {
    match analysis.batch_bests.len() {
        0 => format!("Best: {}", analysis.metric.unit().show(analysis.best)),
        batches => format!("From the best on each of {} batches", text::count(batches as u64)),
    }
}

/// Says what the tables mean, and which to read.
pub const GUIDE: &str = "IRMS is a run's distance from the best run, in percent, so lower is better. Read the ANOVA \
    (analysis of variance) of all runs first: where p is below 0.05, that choice of operator matters, and the means \
    then say which is best. The ANOVA of the pairs' means ignores how repeats differ. It is there to compare with the \
    paper of Yaurima et al.";
const IRMS: &str =
    "A run's distance from the best run on the same jobs, in percent. Lower is better.";

/// An analysis's tables, each with its caption, in the order in which to read them.
pub fn tables(analysis: &Analysis) -> [(&'static str, Table); 3] {
    [
        ("ANOVA of all runs", anova_table("Source", &analysis.anova_of_runs)),
        ("Means of the operators", means_table(analysis)),
        ("ANOVA of the pairs' means", anova_table("Source", &analysis.anova_of_means)),
    ]
}

/// Each operator's mean distance from the best run.
pub fn means_table(analysis: &Analysis) -> Table {
    let interval = Heading::from("95% interval")
        .explained("The true mean is likely to lie within this much of the measured one.")
        .saved_as(["95% margin (%)"]);
    let mut table =
        Table::new(["Operator".into(), Heading::from("Mean IRMS (%)").explained(IRMS), interval]);
    for level in analysis.crossovers.iter().chain(&analysis.mutations) {
        let mean = Cell::formatted(level.mean, |mean| format!("{mean:.2}"));
        let margin = Cell::formatted(level.margin, |margin| format!("±{margin:.2}"));
        table.push(glossary::cell(&level.level, &level.level), [mean, margin]);
    }
    table
}

/// `heading` stands over the sources of variance.
pub fn anova_table(heading: &str, rows: &[AnovaRow]) -> Table {
    let explained = |label: &str, summary: &str| Heading::from(label).explained(summary);
    let mut table = Table::new([
        heading.into(),
        explained("Sum of squares", "How much of the variation in IRMS is due to this source.")
            .saved_as(["Sum of squares (%²)"]),
        explained("d.f.", "Degrees of freedom."),
        explained("F", "The variance due to this source, over the variance that none explains."),
        explained("p", "The chance of an F this large, if this source made no difference."),
    ]);
    for row in rows {
        let cells = [
            Cell::figure(Unit::Number, row.sum_of_squares),
            Cell::count(row.degrees_of_freedom),
            Cell::figure(Unit::Number, row.f),
            Cell::formatted(row.p, p_value),
        ];
        table.push(&row.source, cells);
    }
    table
}

fn p_value(p: f64) -> String {
    if p < 0.0001 { "<0.0001".into() } else { format!("{p:.4}") }
}
