//! Episodes for an agent that learns to schedule, on which the Python package builds its Gymnasium environment.
//! This module is not part of the stable API.

use std::sync::Arc;

use gridloom_base::Time;
pub use gridloom_batch::episode::FEATURES;
use gridloom_batch::episode::{self, Controls};
use gridloom_batch::outside::Roles;
use gridloom_batch::story;
use gridloom_schedule::metrics::bounded_slowdown;
use gridloom_schedule::{Attempt, Schedule};
use gridloom_schema::scenario::Command;
use gridloom_schema::{LocalPolicy, Metric, Named, RunName, Strategy};
use gridloom_study::{GridStudy, Inputs, Loaded};

use super::{Error, Report, RunOptions, Scenario};
use crate::input::InMemory;

/// An observation has a row for each slot, so this bounds its size.
const MOST_SLOTS: usize = 100_000;
/// What a finished episode's report calls its run.
const AGENT: &str = "Agent";

/// What the rewards of an episode add up to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reward {
    /// Minus the mean bounded slowdown.
    BoundedSlowdown,
    /// Minus the mean wait, in seconds.
    Wait,
    /// Minus the mean turnaround, in seconds.
    Turnaround,
    /// The utilization, which is known only at the end.
    Utilization,
}

impl Reward {
    const NAMES: [(&str, Self); 4] = [
        ("bounded_slowdown", Self::BoundedSlowdown),
        ("wait", Self::Wait),
        ("turnaround", Self::Turnaround),
        ("utilization", Self::Utilization),
    ];

    /// The key of the metric that the rewards add up to, and the sign that it then has.
    pub fn metric(self) -> (&'static str, f64) {
        match self {
            Self::BoundedSlowdown => (Metric::MeanBoundedSlowdown.name(), -1.0),
            Self::Wait => (Metric::MeanWait.name(), -1.0),
            Self::Turnaround => (Metric::MeanTurnaround.name(), -1.0),
            Self::Utilization => (Metric::Utilization.name(), 1.0),
        }
    }

    /// Reads its own name, or its metric's key.
    pub fn parse(typed: &str) -> Result<Self, Error> {
        let name = typed.trim().to_lowercase().replace([' ', '-'], "_");
        let found = Self::NAMES.iter().find(|(own, _)| *own == name.trim_start_matches("mean_"));
        found.map(|&(_, reward)| reward).ok_or_else(|| {
            let choices = Self::NAMES.map(|(name, _)| name).join(", ");
            Error::of_settings(format!("Unknown reward \"{typed}\". The choices are {choices}."))
        })
    }
}

/// A scenario whose files have been read, and of which each seed gives an episode.
pub struct Episodes {
    scenario: Scenario,
    inputs: Inputs,
    controls: Controls,
    reward: Reward,
}

impl Episodes {
    /// The agent chooses among the `slots` oldest queued jobs.
    pub fn new(
        scenario: &Scenario,
        slots: usize,
        backfills: bool,
        reward: Reward,
        options: &RunOptions<'_>,
    ) -> Result<Self, Error> {
        let mut scenario = scenario.clone();
        let settings = &mut scenario.settings;
        if !(1..=MOST_SLOTS).contains(&slots) {
            return Err(Error::of_settings(format!("slots must be from 1 to {MOST_SLOTS}.")));
        }
        if settings.command != Command::Simulate || settings.study.is_some() {
            return Err(Error::of_settings(
                "An episode is one simulation, not a study or another model.",
            ));
        }
        if settings.grid.outages.can_occur() {
            return Err(Error::of_settings("An episode has no outages."));
        }
        settings.strategies = vec![Strategy::bare(LocalPolicy::Fcfs)];
        settings.what_if.clear();

        let inputs = options.load(&scenario)?;
        for (name, file) in &inputs.files {
            if let Loaded::Trace(trace) = file {
                scenario.sources.in_memory.insert(name.clone(), InMemory::Jobs(Arc::clone(trace)));
            }
        }
        Ok(Self { scenario, inputs, controls: Controls { slots, backfills }, reward })
    }

