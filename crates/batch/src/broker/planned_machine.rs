//! A site's processors in a tentative schedule.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridloom_base::Time;

use crate::Waiting;
use crate::local::reserve;
use crate::machine::Machine;

/// Among more running jobs than this, it is quicker to search for a place and move the rest as one block.
const MOST_SHIFTED_SINGLY: usize = 96;
/// Among more than this, it is quicker to keep the jobs that start one after another in a heap, and sort them once.
const MOST_SORTED_THROUGHOUT: usize = 256;

/// A machine on which every job ends as planned, so that it need not know them apart.
#[derive(Clone, Default, PartialEq)]
pub(super) struct PlannedMachine {
    pub free: u32,
    /// The running jobs, with the latest end first.
    running: Vec<Running>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Running {
    end: Time,
    width: u32,
}

impl PlannedMachine {
    pub fn of(machine: &Machine) -> Self {
        let mut running: Vec<_> = machine
            .running()
            .map(|job| Running { end: job.planned_end, width: job.width })
            .collect();
        running.reverse();
        Self { free: machine.free(), running }
    }

    #[inline]
    pub fn start(&mut self, job: &Waiting, now: Time) {
        let started = Running { end: now + job.estimate, width: job.width };
        self.free -= job.width;
        if self.running.len() > MOST_SHIFTED_SINGLY {
            let place = self.running.partition_point(|other| other.end >= started.end);
            return self.running.insert(place, started);
        }
        // One pass of insertion sort keeps `running` in order.
        let mut place = self.running.len();
        self.running.push(started);
        while place > 0 && self.running[place - 1].end < started.end {
            self.running[place] = self.running[place - 1];
            place -= 1;
        }
        self.running[place] = started;
    }

    /// Frees the processors of the jobs that have ended by `now`.
    #[inline]
    pub fn release_due(&mut self, now: Time) {
        while let Some(ended) = self.running.pop_if(|job| job.end <= now) {
            self.free += ended.width;
        }
    }

    /// Starts a job as soon as it fits, from `clock` on, and gives that time.
    #[inline]
    pub fn start_when_it_fits(&mut self, job: &Waiting, mut clock: Time) -> Time {
        while self.free < job.width {
            clock = clock.max(self.next_end());
            self.release_due(clock);
        }
        self.start(job, clock);
        clock
    }

    /// Starts each job as soon as it fits, in order and from time zero on, and tells `on_start` when.
    #[inline]
    pub fn start_in_order(&mut self, jobs: &[Waiting], mut on_start: impl FnMut(&Waiting, Time)) {
        if self.running.len() > MOST_SORTED_THROUGHOUT {
            return self.start_through_heap(jobs, on_start);
        }
        let mut clock = Time::ZERO;
        for job in jobs {
            clock = self.start_when_it_fits(job, clock);
            on_start(job, clock);
        }
    }

    fn start_through_heap(&mut self, jobs: &[Waiting], mut on_start: impl FnMut(&Waiting, Time)) {
        let mut clock = Time::ZERO;
        let mut started: BinaryHeap<Reverse<Running>> = BinaryHeap::with_capacity(jobs.len());
        for job in jobs {
            while self.free < job.width {
                let end_in_heap = started.peek().map_or(Time::MAX, |Reverse(first)| first.end);
                let ended = match self.running.pop_if(|older| older.end <= end_in_heap) {
                    Some(older) => older,
                    None => started.pop().expect("an idle site starts a job").0,
                };
                self.free += ended.width;
                clock = clock.max(ended.end);
            }
            self.free -= job.width;
            started.push(Reverse(Running { end: clock + job.estimate, width: job.width }));
            on_start(job, clock);
        }
        self.running.extend(started.into_iter().map(|Reverse(job)| job));
        // A stable sort finds the older jobs in order already, and only merges the rest in.
        self.running.sort_by_key(|job| Reverse(job.end));
    }

    /// Counts time from `origin`, and forgets the jobs that have ended by then.
    pub fn count_from(&mut self, origin: Time) {
        self.release_due(origin);
        for job in &mut self.running {
            job.end = job.end - origin;
        }
    }

    /// Becomes a copy of `other`, in its own memory.
    pub fn copy(&mut self, other: &Self) {
        self.free = other.free;
        self.running.clone_from(&other.running);
    }

    pub fn next_end(&self) -> Time {
        self.running.last().expect("an idle site starts a job").end
    }

    /// When `width` processors are free, and how many more are free then.
    #[inline]
    pub fn reservation(&self, width: u32, now: Time) -> (Time, u32) {
        let ends = self.running.iter().rev().map(|job| (job.end, job.width));
        reserve(width, now, self.free, ends)
    }
}
