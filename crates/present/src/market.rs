//! A market's runs, and one strategy against another, in words and tables.

use gridloom_base::text;
use gridloom_schema::report::{Contrast, HeatCell, Heatmap, MarketReport, MarketRun};

use crate::Table;

pub const SHORTFALL_HEADING: &str = "Below the bound";

pub fn summary(report: &MarketReport) -> String {
    let market = &report.scenario.market;
    format!(
        "{} on {}, within {} and a budget of {}. At most {} can be done.",
        text::counted(report.bag.tasks, "task"),
        text::counted(market.resources.len() as u64, "resource"),
        text::duration(market.deadline.secs()),
        text::number(market.budget),
        text::count(report.bound)
    )
}

pub fn run_table(report: &MarketReport) -> Table {
    Table::of_columns("Strategy", MarketRun::COLUMNS, &report.runs, |run| run.strategy.to_string())
}

/// How many fewer tasks a run completes than the bound allows.
pub fn shortfall(report: &MarketReport, run: &MarketRun) -> String {
    text::count(report.bound - run.completed)
}

pub fn contrast_title(contrast: Contrast) -> String {
    format!("{}: {} against {}, in percent", contrast.measure, contrast.ours, contrast.theirs)
}

/// The difference between the two strategies in one cell, in percent and with its sign.
pub fn contrast_text(contrast: Contrast, cell: &HeatCell) -> String {
    match contrast.percent(cell) {
        f64::INFINITY => "+∞".into(),
        -0.05..0.05 => "0".into(),
        percent @ -99.95..99.95 => format!("{percent:+.1}"),
        percent => format!("{percent:+.0}"),
    }
}

/// A row for each deadline, and a column for each budget.
pub fn heatmap_table(report: &Heatmap, contrast: Contrast) -> Table {
    let mut table = Table::new(["Deadline, by budget"]);
    table.headings.extend(report.budgets.iter().map(|&budget| text::number(budget)));
    for cells in report.cells.chunks(report.budgets.len()) {
        let deadline = text::duration(cells[0].deadline);
        table.push(deadline, cells.iter().map(|cell| contrast_text(contrast, cell)));
    }
    table
}
