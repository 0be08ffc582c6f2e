//! One site of a grid: a machine, its policy's queue, and the running totals that brokers read.

use gridloom_base::{Time, Work};
use gridloom_schedule::story::Obstacle;
use rustc_hash::FxHashSet;

use crate::machine::Machine;
use crate::policy::Decided;
use crate::{Pass, Policy, Running, Waiting};

pub(crate) struct Site {
    pub size: u32,
    pub is_up: bool,
    pub machine: Machine,
    policy: Box<dyn Policy>,
    /// The queued jobs, against which the starts of a policy from outside are checked.
    checked_queue: Option<FxHashSet<Waiting>>,
    /// The number of jobs that are queued or running.
    pub held_jobs: u32,
    /// The total width of those jobs.
    pub held_width: u64,
    queued_work: Work,
    /// Counts all that happens here but the arrival of a job at the end of the queue. A broker's plan
    /// for the site holds while this stays the same.
    pub changes: u64,
}

impl Site {
    pub fn new(size: u32, policy: Box<dyn Policy>) -> Self {
        Self {
            size,
            is_up: true,
            machine: Machine::new(size),
            policy,
            checked_queue: None,
            held_jobs: 0,
            held_width: 0,
            queued_work: 0,
            changes: 0,
        }
    }

    /// A site whose policy may do wrong.
    pub fn with_outside_policy(size: u32, policy: Box<dyn Policy>) -> Self {
        Self { checked_queue: Some(FxHashSet::default()), ..Self::new(size, policy) }
    }

    /// Appends the queued jobs, in order of arrival.
    pub fn list_queue(&self, into: &mut Vec<Waiting>) {
        self.policy.list(into);
    }

    pub fn queue(&self) -> Vec<Waiting> {
        let mut queue = Vec::new();
        self.list_queue(&mut queue);
        queue
    }

    /// Every job has a width, so any that is held and takes no processors is queued.
    pub fn has_queued_jobs(&self) -> bool {
        self.held_width > u64::from(self.size - self.machine.free())
    }

    /// The queued job that was submitted first, even if its policy has lost it.
    pub fn oldest_queued(&self) -> Option<Waiting> {
        match &self.checked_queue {
            Some(queued) => queued.iter().min().copied(),
            None => self.queue().into_iter().min(),
        }
    }

    #[inline]
    pub fn admit(&mut self, job: Waiting) {
        self.hold(job);
        self.policy.push(job);
    }

    /// It costs O(queue).
    pub fn admit_at_head(&mut self, jobs: &[Waiting]) {
        if jobs.is_empty() {
            return;
        }
        self.changes += 1;
        for &job in jobs {
            self.hold(job);
        }
        self.replace_queue(&[jobs, &self.queue()].concat());
    }

    /// Gives the policy its queue anew. The caller keeps the site's totals right.
    pub fn replace_queue(&mut self, jobs: &[Waiting]) {
        self.policy.clear();
        for &job in jobs {
            self.policy.push(job);
        }
    }

    #[inline]
    fn hold(&mut self, job: Waiting) {
        self.held_jobs += 1;
        self.held_width += u64::from(job.width);
        self.queued_work += job.work();
        if let Some(queued) = &mut self.checked_queue {
            queued.insert(job);
        }
    }

    pub fn finish(&mut self, running: Running, now: Time) {
        self.changes += 1;
        self.held_jobs -= 1;
        self.held_width -= u64::from(running.width);
        self.machine.release(running);
        if now < running.planned_end {
            self.policy.note_early_finish(&running);
        }
        if self.checked_queue.is_some() {
            self.policy.note_finish(&running, now);
        }
    }

    /// Moves the planned end of a running job whose prediction has run out.
    pub fn expect_longer(&mut self, running: Running, planned_end: Time) {
        self.changes += 1;
        self.machine.move_planned_end(running, planned_end);
    }

    /// Lets `decide` act on the site, given its policy, and leaves in `decided` what it did.
    #[inline(always)]
    pub fn pass(
        &mut self,
        now: Time,
        is_observed: bool,
        decided: &mut Decided,
        decide: impl FnOnce(&mut dyn Policy, &mut Pass<'_>),
    ) {
        let mut pass = Pass::new(now, &mut self.machine, decided)
            .checked_against(self.checked_queue.as_mut())
            .observed_if(is_observed);
        decide(self.policy.as_mut(), &mut pass);
        for start in &decided.starts {
            self.changes += 1;
            self.queued_work -= start.job.work();
        }
    }

    /// Why the latest pass left a queued job waiting, if that was not for lack of free processors.
    pub fn obstacle(&self, job: &Waiting) -> Option<Obstacle> {
        if job.width <= self.machine.free() { self.policy.obstacle(job) } else { None }
    }

    /// The work that the site is believed to have left. It costs O(running jobs).
    pub fn remaining_work(&self, now: Time) -> Work {
        self.queued_work + self.machine.remaining_work(now)
    }
}
