//! When the pending jobs will start.
//!
//! A [`Future`] draws a run time for each job that has not ended, and the jobs that are still to come, and replays the
//! cluster from the present on. Many futures give each job an [`interval`].

mod newcomers;
mod run_times;

use std::sync::Arc;

use gridloom_base::random::{self, Stream, derived_seed};
use gridloom_base::{JobId, Time};
use newcomers::Newcomers;
use run_times::RunTimes;

use crate::engine::Engine;
use crate::{Cluster, Phases, Submission};

/// What is known at one moment.
#[derive(Clone, Debug, PartialEq)]
pub struct Present {
    pub cluster: Arc<Cluster>,
    pub now: Time,
    /// The jobs that were submitted by `now`. One that has started has a `given_start`.
    pub jobs: Vec<Submission>,
    /// A job's `run` and `succeeds` are read only if it has ended.
    pub has_ended: Vec<bool>,
}

impl Present {
    fn is_pending(&self, index: usize) -> bool {
        !self.has_ended[index] && self.jobs[index].given_start.is_none()
    }

    /// How long a job that has not ended has run so far.
    fn elapsed(&self, job: &Submission) -> Time {
        job.given_start.as_ref().map_or(Time::ZERO, |given| self.now - given.time)
    }
}

pub struct Forecaster {
    present: Present,
    /// The cluster, with each association's usage as it is now.
    cluster: Arc<Cluster>,
    /// The jobs that still matter: those that have not ended, and those on which they depend.
    open: Vec<Submission>,
    /// The position of each of these among the present's jobs.
    origins: Vec<usize>,
    pending: Vec<JobId>,
    run_times: RunTimes,
    newcomers: Newcomers,
}

impl Forecaster {
    pub fn new(mut present: Present) -> Self {
        for (job, &has_ended) in present.jobs.iter_mut().zip(&present.has_ended) {
            if !has_ended {
                job.cancelled_at = None;
            } else if job.given_start.is_none() {
                job.cancelled_at = Some(job.cancelled_at.unwrap_or(job.submit).min(present.now));
            }
        }
        let origins = positions_that_matter(&present);
        let pending = (0..present.jobs.len()).filter(|&index| present.is_pending(index));
        Self {
            cluster: Arc::new(with_present_usage(&present)),
            open: origins.iter().map(|&index| renumbered(&present.jobs[index], &origins)).collect(),
            origins,
            pending: pending.map(JobId::new).collect(),
            run_times: RunTimes::new(&present),
            newcomers: Newcomers::new(&present),
            present,
        }
    }

    /// The pending jobs, by their positions among the present's jobs.
    pub fn pending(&self) -> &[JobId] {
        &self.pending
    }

    /// Leaves out the other pending jobs, so that no future has to go on until they have started.
    pub fn watch_only(&mut self, is_wanted: impl Fn(JobId) -> bool) {
        self.pending.retain(|&job| is_wanted(job));
    }

    pub fn running_count(&self) -> usize {
        let jobs = self.present.jobs.iter().zip(&self.present.has_ended);
        jobs.filter(|&(job, &has_ended)| job.given_start.is_some() && !has_ended).count()
    }

    /// Draws future number `index` of those that `seed` gives.
    pub fn future(&self, seed: u64, index: u32) -> Future {
        let seed = derived_seed(seed, index as usize);
        let mut random = random::stream(seed, Stream::Forecast);
        let mut jobs = self.open.clone();
        let mut watched = Vec::with_capacity(self.pending.len());
        for (position, (job, &origin)) in jobs.iter_mut().zip(&self.origins).enumerate() {
            if !self.present.has_ended[origin] {
                self.run_times.draw(job, self.present.elapsed(job), &mut random);
            }
            if self.pending.binary_search(&JobId::new(origin)).is_ok() {
                watched.push(JobId::new(position));
            }
        }
        self.newcomers.draw(&self.present, &self.run_times, &mut random, &mut jobs);

        let now = self.present.now;
        let cluster = Arc::clone(&self.cluster);
        let mut engine = Engine::new(cluster, Arc::new(jobs), Phases::from_seed(seed), now, now);
        engine.run_until(now - Time::TICK);
        engine.recalculate_priorities(now);
        Future { engine, watched, settled: 0 }
    }
}

