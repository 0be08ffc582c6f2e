//! A run as a list of events, from which any site can be seen as it was, and any wait explained.
//!
//! Ordinary runs record nothing. When a story is asked for, the engine runs again with a [`Recording`].

mod event;
mod explanation;
mod narrator;
mod playback;
mod position;
mod recorded_wait;
mod refusal;
mod route;
mod scene;

use std::ops::Range;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

pub use event::{
    Event, Happening, Observer, Obstacle, Reason, Recording, Refusal, Reservation, SiteChange,
};
use gridloom_base::{JobId, SiteId, Time};
use gridloom_jobs::Job;
use gridloom_schema::view::SiteScore;
pub use narrator::Narrator;
use scene::SiteHistory;
pub use scene::{QueuedJob, RunningJob, Scene};

use crate::Schedule;

/// How jobs reach their queues.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Routing {
    /// Each job's site is settled beforehand, or there is only one.
    Direct,
    Broker {
        name: String,
        /// Words that complete "That broker picks".
        rule: String,
    },
    /// Schedulers forward jobs to each other.
    Federated {
        /// If a scheduler has one queue for all its sites, this gives for each site the first of them, which stands
        /// for that queue.
        homes: Option<Vec<SiteId>>,
    },
}

/// What a story asks of its engine, as it would cost too much to record at every event.
///
/// The public `gridloom::Report` holds stories, and these bounds keep its auto traits.
pub trait Engine: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Puts a site's queue, which comes in order of arrival, in the order that its policy gives it at `now`,
    /// after the events `past`.
    fn sort_queue(&self, site: SiteId, queue: &mut Vec<QueuedJob>, past: &[Event], now: Time);

    /// The scores by which a broker chose a job's site, when it did so for the `nth` time, from 0.
    /// Instants are told from `origin`. The names of the sites are left for the story to fill in.
    fn scores(&self, _job: JobId, _nth: usize, _origin: Time) -> Vec<(SiteId, SiteScore)> {
        Vec::new()
    }

    /// The passes that left a job waiting though it fitted. `stay` runs from the step at which the job joined the
    /// queue of `site` to the step of its start.
    fn refusals(&self, _job: JobId, _site: SiteId, _stay: Range<usize>) -> Vec<Refusal> {
        Vec::new()
    }
}

/// An event is named by its step, which is its index in `events`.
pub struct Story {
    pub events: Vec<Event>,
    pub routing: Routing,
    jobs: Arc<Vec<Job>>,
    sites: Vec<SiteHistory>,
    /// Each is listed with its position among all that playback shows.
    site_changes: Vec<(usize, SiteChange)>,
    engine: Box<dyn Engine>,
}

impl Story {
    /// `recording` is of the run that gave `schedule`. It costs O(events).
    pub fn new(
        schedule: &Schedule,
        recording: Recording,
        routing: Routing,
        engine: Box<dyn Engine>,
    ) -> Self {
        let mut story = Self {
            events: recording.events,
            routing,
            jobs: Arc::clone(&schedule.jobs),
            sites: schedule.sizes.iter().map(|&size| SiteHistory::new(size)).collect(),
            site_changes: recording.site_changes,
            engine,
        };
        story.index_stays(schedule);
        for (steps_before, site, reservation) in recording.reservations {
            story.sites[site.index()].reservations.push((steps_before, reservation));
        }
        story
    }

    /// Asks the engine why a job was passed over. See [`Engine::refusals`].
    pub fn refusals(&self, job: JobId, site: SiteId, stay: Range<usize>) -> Vec<Refusal> {
        self.engine.refusals(job, site, stay)
    }

    /// The site that stands for the queue which serves `site`.
    fn queue_of(&self, site: SiteId) -> SiteId {
        match &self.routing {
            Routing::Direct | Routing::Broker { .. } | Routing::Federated { homes: None } => site,
            Routing::Federated { homes: Some(homes) } => homes[site.index()],
        }
    }

    /// Whether an event happened at `site`, or at another site with the same queue.
    fn is_at(&self, event: &Event, site: SiteId) -> bool {
        event.site.is_some_and(|own| self.queue_of(own) == self.queue_of(site))
    }

    fn shares_queues(&self) -> bool {
        matches!(self.routing, Routing::Federated { homes: Some(_) })
    }

    fn is_federated(&self) -> bool {
        matches!(self.routing, Routing::Federated { .. })
    }
}
