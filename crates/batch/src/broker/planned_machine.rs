//! A site's processors in a tentative schedule.

use gridloom_base::Time;

use crate::Waiting;
use crate::local::reserve;
use crate::machine::Machine;

/// Among more running jobs than this, it is quicker to search for a place and move the rest as one block.
const MOST_SHIFTED_SINGLY: usize = 96;

/// A machine on which every job ends as planned, so that it need not know them apart.
#[derive(Clone, Default, PartialEq)]
pub(super) struct PlannedMachine {
    pub free: u32,
    /// The running jobs, with the latest end first.
    running: Vec<Running>,
}

#[derive(Clone, Copy, PartialEq)]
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