fn positions_that_matter(present: &Present) -> Vec<usize> {
    let mut positions = Vec::new();
    for (index, job) in present.jobs.iter().enumerate() {
        if !present.has_ended[index] {
            positions.push(index);
        }
        if present.is_pending(index) {
            let awaited = job.dependencies.list.iter().flat_map(|dependency| &dependency.jobs);
            positions.extend(awaited.map(|other| other.index()));
        }
    }
    positions.sort_unstable();
    positions.dedup();
    positions
}

/// Has a job's dependencies name positions in `kept`. A job that has started no longer needs those that are left out.
fn renumbered(job: &Submission, kept: &[usize]) -> Submission {
    let mut job = job.clone();
    for dependency in &mut job.dependencies.list {
        let positions = dependency.jobs.iter().flat_map(|other| kept.binary_search(&other.index()));
        dependency.jobs = positions.map(JobId::new).collect();
    }
    job
}

/// Goes through the past once, so that no future has to.
fn with_present_usage(present: &Present) -> Cluster {
    let mut jobs = present.jobs.clone();
    for (job, &has_ended) in jobs.iter_mut().zip(&present.has_ended) {
        if !has_ended {
            job.run = present.elapsed(job);
        }
    }
    let cluster = Arc::clone(&present.cluster);
    let mut engine = Engine::new(cluster, Arc::new(jobs), Phases::default(), Time::MAX, Time::MIN);
    engine.run_until(present.now);
    engine.recalculate_priorities(present.now);

    let mut cluster = Cluster::clone(&present.cluster);
    for (association, &usage) in cluster.associations.iter_mut().zip(engine.own_usage()) {
        association.usage = usage;
    }
    cluster
}

/// One way in which things may go on.
pub struct Future {
    engine: Engine,
    /// The jobs that are pending at the present.
    watched: Vec<JobId>,
    /// This many of the first of them have started, or never will.
    settled: usize,
}

impl Future {
    /// Simulates up to `effort` instants, and says whether every pending job's start is known.
    pub fn advance(&mut self, effort: u32) -> bool {
        for _ in 0..effort {
            let is_settled = |&&job: &&JobId| !self.engine.may_still_start(job);
            self.settled += self.watched[self.settled..].iter().take_while(is_settled).count();
            match self.engine.next_time() {
                Some(time) if self.settled < self.watched.len() => self.engine.step_to(time),
                _ => return true,
            }
        }
        false
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.settled as f64 / self.watched.len().max(1) as f64
    }

    /// The first start of each pending job, or `None` if it never starts.
    pub fn starts(&self) -> Vec<Option<Time>> {
        let mut starts = vec![None; self.watched.len()];
        for (job, start) in self.engine.starts() {
            if let Ok(position) = self.watched.binary_search(&job) {
                starts[position].get_or_insert(start);
            }
        }
        starts
    }
}

/// Gives the 10th, 50th and 90th percentiles of one job's starts, by nearest rank. Never counts as the latest.
/// The outer two are moved outwards to whole minutes, as Slurm takes some seconds to act.
pub fn interval(starts: &mut [Option<Time>]) -> [Option<Time>; 3] {
    starts.sort_unstable_by_key(|start| start.unwrap_or(Time::MAX));
    let [early, middle, late] = [10, 50, 90].map(|percent| {
        let rank = (starts.len() * percent).div_ceil(100);
        *starts.get(rank.saturating_sub(1))?
    });
    let minute_of = |time: Time| Time::from_secs(time.whole_secs().div_euclid(60) * 60);
    [early.map(minute_of), middle, late.map(|time| minute_of(time) + Time::from_secs(60))]
}
