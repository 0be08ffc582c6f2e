//! What a federation needs in order to steer the engine. It takes the broker's place, and sets the pace of the rounds.

use gridloom_base::{JobId, SiteId, Time};
use gridloom_schedule::story::Observer;

use super::Simulation;
use crate::Waiting;
use crate::site::Site;

impl Simulation {
    pub(crate) fn sites(&self) -> &[Site] {
        &self.sites
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.unsettled == 0
    }

    /// Takes out a job that an outage has sent back.
    pub(crate) fn take_returning(&mut self) -> Option<JobId> {
        self.returning.pop_front()
    }

    /// Takes out the sites at which something has happened in this round. A site may come more than once.
    pub(crate) fn take_touched_sites(&mut self) -> impl Iterator<Item = SiteId> {
        self.awaiting_pass.drain(..)
    }

    /// Has a site's policy look at its queue, unless the site is down. It gives the effort spent.
    pub(crate) fn pass_if_up(&mut self, site: SiteId, observer: &mut impl Observer) -> u64 {
        if !self.sites[site.index()].is_up {
            return 0;
        }
        self.pass_at(site, observer).expect("a federation has only built-in policies")
    }

    /// Starts a job that fits, at a site that is up and has no queue.
    pub(crate) fn start_now(&mut self, id: JobId, site: SiteId, observer: &mut impl Observer) {
        let request = self.arriving(id, site);
        self.sites[site.index()].admit(request.job);
        self.pass_if_up(site, observer);
    }

    /// Gives the job that is first in line at a site, and with `takes_it` takes that away.
    pub(crate) fn first_in_line(&mut self, site: SiteId, takes_it: bool) -> Option<Waiting> {
        self.sites[site.index()].first_in_line(self.timeline.now, takes_it)
    }

    /// The time of the engine's next event. It is `Time::MAX` if there is none.
    #[inline(always)]
    pub(crate) fn next_event(&self) -> Time {
        let of_a_job = self.timeline.next_finish().min(self.next_submit());
        of_a_job.min(self.failures.next_change()).min(self.timers.next()).min(self.next_expiry())
    }
}
