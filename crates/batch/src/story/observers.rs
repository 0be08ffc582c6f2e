//! The observers with which a run is repeated. Each listens for the answer to one question.

use std::ops::Range;

use gridloom_base::{JobId, SiteId, Time};
use gridloom_schedule::story::{
    Event, Happening, Observer, Obstacle, Recording, Refusal, Reservation,
};

/// Hears the scores of one of the broker's choices for a job.
pub(super) struct OneChoice {
    pub job: JobId,
    /// The choices for the job that are still to come, up to the wanted one.
    pub choices_left: usize,
    pub scores: Vec<(SiteId, f64)>,
}

impl Observer for OneChoice {
    fn scored(&mut self, job: JobId, site: SiteId, score: f64) {
        if job == self.job && self.choices_left == 1 {
            self.scores.push((site, score));
        }
    }

    fn event(&mut self, event: Event) {
        if event.job == self.job && matches!(event.what, Happening::Queued { .. }) {
            self.choices_left -= 1;
        }
    }
}

/// Records a run of reordered jobs under their own ids.
pub(super) struct Renumbered {
    /// The own index of each job of the run.
    pub order: Vec<usize>,
    pub recording: Recording,
}

impl Renumbered {
    fn own_id(&self, job: JobId) -> JobId {
        JobId::new(self.order[job.index()])
    }
}

impl Observer for Renumbered {
    fn event(&mut self, event: Event) {
        self.recording.event(Event { job: self.own_id(event.job), ..event });
    }

    fn reserved(&mut self, site: SiteId, reservation: Reservation) {
        let job = self.own_id(reservation.job);
        self.recording.reserved(site, Reservation { job, ..reservation });
    }
}

/// Hears why one job is passed over, during one stay in a queue.
pub(super) struct OneStay {
    job: JobId,
    site: SiteId,
    /// It runs from the step at which the job joins the queue to the step of its start.
    stay: Range<usize>,
    /// The number of events so far.
    steps: usize,
    pub refusals: Vec<Refusal>,
}

impl OneStay {
    pub fn new(job: JobId, site: SiteId, stay: Range<usize>) -> Self {
        Self { job, site, stay, steps: 0, refusals: Vec::new() }
    }

    pub fn is_over(&self) -> bool {
        self.steps > self.stay.end
    }
}

impl Observer for OneStay {
    fn event(&mut self, _: Event) {
        self.steps += 1;
    }

    fn watched_job(&self, site: SiteId) -> Option<JobId> {
        let is_queued = self.steps > self.stay.start && !self.is_over();
        (is_queued && site == self.site).then_some(self.job)
    }

    fn passed_over(&mut self, time: Time, obstacle: Obstacle) {
        self.refusals.push(Refusal { time, steps: self.steps, obstacle });
    }
}

/// Counts the times that each job is forwarded.
pub(super) struct Forwards(pub Vec<u32>);

impl Observer for Forwards {
    fn event(&mut self, event: Event) {
        if matches!(event.what, Happening::Forwarded { .. }) {
            self.0[event.job.index()] += 1;
        }
    }
}
