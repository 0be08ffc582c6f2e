//! A study as one HTML file that needs nothing else.

use gridloom_present::{Table, calibration, claims, study};
use gridloom_schema::Named;
use gridloom_schema::report::{Finding, StudyReport, SweepReport};

use crate::optimize::level_means;
use crate::study::{Kind, Slice};
use crate::svg::Escaped;

/// Each metric of a sweep gets at most this many charts. The CSV files hold the rest.
const MOST_CHARTS: usize = 10;
const MOST_ROWS: usize = 1_000;
const MOST_NOTES: usize = 50;

pub(crate) const START: &str = "<!doctype html>\n<html lang=en><meta charset=utf-8>\
    <meta name=viewport content=\"width=device-width\">";

/// Whether the start of a file is that of a report which any release wrote.
pub fn is_report(start: &str) -> bool {
    start.starts_with(START) && start.contains(". Gridloom ")
}

/// The whole file. `scenario` is the report's own scenario, as TOML.
pub fn html(report: &StudyReport, scenario: &str) -> String {
    let title = study::title(report);
    let subtitle =
        format!("{}. Gridloom {}. {}", study::summary(report), report.gridloom, study::INTERVALS);
    let scenario: String = scenario.lines().map(|line| format!("{}\n", Escaped(line))).collect();
    let parts = [
        START.into(),
        element("title", title),
        style(),
        element("h1", title),
        element("p class=faint", &subtitle),
        element("p", study::about(report)),
        findings(report),
        notes(report),
        report.sweeps.iter().map(sweep_section).collect(),
        element("h2", "Inputs and scenario"),
        inputs(report),
        format!("<pre>{scenario}</pre></main></html>\n"),
    ];
    parts.join("\n")
}

/// A table of the claims and their verdicts, or nothing if the study has no claims.
fn findings(report: &StudyReport) -> String {
    if report.claims.is_empty() {
        return String::new();
    }
    let caption = element("caption", claims::caveat(report).unwrap_or_default());
    let head = claims::HEADINGS.map(|heading| element("th scope=col", heading)).concat();
    let body: String = report.claims.iter().map(finding_row).collect();
    format!(
        "<table class=claims>{caption}<thead><tr>{head}</tr></thead><tbody>\n{body}</tbody></table>"
    )
}

fn finding_row(finding: &Finding) -> String {
    let claim = element("th scope=row", &finding.claim);
    let verdict = element(&format!("span class={}", finding.verdict), finding.verdict.summary());
    let mut measured = element("p", &finding.measured);
    if finding.cases.len() > 1 {
        let mut items = String::new();
        for case in &finding.cases {
            items += &element("li", &format!("{}: {}", case.name, claims::case_text(case)));
        }
        measured += &format!("<details><summary>Each case</summary><ul>{items}</ul></details>");
    }
    format!("<tr>{claim}<td>{verdict}</td><td>{measured}</td></tr>\n")
}

/// A list of the warnings and the failures, or nothing if there are none.
fn notes(report: &StudyReport) -> String {
    let warnings = report.warnings.iter().map(|warning| warning.message.clone());
    let notes = warnings.chain(study::failures(report)).take(MOST_NOTES);
    let items: String = notes.map(|note| element("li", &note)).collect();
    if items.is_empty() { String::new() } else { format!("<ul class=notes>{items}</ul>") }
}

fn inputs(report: &StudyReport) -> String {
    if report.inputs.is_empty() {
        return element("p", "It read no file.");
    }
    let mut files = Table::new(["File", "SHA-256"]);
    for (name, hash) in report.inputs.iter().take(MOST_ROWS) {
        files.push(name, [hash.clone()]);
    }
    table("", &files)
}

fn sweep_section(sweep: &SweepReport) -> String {
    let heading = if sweep.name.is_empty() { "Results" } else { &sweep.name };
    let parts = [
        element("h2", heading),
        side_by_side(&rankings(sweep)),
        side_by_side(&charts(sweep)),
        means(sweep),
        side_by_side(&analyses(sweep)),
    ];
    parts.concat()
}

fn rankings(sweep: &SweepReport) -> String {
    let mut html = String::new();
    for ranking in &sweep.rankings {
        html += &table(&study::ranking_basis(ranking), &study::ranking_table(ranking, MOST_ROWS));
    }
    html
}

fn charts(sweep: &SweepReport) -> String {
    let kinds = Kind::all_for(sweep);
    let is_surface =
        sweep.axes.len() == 2 && sweep.axes[1].labels.len() > 2 && kinds.contains(&Kind::Heat);
    let kind = if is_surface { Kind::Heat } else { kinds[0] };

    let mut html = String::new();
    for metric in 0..sweep.charted {
        for slice in Slice::covering(sweep, kind, metric).take(MOST_CHARTS) {
            html += &slice.draw().to_svg();
        }
    }
    html
}

/// A table for each charted metric, folded away.
fn means(sweep: &SweepReport) -> String {
    let is_cut = sweep.cells.len() > MOST_ROWS;
    let caption = if is_cut { "The first rows. summary.csv has them all." } else { "" };
    let mut html = String::new();
    for metric in 0..sweep.charted {
        let summary = element("summary", &format!("{}, as a table", sweep.gauge(metric).label));
        let means = table(caption, &study::means_table(sweep, metric, MOST_ROWS));
        html += &format!("<details>{summary}{means}</details>");
    }
    html
}

fn analyses(sweep: &SweepReport) -> String {
    let mut html = String::new();
    for (point, analysis) in &sweep.analyses {
        let caption = format!(
            "Analysis of variance of the cell means: {} {}",
            analysis.metric.label(),
            study::settings(sweep, *point)
        );
        html += &level_means(analysis).to_svg();
        html += &table(&caption, &calibration::anova_table("Source", &analysis.anova_of_means));
    }
    html
}

/// An element that holds plain text. `opening` is its name, and perhaps attributes after a space.
pub(crate) fn element(opening: &str, text: &str) -> String {
    let name = opening.split(' ').next().unwrap_or(opening);
    format!("<{opening}>{}</{name}>", Escaped(text))
}

pub(crate) fn table(caption: &str, table: &Table) -> String {
    let caption = element("caption", caption);
    let head: String =
        table.headings.iter().map(|heading| element("th scope=col", &heading.label)).collect();
    let mut body = String::new();
    for row in &table.rows {
        let name = element("th scope=row", &row.name.text);
        let cells: String = row.cells.iter().map(|cell| element("td", &cell.text)).collect();
        body += &format!("<tr>{name}{cells}</tr>\n");
    }
    format!("<table>{caption}<thead><tr>{head}</tr></thead><tbody>\n{body}</tbody></table>\n")
}

/// The style sheet, and the opening of the page's main part.
pub(crate) fn style() -> String {
    format!("<style>\n{}</style><main>", include_str!("report.css"))
}

pub(crate) fn side_by_side(html: &str) -> String {
    format!("<div class=flow>{html}</div>\n")
}
