//! The repeats of one run. Slurm does not repeat its own starts, so one replay says little.

use std::sync::Arc;

use gridloom_base::Time;
use gridloom_base::random::derived_seed;
use gridloom_base::text::count;
use gridloom_cluster::{Replay, ReplayOptions, Replayed, Submission, shaken};
use gridloom_schedule::metrics::{bounded_slowdown, measure};
use gridloom_schema::limits::MAX_KEPT_STARTS;
use gridloom_schema::{Metric, Scenario};

use super::variant::Variant;
use crate::StudyError;

/// A submission reaches Slurm within about this long of the time that is recorded for it.
const USUAL_SHAKE: Time = Time::from_secs(2);
const MOST_USUAL_REPEATS: usize = 20;
/// Unless the user says how many repeats there are, those of one run replay about this many jobs in all.
const JOBS_REPLAYED: usize = 20_000;
/// The interval of fewer repeats is too wide to tell much.
const FEWEST_REPEATS_FOR_WHAT_IFS: usize = 5;
/// The schedules from which one is chosen to be shown hold about this many jobs in all.
const JOBS_IN_KEPT_SCHEDULES: usize = 200_000;
const MOST_KEPT_SCHEDULES: usize = 10;

/// Repeats differ in the phases of Slurm's timers, and every second one is shaken too. Only an unshaken one is shown,
/// so that a chart has the dump's own submit times. A shake that the user sets applies to all.
pub(super) struct RepeatPlan {
    pub count: usize,
    seed: u64,
    own_shake: Option<Time>,
    slowdown_bound: Time,
    /// How many repeats of each run keep their schedules.
    kept_count: usize,
}

impl RepeatPlan {
    pub fn new(scenario: &Scenario, jobs: usize) -> Result<Self, StudyError> {
        let run_count = scenario.cluster.what_if.len() + 1;
        let fewest = if run_count > 1 { FEWEST_REPEATS_FOR_WHAT_IFS } else { 1 };
        let usual = (JOBS_REPLAYED / jobs.max(1)).clamp(fewest, MOST_USUAL_REPEATS);
        let repeats = scenario.cluster.repeats.map_or(usual, |asked| asked as usize);
        let starts = jobs as u64 * run_count as u64 * repeats as u64;
        if starts > MAX_KEPT_STARTS {
            return Err(StudyError::Unsuited(format!(
                "The repeats would replay {} jobs in all, and the limit is {}. Ask for fewer repeats or what-ifs.",
                count(starts),
                count(MAX_KEPT_STARTS)
            )));
        }
        Ok(Self {
            count: repeats,
            seed: scenario.seed,
            own_shake: scenario.workload.shake.map(Time::from),
            slowdown_bound: scenario.slowdown_bound.into(),
            kept_count: (JOBS_IN_KEPT_SCHEDULES / jobs.max(1)).clamp(1, MOST_KEPT_SCHEDULES),
        })
    }

    /// Repeats of the same number have the same seed in every variant, which pairs them.
    pub fn start(&self, variant: &Variant, number: usize) -> RepeatRun {
        let seed = derived_seed(self.seed, number);
        let (shake, is_kept) = match self.own_shake {
            Some(shake) => (Some(shake), number < self.kept_count),
            None if number.is_multiple_of(2) => (None, number / 2 < self.kept_count),
            None => (Some(USUAL_SHAKE), false),
        };
        let jobs = match shake {
            Some(shake) => Arc::new(shaken(&variant.jobs, shake, seed)),
            None => Arc::clone(&variant.jobs),
        };
        let options = ReplayOptions { seed, passes_from: variant.site.passes_from };
        let replay = Replay::new(Arc::clone(&variant.site.cluster), Arc::clone(&jobs), options);
        RepeatRun { replay, jobs, options, slowdown_bound: self.slowdown_bound, is_kept }
    }
}

pub(super) struct RepeatRun {
    pub replay: Replay,
    jobs: Arc<Vec<Submission>>,
    options: ReplayOptions,
    slowdown_bound: Time,
    is_kept: bool,
}