    /// Under an episode's seed, this has that episode's very jobs. It reads no file again.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// Gives the episode of this seed, at its first decision.
    pub fn start(&self, seed: u64) -> Result<Episode, Error> {
        let settings = gridloom_schema::Scenario { seed, ..self.scenario.settings.clone() };
        let slowdown_bound = settings.slowdown_bound.into();
        let traces = self.inputs.traces(&settings).map_err(Error::of_study)?;
        let study = GridStudy::new(settings, &traces).map_err(Error::of_study)?;
        let setup = study.setup(Strategy::bare(LocalPolicy::Fcfs));
        let [size] = setup.sizes[..] else {
            let count = setup.sizes.len();
            return Err(Error::of_settings(format!(
                "An episode has one site, and this grid has {count}."
            )));
        };
        let measured = &study.jobs()[study.measured_jobs()];
        let counted_jobs = measured.iter().filter(|job| job.width <= size).count();
        if counted_jobs == 0 {
            return Err(Error::of_settings(format!(
                "With the seed {seed}, every job is wider than the site."
            )));
        }
        let run = episode::Episode::new(Arc::clone(study.jobs()), &setup, self.controls);
        Ok(Episode { run, study, reward: self.reward, slowdown_bound, counted_jobs })
    }
}

/// A run of one site, which stands at a decision or at its end.
pub struct Episode {
    run: episode::Episode,
    study: GridStudy,
    reward: Reward,
    slowdown_bound: Time,
    /// The number of jobs over which the metrics are means.
    counted_jobs: usize,
}

impl Episode {
    /// Whether every job has ended.
    pub fn is_over(&self) -> bool {
        self.run.is_over()
    }

    /// The number of slots that hold a job. They are the first.
    pub fn filled_slots(&self) -> usize {
        self.run.filled_slots()
    }

    /// Hands `write` the [`FEATURES`] of each filled slot, in order.
    pub fn observe(&self, write: impl FnMut([f32; FEATURES.len()])) {
        self.run.observe(write);
    }

    /// Has the job in this slot go first, and gives the reward. A slot with no job stands for the first.
    pub fn step(&mut self, slot: usize) -> f64 {
        if self.is_over() {
            return 0.0;
        }
        let earlier_starts = self.run.schedule().attempts.len();
        self.run.choose(slot);
        if self.reward == Reward::Utilization && self.is_over() {
            return self.result().report.runs[0].metric(Metric::Utilization).unwrap_or_default();
        }
        let schedule = self.run.schedule();
        let measured = self.study.measured_jobs();
        let mut reward = 0.0;
        for attempt in &schedule.attempts[earlier_starts..] {
            if measured.contains(&attempt.job.index()) {
                reward -= self.cost(schedule, attempt) / self.counted_jobs as f64;
            }
        }
        reward
    }

    /// A job's whole cost is settled when it starts, as nothing can cut it short.
    fn cost(&self, schedule: &Schedule, attempt: &Attempt) -> f64 {
        let wait = schedule.wait(attempt);
        let turnaround = wait + attempt.length();
        match self.reward {
            Reward::BoundedSlowdown => {
                bounded_slowdown(turnaround, attempt.length(), self.slowdown_bound)
            }
            Reward::Wait => wait.secs(),
            Reward::Turnaround => turnaround.secs(),
            Reward::Utilization => 0.0,
        }
    }

    /// The agent's schedule, as the one run of a report. There is none until the episode is over.
    pub fn report(&self) -> Option<Report> {
        self.is_over().then(|| Report::new(Box::new(self.result())))
    }

    fn result(&self) -> gridloom_study::GridResult {
        let name = RunName::Brokered(AGENT.parse().expect("the name is plain"));
        let setup = self.study.setup(Strategy::bare(LocalPolicy::Fcfs));
        let roles = Roles { policy: true, broker: false };
        let retelling =
            Arc::new(move |schedule: &Schedule| story::of_outside(schedule, &setup, roles));
        self.study.result_of(name, self.run.schedule().clone(), retelling)
    }
}
