//! `run` and `merge`.

mod journal;
mod results;
mod slurm;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;
use gridloom_schema::report::RunRecord;
use gridloom_schema::scenario::{Axis, Example, Paper};
use gridloom_schema::{Named, Scenario, text};
use gridloom_study::{Plan, Study, StudyResult, SweepStudy, example, paper};
use journal::{Gathered, Heading, Journal, Shard};
use rayon::prelude::*;

use super::execute::{save, with_bar};
use super::named::listing;
use super::{BadUsage, Common, set};
use crate::driver;

#[derive(Args)]
#[command(after_help = listing::<Paper>("Built-in studies"))]
pub struct RunFlags {
    /// A scenario file, or the name of a built-in study. Without one, a small example runs
    #[arg(value_name = "SCENARIO")]
    scenario: Option<PathBuf>,
    /// The folder for the results, and for the runs that have ended
    #[arg(long, value_name = "DIR", default_value = "results")]
    out: PathBuf,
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
    #[arg(long, value_name = "N", conflicts_with = "shard", value_parser = clap::value_parser!(u32).range(1..))]
    slurm: Option<u32>,
    /// Run nothing, and save the study, to edit or to open in the page
    #[arg(long, value_name = "OUT.toml", conflicts_with = "slurm")]
    save_scenario: Option<PathBuf>,
}

#[derive(Args)]
pub struct MergeFlags {
    /// The folders that the shards wrote to
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// The folder for the results [default: the first]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl RunFlags {
    fn scenario(&self, common: &Common) -> Result<(Scenario, PathBuf)> {
        let built_in = |path: &Path| Paper::parse(path.to_str()?).ok().filter(|_| !path.is_file());
        let (mut scenario, mut folder) = match &self.scenario {
            None => (example(Example::Sweep), PathBuf::new()),
            Some(path) => built_in(path).map_or_else(
                || driver::open_scenario(path),
                |name| Ok((paper(name), PathBuf::new())),
            )?,
        };
        set(&mut scenario.seed, common.seed);
        let study = scenario.study.get_or_insert_default();
        if self.logs.is_some() && study.named_logs().is_empty() {
            return Err(BadUsage(
                "This study names no logs, so --logs has nothing to find.".into(),
            )
            .into());
        }
        (study.full, study.logs) = (study.full || self.full, study.logs || self.logs.is_some());
        set(&mut folder, self.logs.clone());
        study.quick.iter_mut().for_each(|quick| set(&mut quick.repeats, self.repeats));
        for sweep in &mut study.sweeps {
            set(&mut sweep.repeats, self.repeats);
            sweep.vary.retain(|axis| self.vary.iter().all(|given| given.key != axis.key));
            sweep.vary.extend(self.vary.clone());
        }
        Ok((scenario, folder))
    }
}

pub(super) fn run(flags: RunFlags, common: &Common) -> Result<()> {
    let ((scenario, folder), out) = (flags.scenario(common)?, &flags.out);
    let plan = Plan::new(scenario)?;
    if let Some(path) = &flags.save_scenario {
        return save(plan.scenario, &folder, path);
    }
    let inputs = driver::load(&plan.scenario, &folder)?;
    std::fs::create_dir_all(out.join("runs"))
        .with_context(|| format!("cannot make {}", out.display()))?;
    if let Some(shards) = flags.slurm {
        return slurm::write_script(plan.scenario, &folder, out, shards);
    }

    let heading = Heading::new(
        flags.shard.unwrap_or(Shard::WHOLE),
        plan.scenario.clone(),
        inputs.hashes.clone(),
    );
    let mut gathered = Gathered { heading: Some(heading.clone()), ..Gathered::default() };
    gathered.add(out)?;
    let journal = Journal::open(out, &heading)?;
    let (done, to_do): (Vec<usize>, Vec<usize>) = (0..plan.run_count())
        .filter(|&run| heading.shard.has(run))
        .partition(|run| gathered.records.contains_key(run));
    if !done.is_empty() {
        eprintln!(
            "Resuming: {} done, {} to go.",
            text::counted(done.len() as u64, "run"),
            text::count(to_do.len() as u64)
        );
    }
    let study = SweepStudy { plan, inputs, clock: driver::clock };
    with_bar(|on_progress| {
        to_do.iter().par_bridge().try_for_each(|&run| {
            let attempt = AssertUnwindSafe(|| {
                driver::run_one(study.start(run), &|gain| on_progress(gain / to_do.len() as f64))
            });
            journal.append(
                &catch_unwind(attempt).unwrap_or_else(|_| {
                    RunRecord::failed(run, "Gridloom crashed in this run.".into())
                }),
            )
        })
    })?;

    gathered.add(out)?;
    if first_missing(&gathered, &study.plan).is_some() {
        eprintln!(
            "This shard is done. The last to end in this folder writes the results; gridloom merge joins several folders."
        );
        return Ok(());
    }
    results::write(fold(gathered, study.plan, heading), out, common)
}

pub(super) fn merge(flags: &MergeFlags, common: &Common) -> Result<()> {
    let mut gathered = Gathered::default();
    flags.folders.iter().try_for_each(|folder| gathered.add(folder))?;
    let heading = gathered.heading.take().context("no shard has written there yet.")?;
    let plan = Plan::new(heading.scenario.clone())?;
    if let Some(run) = first_missing(&gathered, &plan) {
        let of = heading.shard.of.max(1);
        bail!(
            "shard {0}/{of} is missing or unfinished: {1} of {2} runs are there. Run it again with --shard {0}/{of}.",
            run % of + 1,
            gathered.records.len(),
            plan.run_count()
        );
    }
    let out = flags.out.as_ref().unwrap_or(&flags.folders[0]);
    std::fs::create_dir_all(out)?;
    results::write(fold(gathered, plan, heading), out, common)
}

fn first_missing(gathered: &Gathered, plan: &Plan) -> Option<usize> {
    (0..plan.run_count()).find(|run| !gathered.records.contains_key(run))
}

fn fold(gathered: Gathered, plan: Plan, heading: Heading) -> StudyResult {
    let records = gathered.records.into_values().take(plan.run_count()).collect();
    StudyResult::new(plan, heading.inputs, records)
}
