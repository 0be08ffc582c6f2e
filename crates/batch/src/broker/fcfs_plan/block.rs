//! A stretch of a site's queue, with its own part of the tentative schedule.

use gridloom_base::{Time, Work};

use crate::Waiting;
use crate::broker::Arrival;
use crate::broker::plan::{Plan, Reads, weigh};
use crate::broker::planned_machine::PlannedMachine;

/// Jobs that are next to each other in the queue. Its times count from the last start of the block before.
#[derive(Default)]
pub(super) struct Block {
    /// The jobs of earlier blocks have turns before this one, and its own jobs do not.
    pub first_turn: u64,
    pub jobs: Vec<Waiting>,
    /// Whether the fields below are of its present jobs.
    pub is_simulated: bool,
    pub last_start: Time,
    last_finish: Time,
    /// The machine just after the last start, with times counted from then.
    pub machine: PlannedMachine,
    sums: Sums,
}

/// A block's part of a plan, in milliseconds.
#[derive(Default)]
struct Sums {
    /// The waits are those that the jobs would have if the block began at this time.
    origin: Time,
    waits: u128,
    estimates: u128,
    work: Work,
    weighted_waits: u128,
    weighted_completions: u128,
}

impl Sums {
    #[inline]
    fn add(&mut self, job: &Waiting, submit: Time, start: Time, reads: Reads) {
        let wait = (self.origin + start - submit).wide();
        self.waits += wait;
        self.estimates += job.estimate.wide();
        if reads == Reads::WeightedSums {
            let finish = (start + job.estimate).wide();
            self.work += job.work();
            self.weighted_waits = weigh(self.weighted_waits, job.work(), wait);
            self.weighted_completions = weigh(self.weighted_completions, job.work(), finish);
        }
    }
}

impl Block {
    pub fn new(first_turn: u64) -> Self {
        Self { first_turn, ..Self::default() }
    }

    /// Runs the block's jobs on `machine`, and says whether that leaves another machine than it did before.
    pub fn simulate(
        &mut self,
        machine: &mut PlannedMachine,
        arrival: &Arrival<'_>,
        reads: Reads,
    ) -> bool {
        let mut sums = Sums { origin: arrival.now, ..Sums::default() };
        self.last_start = Time::ZERO;
        self.last_finish = Time::ZERO;
        machine.start_in_order(&self.jobs, |job, start| {
            self.last_start = start;
            self.last_finish = self.last_finish.max(start + job.estimate);
            if reads >= Reads::Sums {
                sums.add(job, arrival.jobs[job.job.index()].submit, start, reads);
            }
        });
        self.sums = sums;
        self.is_simulated = true;
        machine.count_from(self.last_start);
        let has_changed = *machine != self.machine;
        self.machine.copy(machine);
        has_changed
    }

    /// Adds the block's jobs to a plan that is made at `now`, if the block begins at `begin`.
    #[inline]
    pub fn add_to(&self, plan: &mut Plan, begin: Time, now: Time, reads: Reads) {
        plan.last_finish = plan.last_finish.max(begin + self.last_finish);
        if reads < Reads::Sums {
            return;
        }
        let sums = &self.sums;
        let shift = begin - sums.origin;
        let waits = sums.waits + shift.on(self.jobs.len() as u32);
        plan.waits += waits;
        plan.turnarounds += waits + sums.estimates;
        if reads == Reads::WeightedSums {
            let weighted_waits = weigh(sums.weighted_waits, sums.work, shift.wide());
            let completions = weigh(sums.weighted_completions, sums.work, (begin - now).wide());
            plan.weighted_waits = plan.weighted_waits.saturating_add(weighted_waits);
            plan.weighted_completions = plan.weighted_completions.saturating_add(completions);
        }
    }
}
