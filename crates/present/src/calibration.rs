//! A calibration of the genetic algorithm's operators, in words and tables.

use gridloom_base::text;
use gridloom_schema::report::{Analysis, AnovaRow, Calibration};
use gridloom_schema::scenario::Knows;

use crate::Table;
use crate::table::or_dash;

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

/// Each operator's mean distance from the best run.
pub fn means_table(analysis: &Analysis) -> Table {
    let mut table = Table::new(["Operator", "Mean IRMS (%)", "95% interval"]);
    for level in analysis.crossovers.iter().chain(&analysis.mutations) {
        let margin = level.margin.map(|margin| format!("±{margin:.2}"));
        table.push(&level.level, [format!("{:.2}", level.mean), or_dash(margin)]);
    }
    table
}

/// The analysis of variance of the cell means, and that of all runs.
pub fn anova_tables(analysis: &Analysis) -> [Table; 2] {
    [
        anova_table("Cell means", &analysis.anova_of_means),
        anova_table("All runs", &analysis.anova_of_runs),
    ]
}

/// `heading` stands over the sources of variance.
pub fn anova_table(heading: &str, rows: &[AnovaRow]) -> Table {
    let mut table = Table::new([heading, "Sum of squares", "d.f.", "F", "p"]);
    for row in rows {
        let cells = [
            text::number(row.sum_of_squares),
            row.degrees_of_freedom.to_string(),
            or_dash(row.f.map(text::number)),
            or_dash(row.p.map(p_value)),
        ];
        table.push(&row.source, cells);
    }
    table
}

fn p_value(p: f64) -> String {
    if p < 0.0001 { "<0.0001".into() } else { format!("{p:.4}") }
}
