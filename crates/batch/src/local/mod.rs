//! Local policies: each is a queue that decides which of its jobs start.

mod backfill_queue;
mod conservative;
mod easy;
mod fcfs;
mod formula;
mod lane;
mod policy;
mod profile;
mod sorted;

pub(crate) use easy::{Candidates, Easy, reserve};
use gridloom_base::Time;
pub(crate) use policy::Policy;

use crate::job::Waiting;
use crate::machine::{Machine, Running};

pub(crate) trait Queue {
    fn push(&mut self, job: Waiting);
    fn pass(&mut self, pass: &mut Pass<'_>);
    /// Appends the queued jobs, in the order in which they were pushed.
    fn list(&self, into: &mut Vec<Waiting>);
    fn note_early_finish(&mut self, _: &Running) {}
}

fn list_by_turn(jobs: impl Iterator<Item = (u64, Waiting)>, into: &mut Vec<Waiting>) {
    let mut jobs: Vec<_> = jobs.collect();
    jobs.sort_by_key(|&(turn, _)| turn);
    into.extend(jobs.into_iter().map(|(_, job)| job));
}

/// All that a policy may see and do in one pass.
pub(crate) struct Pass<'a> {
    pub now: Time,
    machine: &'a mut Machine,
    started: &'a mut Vec<Waiting>,
    /// A policy whose pass is costly adds to this, so that its driver pauses in time.
    effort: u64,
}

impl<'a> Pass<'a> {
    /// Leaves in `started` the jobs that `queue` started, and returns the effort spent.
    pub fn run(
        queue: &mut dyn Queue,
        machine: &'a mut Machine,
        now: Time,
        started: &'a mut Vec<Waiting>,
    ) -> u64 {
        started.clear();
        let mut pass = Self { now, machine, started, effort: 1 };
        queue.pass(&mut pass);
        pass.effort
    }

    fn free(&self) -> u32 {
        self.machine.free()
    }

    fn fits(&self, job: &Waiting) -> bool {
        job.width <= self.free()
    }

    /// Earliest believed end first.
    fn running(&self) -> impl Iterator<Item = &Running> {
        self.machine.running()
    }

    fn start(&mut self, job: Waiting) {
        self.machine.start(job, self.now);
        self.started.push(job);
    }
}
