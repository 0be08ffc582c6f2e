use gridloom_base::{JobId, SiteId, Time};

use crate::{Attempt, Ending, Observer};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happening {
    /// With the estimate that the site sees.
    Queued(Time),
    /// At the head of the queue, after an outage.
    Requeued(Time),
    /// To another scheduler. A job that is too wide for its own goes without having queued.
    Forwarded {
        to: SiteId,
        hops: u32,
        has_queued: bool,
    },
    /// In the queue to which it was forwarded.
    Landed(Time),
    Rejected,
    Started,
    Ended(Ending),
}

#[derive(Clone, Copy, Debug)]
pub struct Event {
    pub time: Time,
    pub job: JobId,
    pub site: Option<SiteId>,
    pub what: Happening,
}

impl Observer for Vec<Event> {
    fn arrived(&mut self, time: Time, job: JobId, estimate: Time, site: Option<SiteId>) {
        self.push(Event {
            time,
            job,
            site,
            what: site.map_or(Happening::Rejected, |_| Happening::Queued(estimate)),
        });
    }

    fn requeued(&mut self, time: Time, job: JobId, estimate: Time, site: SiteId) {
        self.push(Event { time, job, site: Some(site), what: Happening::Requeued(estimate) });
    }

    fn started(&mut self, attempt: &Attempt) {
        self.push(Event {
            time: attempt.start,
            job: attempt.job,
            site: Some(attempt.site),
            what: Happening::Started,
        });
    }

    fn finished(&mut self, attempt: &Attempt) {
        self.push(Event {
            time: attempt.finish,
            job: attempt.job,
            site: Some(attempt.site),
            what: Happening::Ended(attempt.ending),
        });
    }
}
