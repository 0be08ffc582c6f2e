//! Running the engine: to the end, a little at a time, or up to a moment.

use std::sync::Arc;

use gridloom_base::{JobId, Time};

use crate::engine::{Depth, Engine};
use crate::{
    Cluster, Decisions, PendingJob, Phases, PlannedStart, Replayed, Standing, Submission,
    WaitHistory, WaitReason,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReplayOptions {
    /// The seed sets only the [`Phases`] of Slurm's timers.
    pub seed: u64,
    /// No pass runs before this time, which is the one up to which the starts are given.
    pub passes_from: Time,
}

impl Default for ReplayOptions {
    fn default() -> Self {
        Self { seed: 0, passes_from: Time::MIN }
    }
}

/// One pass of one of Slurm's loops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// The main loop as a submission or the end of a job calls it, as far as `default_queue_depth`.
    Main,
    /// The main loop as its timer calls it, over the whole queue.
    FullMain,
    Backfill,
}

#[derive(Clone)]
pub struct Replay {
    engine: Engine,
}

impl Replay {
    pub fn new(cluster: Arc<Cluster>, jobs: Arc<Vec<Submission>>, options: ReplayOptions) -> Self {
        Self::with_phases(cluster, jobs, Phases::from_seed(options.seed), options.passes_from)
    }

    pub fn with_phases(
        cluster: Arc<Cluster>,
        jobs: Arc<Vec<Submission>>,
        phases: Phases,
        passes_from: Time,
    ) -> Self {
        Self { engine: Engine::new(cluster, jobs, phases, passes_from, Time::MIN) }
    }

    /// Simulates up to `effort` instants, and says whether the replay is over.
    pub fn advance(&mut self, effort: u32) -> bool {
        for _ in 0..effort {
            let Some(time) = self.engine.next_time() else { return true };
            self.engine.step_to(time);
        }
        self.engine.next_time().is_none()
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.engine.progress()
    }

    /// Simulates all that happens up to `time` and at it.
    pub fn advance_to(&mut self, time: Time) {
        self.engine.run_until(time);
    }

    pub fn now(&self) -> Time {
        self.engine.now()
    }

    /// The eligible jobs in the scheduler's order, and then those that are held.
    pub fn queue(&self) -> Vec<PendingJob> {
        self.engine.clone().pending_jobs()
    }

    /// Each association's place in Fair Tree. The list is empty under `priority/basic`.
    pub fn standings(&self) -> &[Standing] {
        self.engine.standings()
    }

    /// Gives what a pass would do now, and leaves the replay as it is.
    pub fn try_pass(&self, pass: Pass) -> Decisions {
        let mut engine = self.engine.clone();
        match pass {
            Pass::Main => engine.main_pass(Depth::Default),
            Pass::FullMain => engine.main_pass(Depth::Full),
            Pass::Backfill => engine.backfill_pass(),
        }
        engine.decisions_since(&self.engine)
    }

    /// Gives the starts that a pass of backfill would plan now, and leaves the replay as it is.
    pub fn try_plans(&self) -> Vec<PlannedStart> {
        self.engine.clone().backfill_pass_with_plans()
    }

    /// Simulates whatever is left.
    pub fn finish(mut self) -> Replayed {
        while !self.advance(u32::MAX) {}
        self.engine.into_replayed()
    }
}

/// Replays the jobs again, and notes Slurm's reasons for one of them until it has left the queue for good.
pub fn explain(
    cluster: Arc<Cluster>,
    jobs: Arc<Vec<Submission>>,
    options: ReplayOptions,
    job: JobId,
) -> WaitHistory {
    let mut engine = Replay::new(cluster, jobs, options).engine;
    let mut history = WaitHistory::default();
    let mut last_reason = None;
    while let Some(time) = engine.next_time().filter(|_| !engine.is_over(job)) {
        engine.step_to(time);
        if !engine.is_reason_fresh(job) {
            continue;
        }
        let reason = engine.reason(job);
        if reason.is_some()
            && let Some(priority) = engine.priority_of(job)
        {
            history.first_priority.get_or_insert(priority);
            history.last_priority = Some(priority);
        }
        if let Some(reason) = reason.filter(|&reason| Some(reason) != last_reason) {
            history.note(time, reason);
        }
        last_reason = reason;
    }
    history
}

impl WaitHistory {
    fn note(&mut self, time: Time, reason: WaitReason) {
        // A reason that is replaced within its instant never held.
        self.reasons.pop_if(|&mut (since, _)| since == time);
        self.reasons.push((time, reason));
    }
}
