//! A finished study's files, and what the terminal shows of it.

use std::path::Path;

use anyhow::{Result, anyhow, bail};
use gridloom_charts::report::{html, is_report};
use gridloom_formats::scenario_toml;
use gridloom_present::{claims, study};
use gridloom_schema::Named;
use gridloom_schema::files::StudyTable;
use gridloom_schema::report::StudyReport;
use gridloom_study::StudyResult;

use crate::cli::execute::present;
use crate::cli::files::Output;
use crate::cli::table::text_table;
use crate::cli::{Common, terminal};

const MOST_ROWS: usize = 60;
const MOST_FAILURES: usize = 10;

pub struct ResultFiles<'a> {
    folder: &'a Path,
    tables: Vec<(StudyTable, Output)>,
    report: Output,
}

impl<'a> ResultFiles<'a> {
    /// The user names only the folder, so a file that Gridloom did not write is replaced only by `force`.
    pub fn reserve(folder: &'a Path, force: bool, common: &Common) -> Result<Self> {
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
        Ok(Self { folder, tables, report })
    }

    pub fn write(&self, result: StudyResult, common: &Common) -> Result<()> {
        for (table, output) in &self.tables {
            output.write(|file| result.write(*table, file))?;
        }
        let report = result.report.clone();
        let settings = scenario_toml::write(&report.scenario).map_err(|cause| anyhow!(cause))?;
        self.report.write_text(&html(&report, &settings))?;

        present(&result, common, || tables(&report))?;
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
        Ok(())
    }
}

/// Tells a table that any release wrote by the headings around those of the varied settings.
fn is_study_table(start: &str) -> bool {
    let headings = start.lines().next().unwrap_or_default();
    let own = [",strategy,run,repeat,", ",strategy,metric,runs,mean,margin,"];
    headings.starts_with("sweep,") && own.iter().any(|part| headings.contains(part))
}

/// Each claim follows its verdict, and has what was measured on the line below.
fn verdicts(report: &StudyReport) -> String {
    if report.claims.is_empty() {
        return String::new();
    }
    let mut text = String::from("\n");
    for finding in &report.claims {
        text += &format!(
            "{}: {}\n    {}\n",
            finding.verdict.summary(),
            finding.claim,
            finding.measured
        );
    }
    if let Some(caveat) = claims::caveat(report) {
        text += &format!("{caveat}\n");
    }
    text
}

fn tables(report: &StudyReport) -> String {
    let mut text = format!("{}: {}\n", study::title(report), study::summary(report));
    text += &verdicts(report);
    for sweep in &report.sweeps {
        if !sweep.name.is_empty() {
            text += &format!("\n{}\n", sweep.name);
        }
        if sweep.cells.len() <= MOST_ROWS {
            let means = text_table(&study::means_table(sweep, 0, MOST_ROWS));
            text += &format!("\n{}\n{means}", sweep.gauge(0).label);
        }
        for ranking in &sweep.rankings {
            text += &format!("\n{}", text_table(&study::ranking_table(ranking, MOST_ROWS)));
        }
    }
    text
}
