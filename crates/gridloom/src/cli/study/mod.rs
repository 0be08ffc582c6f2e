//! `run` and `merge`.

mod charts;
pub mod journal;
mod results;
mod slurm;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use charts::ChartsFlag;
use clap::Args;
use gridloom_base::text;
use gridloom_present::pace::long_run_notice;
use gridloom_schema::report::RunRecord;
use gridloom_schema::scenario::{Axis, Example, Paper};
use gridloom_schema::{Named, Scenario};
use gridloom_study::{Plan, Stepped, Study, StudyResult, SweepStudy, example, paper};
use journal::{Gathered, Heading, Journal, Shard};
use rayon::prelude::*;
use results::ResultFiles;

use super::execute::save;
use super::named::listing;
use super::progress::with_bar;
use super::{BadUsage, Common, set, terminal};
use crate::driver::{self, Threads};

#[derive(Args)]
#[command(after_help = listing::<Paper>("Built-in studies"))]
pub struct RunFlags {
    /// A scenario file, or the name of a built-in study. Without one, a small example runs
    #[arg(value_name = "SCENARIO")]
    scenario: Option<PathBuf>,
    /// The folder for the results, and for the runs that have ended
    #[arg(long, value_name = "DIR", default_value = "results")]
    out: PathBuf,
    #[command(flatten)]
    charts: ChartsFlag,
    /// Also vary a setting, such as workload.load=0.5,1,2 or "seed=1 to 30"
    #[arg(long, value_name = "SETTING=VALUES")]
    vary: Vec<Axis>,
    /// Run everything this often, with successive seeds
    #[arg(long, value_name = "N")]
    repeats: Option<u32>,
    /// Run the full size of a study that has a quick one
    #[arg(long)]
    full: bool,
    /// Run on the logs that the study names, which are in this folder
    #[arg(long, value_name = "DIR")]
    logs: Option<PathBuf>,
    /// Run only the Ith of N shares of the runs, from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Run nothing, and write a Slurm job array of N shards
    #[arg(long, value_name = "N", conflicts_with_all = ["shard", "charts"])]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    slurm: Option<u32>,
    /// Run nothing, and save the study, to edit or to open in the page
    #[arg(long, value_name = "OUT.toml", conflicts_with_all = ["slurm", "charts"])]
    save_scenario: Option<PathBuf>,
    /// Replace files in the folder even if Gridloom did not write them
    #[arg(long)]
    force: bool,
}

#[derive(Args)]
pub struct MergeFlags {
    /// The folders that the shards wrote to
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// The folder for the results [default: the first]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    charts: ChartsFlag,
    /// Judge the claims of this scenario file or built-in study, in place of those that the runs were made with
    #[arg(long, value_name = "SCENARIO")]
    claims: Option<PathBuf>,
    /// Replace files in the folder even if Gridloom did not write them
    #[arg(long)]
    force: bool,
}

impl RunFlags {
    fn scenario(&self, common: &Common) -> Result<(Scenario, PathBuf)> {
        let (mut scenario, mut folder) = match &self.scenario {
            None => (example(Example::Sweep), PathBuf::new()),
            Some(path) => open_study(path, common)?,
        };
        if scenario.tune.is_some() {
            bail!(BadUsage(
                "This scenario is a search. Run it with gridloom tune --scenario.".into()
            ));
        }
        set(&mut scenario.seed, common.seed);
        let study = scenario.study.get_or_insert_default();
        if self.logs.is_some() && study.named_logs().is_empty() {
            return Err(BadUsage(
                "This study names no logs, so --logs has nothing to find.".into(),
            )
            .into());
        }
        study.full |= self.full;
        study.logs |= self.logs.is_some();
        set(&mut folder, self.logs.clone());
        if let Some(quick) = &mut study.quick {
            set(&mut quick.repeats, self.repeats);
        }
        for sweep in &mut study.sweeps {
            set(&mut sweep.repeats, self.repeats);
            sweep.vary.retain(|axis| self.vary.iter().all(|given| given.key != axis.key));
            sweep.vary.extend(self.vary.clone());
        }
        Ok((scenario, folder))
    }
}

/// Returns the scenario of a file or a built-in study, and the folder that its inputs are in.
fn open_study(path: &Path, common: &Common) -> Result<(Scenario, PathBuf)> {
    match built_in_study(path) {
        Some(name) => Ok((paper(name), PathBuf::new())),
        None => common.files.open_scenario(path),
    }
}

/// A file wins over a built-in study of the same name.
fn built_in_study(path: &Path) -> Option<Paper> {
    if path.is_file() {
        return None;
    }
    Paper::parse(path.to_str()?).ok()
}

