//! The grid just after one event, as playback shows it.

use gridloom_base::text::counted;
use gridloom_base::{JobId, SiteId, Time};
use gridloom_schema::view::{Moment, SiteMoment, Token, Tokens};

use super::{Narrator, Reservation};

const SITES_SHOWN: usize = 8;
const JOBS_SHOWN: usize = 24;

impl Narrator<'_> {
    /// A step past the end gives the last. A story without events has no moments.
    pub fn moment(&self, step: usize) -> Option<Moment> {
        let step = step.min(self.steps().checked_sub(1)?);
        let event = self.story.events[step];
        let first_site = event.site.map_or(0, SiteId::index) / SITES_SHOWN * SITES_SHOWN;
        let shown = (first_site..self.sites.len()).take(SITES_SHOWN);
        Some(Moment {
            step,
            steps: self.steps(),
            time: event.time.secs(),
            sentence: self.sentence(step),
            sites: shown.map(|site| self.site_after(step, SiteId::new(site))).collect(),
        })
    }

    fn site_after(&self, step: usize, site: SiteId) -> SiteMoment {
        let event = self.story.events[step];
        let scene = self.story.scene(site, step + 1, event.time);
        let time_left = |planned_end: Time| (planned_end - event.time).max(Time::ZERO);
        let running = scene.running.iter().map(|job| (job.job, time_left(job.planned_end)));
        let queued = scene.queue.iter().map(|job| (job.job, job.estimate));
        SiteMoment {
            site: site.index() as u32,
            free: scene.free,
            running: self.tokens(running, event.job),
            queue: self.tokens(queued, event.job),
            shadow_time: scene.reservation.map(|reservation| reservation.shadow_time.secs()),
            reservation: scene
                .reservation
                .map(|reservation| self.reservation_sentence(reservation)),
        }
    }

    /// Each job comes with the time that it is believed to need. The event is about `subject`.
    fn tokens(&self, jobs: impl ExactSizeIterator<Item = (JobId, Time)>, subject: JobId) -> Tokens {
        let token = |(job, length): (JobId, Time)| Token {
            id: self.id(job),
            width: self.width(job),
            seconds: length.secs(),
            is_subject: job == subject,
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