impl RepeatRun {
    pub fn finish(self) -> Repeat {
        let replayed = self.replay.finish();
        let schedule = &replayed.schedule;
        let mut jobs: Vec<Option<JobFigures>> = vec![None; schedule.jobs.len()];
        for attempt in &schedule.attempts {
            let submit = schedule.job(attempt.job).submit;
            let figures = &mut jobs[attempt.job.index()];
            let wait = figures.map_or((attempt.start - submit).secs() as f32, |first| first.wait);
            let turnaround = attempt.finish - submit;
            let slowdown =
                bounded_slowdown(turnaround, attempt.length(), self.slowdown_bound) as f32;
            *figures = Some(JobFigures { wait, slowdown });
        }
        let utilization = measure(schedule).grid.get(&Metric::Utilization).copied().flatten();
        let kept = KeptRepeat { jobs: self.jobs, options: self.options, replayed };
        Repeat { jobs, utilization, kept: self.is_kept.then(|| Arc::new(kept)) }
    }
}

/// There are millions of these, and 24 bits hold every whole second of half a year.
#[derive(Clone, Copy)]
pub(super) struct JobFigures {
    /// The seconds from its submission to its first start.
    pub wait: f32,
    /// Its bounded slowdown, in which a run that was preempted counts as waiting.
    pub slowdown: f32,
}

pub(super) struct Repeat {
    /// A job that never started has none.
    pub jobs: Vec<Option<JobFigures>>,
    pub utilization: Option<f64>,
    pub kept: Option<Arc<KeptRepeat>>,
}

/// A repeat's schedule, with all that is needed to replay it again.
pub(super) struct KeptRepeat {
    pub jobs: Arc<Vec<Submission>>,
    pub options: ReplayOptions,
    pub replayed: Replayed,
}

impl Repeat {
    pub fn wait(&self, job: usize) -> Option<f64> {
        self.jobs[job].map(|figures| figures.wait.into())
    }

    /// The mean distance between the two waits of the `jobs`, each of which started in both.
    fn distance(&self, other: &Self, jobs: &[usize]) -> f64 {
        let differences = jobs.iter().filter_map(|&job| Some(self.wait(job)? - other.wait(job)?));
        differences.map(f64::abs).sum::<f64>() / jobs.len().max(1) as f64
    }
}

/// The repeat whose starts are nearest to those of the others. The recorded starts have no say in it.
pub(super) struct Typical<'a> {
    pub repeat: &'a Repeat,
    pub kept: &'a Arc<KeptRepeat>,
    /// The mean distance of a job's start from its start in another repeat, if there is one.
    pub distance: Option<f64>,
}

impl<'a> Typical<'a> {
    /// Judges by the `jobs`, each of which started in every repeat.
    pub fn of(repeats: &'a [Repeat], jobs: &[usize]) -> Self {
        let other_count = repeats.len() - 1;
        let candidate = |repeat: &'a Repeat| {
            let kept = repeat.kept.as_ref()?;
            let distances = repeats.iter().map(|other| repeat.distance(other, jobs));
            let distance = (other_count > 0).then(|| distances.sum::<f64>() / other_count as f64);
            Some(Self { repeat, kept, distance })
        };
        let is_nearer = |a: &Self, b: &Self| {
            a.distance.unwrap_or_default().total_cmp(&b.distance.unwrap_or_default())
        };
        repeats.iter().filter_map(candidate).min_by(is_nearer).expect("the first repeat is kept")
    }
}

#[cfg(test)]
mod tests {
    use gridloom_cluster::{Cluster, Node};

    use super::*;

    fn repeat(waits: [f32; 2], is_kept: bool) -> Repeat {
        let cluster = Arc::new(Cluster::of_nodes(vec![Node::new("n1", 1, 1)]));
        let options = ReplayOptions::default();
        let replayed = Replay::new(cluster, Arc::default(), options).finish();
        Repeat {
            jobs: waits.map(|wait| Some(JobFigures { wait, slowdown: 1.0 })).into(),
            utilization: None,
            kept: is_kept.then(|| Arc::new(KeptRepeat { jobs: Arc::default(), options, replayed })),
        }
    }

    #[test]
    fn the_typical_repeat_is_the_kept_one_nearest_to_all_others() {
        let repeats = [
            repeat([0.0, 0.0], true),
            repeat([50.0, 70.0], false),
            repeat([40.0, 60.0], true),
            repeat([100.0, 100.0], true),
        ];
        let typical = Typical::of(&repeats, &[0, 1]);
        assert_eq!(typical.repeat.wait(0), Some(40.0));
        // Its distances from the others are 50, 10 and 50.
        assert_eq!(typical.distance, Some(110.0 / 3.0));
    }
}
