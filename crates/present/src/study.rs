//! A study's means and rankings, in words and tables.

use gridloom_base::{Unit, text};
use gridloom_schema::report::{Cell, Estimate, Gauge, Ranking, StudyReport, SweepReport};

use crate::metrics::bound_remark;
use crate::table::or_dash;
use crate::{Cell as TableCell, Datum, Heading, Row, Table, glossary};

/// The caption that goes with a study's charts and tables.
pub const INTERVALS: &str = "Bands, whiskers and ± are 95% intervals of the mean. \
    Repeats that are all alike have none, and charts draw them from three repeats up.";

const PAIRED: &str = "Its value minus the best rival's, repeat by repeat, with a 95% interval. \
    A gap that is larger than its ± is unlikely to be chance.";

pub fn title(report: &StudyReport) -> &str {
    match &report.scenario.study {
        Some(study) if !study.title.is_empty() => &study.title,
        _ => "Study",
    }
}

/// The author's description of the study, which may be empty.
pub fn about(report: &StudyReport) -> &str {
    report.scenario.study.as_ref().map_or("", |study| &study.about)
}

/// Counts the runs, as in `12 of 30 runs, of which 1 failed`.
pub fn summary(report: &StudyReport) -> String {
    let mut line = String::new();
    if report.finished < report.runs {
        line += &format!("{} of ", text::count(report.finished as u64));
    }
    line += &text::counted(report.runs as u64, "run");
    if report.failed > 0 {
        line += &format!(", of which {} failed", text::count(report.failed as u64));
    }
    if report.scenario.study.as_ref().is_some_and(|study| study.quick_in_force().is_some()) {
        line += ", at the quick size";
    }
    line + &bound_remark(&report.scenario)
}

/// A sentence for each cell in which a run failed, in all the sweeps.
pub fn failures(report: &StudyReport) -> impl Iterator<Item = String> {
    report.sweeps.iter().flat_map(|sweep| {
        sweep.cells.iter().filter_map(|cell| {
            let error = cell.error.as_ref()?;
            Some(format!("{} failed: {error}", cell_name(sweep, cell)))
        })
    })
}

/// Names a point by its level on each axis, as in `load 0.8, sites 4`.
pub fn settings(sweep: &SweepReport, point: usize) -> String {
    settings_where(sweep, point, |_| true)
}

/// Names a point by its levels on the axes whose indices `is_wanted` accepts.
pub fn settings_where(
    sweep: &SweepReport,
    point: usize,
    is_wanted: impl Fn(usize) -> bool,
) -> String {
    let mut settings = Vec::new();
    for (axis, level) in sweep.levels(point).into_iter().enumerate() {
        if is_wanted(axis) {
            settings.push(sweep.axes[axis].setting(level));
        }
    }
    settings.join(", ")
}

fn cell_name(sweep: &SweepReport, cell: &Cell) -> String {
    let name = format!("{} · {}", sweep.strategies[cell.strategy], settings(sweep, cell.point));
    // A sweep that varies nothing has no settings to follow the dot.
    name.trim_end_matches([' ', '·']).into()
}

/// The means of one metric, for the first `most_rows` cells.
pub fn means_table(sweep: &SweepReport, metric: usize, most_rows: usize) -> Table {
    means_of(sweep, metric, sweep.cells.iter().take(most_rows))
}

/// The means of one metric, for these cells.
pub fn means_of<'a>(
    sweep: &SweepReport,
    metric: usize,
    cells: impl Iterator<Item = &'a Cell>,
) -> Table {
    let mut table = Table::new(mean_headings(sweep.gauge(metric)));
    table.rows.extend(cells.map(|cell| mean_row(sweep, cell, metric)));
    table
}

fn mean_headings(gauge: Gauge) -> [Heading; 8] {
    let saved = |label: &str| Heading::saved_label(label, gauge.unit);
    let mean = Heading::from("Mean")
        .explained(format!("{}, averaged over the repeats.", gauge.label))
        .saved_as([saved(&format!("{}, mean", gauge.label))]);
    [
        "Strategy and settings".into(),
        Heading { key: Some(gauge.key), ..mean },
        Heading::from("95% interval")
            .explained("The true mean is likely to lie within this much of the measured one.")
            .saved_as([saved("95% margin")]),
        Heading::from("Rank").explained("Its place among its rivals, under the same conditions."),
        Heading::in_percent("From best").explained("How far its mean is from the best rival's."),
        Heading::from("Difference from best")
            .explained(PAIRED)
            .saved_as([saved("Difference from best"), saved("95% margin of that")]),
        "Runs".into(),
        Heading::with_unit("Time per run", Unit::Seconds).explained(
            "How long this computer took over one run, if the strategy has runs of its own.",
        ),
    ]
}

/// One cell's mean of one metric, and how it compares with its rivals'.
fn mean_row(sweep: &SweepReport, cell: &Cell, metric: usize) -> Row {
    let gauge = sweep.gauge(metric);
    let estimate = cell.estimates.get(metric).copied().flatten();
    let mut mean = TableCell::figure(gauge.unit, estimate.map(|estimate| estimate.mean.abs()));
    if let (None, Some(error)) = (estimate, &cell.error) {
        mean.text = "failed".into();
        mean.summary.clone_from(error);
    }
    let margin = estimate.and_then(|estimate| estimate.margin);
    let mut interval = TableCell::figure(gauge.unit, margin);
    if let (Some(estimate), Some(margin)) = (estimate, margin) {
        let [mean_text, margin_text] = gauge.unit.show_with_margin(estimate.mean.abs(), margin);
        mean.text = mean_text;
        interval.text = format!("± {margin_text}");
    }
    let cells = [
        mean,
        interval,
        TableCell::figure(Unit::Count, estimate.map(|estimate| estimate.rank as f64)),
        TableCell::from_best(estimate.and_then(|estimate| estimate.from_best)),
        paired_cell(gauge, estimate),
        TableCell::count(estimate.map_or(0, |estimate| estimate.count as u32)),
        TableCell::figure(Unit::Seconds, (!cell.shares_runs).then_some(cell.mean_seconds)),
    ];
    Row::new(glossary::cell(cell_name(sweep, cell), &sweep.strategies[cell.strategy]), cells)
}

