//! A study as one HTML file that needs nothing else.

use gridloom_schema::report::{AnovaRow, StudyReport, SweepReport};

use crate::optimize::level_means;
use crate::study::{Kind, Slice};
use crate::svg::Escaped;

/// For each metric of a sweep. The CSV files hold the rest.
const MOST_CHARTS: usize = 10;
const MOST_ROWS: usize = 1_000;
const MOST_NOTES: usize = 50;

pub const INTERVALS: &str =
    "Bands, whiskers and ± are 95% intervals of the mean. Repeats that are all alike have none.";

const START: &str = "<!doctype html>\n<html lang=en><meta charset=utf-8>\
    <meta name=viewport content=\"width=device-width\">";

/// Whether the start of a file is that of a report which any release wrote.
pub fn is_report(start: &str) -> bool {
    start.starts_with(START) && start.contains(". Gridloom ")
}

fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{}>", Escaped(text), tag.split(' ').next().unwrap_or(tag))
}

fn table<'a>(
    caption: &str,
    headings: impl IntoIterator<Item = &'a str>,
    rows: impl Iterator<Item = (String, Vec<String>)>,
) -> String {
    let head: String =
        headings.into_iter().map(|heading| element("th scope=col", heading)).collect();
    let row = |(heading, cells): (String, Vec<String>)| {
        format!(
            "<tr>{}{}</tr>\n",
            element("th scope=row", &heading),
            cells.iter().map(|cell| element("td", cell)).collect::<String>()
        )
    };
    format!(
        "<table>{}<thead><tr>{head}</tr></thead><tbody>\n{}</tbody></table>\n",
        element("caption", caption),
        rows.take(MOST_ROWS).map(row).collect::<String>()
    )
}

fn flow(parts: impl Iterator<Item = String>) -> String {
    format!("<div class=flow>{}</div>\n", parts.collect::<String>())
}

/// `scenario` is the report's own, as TOML.
pub fn html(report: &StudyReport, scenario: &str) -> String {
    let notes = report
        .warnings
        .iter()
        .map(|warning| warning.message.clone())
        .chain(report.sweeps.iter().flat_map(SweepReport::failures));
    let notes: String = notes.take(MOST_NOTES).map(|note| element("li", &note)).collect();
    let inputs = report.inputs.iter().map(|(name, hash)| (name.clone(), vec![hash.clone()]));
    [
        START.into(),
        element("title", report.title()),
        format!("<style>\n{}</style><main>", include_str!("report.css")),
        element("h1", report.title()),
        element(
            "p class=faint",
            &format!("{}. Gridloom {}. {INTERVALS}", report.summary(), report.gridloom),
        ),
        element("p", report.about()),
        if notes.is_empty() { notes } else { format!("<ul class=notes>{notes}</ul>") },
        report.sweeps.iter().map(sweep).collect(),
        element("h2", "Inputs and scenario"),
        if report.inputs.is_empty() {
            element("p", "It read no file.")
        } else {
            table("", ["File", "SHA-256"], inputs)
        },
        format!(
            "<pre>{}</pre></main></html>\n",
            scenario.lines().map(|line| format!("{}\n", Escaped(line))).collect::<String>()
        ),
    ]
    .join("\n")
}

fn sweep(sweep: &SweepReport) -> String {
    let kinds = Kind::all_for(sweep);
    let slices = |metric: usize, kind: Kind| {
        let strategies = if kind.needs_strategy(sweep) { sweep.strategies.len() } else { 1 };
        kind.held_points(sweep)
            .flat_map(move |point| {
                (0..strategies).map(move |strategy| Slice { sweep, kind, metric, point, strategy })
            })
            .take(MOST_CHARTS)
            .map(|slice| slice.draw().to_svg())
    };
    let is_surface =
        sweep.axes.len() == 2 && sweep.axes[1].labels.len() > 2 && kinds.contains(&Kind::Heat);
    let charts = (0..sweep.charted)
        .flat_map(|metric| slices(metric, if is_surface { Kind::Heat } else { kinds[0] }));
    let means = (0..sweep.charted).map(|metric| {
        let rows = sweep.cells.iter().map(|cell| sweep.row(cell, metric));
        let cut = if sweep.cells.len() > MOST_ROWS {
            "The first rows. summary.csv has them all."
        } else {
            ""
        };
        format!(
            "<details>{}{}</details>",
            element("summary", &format!("{}, as a table", sweep.gauge(metric).label)),
            table(cut, SweepReport::HEADINGS, rows)
        )
    });
    let analyses = sweep.analyses.iter().flat_map(|(point, analysis)| {
        let caption = format!(
            "Analysis of variance of the cell means: {} {}",
            analysis.metric.label(),
            sweep.settings(*point)
        );
        let rows =
            analysis.anova_of_means.iter().map(|row| (row.source.clone(), row.cells().into()));
        [
            level_means(analysis).to_svg(),
            table(&caption, ["Source"].into_iter().chain(AnovaRow::HEADINGS), rows),
        ]
    });
    let rankings = sweep
        .rankings
        .iter()
        .map(|ranking| table(&ranking.basis(), ranking.headings(), ranking.rows()));
    [
        element("h2", if sweep.name.is_empty() { "Results" } else { &sweep.name }),
        flow(rankings),
        flow(charts),
        means.collect(),
        flow(analyses),
    ]
    .concat()
}
