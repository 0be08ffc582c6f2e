//! Questions about a schedule, answered in place of the table of metrics.

use anyhow::{Context, Result};
use clap::Args;
use gridloom_present::grid;
use gridloom_study::{GridResult, to_json};

use super::execute::{present, print_with_warnings};
use super::table::{row, table, text_table};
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
        tables: impl FnOnce() -> String,
    ) -> Result<()> {
        match self.answer(result, common)? {
            Some(answer) => print_with_warnings(&answer, result, common),
            None => present(result, common, tables),
        }
    }

    fn answer(&self, result: &GridResult, common: &Common) -> Result<Option<String>> {
        let either = |json: String, text: String| Ok(Some(if common.json { json } else { text }));
        if let Some(id) = &self.explain {
            let job = result.job_named(0, id).map_err(anyhow::Error::msg)?;
            let why = result
                .narrator(0)
                .explain(job.attempt)
                .context("that job has no recorded start.")?;
            let scores: Vec<_> = why
                .scores
                .iter()
                .map(|score| row(&format!("Score of {}", score.site), [score.text.clone()]))
                .collect();
            either(to_json(&why), why.sentences.join("\n") + "\n" + &table(&scores))
        } else if let Some(count) = self.events {
            let narrator = result.narrator(0);
            let sentences: Vec<String> = (0..narrator.steps().min(count as usize))
                .map(|step| narrator.sentence(step))
                .collect();
            either(to_json(&sentences), sentences.join("\n") + "\n")
        } else if self.movers {
            let [one, other, ..] = &result.report.runs[..] else {
                return Err(BadUsage("--movers needs two strategies, or a what-if.".into()).into());
            };
            let movers = result.movers([0, 1]);
            let tables = grid::mover_lists(&movers).map(|(title, jobs)| {
                text_table(&grid::mover_table(title, jobs, [one.strategy, other.strategy]))
            });
            either(to_json(&movers), tables.join("\n"))
        } else {
            Ok(None)
        }
    }
}
