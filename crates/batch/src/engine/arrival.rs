//! How a job gets from its submit to a site's queue.

use gridloom_base::{JobId, SiteId, Speed, Time};
use gridloom_schedule::story::{Happening, Observer};

use super::{Request, Simulation};
use crate::broker::Arrivals;

impl Simulation {
    /// Gives the effort spent.
    #[inline(always)]
    pub(super) fn submit_next(&mut self, observer: &mut impl Observer) -> u64 {
        let job = self.take_next_job();
        let is_admitted = self.user_limiter.as_mut().is_none_or(|limiter| limiter.admits(job));
        if is_admitted { self.send_to_broker(job, observer) } else { 1 }
    }

    #[inline(always)]
    pub(crate) fn take_next_job(&mut self) -> JobId {
        self.arrived += 1;
        JobId::new(self.arrived - 1)
    }

    /// Gives the effort spent.
    pub(super) fn send_to_broker(&mut self, id: JobId, observer: &mut impl Observer) -> u64 {
        let (chosen, effort) = if let Some(known) = &self.allocation {
            (known[id.index()], 1)
        } else if let [only] = &self.sites[..] {
            // Most logs run on one site, where the broker would only cost time.
            ((self.jobs[id.index()].width <= only.size).then_some(SiteId::new(0)), 1)
        } else {
            self.ask_broker(id, observer)
        };
        match chosen {
            Some(site) => {
                self.admit(
                    id,
                    site,
                    |estimate, limit| Happening::Queued { estimate, limit },
                    observer,
                );
            }
            None => self.reject(id, observer),
        }
        effort
    }

    /// Gives the broker's choice, and the effort spent.
    fn ask_broker(&mut self, id: JobId, observer: &mut impl Observer) -> (Option<SiteId>, u64) {
        let now = self.timeline.now;
        let site_count = self.sites.len() as u64;
        if let Some(mut broker) = self.outside_broker.take() {
            let chosen = broker.site_for(self.request(id, Speed::ONE).job, now, &self.sites);
            let effort = site_count + broker.effort();
            self.outside_broker = Some(broker);
            return (chosen, effort);
        }
        let mut requests = std::mem::take(&mut self.requests);
        requests.clear();
        // Where the sites have one speed, one request stands for them all.
        let speed_count = self.timeline.schedule.speeds.len().max(1);
        requests.extend(self.sites[..speed_count].iter().map(|site| self.request(id, site.speed)));
        let arrivals = Arrivals { requests: &requests, now, jobs: &self.jobs };
        let chosen = self.broker.choose(&arrivals, &self.sites, observer);
        self.requests = requests;
        (chosen, site_count + self.broker.take_effort())
    }

    /// Gives a job to a site, which queues it or holds it back. `event` words that, from its estimate and its limit.
    #[inline(always)]
    pub(crate) fn admit(
        &mut self,
        id: JobId,
        site: SiteId,
        event: impl FnOnce(Time, Time) -> Happening,
        observer: &mut impl Observer,
    ) {
        let Request { job, limit } = self.arriving(id, site);
        self.tell(id, site, event(job.estimate, limit), observer);
        let now = self.timeline.now;
        let release = match &self.holds {
            Some(holds) => {
                holds.release_time(site, self.jobs[id.index()].submit, job.estimate, now)
            }
            None => now,
        };
        if release > now {
            self.tell(id, site, Happening::Held { until: release }, observer);
            self.sites[site.index()].admit_on_hold(job, release);
            self.timers.set(release, site);
        } else {
            self.sites[site.index()].admit(job);
            self.awaiting_pass.push(site);
        }
    }

    pub(crate) fn reject(&mut self, id: JobId, observer: &mut impl Observer) {
        observer.event(self.timeline.event(id, None, Happening::Rejected));
        self.timeline.schedule.rejected.push(id);
        self.settle(id);
    }

    /// Queues the jobs whose holds at this site end now.
    pub(super) fn end_holds(&mut self, site: SiteId, observer: &mut impl Observer) {
        while let Some(job) = self.sites[site.index()].release_held(self.timeline.now) {
            let limit = self.knowledge.limit(&job);
            self.tell(
                job.job,
                site,
                Happening::Released { estimate: job.estimate, limit },
                observer,
            );
        }
    }
}
