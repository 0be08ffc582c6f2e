use gridloom_base::{JobId, SiteId, Time};

use crate::{Attempt, Score};

/// Hears each decision as it is made. `()` hears nothing, and costs nothing.
#[allow(unused_variables)]
pub trait Observer {
    /// Only when the broker has more than one site to choose from.
    fn scored(&mut self, job: JobId, site: SiteId, score: Score) {}
    /// A rejected job has no site.
    fn arrived(&mut self, now: Time, job: JobId, estimate: Time, site: Option<SiteId>) {}

    /// At the head of the queue, after an outage.
    fn requeued(&mut self, now: Time, job: JobId, estimate: Time, site: SiteId) {}
    fn started(&mut self, attempt: &Attempt) {}
    fn finished(&mut self, attempt: &Attempt) {}
}

impl Observer for () {}
