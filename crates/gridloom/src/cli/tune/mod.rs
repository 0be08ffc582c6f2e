//! `tune`: searches for better settings, and tests them on jobs that the search never saw.

mod flags;
mod journal;
mod results;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use flags::{BaselineFlags, SearchFlags};
use gridloom_base::text::counted;
use gridloom_present::tuning::{stage, verdict};
use gridloom_schema::report::TuningReport;
use gridloom_schema::scenario::Command;
use gridloom_study::{Trials, Tuning, run_to_end};
use rayon::prelude::*;
use results::ResultFiles;

use super::execute::save;
use super::study::journal::Journal;
use super::study::make_folder;
use super::{Common, terminal};

/// The best so far is told at most this often.
const NEWS_INTERVAL: Duration = Duration::from_secs(2);

#[derive(Args)]
pub struct Flags {
    #[command(flatten)]
    search: SearchFlags,
    /// Show and write this row of the table, such as B or preset, in place of the winner
    #[arg(long, value_name = "NAME")]
    choose: Option<String>,
    /// The folder for the results, and for the trials that have ended
    #[arg(long, value_name = "DIR", default_value = "tuned")]
    out: PathBuf,
    /// Run nothing, and save the search, to edit or to open in the page
    #[arg(long, value_name = "OUT.toml")]
    save_scenario: Option<PathBuf>,
    /// Replace files in the folder even if Gridloom did not write them
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    baseline: BaselineFlags,
}

pub(super) fn run(flags: Flags, common: &Common) -> Result<()> {
    let (scenario, folder) = flags.search.scenario(flags.baseline, common)?;
    super::check(&scenario)?;
    if let Some(path) = &flags.save_scenario {
        common.files.note_inputs_of(&scenario, &folder)?;
        return save(scenario, &folder, &common.files.reserve(path)?);
    }
    let inputs = common.files.load(&scenario, &folder)?;
    let tuning = Tuning::new(scenario.clone(), &inputs)?;

    make_folder("--out", &flags.out)?;
    let is_cluster = scenario.command == Command::Cluster;
    let files = ResultFiles::reserve(&flags.out, is_cluster, flags.force, common)?;
    let (journal, trials, done) =
        journal::open(&flags.out, &scenario, &inputs.hashes, &common.files)?;
    if done > 0 {
        terminal::note(&format!("Resuming: {} done.", counted(done as u64, "trial")));
    }
    let report = search(&tuning, trials, &journal)?;
    let chosen = results::chosen(&report, flags.choose.as_deref())?;
    files.write(&report, chosen, &folder, common)
}

fn search(tuning: &Tuning, trials: Trials, journal: &Journal) -> Result<TuningReport> {
    let mut last_news = Instant::now();
    tuning.search(trials, |report| {
        if last_news.elapsed() >= NEWS_INTERVAL {
            terminal::note(&format!("{}. {}", stage(report), verdict(report)));
            last_news = Instant::now();
        }
        let run = |trial: &String| -> Result<String> {
            let record = run_to_end(tuning.start(trial)?)?;
            journal.append_line(&record)?;
            Ok(record)
        };
        report.next.par_iter().with_max_len(1).map(run).collect()
    })
}
