//! A site's tentative schedule under FCFS, which is mended as jobs come, start and finish.
//!
//! Under FCFS, what follows a job's start depends only on how long the jobs then running have left. After a change, the
//! schedule soon falls back into its old pattern, merely shifted in time. So the queue is cut into blocks, each of
//! which counts time from its own beginning, and is simulated again only if its jobs or the machine that it meets have
//! changed.

use std::collections::VecDeque;

use gridloom_base::{JobId, Time, Work};
use rustc_hash::FxHashMap;

use super::Arrival;
use super::plan::{Plan, Reads, weigh};
use super::planned_machine::PlannedMachine;
use crate::Waiting;
use crate::site::{QueueChange, Site};

const LONGEST_BLOCK: usize = 24;
/// Passing this many unchanged blocks costs about as much as one event.
const BLOCKS_PER_EFFORT: usize = 16;

/// Jobs that are next to each other in the queue. Its times count from the last start of the block before.
#[derive(Default)]
struct Block {
    /// The jobs of earlier blocks have turns before this one, and its own jobs do not.
    first_turn: u64,
    jobs: Vec<Waiting>,
    /// Whether the fields below are of its present jobs.
    is_simulated: bool,
    last_start: Time,
    last_finish: Time,
    /// The machine just after the last start, with times counted from then.
    machine: PlannedMachine,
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

impl Block {
    /// Runs the block's jobs on `machine`, and says whether that leaves another machine than it did before.
    fn simulate(
        &mut self,
        machine: &mut PlannedMachine,
        arrival: &Arrival<'_>,
        reads: Reads,
    ) -> bool {
        let mut sums = Sums { origin: arrival.now, ..Sums::default() };
        self.last_start = Time::ZERO;
        self.last_finish = Time::ZERO;
        for job in &self.jobs {
            self.last_start = machine.start_when_it_fits(job, self.last_start);
            let finish = self.last_start + job.estimate;
            self.last_finish = self.last_finish.max(finish);
            let wait =
                (sums.origin + self.last_start - arrival.jobs[job.job.index()].submit).wide();
            sums.waits += wait;
            sums.estimates += job.estimate.wide();
            if reads == Reads::WeightedSums {
                sums.work += job.work();
                sums.weighted_waits = weigh(sums.weighted_waits, job.work(), wait);
                sums.weighted_completions =
                    weigh(sums.weighted_completions, job.work(), finish.wide());
            }
        }
        self.sums = sums;
        self.is_simulated = true;
        machine.count_from(self.last_start);
        let has_changed = *machine != self.machine;
        self.machine.copy(machine);
        has_changed
    }

