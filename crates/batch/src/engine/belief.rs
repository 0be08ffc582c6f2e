//! How the engine keeps up what schedulers believe about the length of jobs.

use gridloom_base::{JobId, SiteId, Speed, Time};
use gridloom_jobs::Job;
use gridloom_schedule::story::{Happening, Observer};
use gridloom_schedule::{Attempt, Ending};

use super::Simulation;
use crate::predictor::Predictor;
use crate::{Running, Waiting};

/// A job as the scheduler of one site would see it.
#[derive(Clone, Copy)]
pub(crate) struct Request {
    pub job: Waiting,
    /// The job's estimate there, whatever is believed of it.
    pub limit: Time,
}

impl Simulation {
    /// What is left of a job at a site of this speed, with no estimate past the wall limit.
    #[inline(always)]
    fn limited(&self, id: JobId, speed: Speed) -> Job {
        let job = self.remainder(id, speed);
        Job { estimate: job.estimate.min(self.timeline.wall_limit), ..job }
    }

    /// What a job would ask of a site of this speed now.
    #[inline(always)]
    pub(crate) fn request(&self, id: JobId, speed: Speed) -> Request {
        let job = self.limited(id, speed);
        let estimate = match &self.predictor {
            Some(predictor) => predictor.predict(id, &job, speed),
            None => job.estimate,
        };
        Request { job: Waiting { job: id, width: job.width, estimate }, limit: job.estimate }
    }

    /// The request of a job that is about to join a site's queue. Any prediction in it is believed from now on.
    #[inline(always)]
    pub(super) fn arriving(&mut self, id: JobId, site: SiteId) -> Request {
        let request = self.request(id, self.sites[site.index()].speed);
        if let Some(predictor) = &mut self.predictor {
            self.knowledge.note_limit(id, request.limit);
            predictor.believe(id, request.job.estimate, request.limit);
        }
        request
    }

    /// A job that is queued or running at this site, as schedulers see it.
    #[inline(always)]
    pub(super) fn waiting(&self, id: JobId, site: SiteId) -> Waiting {
        let job = Waiting::new(id, &self.limited(id, self.sites[site.index()].speed));
        match &self.predictor {
            Some(predictor) => Waiting { estimate: predictor.belief(id), ..job },
            None => job,
        }
    }

    #[inline(always)]
    pub(super) fn next_expiry(&self) -> Time {
        self.predictor.as_deref().map_or(Time::MAX, Predictor::next_expiry)
    }

    /// Hears that an attempt has run to its end, or to its limit.
    #[inline(always)]
    pub(super) fn learn_from(&mut self, attempt: &Attempt) {
        let Some(predictor) = &mut self.predictor else { return };
        // After a restart from a checkpoint, the last attempt is only a part of the job.
        let length = match attempt.ending {
            Ending::Completed => self.jobs[attempt.job.index()].run,
            _ => self.sites[attempt.site.index()].speed.logged_time(attempt.length()),
        };
        predictor.learn(attempt.job, length);
    }

    /// Corrects each prediction that runs out now. That leads to no pass.
    pub(super) fn correct_predictions(&mut self, observer: &mut impl Observer) {
        let Some(predictor) = &mut self.predictor else { return };
        let now = self.timeline.now;
        while let Some(index) = predictor.pop_expired(now) {
            let attempt = self.timeline.schedule.attempts[index];
            let was_cut_short = attempt.finish <= now;
            if was_cut_short {
                continue;
            }
            let Attempt { job, site, start, .. } = attempt;
            let width = self.jobs[job.index()].width;
            let expired = Running { planned_end: now, job, width, start };
            let prediction = predictor.correct(job);
            self.sites[site.index()].expect_longer(expired, start + prediction);
            predictor.watch(index, &attempt);
            let corrected = Happening::Corrected { ran: now - start, prediction };
            observer.event(self.timeline.event(job, Some(site), corrected));
        }
    }
}
