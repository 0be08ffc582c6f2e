//! Moving the times at which jobs are submitted. The jobs keep their order, so their ids stay as they are.

use gridloom_base::Time;
use gridloom_base::random::{self, Stream};
use rand::RngExt;

use crate::Submission;

/// Moves each submission by up to `amount`, in whole seconds. The tasks of an array move together, and the jobs up to
/// the last whose start is given do not move.
pub fn shaken(jobs: &[Submission], amount: Time, seed: u64) -> Vec<Submission> {
    let mut jobs = jobs.to_vec();
    let fixed_count =
        jobs.iter().rposition(|job| job.given_start.is_some()).map_or(0, |last| last + 1);
    let Some(earliest) = jobs.get(fixed_count.saturating_sub(1)).map(|job| job.submit) else {
        return jobs;
    };
    let movable = &mut jobs[fixed_count..];

    let mut random = random::stream(seed, Stream::Shaking);
    let most = amount.whole_secs().max(0);
    let mut times = Vec::new();
    for together in movable.chunk_by(are_submitted_together) {
        let shift = Time::from_secs(random.random_range(-most..=most));
        times.push((together[0].submit + shift).max(earliest));
    }
    times.sort_unstable();
    for (together, time) in movable.chunk_by_mut(are_submitted_together).zip(times) {
        for job in together {
            job.move_to(time);
        }
    }
    jobs
}

/// Has the jobs that are submitted after `from` arrive `factor` times as fast.
pub fn with_load(jobs: &[Submission], factor: f64, from: Time) -> Vec<Submission> {
    let mut jobs = jobs.to_vec();
    let from = jobs.first().map_or(from, |first| first.submit.max(from));
    for job in jobs.iter_mut().filter(|job| job.submit > from) {
        let seconds = (job.submit - from).scaled(1.0 / factor).whole_secs();
        job.move_to(from + Time::from_secs(seconds));
    }
    jobs
}

pub(crate) fn are_submitted_together(a: &Submission, b: &Submission) -> bool {
    a.array.is_some() && a.array == b.array && a.submit == b.submit
}

impl Submission {
    /// Its begin time and its cancellation keep their distances from its submission.
    pub(crate) fn move_to(&mut self, submit: Time) {
        let shift = submit - self.submit;
        self.submit = submit;
        if self.begin < Time::MAX {
            self.begin += shift;
        }
        if let Some(time) = &mut self.cancelled_at {
            *time += shift;
        }
    }
}
