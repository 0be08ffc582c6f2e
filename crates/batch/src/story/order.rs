//! The order in which a site's policy had its queue, at any moment of a story.

use std::rc::Rc;
use std::sync::Arc;

use gridloom_base::{SiteId, Time};
use gridloom_jobs::Job;
use gridloom_schedule::story::{Event, Happening, QueuedJob};

use crate::knowledge::Knowledge;
use crate::local::Rules;
use crate::policy::Occasion;
use crate::{Setup, Waiting};

pub(super) struct QueueOrder {
    pub jobs: Arc<Vec<Job>>,
    pub setup: Setup,
}

impl QueueOrder {
    /// Sorts a queue that comes in order of arrival, as the policy does at `now`, after the events `past`.
    pub fn sort(&self, site: SiteId, queue: &mut Vec<QueuedJob>, past: &[Event], now: Time) {
        // A pass ranks its queue once, before its first start.
        let is_in_this_pass = |event: &&Event| {
            event.time == now
                && event.site == Some(site)
                && matches!(event.what, Happening::Started(_))
        };
        let before_pass = past.len() - past.iter().rev().take_while(is_in_this_pass).count();
        let knowledge = Rc::new(self.knowledge(&past[..before_pass], now));
        let mut arrived = Vec::new();
        for &QueuedJob { job, estimate, limit } in queue.iter() {
            knowledge.note_limit(job, limit);
            arrived.push(Waiting { job, width: self.jobs[job.index()].width, estimate });
        }
        let occasion = Occasion { now, site, size: self.setup.sizes[site.index()] };
        let rules = Rules::of(self.setup.strategy.local());
        let order = rules.order(&arrived, occasion, &self.setup, &knowledge);
        *queue = order.into_iter().map(|place| queue[place]).collect();
    }

    /// What the orders could read at `now`, after the events `past`.
    fn knowledge(&self, past: &[Event], now: Time) -> Knowledge {
        let knowledge = Knowledge::new(&self.jobs, &self.setup);
        if knowledge.follows_users() {
            for event in past {
                knowledge.set_present(event.time);
                knowledge.hear(event.job, event.what);
            }
        }
        knowledge.set_present(now);
        knowledge
    }
}
