//! A Slurm cluster as the subject of tuning.
//!
//! The search replays only the jobs before the split. The test replays them all, so that the held-out jobs meet the
//! queue and the fair shares that the earlier ones leave, and measures only those after it.

use std::sync::Arc;

use gridloom_base::Time;
use gridloom_cluster::{Replay, ReplayOptions, Submission, shaken};
use gridloom_schema::scenario::{Cluster, Settings};
use gridloom_schema::{RunName, Scenario};

use super::INSTANTS_PER_STEP;
use super::variant::Variant;
use crate::models::grid::PreparedWorkload;
use crate::tuning::space::{Preset, SlurmSpace, Space};
use crate::tuning::{Replayed, Replaying, Split, Subject, Variation, without_what_ifs};
use crate::{Inputs, Selection, StudyError};

pub(crate) struct TunedCluster {
    split: Split,
    baseline: Variant,
    /// The baseline has so many edits of its own, and a candidate's come after them.
    corrections: usize,
    load: f64,
}

impl TunedCluster {
    pub fn new(scenario: &Scenario, inputs: &Inputs, held_out: f64) -> Result<Self, StudyError> {
        let files = inputs.site_files(scenario)?;
        let baseline = Variant::all_of(&without_what_ifs(scenario.clone()), &files)?.swap_remove(0);
        let submits: Vec<Time> = baseline.jobs.iter().map(|job| job.submit).collect();
        Ok(Self {
            split: Split::new(&submits, baseline.measured(), held_out)?,
            baseline,
            corrections: scenario.cluster.set.len(),
            load: scenario.workload.load,
        })
    }

    fn variant(&self, edits: &[String]) -> Result<Variant, StudyError> {
        self.baseline.changed(RunName::Replay(1), &edits.join("; "), self.load)
    }
}

/// The first jobs alone. A dependency on a job that is not among them is dropped.
fn first_jobs(jobs: &[Submission], count: usize) -> Vec<Submission> {
    let mut jobs = jobs[..count].to_vec();
    for job in &mut jobs {
        for dependency in &mut job.dependencies.list {
            dependency.jobs.retain(|other| other.index() < count);
        }
        job.dependencies.list.retain(|dependency| !dependency.jobs.is_empty());
    }
    jobs
}

impl Subject for TunedCluster {
    fn split(&self) -> &Split {
        &self.split
    }

    fn check_key(&self, key: &str) -> Result<(), String> {
        if Cluster::is_slurm_key(key) {
            return Ok(());
        }
        Err(format!(
            "{key} cannot be tuned. A cluster can tune settings in Slurm's words, such as PriorityWeightAge."
        ))
    }

    fn baseline_name(&self) -> String {
        String::new()
    }

    fn presets(&self) -> Vec<Preset> {
        SlurmSpace::presets()
    }

    fn usual_space(&self, longest_wait: f64) -> Box<dyn Space> {
        Box::new(SlurmSpace::new(&self.baseline.site.cluster, longest_wait))
    }

    fn start(
        &self,
        changed: Scenario,
        variation: Variation,
    ) -> Result<Box<dyn Replaying>, StudyError> {
        let Variant { site, jobs, .. } = self.variant(&changed.cluster.set[self.corrections..])?;
        let measured = if variation.is_held_out {
            self.split.held_out.clone()
        } else {
            self.split.seen.clone()
        };
        let jobs = shaken(&first_jobs(&jobs, measured.end), variation.shake.into(), variation.seed);
        let options = ReplayOptions { seed: variation.seed, passes_from: site.passes_from };
        Ok(Box::new(ClusterReplay {
            slowdown_bound: changed.slowdown_bound.into(),
            replay: Replay::new(site.cluster, Arc::new(jobs), options),
            selection: Selection::whole(site.trace, measured),
        }))
    }

    fn takeaway(&self, _: &Settings, changed: Scenario) -> (Vec<String>, Scenario) {
        let mut scenario = without_what_ifs(changed);
        let edits = scenario.cluster.set.split_off(self.corrections);
        if edits.is_empty() {
            return (Vec::new(), scenario);
        }
        scenario.cluster.what_if.push(edits.join("; "));
        let Ok(Variant { instructions, .. }) = self.variant(&edits) else {
            return (edits, scenario);
        };
        let commands =
            instructions.commands.iter().map(|command| match command.strip_prefix("# ") {
                Some(_) => command.clone(),
                None => format!("# Then run: {command}"),
            });
        (instructions.conf_lines.iter().cloned().chain(commands).collect(), scenario)
    }
}

struct ClusterReplay {
    replay: Replay,
    selection: Selection,
    slowdown_bound: Time,
}

impl Replaying for ClusterReplay {
    fn step(&mut self) -> Result<bool, StudyError> {
        Ok(self.replay.advance(INSTANTS_PER_STEP))
    }

    fn progress(&self) -> f64 {
        self.replay.progress()
    }

    fn finish(self: Box<Self>) -> Replayed {
        let replayed = self.replay.finish();
        let stuck = replayed.unstarted.iter().filter(|job| !job.was_cancelled).count();
        let schedule = replayed.schedule;
        let jobs = Arc::clone(&schedule.jobs);
        let workload = PreparedWorkload {
            selection: self.selection,
            jobs,
            by: None,
            meter: Arc::default(),
            slowdown_bound: self.slowdown_bound,
        };
        let metrics = workload.scope(&schedule).measure().grid;
        Replayed { workload, schedule, metrics, lost_jobs: stuck as u32 }
    }
}
