//! The grid just after one event, as playback shows it.

use gridloom_base::text::counted;
use gridloom_base::{JobId, SiteId, Time};
use gridloom_schema::view::{Correction, Moment, SiteMoment, Token, Tokens};

use super::position::Occurrence;
use super::{Event, Happening, Narrator, Reservation};

const SITES_SHOWN: usize = 8;
const JOBS_SHOWN: usize = 24;

impl Narrator<'_> {
    /// A position past the end gives the last. A story without events has no moments.
    pub fn moment(&self, position: usize) -> Option<Moment> {
        let position = position.min(self.steps().checked_sub(1)?);
        let (time, site, subject) = match self.story.occurrence(position) {
            Occurrence::Job(step) => {
                let event = self.story.events[step];
                (event.time, event.site, Some(event.job))
            }
            Occurrence::Site(change) => (change.time, Some(change.site), None),
        };
        let first_site = site.map_or(0, SiteId::index) / SITES_SHOWN * SITES_SHOWN;
        let shown = (first_site..self.sites.len()).take(SITES_SHOWN).map(SiteId::new);
        Some(Moment {
            step: position,
            steps: self.steps(),
            time: time.secs(),
            sentence: self.sentence(position),
            sites: shown.map(|site| self.site_after(position, time, site, subject)).collect(),
            correction: self.correction(position),
        })
    }

    fn correction(&self, position: usize) -> Option<Correction> {
        let Occurrence::Job(step) = self.story.occurrence(position) else { return None };
        let Event { time, job, site, what } = self.story.events[step];
        let Happening::Corrected { ran, prediction } = what else { return None };
        // After an outage, a job asks only for what is left of it.
        let mut earlier = self.story.events[..step].iter().rev().filter(|event| event.job == job);
        let limit = earlier.find_map(|event| match event.what {
            Happening::Queued { limit, .. } | Happening::Requeued { limit, .. } => Some(limit),
            _ => None,
        })?;
        let start = time - ran;
        Some(Correction {
            id: self.id(job),
            site: site?.index() as u32,
            start: start.secs(),
            old_end: time.secs(),
            new_end: (start + prediction).secs(),
            limit_end: (start + limit).secs(),
        })
    }

    fn site_after(
        &self,
        position: usize,
        now: Time,
        site: SiteId,
        subject: Option<JobId>,
    ) -> SiteMoment {
        let scene = self.story.scene(site, self.story.steps_until(position), now);
        let is_down = self.story.is_down(site, position);
        // A failure ends the jobs on which a reservation was counting.
        let reservation = if is_down { None } else { scene.reservation };
        let time_left = |planned_end: Time| (planned_end - now).max(Time::ZERO);
        let running = scene.running.iter().map(|job| (job.job, time_left(job.planned_end)));
        let queued = scene.queue.iter().map(|job| (job.job, job.estimate));
        SiteMoment {
            site: site.index() as u32,
            is_down,
            free: if is_down { 0 } else { scene.free },
            running: self.tokens(running, subject),
            queue: self.tokens(queued, subject),
            shadow_time: reservation.map(|reservation| reservation.shadow_time.secs()),
            reservation: reservation.map(|reservation| self.reservation_sentence(reservation)),
        }
    }

    /// Each job comes with the time that it is believed to need. The event is about `subject`.
    fn tokens(
        &self,
        jobs: impl ExactSizeIterator<Item = (JobId, Time)>,
        subject: Option<JobId>,
    ) -> Tokens {
        let token = |(job, length): (JobId, Time)| Token {
            id: self.id(job),
            width: self.width(job),
            seconds: length.secs(),
            is_subject: Some(job) == subject,
            reason: None,
        };
        Tokens { count: jobs.len(), first: jobs.take(JOBS_SHOWN).map(token).collect() }
    }

    fn reservation_sentence(&self, Reservation { job, shadow_time, extra }: Reservation) -> String {
        format!(
            "Job {} has its reservation at {}, with {}.",
            self.id(job),
            self.clock(shadow_time),
            counted(extra, "extra processor")
        )
    }
}