pub(super) fn run(flags: RunFlags, common: &Common) -> Result<()> {
    let (scenario, folder) = flags.scenario(common)?;
    super::check(&scenario)?;
    let plan = Plan::new(scenario)?;
    if let Some(path) = &flags.save_scenario {
        common.files.note_inputs_of(&plan.scenario, &folder)?;
        return save(plan.scenario, &folder, &common.files.reserve(path)?);
    }
    let inputs = common.files.load(&plan.scenario, &folder)?;
    let shard = flags.shard.unwrap_or(Shard::WHOLE);
    let heading = Heading::new(shard, plan.scenario.clone(), inputs.hashes.clone());
    let study = SweepStudy { plan, inputs, clock: driver::clock };
    check_some_run_starts(&study)?;

    let out = &flags.out;
    make_folder("--out", out)?;
    let mut gathered = Gathered { heading: Some(heading.clone()), ..Gathered::default() };
    if out.join("runs").exists() {
        gathered.add(out)?;
    }
    // A job array's shards are not given --force, so they would stop at such a file.
    let may_replace = flags.force && flags.slurm.is_none();
    let results = ResultFiles::reserve(out, &flags.charts, may_replace, common)?;
    if let Some(shards) = flags.slurm {
        return slurm::write_script(&study.plan, &folder, out, shards, flags.force, common);
    }

    let journal = Journal::open(out, &heading, &common.files)?;
    let (done, to_do): (Vec<usize>, Vec<usize>) = (0..study.run_count())
        .filter(|&run| shard.has(run))
        .partition(|run| gathered.records.contains_key(run));
    if !done.is_empty() {
        let done = text::counted(done.len() as u64, "run");
        let left = text::count(to_do.len() as u64);
        terminal::note(&format!("Resuming: {done} done, {left} to go."));
    }
    run_all(&study, &to_do, &journal)?;

    gathered.add(out)?;
    if first_missing(&gathered, &study.plan).is_some() {
        terminal::note(
            "This shard is done. The last to end in this folder writes the results; \
             gridloom merge joins several folders.",
        );
        return Ok(());
    }
    results.write(fold(gathered, study.plan, heading), common)
}

/// A study that can only fail must not claim its folder, or its corrected scenario would be refused there.
fn check_some_run_starts(study: &SweepStudy) -> Result<()> {
    let mut first_error = None;
    for index in 0..study.run_count() {
        let first_step = AssertUnwindSafe(|| {
            let mut run = study.start(index);
            match run.step() {
                Ok(true) => run.finish().error,
                Ok(false) => None,
                Err(error) => Some(error.to_string()),
            }
        });
        match catch_unwind(first_step) {
            Ok(Some(error)) => first_error.get_or_insert(error),
            // A crash is reported in the run's own row.
            Ok(None) | Err(_) => return Ok(()),
        };
    }
    bail!("every run would fail: {}", first_error.unwrap_or_default())
}

fn run_all(study: &SweepStudy, runs: &[usize], journal: &Journal) -> Result<()> {
    with_bar(&long_run_notice(&study.plan.scenario, true), |on_progress| {
        runs.iter().par_bridge().try_for_each(|&run| {
            let on_gain = |gain| on_progress(gain / runs.len() as f64);
            let attempt = AssertUnwindSafe(|| Threads::new(&on_gain).run_one(study.start(run)));
            let record = match catch_unwind(attempt) {
                Ok(Ok(record)) => record,
                Ok(Err(error)) => RunRecord::failed(run, error.to_string()),
                Err(_) => RunRecord::failed(run, "Gridloom crashed in this run.".into()),
            };
            journal.append(&record)
        })
    })
}

pub(super) fn merge(flags: &MergeFlags, common: &Common) -> Result<()> {
    let mut gathered = Gathered::default();
    for folder in &flags.folders {
        gathered.add(folder)?;
    }
    let heading = gathered.heading.take().context("no shard has written there yet.")?;
    let mut scenario = heading.scenario.clone();
    if let Some(path) = &flags.claims {
        let (with_claims, _) = open_study(path, common)?;
        scenario.study.get_or_insert_default().claims =
            with_claims.study.unwrap_or_default().claims;
    }
    let plan = Plan::new(scenario)?;
    if let Some(run) = first_missing(&gathered, &plan) {
        let of = heading.shard.of.max(1);
        let shard = format!("{}/{of}", run % of + 1);
        bail!(
            "shard {shard} is missing or unfinished: {} of {} runs are there. \
             Run it again with --shard {shard}.",
            gathered.records.len(),
            plan.run_count()
        );
    }
    let out = flags.out.as_ref().unwrap_or(&flags.folders[0]);
    make_folder("--out", out)?;
    let results = ResultFiles::reserve(out, &flags.charts, flags.force, common)?;
    results.write(fold(gathered, plan, heading), common)
}

pub(super) fn make_folder(flag: &str, out: &Path) -> Result<()> {
    if out == Path::new("-") {
        bail!(BadUsage(format!("{flag} names a folder. For standard output, add --json.")));
    }
    std::fs::create_dir_all(out).with_context(|| format!("cannot make {}", out.display()))
}

fn first_missing(gathered: &Gathered, plan: &Plan) -> Option<usize> {
    (0..plan.run_count()).find(|run| !gathered.records.contains_key(run))
}

fn fold(gathered: Gathered, plan: Plan, heading: Heading) -> StudyResult {
    let records = gathered.records.into_values().take(plan.run_count()).collect();
    let mut result = StudyResult::new(plan, heading.inputs, records);
    // The figures are those of the version that made the runs, whichever version joins them.
    result.report.gridloom = heading.gridloom;
    result
}
