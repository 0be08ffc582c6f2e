//! What an engine reports as it runs.

use gridloom_base::{JobId, SiteId, Time};

use crate::Ending;

/// One thing that happened to one job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    pub time: Time,
    pub job: JobId,
    /// Only a rejection has no site.
    pub site: Option<SiteId>,
    pub what: Happening,
}

/// Where a job joins a queue, `estimate` is its length as that queue's policy sees it. That is a prediction
/// if it is less than `limit`, the time that the job asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happening {
    Queued {
        estimate: Time,
        limit: Time,
    },
    /// After an outage, the job goes back to the head of its site's queue.
    Requeued {
        estimate: Time,
        limit: Time,
    },
    /// The job is kept out of the queue that it has just been sent to, as the power is cleaner later.
    Held {
        until: Time,
    },
    /// The job's hold ends, and it joins the end of the queue.
    Released {
        estimate: Time,
        limit: Time,
    },
    /// The job is sent to another scheduler. One that is too wide for its own goes without having queued.
    Forwarded {
        to: SiteId,
        hops: u32,
        has_queued: bool,
    },
    /// The job reaches the queue to which it was forwarded.
    Landed {
        estimate: Time,
        limit: Time,
    },
    Rejected,
    Started(Reason),
    /// The job still runs at the end of its prediction, which was `ran`, and is now believed to take `prediction`.
    Corrected {
        ran: Time,
        prediction: Time,
    },
    Ended(Ending),
}

/// Why a policy let a job start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    FirstInLine,
    /// The job should end by the time of the reservation that the first in line holds.
    EndsBeforeShadow,
    /// The job uses only processors that the reservation of the first in line leaves over.
    UsesExtraProcessors,
    /// The job delays none of the several jobs that hold reservations.
    DelaysNoReservation,
    /// The job holds a reservation of its own, whose time has come.
    ReservationDue,
    /// The policy gave no reason, other than that the job fits.
    Fits,
    /// The start comes from a log, which gives no reason.
    Recorded,
}

/// Why a policy left a job waiting, though enough processors were free.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The policy starts no job before the first in line.
    NoBackfilling,
    /// The job would outlast the shadow time of the first in line, on more than the extra processors.
    ShadowTime,
    /// The job would delay one of the several jobs that hold reservations.
    SomeReservation,
    /// The job would delay the reservation of another, so its own is for later.
    Reservations { own_start: Time },
}

/// One pass in which a job fitted and was not started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub time: Time,
    /// The number of events up to the end of that pass.
    pub steps: usize,
    pub obstacle: Obstacle,
}

/// A site fails or is repaired.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SiteChange {
    pub time: Time,
    pub site: SiteId,
    /// Whether the site is up afterwards.
    pub is_up: bool,
}

/// The promise that a policy makes to a first in line that does not fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reservation {
    pub job: JobId,
    /// By the running jobs' estimates, the job can start then.
    pub shadow_time: Time,
    /// So many processors will still be free when it does.
    pub extra: u32,
}

/// Hears each decision as it is made. `()` hears nothing, and costs nothing.
#[allow(unused_variables)]
pub trait Observer {
    /// If this is false, an engine may skip whatever it would work out only to report it.
    const IS_LISTENING: bool = true;

    fn event(&mut self, event: Event) {}

    /// A failure comes before the ends of the jobs that it cuts short.
    fn site_changed(&mut self, change: SiteChange) {}

    /// The job in this site's queue, if any, of which the observer wants to hear why it is passed over.
    /// To tell that of every job would cost the length of the queue in each pass.
    fn watched_job(&self, site: SiteId) -> Option<JobId> {
        None
    }

    /// The watched job fits, and a pass has left it waiting.
    fn passed_over(&mut self, time: Time, obstacle: Obstacle) {}

    /// The reservation holds until the next one at its site, or until its job leaves the queue.
    fn reserved(&mut self, site: SiteId, reservation: Reservation) {}

    /// A broker has scored a site for a job. The lowest score wins, and its times are in milliseconds.
    fn scored(&mut self, job: JobId, site: SiteId, score: f64) {}
}

impl Observer for () {
    const IS_LISTENING: bool = false;
}

/// An observer that keeps what a story is told from.
#[derive(Default)]
pub struct Recording {
    pub events: Vec<Event>,
    /// Each is listed with the number of events that came before it.
    pub(super) reservations: Vec<(usize, SiteId, Reservation)>,
    /// Each is listed with its position among all that playback shows.
    pub(super) site_changes: Vec<(usize, SiteChange)>,
}

impl Observer for Recording {
    fn event(&mut self, event: Event) {
        self.events.push(event);
    }

    fn site_changed(&mut self, change: SiteChange) {
        let position = self.events.len() + self.site_changes.len();
        self.site_changes.push((position, change));
    }

    fn reserved(&mut self, site: SiteId, reservation: Reservation) {
        self.reservations.push((self.events.len(), site, reservation));
    }
}
