//! A finished study's files, and what the terminal shows of it.

use std::path::Path;

use anyhow::{Result, anyhow, bail};
use gridloom_charts::report::{html, is_report};
use gridloom_formats::scenario_toml;
use gridloom_present::{claims, study};
use gridloom_schema::Named;
use gridloom_schema::files::StudyTable;
use gridloom_schema::report::{StudyReport, SweepReport};
use gridloom_study::StudyResult;

use super::charts::ChartsFlag;
use crate::cli::execute::present;
use crate::cli::files::Output;
use crate::cli::printout::Printout;
use crate::cli::{Common, terminal};

const MOST_ROWS: usize = 60;
const MOST_FAILURES: usize = 10;

pub struct ResultFiles<'a> {
    folder: &'a Path,
    tables: Vec<(StudyTable, Output)>,
    report: Output,
    charts: &'a ChartsFlag,
    force: bool,
}

impl<'a> ResultFiles<'a> {
    /// The user names only the folder, so a file that Gridloom did not write is replaced only by `force`.
    pub fn reserve(
        folder: &'a Path,
        charts: &'a ChartsFlag,
        force: bool,
        common: &Common,
    ) -> Result<Self> {
        let mut tables = Vec::new();
        for &table in StudyTable::ALL {
            let output = common.files.reserve(&folder.join(table.name()))?;
            if !force {
                output.check_replaces_only(is_study_table)?;
            }
            tables.push((table, output));
        }
        let report = common.files.reserve(&folder.join("report.html"))?;
        if !force {
            report.check_replaces_only(is_report)?;
        }
        common.check_standard_output()?;
        charts.prepare()?;
        Ok(Self { folder, tables, report, charts, force })
    }

    pub fn write(&self, result: StudyResult, common: &Common) -> Result<()> {
        for (table, output) in &self.tables {
            output.write(|file| result.write(*table, file))?;
        }
        let report = result.report.clone();
        let settings = scenario_toml::write(&report.scenario).map_err(|cause| anyhow!(cause))?;
        self.report.write_text(&html(&report, &settings))?;

        present(&result, common, || tables(&report, common))?;
        for failure in study::failures(&report).take(MOST_FAILURES) {
            terminal::warn(&failure);
        }
        terminal::note(&format!(
            "Wrote results.csv, summary.csv, timings.csv and report.html in {}.",
            self.folder.display()
        ));
        if report.failed == report.runs {
            bail!("every run failed.");
        }
        self.charts.write(&report, self.force, common)
    }
}

/// Tells a table that any release wrote by the headings around those of the varied settings.
fn is_study_table(start: &str) -> bool {
    let headings = start.lines().next().unwrap_or_default();
    let own = [",strategy,run,repeat,", ",strategy,metric,runs,mean,margin,"];
    headings.starts_with("sweep,") && own.iter().any(|part| headings.contains(part))
}

/// Each claim follows its verdict, and has what was measured on the line below.
fn add_verdicts(printout: &mut Printout, report: &StudyReport) {
    if report.claims.is_empty() {
        return;
    }
    let mut lines = String::from("\n");
    for finding in &report.claims {
        let verdict = finding.verdict.summary();
        lines += &format!("{verdict}: {}\n    {}\n", finding.claim, finding.measured);
    }
    printout.table_shown_as(&lines, "", claims::table(report));
    if let Some(caveat) = claims::caveat(report) {
        printout.text(&format!("{caveat}\n"));
    }
}

fn tables(report: &StudyReport, common: &Common) -> Printout {
    let mut printout =
        Printout::from(format!("{}: {}\n", study::title(report), study::summary(report)));
    add_verdicts(&mut printout, report);
    for sweep in &report.sweeps {
        add_sweep(&mut printout, sweep, common.table_format.is_some());
    }
    printout
}

/// The terminal gets what fits a screen. Tables that go to a file have every row, and every charted metric.
fn add_sweep(printout: &mut Printout, sweep: &SweepReport, is_for_file: bool) {
    let most_rows = if is_for_file { usize::MAX } else { MOST_ROWS };
    let metrics = if is_for_file { sweep.charted } else { 1 };
    let mut caption_start = String::new();
    if !sweep.name.is_empty() {
        printout.paragraph(&format!("{}\n", sweep.name));
        caption_start = format!("{}: ", sweep.name);
    }
    if sweep.cells.len() <= most_rows {
        for metric in 0..metrics {
            let label = sweep.gauge(metric).label;
            let means = study::means_table(sweep, metric, most_rows);
            printout.table_under(label, &format!("{caption_start}{label}"), means);
        }
    }
    for ranking in &sweep.rankings {
        let caption = format!("{caption_start}Ranking by {}", study::ranking_basis(ranking));
        printout.table_about(&caption, study::ranking_table(ranking, most_rows));
    }
}
