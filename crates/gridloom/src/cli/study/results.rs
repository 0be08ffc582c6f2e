//! A finished study's files, and what the terminal shows of it.

use std::path::Path;

use anyhow::{Result, anyhow, bail};
use gridloom_charts::report::html;
use gridloom_formats::scenario_toml;
use gridloom_schema::Named;
use gridloom_schema::message::StudyTable;
use gridloom_schema::report::{StudyReport, SweepReport};
use gridloom_study::{Outcome, StudyResult};

use crate::cli::Common;
use crate::cli::execute::present;
use crate::cli::output::{write_text, write_whole};
use crate::cli::table::{row, table};

const MOST_ROWS: usize = 60;
const MOST_FAILURES: usize = 10;

pub fn write(result: StudyResult, out: &Path, common: &Common) -> Result<()> {
    for &name in StudyTable::ALL {
        write_whole(&out.join(name.name()), |file| result.write(name, file))?;
    }
    let report = result.report.clone();
    write_text(
        &out.join("report.html"),
        &html(&report, &scenario_toml::write(&report.scenario).map_err(|cause| anyhow!(cause))?),
    )?;
    present(&Outcome::from(result), common, || tables(&report))?;
    report
        .sweeps
        .iter()
        .flat_map(SweepReport::failures)
        .take(MOST_FAILURES)
        .for_each(|failure| eprintln!("warning: {failure}"));
    eprintln!("Wrote results.csv, summary.csv, timings.csv and report.html in {}.", out.display());
    if report.failed == report.runs { bail!("every run failed.") } else { Ok(()) }
}

fn headed<'a>(
    headings: impl IntoIterator<Item = &'a str>,
    rows: impl Iterator<Item = (String, Vec<String>)>,
) -> String {
    let rows: Vec<_> = [headings.into_iter().map(Into::into).collect()]
        .into_iter()
        .chain(rows.map(|(name, cells)| row(&name, cells)))
        .collect();
    format!("\n{}", table(&rows))
}

fn tables(report: &StudyReport) -> String {
    let sweep = |sweep: &SweepReport| {
        let name =
            if sweep.name.is_empty() { String::new() } else { format!("\n{}\n", sweep.name) };
        let means = (sweep.cells.len() <= MOST_ROWS).then(|| {
            format!(
                "\n{}{}",
                sweep.gauge(0).label,
                headed(SweepReport::HEADINGS, sweep.cells.iter().map(|cell| sweep.row(cell, 0)))
            )
        });
        let rankings = sweep
            .rankings
            .iter()
            .map(|ranking| headed(ranking.headings(), ranking.rows().take(MOST_ROWS)));
        [name].into_iter().chain(means).chain(rankings).collect::<String>()
    };
    format!(
        "{}: {}\n{}",
        report.title(),
        report.summary(),
        report.sweeps.iter().map(sweep).collect::<String>()
    )
}
