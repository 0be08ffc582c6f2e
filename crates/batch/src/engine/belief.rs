//! How the engine keeps up what schedulers believe about the length of jobs.

use gridloom_base::{JobId, Time};
use gridloom_jobs::Job;
use gridloom_schedule::story::{Happening, Observer};
use gridloom_schedule::{Attempt, Ending};

use super::Simulation;
use crate::predictor::Predictor;
use crate::{Running, Waiting};

impl Simulation {
    /// What is left of a job, with no estimate past the wall limit.
    #[inline(always)]
    fn limited(&self, id: JobId) -> Job {
        let job = self.remainder(id);
        Job { estimate: job.estimate.min(self.timeline.wall_limit), ..job }
    }

    /// A job that is about to join a queue, as schedulers see it. Any prediction is made now.
    #[inline(always)]
    pub(super) fn arriving(&mut self, id: JobId) -> Waiting {
        let job = self.limited(id);
        let Some(predictor) = &mut self.predictor else { return Waiting::new(id, &job) };
        self.knowledge.note_limit(id, job.estimate);
        Waiting { job: id, width: job.width, estimate: predictor.predict(id, &job) }
    }

    /// A job that is queued or running, as schedulers see it.
    #[inline(always)]
    pub(super) fn waiting(&self, id: JobId) -> Waiting {
        let job = Waiting::new(id, &self.limited(id));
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
            _ => attempt.finish - attempt.start,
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
