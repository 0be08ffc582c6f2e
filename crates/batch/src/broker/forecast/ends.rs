use gridloom_base::Time;

use crate::job::Waiting;
use crate::local::reserve;
use crate::machine::Machine;

/// A machine on which every job ends as planned, so that it need not know them apart.
#[derive(Clone)]
pub(super) struct Ends {
    pub free: u32,
    /// Each running job's end and width, latest first.
    running: Vec<(Time, u32)>,
}

impl Ends {
    pub fn of(machine: &Machine) -> Self {
        let mut running: Vec<_> =
            machine.running().map(|job| (job.planned_end, job.width)).collect();
        running.reverse();
        Self { free: machine.free(), running }
    }

    #[inline]
    pub fn start(&mut self, job: &Waiting, now: Time) {
        let started = (now + job.estimate, job.width);
        self.free -= job.width;
        let mut place = self.running.len();
        self.running.push(started);
        while place > 0 && self.running[place - 1].0 < started.0 {
            self.running[place] = self.running[place - 1];
            place -= 1;
        }
        self.running[place] = started;
    }

    #[inline]
    pub fn release_due(&mut self, now: Time) {
        while let Some((_, width)) = self.running.pop_if(|&mut (end, _)| end <= now) {
            self.free += width;
        }
    }

    pub fn next_end(&self) -> Time {
        self.running.last().expect("an idle site starts a job").0
    }

    /// When `width` processors are free, and how many more are free then.
    #[inline]
    pub fn reservation(&self, width: u32, now: Time) -> (Time, u32) {
        reserve(width, now, self.free, self.running.iter().rev().copied())
    }
}
