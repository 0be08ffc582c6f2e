//! What the engine does when a site fails or is repaired.

use gridloom_base::{JobId, SiteId};
use gridloom_schedule::story::{Happening, Observer, SiteChange};
use gridloom_schedule::{Ending, Schedule};
use gridloom_schema::scenario::Restart;

use super::Simulation;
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
            let ending = self.failures.interrupt(index, &attempt, setbacks.get_or_insert_default());
            attempts[index].ending = ending;
            self.tell(attempt.job, site, Happening::Ended(ending), observer);
            if ending == Ending::Failed {
                self.settle(attempt.job);
            } else {
                restarting.push(attempt.job);
            }
        }
        match self.failures.restart {
            Restart::Broker => self.returning.extend(restarting),
            Restart::Site => self.requeue(&restarting, site, observer),
        }
    }

    fn requeue(&mut self, jobs: &[JobId], site: SiteId, observer: &mut impl Observer) {
        let jobs: Vec<Waiting> = jobs.iter().map(|&id| self.arriving(id)).collect();
        // Each goes to the head of the queue, so the one that ends up first is reported last.
        for job in jobs.iter().rev() {
            let requeued =
                Happening::Requeued { estimate: job.estimate, limit: self.knowledge.limit(job) };
            self.tell(job.job, site, requeued, observer);
        }
        self.sites[site.index()].admit_at_head(&jobs);
    }
}
