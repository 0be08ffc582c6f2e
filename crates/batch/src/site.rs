//! One site of a grid: a machine, its policy's queue, and the running totals that brokers read.

use std::cell::RefCell;
use std::collections::BTreeSet;

use gridloom_base::{JobId, SiteId, Speed, Time, Work};
use gridloom_schedule::story::Obstacle;
use rustc_hash::FxHashSet;

use crate::machine::Machine;
use crate::policy::Decided;
use crate::{Pass, Policy, Running, Waiting};

#[derive(Clone, Copy)]
pub(crate) enum QueueChange {
    /// A job has come to the end of the queue.
    Joined(Waiting),
    Left(JobId),
}

pub(crate) struct Site {
    pub size: u32,
    pub speed: Speed,
    pub is_up: bool,
    pub machine: Machine,
    policy: Box<dyn Policy>,
    /// The queued jobs, against which the starts of a policy from outside are checked.
    checked_queue: Option<FxHashSet<Waiting>>,
    /// The jobs that are kept out of the queue for a cleaner hour, each after the time of its release.
    on_hold: BTreeSet<(Time, Waiting)>,
    /// The number of jobs that are queued or on hold.
    pub waiting_jobs: u32,
    /// The number of jobs that are waiting or running.
    pub held_jobs: u32,
    /// The total width of those jobs.
    pub held_width: u64,
    queued_work: Work,
    /// Counts all that happens here but the arrival of a job at the end of the queue. A broker's plan
    /// for the site holds while this stays the same.
    pub changes: u64,
    /// What has happened to the queue since a broker last asked. It is `None` if none has, or if jobs have changed
    /// places since.
    queue_changes: RefCell<Option<Vec<QueueChange>>>,
}

impl Site {
    pub fn new(id: SiteId, size: u32, speed: Speed, policy: Box<dyn Policy>) -> Self {
        Self {
            size,
            speed,
            is_up: true,
            machine: Machine::new(id, size),
            policy,
            checked_queue: None,
            on_hold: BTreeSet::new(),
            waiting_jobs: 0,
            held_jobs: 0,
            held_width: 0,
            queued_work: 0,
            changes: 0,
            queue_changes: RefCell::default(),
        }
    }

    /// Gives an empty site a policy that may do wrong.
    pub fn take_outside_policy(&mut self, policy: Box<dyn Policy>) {
        self.policy = policy;
        self.checked_queue = Some(FxHashSet::default());
    }

    /// Appends the queued jobs in order of arrival, and then those on hold in order of release.
    pub fn list_waiting(&self, into: &mut Vec<Waiting>) {
        self.policy.list(into);
        into.extend(self.on_hold.iter().map(|&(_, job)| job));
    }

    /// What has happened to the list of waiting jobs since the last call, unless that list must be read anew.
    pub fn take_queue_changes(&self) -> Option<Vec<QueueChange>> {
        self.queue_changes.replace(Some(Vec::new()))
    }

    #[inline]
    fn note(&mut self, change: QueueChange) {
        if let Some(changes) = self.queue_changes.get_mut() {
            changes.push(change);
        }
    }

    fn note_new_order(&mut self) {
        self.changes += 1;
        *self.queue_changes.get_mut() = None;
    }

    pub fn queue(&self) -> Vec<Waiting> {
        let mut queue = Vec::new();
        self.policy.list(&mut queue);
        queue
    }

    pub fn has_queued_jobs(&self) -> bool {
        self.waiting_jobs as usize > self.on_hold.len()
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
        self.count_in(job);
        self.policy.push(job);
        if self.on_hold.is_empty() {
            self.note(QueueChange::Joined(job));
        } else {
            // A plan has the jobs on hold last, so this job has not come to the end of it.
            self.note_new_order();
        }
    }

    pub fn admit_on_hold(&mut self, job: Waiting, release: Time) {
        self.note_new_order();
        self.count_in(job);
        self.on_hold.insert((release, job));
    }

    /// Puts a job whose hold has ended at the end of the queue, if there is one.
    pub fn release_held(&mut self, now: Time) -> Option<Waiting> {
        let &(_, job) = self.on_hold.first().filter(|&&(release, _)| release <= now)?;
        self.on_hold.pop_first();
        self.policy.push(job);
        Some(job)
    }

    /// Gives the job that is first in line, and with `takes_it` takes that away from the site.
    pub fn first_in_line(&mut self, now: Time, takes_it: bool) -> Option<Waiting> {
        let mut decided = Decided::default();
        let mut pass = Pass::new(now, &mut self.machine, &mut decided);
        let job = self.policy.first_in_line(&mut pass, takes_it)?;
        if takes_it {
            self.changes += 1;
            self.note(QueueChange::Left(job.job));
            self.waiting_jobs -= 1;
            self.held_jobs -= 1;
            self.held_width -= u64::from(job.width);
            self.queued_work -= job.work();
        }
        Some(job)
    }

    /// The processors that are left over if every job that it holds runs at once. A site that is down has none.
    pub fn spare(&self) -> u32 {
        if self.is_up { u64::from(self.size).saturating_sub(self.held_width) as u32 } else { 0 }
    }

    /// It costs O(queue).
    pub fn admit_at_head(&mut self, jobs: &[Waiting]) {
        if jobs.is_empty() {
            return;
        }
        for &job in jobs {
            self.count_in(job);
        }
        self.replace_queue(&[jobs, &self.queue()].concat());
    }

    /// Gives the policy its queue anew. The caller keeps the site's totals right.
    pub fn replace_queue(&mut self, jobs: &[Waiting]) {
        self.note_new_order();
        self.policy.clear();
        for &job in jobs {
            self.policy.push(job);
        }
    }

    #[inline]
    fn count_in(&mut self, job: Waiting) {
        self.waiting_jobs += 1;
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
            self.note(QueueChange::Left(start.job.job));
            self.waiting_jobs -= 1;
            self.queued_work -= start.job.work();
        }
    }

    /// Why the latest pass left a queued job waiting, if that was not for lack of free processors.
    pub fn obstacle(&self, job: &Waiting) -> Option<Obstacle> {
        if job.width <= self.machine.free() { self.policy.obstacle(job) } else { None }
    }

    /// The work that the site is believed to have left. It costs O(jobs that have outlasted their estimates).
    pub fn remaining_work(&self, now: Time) -> Work {
        self.queued_work + self.machine.remaining_work(now)
    }
}
