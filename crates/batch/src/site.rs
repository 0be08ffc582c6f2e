use gridloom_base::{Time, Work};

use crate::job::Waiting;
use crate::local::{Pass, Policy, Queue};
use crate::machine::{Machine, Running};

/// A machine, its queue, and the running totals that brokers read.
pub(crate) struct Site {
    pub size: u32,
    pub is_up: bool,
    policy: Policy,
    pub machine: Machine,
    pub queue: Box<dyn Queue>,
    /// Queued or running.
    pub held_jobs: u32,
    pub held_width: u64,
    queued_work: Work,
    /// Counts all that happens here but the arrival of a job at the end of the queue.
    pub changes: u64,
}

impl Site {
    pub fn new(size: u32, policy: Policy) -> Self {
        let (machine, queue) = (Machine::new(size), policy.queue());
        Self {
            size,
            is_up: true,
            policy,
            machine,
            queue,
            held_jobs: 0,
            held_width: 0,
            queued_work: 0,
            changes: 0,
        }
    }

    pub fn admit(&mut self, job: Waiting) {
        self.hold(job);
        self.queue.push(job);
    }

    /// O(queue).
    pub fn admit_at_head(&mut self, jobs: &[Waiting]) {
        if jobs.is_empty() {
            return;
        }
        self.changes += 1;
        let mut order = jobs.to_vec();
        std::mem::replace(&mut self.queue, self.policy.queue()).list(&mut order);
        jobs.iter().for_each(|&job| self.hold(job));
        order.into_iter().for_each(|job| self.queue.push(job));
    }

    fn hold(&mut self, job: Waiting) {
        self.held_jobs += 1;
        self.held_width += u64::from(job.width);
        self.queued_work += job.work();
    }

    pub fn finish(&mut self, running: Running, now: Time) {
        self.changes += 1;
        self.held_jobs -= 1;
        self.held_width -= u64::from(running.width);
        self.machine.release(running);
        if now < running.planned_end {
            self.queue.note_early_finish(&running);
        }
    }

    /// Leaves in `started` the jobs that the policy started, and returns the effort spent.
    pub fn pass(&mut self, now: Time, started: &mut Vec<Waiting>) -> u64 {
        if !self.is_up {
            started.clear();
            return 1;
        }
        let effort = Pass::run(self.queue.as_mut(), &mut self.machine, now, started);
        self.changes += started.len() as u64;
        self.queued_work -= started.iter().map(Waiting::work).sum::<Work>();
        effort
    }

    /// O(running jobs).
    pub fn remaining_work(&self, now: Time) -> Work {
        self.queued_work + self.machine.remaining_work(now)
    }
}
