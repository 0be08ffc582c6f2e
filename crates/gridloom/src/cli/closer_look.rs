//! Questions about a schedule, answered in place of the table of metrics.

use anyhow::Result;
use clap::Args;
use gridloom_present::{cluster, grid};
use gridloom_schema::view::SiteScore;
use gridloom_study::{GridResult, to_json};

use super::execute::{present, print_with_warnings};
use super::printout::Printout;
use super::table::aligned;
use super::{BadUsage, Common};

#[derive(Args)]
#[group(multiple = false)]
#[command(next_help_heading = "A closer look, in place of the table")]
pub struct LookFlags {
    /// Say why this job waited, in the first run. Of several with the id 7, 7#2 is the second
    #[arg(long, value_name = "JOB")]
    explain: Option<String>,
    /// Tell the first run's first N events, a sentence each
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=5_000))]
    events: Option<u32>,
    /// List the jobs that gain and lose most, from the first run to the second
    #[arg(long)]
    movers: bool,
}

impl LookFlags {
    /// Prints the answer to its question or, if there is none, the usual report.
    pub fn present(
        &self,
        result: &GridResult,
        common: &Common,
        tables: impl FnOnce() -> Printout,
    ) -> Result<()> {
        match self.answer(result, common)? {
            Some(answer) => print_with_warnings(&answer, result, common),
            None => present(result, common, tables),
        }
    }

    fn answer(&self, result: &GridResult, common: &Common) -> Result<Option<Printout>> {
        if let Some(id) = &self.explain {
            explain(result, id, common).map(Some)
        } else if let Some(count) = self.events {
            Ok(Some(events(result, count, common).into()))
        } else if self.movers {
            movers(result, common).map(Some)
        } else {
            Ok(None)
        }
    }
}

fn explain(result: &GridResult, id: &str, common: &Common) -> Result<Printout> {
    let why = result.explain_named(0, id).map_err(anyhow::Error::msg)?;
    if common.json {
        return Ok(to_json(&why).into());
    }
    let mut printout = Printout::from(why.sentences.join("\n") + "\n");
    if !why.scores.is_empty() {
        printout.table_shown_as(&score_lines(&why.scores), "", grid::score_table(&why.scores));
    }
    for part in [
        cluster::reason_table(&result.report, &why.reasons),
        cluster::priority_table(&why.priority),
    ] {
        if !part.rows.is_empty() {
            printout.table(part);
        }
    }
    Ok(printout)
}

/// Each line says what it is, so the terminal needs no headings.
fn score_lines(scores: &[SiteScore]) -> String {
    let row = |score: &SiteScore| vec![format!("Score of {}", score.site), score.text.clone()];
    aligned(&scores.iter().map(row).collect::<Vec<_>>())
}

fn events(result: &GridResult, count: u32, common: &Common) -> String {
    let sentences = result.sentences(0, count as usize);
    if common.json { to_json(&sentences) } else { sentences.join("\n") + "\n" }
}

fn movers(result: &GridResult, common: &Common) -> Result<Printout> {
    let [one, other, ..] = &result.report.runs[..] else {
        return Err(BadUsage("--movers needs two strategies, or a what-if.".into()).into());
    };
    let movers = result.movers([0, 1]);
    if common.json {
        return Ok(to_json(&movers).into());
    }
    let mut printout = Printout::default();
    for (title, jobs) in grid::mover_lists(&movers) {
        printout.table(grid::mover_table(title, jobs, [one.strategy, other.strategy]));
    }
    Ok(printout)
}
