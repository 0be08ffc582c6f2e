//! Stopping at each decision, so that the caller can be the policy.

use gridloom_base::{JobId, SiteId, Time};
use gridloom_schedule::Schedule;
use gridloom_schedule::story::{Observer, Reason};

use super::Simulation;
use crate::local::Fcfs;
use crate::outside::SiteState;
use crate::{Pass, PolicyError, Running, Waiting};

/// A site at which something has happened, and which has jobs in its queue.
#[derive(Clone, Debug)]
pub struct Decision {
    pub now: Time,
    pub site: SiteId,
    pub size: u32,
    pub free: u32,
    /// The queue is in order of arrival, after any jobs that an outage has put back.
    pub queue: Vec<Waiting>,
    /// The job with the earliest planned end comes first.
    pub running: Vec<Running>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Start(JobId),
    /// Asks for another decision about this site at a later time.
    WakeAt(Time),
}

impl Simulation {
    /// Has `advance` return wherever a policy would make a pass over a queue. The caller may then act
    /// any number of times, and the next `advance` closes the decision.
    ///
    /// ```
    /// use gridloom_base::Time;
    /// use gridloom_batch::{Action, PolicyError, Setup, Simulation, Status};
    /// use gridloom_jobs::Job;
    ///
    /// let length = Time::from_secs(10);
    /// let job = Job { submit: Time::ZERO, width: 1, run: length, estimate: length };
    /// let setup = Setup::new(&[1], "FCFS".parse().unwrap());
    /// let mut simulation = Simulation::new(vec![job; 2].into(), &setup).stopping_at_decisions();
    ///
    /// // The last to come is the first to be served.
    /// while simulation.advance(u64::MAX, &mut ())? == Status::Deciding {
    ///     let queue = simulation.decision().unwrap().queue;
    ///     simulation.act(Action::Start(queue[queue.len() - 1].job), &mut ())?;
    /// }
    /// assert_eq!(simulation.into_schedule().attempts[0].job.index(), 1);
    /// # Ok::<(), PolicyError>(())
    /// ```
    pub fn stopping_at_decisions(self) -> Self {
        // These queues only hold the jobs, as they are never given a pass.
        Self { stops_at_decisions: true, ..self.with_policies(|_| Box::new(Fcfs::default())) }
    }

    /// Shows the site about which the caller is to decide, as it is after the actions so far.
    /// It costs O(queue + running jobs).
    pub fn decision(&self) -> Option<Decision> {
        let id = self.deciding?;
        let site = &self.sites[id.index()];
        Some(Decision {
            now: self.timeline.now,
            site: id,
            size: site.size,
            free: site.machine.free(),
            queue: site.queue(),
            running: site.machine.running().copied().collect(),
        })
    }

    /// A wrong action changes nothing, and the decision stays open. A start costs O(queue).
    pub fn act(&mut self, action: Action, observer: &mut impl Observer) -> Result<(), PolicyError> {
        let id = self.deciding.ok_or(PolicyError::NoDecision)?;
        let site = &mut self.sites[id.index()];
        let now = self.timeline.now;
        match action {
            Action::WakeAt(time) => {
                site.pass(now, false, &mut self.decided, |_, pass| pass.wake_at(time))
            }
            Action::Start(job) => {
                let mut queue = site.queue();
                let place = queue.iter().position(|queued| queued.job == job);
                let place = place.ok_or(PolicyError::NotQueued { job })?;
                let reason = if place == 0 { Reason::FirstInLine } else { Reason::Fits };
                let chosen = queue.remove(place);
                site.pass(now, false, &mut self.decided, |_, pass| pass.start(chosen, reason));
                if self.decided.error.is_none() {
                    site.replace_queue(&queue);
                }
            }
        }
        self.apply_decided(id, observer)
    }

    /// Shows the site about which the caller is to decide, and copies nothing.
    pub(crate) fn deciding_site(&self) -> Option<SiteState<'_>> {
        Some(SiteState(&self.sites[self.deciding?.index()]))
    }

    /// Acts on that site as its policy would. The caller takes the jobs that start out of that policy's queue.
    pub(crate) fn decide(&mut self, act: impl FnOnce(&mut Pass<'_>)) -> Result<(), PolicyError> {
        let id = self.deciding.ok_or(PolicyError::NoDecision)?;
        self.sites[id.index()]
            .pass(self.timeline.now, false, &mut self.decided, |_, pass| act(pass));
        self.apply_decided(id, &mut ())
    }

    pub(crate) fn now(&self) -> Time {
        self.timeline.now
    }

    /// The schedule so far.
    pub(crate) fn schedule(&self) -> &Schedule {
        &self.timeline.schedule
    }

    /// Says whether this round has another site to decide about.
    pub(super) fn open_next_decision(&mut self) -> bool {
        self.order_passes();
        while let Some(site) = self.next_site_to_pass() {
            if self.sites[site.index()].has_queued_jobs() {
                self.deciding = Some(site);
                return true;
            }
        }
        false
    }
}
