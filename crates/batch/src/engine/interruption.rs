//! What the engine does when a site fails or is repaired.

use gridloom_base::{JobId, SiteId};
use gridloom_schedule::story::{Happening, Observer, SiteChange};
use gridloom_schedule::{Ending, Schedule};
use gridloom_schema::scenario::Restart;

use super::{Request, Simulation};
use crate::Waiting;
use crate::outages::Change;

impl Simulation {
    /// Deals with every failure and repair of this instant.
    pub(super) fn fail_and_repair(&mut self, observer: &mut impl Observer) {
        let now = self.timeline.now;
        while let Some((change, site)) =
            self.failures.pop_due(now, self.timeline.schedule.setbacks.get_or_insert_default())
        {
            let is_up = change == Change::Repair;
            self.sites[site.index()].is_up = is_up;
            observer.site_changed(SiteChange { time: now, site, is_up });
            match change {
                Change::Failure => self.interrupt(site, observer),
                Change::Repair => self.awaiting_pass.push(site),
            }
        }
    }

    fn interrupt(&mut self, site: SiteId, observer: &mut impl Observer) {
        let mut restarting = Vec::new();
        for index in self.timeline.cut_short(site) {
            // The release must see the job as it started, before its checkpoints are counted.
            let attempt = self.timeline.schedule.attempts[index];
            self.release(&attempt);
            let Schedule { attempts, setbacks, .. } = &mut self.timeline.schedule;
            let speed = self.sites[site.index()].speed;
            let ending =
                self.failures.interrupt(index, &attempt, speed, setbacks.get_or_insert_default());
            attempts[index].ending = ending;
            self.tell(attempt.job, site, Happening::Ended(ending), observer);
            if ending == Ending::Failed {
                self.settle(attempt.job);
            } else {
                self.restarts += 1;
                restarting.push(attempt.job);
            }
        }
        match self.failures.restart {
            Restart::Broker => self.returning.extend(restarting),
            Restart::Site => self.requeue(&restarting, site, observer),
        }
    }

    fn requeue(&mut self, jobs: &[JobId], site: SiteId, observer: &mut impl Observer) {
        let requests: Vec<Request> = jobs.iter().map(|&id| self.arriving(id, site)).collect();
        // Each goes to the head of the queue, so the one that ends up first is reported last.
        for &Request { job, limit } in requests.iter().rev() {
            self.tell(
                job.job,
                site,
                Happening::Requeued { estimate: job.estimate, limit },
                observer,
            );
        }
        let jobs: Vec<Waiting> = requests.iter().map(|request| request.job).collect();
        self.sites[site.index()].admit_at_head(&jobs);
    }

    /// The number of outages so far, and of the times that they have sent a job back.
    pub fn outages_and_restarts(&self) -> (usize, usize) {
        (self.timeline.schedule.outages().len(), self.restarts)
    }
}