    /// Adds the block's jobs to a plan that is made at `now`, if the block begins at `begin`.
    #[inline]
    fn add_to(&self, plan: &mut Plan, begin: Time, now: Time, reads: Reads) {
        let sums = &self.sums;
        let shift = begin - sums.origin;
        let waits = sums.waits + shift.on(self.jobs.len() as u32);
        plan.last_finish = plan.last_finish.max(begin + self.last_finish);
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

pub(super) struct FcfsPlan {
    reads: Reads,
    blocks: VecDeque<Block>,
    /// The turn of each queued job, which counts the arrivals.
    turn_of: FxHashMap<JobId, u64>,
    turns: u64,
    /// The time, and the site's count of changes, for which the fields below hold.
    valid_for: Option<(Time, u64)>,
    /// The plan of the jobs that the site holds.
    plan: Plan,
    /// The last start when the plan was last mended. The machine below and its clock count from then.
    origin: Time,
    /// The site just after the last start.
    machine: PlannedMachine,
    clock: Time,
}

impl FcfsPlan {
    pub fn new(reads: Reads) -> Self {
        Self {
            reads,
            blocks: VecDeque::new(),
            turn_of: FxHashMap::default(),
            turns: 0,
            valid_for: None,
            plan: Plan::default(),
            origin: Time::ZERO,
            machine: PlannedMachine::default(),
            clock: Time::ZERO,
        }
    }

    /// The site's plan with the new job last.
    pub fn with_arrival(&mut self, arrival: &Arrival<'_>, site: &Site, effort: &mut u64) -> Plan {
        let state = Some((arrival.now, site.changes));
        let only_gained_jobs = self.valid_for == state;
        for change in site.take_queue_changes().unwrap_or_else(|| self.start_over(site)) {
            match change {
                QueueChange::Joined(job) => {
                    self.push(job);
                    if only_gained_jobs {
                        self.clock = self.machine.start_when_it_fits(&job, self.clock);
                        self.plan = self.plan.with(arrival, job, self.origin + self.clock);
                    }
                }
                QueueChange::Left(job) => self.remove(job),
            }
        }
        if !only_gained_jobs {
            *effort += self.mend(arrival, site);
            self.valid_for = state;
        }
        let (enough_free_at, _) = self.machine.reservation(arrival.job.width, self.clock);
        let new_start = self.origin + enough_free_at;
        Plan { new_start, ..self.plan.with(arrival, arrival.job, new_start) }
    }

    /// Forgets the queue, and gives the changes that would make it from nothing.
    fn start_over(&mut self, site: &Site) -> Vec<QueueChange> {
        self.blocks.clear();
        self.turn_of.clear();
        let mut waiting = Vec::new();
        site.list_waiting(&mut waiting);
        waiting.into_iter().map(QueueChange::Joined).collect()
    }

    fn push(&mut self, job: Waiting) {
        self.turns += 1;
        self.turn_of.insert(job.job, self.turns);
        if self.blocks.back().is_none_or(|last| last.jobs.len() == LONGEST_BLOCK) {
            self.blocks.push_back(Block { first_turn: self.turns, ..Block::default() });
        }
        let last = self.blocks.back_mut().expect("there is a block");
        last.jobs.push(job);
        last.is_simulated = false;
    }

    /// A block that has room for the jobs of the one before takes them in, so that blocks stay few.
    fn remove(&mut self, job: JobId) {
        let turn = self.turn_of.remove(&job).expect("only a queued job leaves");
        let index = self.blocks.partition_point(|block| block.first_turn <= turn) - 1;
        let block = &mut self.blocks[index];
        block.jobs.retain(|queued| queued.job != job);
        block.is_simulated = false;
        let left = block.jobs.len();
        let next_has_room =
            self.blocks.get(index + 1).is_some_and(|next| next.jobs.len() + left <= LONGEST_BLOCK);
        if next_has_room || left == 0 {
            let Block { first_turn, jobs, .. } =
                self.blocks.remove(index).expect("the block exists");
            if let Some(next) = self.blocks.get_mut(index) {
                next.first_turn = first_turn;
                next.jobs.splice(..0, jobs);
                next.is_simulated = false;
            }
        }
    }

    /// Brings the plan up to date with the site, and gives the effort that this took.
    fn mend(&mut self, arrival: &Arrival<'_>, site: &Site) -> u64 {
        let mut effort = self.blocks.len() / BLOCKS_PER_EFFORT;
        let mut plan = Plan::of_running_jobs(arrival, site);
        let mut machine = PlannedMachine::of(&site.machine);
        machine.count_from(arrival.now);
        let mut begin = arrival.now;
        // The machine that the last unchanged block leaves. While there is one, `machine` is out of date.
        let mut as_before: Option<&PlannedMachine> = None;
        for block in &mut self.blocks {
            let mut leaves_another_machine = false;
            if as_before.is_none() || !block.is_simulated {
                if let Some(met) = as_before {
                    machine.copy(met);
                }
                leaves_another_machine = block.simulate(&mut machine, arrival, self.reads);
                effort += block.jobs.len();
            }
            block.add_to(&mut plan, begin, arrival.now, self.reads);
            begin += block.last_start;
            as_before = (!leaves_another_machine).then_some(&block.machine);
        }
        self.machine.copy(as_before.unwrap_or(&machine));
        self.plan = plan;
        self.origin = begin;
        self.clock = Time::ZERO;
        effort as u64
    }
}
