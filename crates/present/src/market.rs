//! A market's runs, and one strategy against another, in words and tables.

use gridloom_base::{Named, Unit, text};
use gridloom_schema::report::{Contrast, HeatCell, Heatmap, MarketReport, MarketRun};

use crate::{Cell, Heading, Table};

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
    let name = |run: &MarketRun| Cell::term(run.strategy.name(), run.strategy.summary());
    Table::of_columns("Strategy", MarketRun::COLUMNS, &report.runs, name)
}

/// The [`run_table`], with how many fewer tasks each run completes than the bound allows.
pub fn shortfall_table(report: &MarketReport) -> Table {
    let mut table = run_table(report);
    let heading = Heading::from("Below the bound")
        .explained("How many tasks it is short of a number that no strategy can exceed.");
    let shortfalls = report.runs.iter().map(|run| Cell::count(report.bound - run.completed));
    table.push_column(heading, shortfalls);
    table
}

/// The run that completes the most tasks. Of several, it is the cheapest.
pub fn best_run(report: &MarketReport) -> usize {
    let order = |a: &MarketRun, b: &MarketRun| {
        b.completed.cmp(&a.completed).then(a.cost.total_cmp(&b.cost))
    };
    let best = report.runs.iter().enumerate().min_by(|(_, a), (_, b)| order(a, b));
    best.map_or(0, |(row, _)| row)
}

/// The money that a run has spent by each time.
pub fn spending_table(run: &MarketRun) -> Table {
    let spent = Heading::with_unit(format!("Spent by {}", run.strategy), Unit::Money);
    let time = Heading::with_unit("Time", Unit::Seconds);
    let mut table = Table::new([time, spent.explained(run.strategy.summary())]);
    for &(time, spent) in &run.spending {
        table.push(Cell::figure(Unit::Seconds, time), [Cell::figure(Unit::Money, spent)]);
    }
    table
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
    let mut table = Table::new([Heading::from("Deadline, by budget").saved_as(["Deadline (s)"])]);
    for &budget in &report.budgets {
        let Contrast { ours, theirs, measure } = contrast;
        let saved = format!("{measure} of {ours} against {theirs}, budget {budget} (%)");
        table.headings.push(Heading::from(text::number(budget)).saved_as([saved]));
    }
    let difference =
        |cell| Cell::formatted(contrast.percent(cell), |_| contrast_text(contrast, cell));
    for cells in report.cells.chunks(report.budgets.len()) {
        table.push(Cell::figure(Unit::Seconds, cells[0].deadline), cells.iter().map(difference));
    }
    table
}