fn paired_cell(gauge: Gauge, estimate: Option<Estimate>) -> TableCell {
    let text = estimate.and_then(|estimate| paired_difference(gauge, &estimate));
    let figures = match estimate {
        Some(estimate) if text.is_some() => [estimate.difference, estimate.difference_margin],
        _ => [None, None],
    };
    TableCell::new(or_dash(text), figures.map(Datum::Number))
}

/// The difference from the best cell, with its interval. The best cell itself has none.
fn paired_difference(gauge: Gauge, estimate: &Estimate) -> Option<String> {
    if estimate.rank <= 1 {
        return None;
    }
    let difference = estimate.difference?;
    let sign = if difference < 0.0 { "−" } else { "+" };
    Some(format!(
        "{sign}{}",
        gauge.unit.show_interval(difference.abs(), estimate.difference_margin)
    ))
}

/// Lists the metrics on which a ranking rests.
pub fn ranking_basis(ranking: &Ranking) -> String {
    let gauges = ranking.metrics.iter().filter_map(|key| Gauge::of(key).ok());
    let labels: Vec<&str> = gauges.map(|gauge| gauge.label).collect();
    labels.join(", ")
}

/// The first `most_rows` places. Rivals at the same distance from the best share a rank, and one with no distance
/// has no rank.
pub fn ranking_table(ranking: &Ranking, most_rows: usize) -> Table {
    let mut table = Table::new([
        Heading::from(&ranking.criterion),
        Heading::in_percent("From best").explained("The mean distance from the best value."),
    ]);
    for (name, distance) in ranking.places.iter().take(most_rows) {
        let ahead = ranking.places.iter().take_while(|(_, other)| other != distance).count();
        let ranked =
            if distance.is_some() { format!("{}. {name}", ahead + 1) } else { name.clone() };
        let place = glossary::cell(ranked, name);
        table.push(place, [TableCell::from_best(*distance)]);
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sweep_of(cell: Cell) -> SweepReport {
        SweepReport {
            name: String::new(),
            axes: Vec::new(),
            repeats: 3,
            strategies: vec!["EASY".into()],
            metrics: vec!["mean_wait".into()],
            charted: 1,
            cells: vec![cell],
            rankings: Vec::new(),
            analyses: Vec::new(),
        }
    }

    fn cell(estimate: Option<Estimate>, error: Option<String>) -> Cell {
        let estimates = vec![estimate];
        Cell {
            point: 0,
            strategy: 0,
            runs: vec![0, 1, 2],
            error,
            mean_seconds: 2.0,
            shares_runs: false,
            estimates,
        }
    }

    #[test]
    fn a_mean_is_shown_in_its_metrics_unit() {
        let estimate = Estimate {
            count: 3,
            mean: 90.0,
            margin: Some(5.0),
            from_best: Some(50.0),
            rank: 2,
            difference: Some(30.0),
            difference_margin: Some(4.0),
        };
        let table = means_table(&sweep_of(cell(Some(estimate), None)), 0, 10);
        assert_eq!(table.rows[0].name, "EASY");
        assert_eq!(
            table.rows[0].cells,
            ["1 min 30 s", "± 5 s", "2", "50.0%", "+30 s ± 4 s", "3", "2 s"]
        );
    }

    #[test]
    fn a_cell_that_failed_fills_every_column() {
        let table = means_table(&sweep_of(cell(None, Some("no jobs".into()))), 0, 10);
        assert_eq!(table.rows[0].cells, ["failed", "–", "–", "–", "–", "0", "2 s"]);
        assert_eq!(table.headings.len(), 1 + table.rows[0].cells.len());
    }

    #[test]
    fn a_strategy_is_not_given_the_time_of_a_run_that_it_shares() {
        let table = means_table(&sweep_of(Cell { shares_runs: true, ..cell(None, None) }), 0, 10);
        assert_eq!(table.rows[0].cells.last().unwrap().text, "–");
    }

    #[test]
    fn rivals_with_no_distance_are_not_ranked_first() {
        let places = vec![("a".into(), None), ("b".into(), None)];
        let table =
            ranking_table(&Ranking { criterion: "Overall".into(), metrics: Vec::new(), places }, 2);
        assert_eq!([&table.rows[0].name.text, &table.rows[1].name.text], ["a", "b"]);
    }

    #[test]
    fn rivals_that_tie_share_a_rank() {
        let places = [("a", 0.0), ("b", 0.0), ("c", 5.0), ("d", 9.0)];
        let ranking = Ranking {
            criterion: "Overall".into(),
            metrics: Vec::new(),
            places: places.map(|(name, distance)| (name.into(), Some(distance))).into(),
        };
        let table = ranking_table(&ranking, 3);
        let names: Vec<&str> = table.rows.iter().map(|row| row.name.text.as_str()).collect();
        assert_eq!(names, ["1. a", "1. b", "3. c"]);
    }
}
