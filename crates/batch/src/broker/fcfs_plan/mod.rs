//! A site's tentative schedule under FCFS, which is mended as jobs come, start and finish.
//!
//! Under FCFS, what follows a job's start depends only on how long the jobs then running have left. After a change, the
//! schedule soon falls back into its old pattern, merely shifted in time. So the queue is cut into blocks, each of
//! which counts time from its own beginning, and is simulated again only if its jobs or the machine that it meets have
//! changed.

mod block;

use std::collections::VecDeque;

use block::Block;
use gridloom_base::{JobId, Time};
use rustc_hash::FxHashMap;

use super::Arrival;
use super::plan::{Plan, Reads};
use super::planned_machine::PlannedMachine;
use crate::Waiting;
use crate::site::{QueueChange, Site};

/// A block may have this many jobs, however few are running.
const SHORT_BLOCK: usize = 24;
/// Passing this many unchanged blocks costs about as much as one event.
const BLOCKS_PER_EFFORT: usize = 16;

pub(super) struct FcfsPlan {
    reads: Reads,
    blocks: VecDeque<Block>,
    /// The turn of each queued job, which counts the arrivals.
    turn_of: FxHashMap<JobId, u64>,
    turns: u64,
    /// Each block costs a copy of the machine, so it may have as many jobs as are running.
    longest_block: usize,
    /// The time, and the site's count of changes, for which the fields below were worked out.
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
            longest_block: SHORT_BLOCK,
            valid_for: None,
            plan: Plan::default(),
            origin: Time::ZERO,
            machine: PlannedMachine::default(),
            clock: Time::ZERO,
        }
    }

    /// The site's plan with the new job last.
    pub fn with_arrival(&mut self, arrival: &Arrival<'_>, site: &Site, effort: &mut u64) -> Plan {
        let only_gained_jobs = self.still_holds(site, arrival.now);
        let running_jobs = site.held_jobs - site.waiting_jobs;
        self.longest_block = SHORT_BLOCK.max(running_jobs as usize);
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
            let all_start_at_once = site.spare() >= arrival.job.width;
            if all_start_at_once && self.blocks.len() <= 1 {
                self.valid_for = None;
                return self.without_delays(arrival, site);
            }
            *effort += self.mend(arrival, site);
            self.valid_for = Some((arrival.now, site.changes));
        }
        let (enough_free_at, _) = self.machine.reservation(arrival.job.width, self.clock);
        let new_start = self.origin + enough_free_at;
        Plan { new_start, ..self.plan.with(arrival, arrival.job, new_start) }
    }

    /// Whether the plan was made for the site as it is, but for jobs that have joined the queue since.
    fn still_holds(&self, site: &Site, now: Time) -> bool {
        let Some((then, changes)) = self.valid_for else { return false };
        changes == site.changes && (then == now || self.is_all_ahead(site, now))
    }

    /// Whether every start and end of the plan lies after `now`, so that the time that has passed moves none of them.
    /// Weighted completions count from the present, and so always move.
    fn is_all_ahead(&self, site: &Site, now: Time) -> bool {
        let head = self.blocks.front().map(|first| first.jobs[0]);
        let head_waits_for_an_end = head.is_some_and(|head| head.width > site.machine.free());
        let ends_lie_ahead = site.machine.next_planned_end().is_some_and(|end| end > now);
        head_waits_for_an_end && ends_lie_ahead && self.reads != Reads::WeightedSums
    }

    /// The plan of a site that has room for all its jobs and the new one, which needs no copy of its machine.
    fn without_delays(&self, arrival: &Arrival<'_>, site: &Site) -> Plan {
        let mut plan = Plan::of_running_jobs(arrival, site, self.reads);
        let queued = self.blocks.iter().flat_map(|block| &block.jobs);
        for &job in queued.chain([&arrival.job]) {
            plan = plan.with(arrival, job, arrival.now);
        }
        Plan { new_start: arrival.now, ..plan }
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
        if self.blocks.back().is_none_or(|last| last.jobs.len() >= self.longest_block) {
            self.blocks.push_back(Block::new(self.turns));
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
        let next_has_room = self
            .blocks
            .get(index + 1)
            .is_some_and(|next| next.jobs.len() + left <= self.longest_block);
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
        let mut plan = Plan::of_running_jobs(arrival, site, self.reads);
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
