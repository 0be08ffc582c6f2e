//! Predictions and users' usage, each worked out from the whole history.

use gridloom_base::{Speed, Time};
use gridloom_batch::Setup;
use gridloom_jobs::Job;
use gridloom_schema::scenario::{Correct, Predict};

use super::twin::Placement;
use super::twin_parts::record;

/// Whether two jobs have one user. A job without a user has none in common even with itself.
pub fn have_one_user(setup: &Setup, one: usize, other: usize) -> bool {
    let user = |job| record(setup, job).map_or("", |record| record.labels.user);
    !user(one).is_empty() && user(one) == user(other)
}

/// `job` is what is left of the job `index`. `ended` lists each job that has ended, with its length, latest last.
pub fn first_prediction(
    setup: &Setup,
    index: usize,
    job: Job,
    speed: Speed,
    ended: &[(usize, Time)],
) -> Time {
    let guess = match setup.parts(setup.strategy.local()).predict {
        Predict::Estimate => None,
        Predict::Exact => Some(job.run),
        Predict::LastTwo => {
            let of_the_user =
                ended.iter().filter(|&&(other, _)| have_one_user(setup, index, other));
            let lengths: Vec<i64> = of_the_user.map(|(_, length)| length.millis()).collect();
            lengths.last_chunk().map(|[a, b]| speed.time_for(Time::from_millis((a + b) / 2)))
        }
        Predict::Column(name) => {
            let seconds = record(setup, index).and_then(|record| record.details.numbers.get(&name));
            seconds
                .filter(|&seconds| seconds >= 0.0)
                .map(|seconds| speed.time_for(Time::from_secs_f64(seconds)))
        }
    };
    guess.unwrap_or(Time::MAX).min(job.estimate).min(setup.wall_limit)
}

/// What is believed of a job that has run for `ran`, and still runs.
pub fn corrected(setup: &Setup, first: Time, limit: Time, ran: Time) -> Time {
    let mut beliefs = vec![first];
    match setup.parts(setup.strategy.local()).correct {
        Correct::Steps => {
            let minutes = [1, 5, 15, 30].map(|minutes| minutes * 60);
            let hours = [1, 2, 5, 10, 20, 50, 100].map(|hours| hours * 3_600);
            beliefs
                .extend(minutes.iter().chain(&hours).map(|&added| first + Time::from_secs(added)));
        }
        Correct::Double => {
            let second = (first + first).max(Time::from_secs(1));
            beliefs
                .extend((0..20).map(|doublings| Time::from_millis(second.millis() << doublings)));
        }
        Correct::Estimate => {}
    }
    beliefs.into_iter().find(|&belief| belief > ran).unwrap_or(limit).min(limit)
}

/// The integral of the processors in use, each moment weighted by 2^(-age / half-life).
pub fn usage<'a>(setup: &Setup, attempts: impl Iterator<Item = &'a Placement>, now: Time) -> f64 {
    let half_life = setup.parts(setup.strategy.local()).half_life.secs();
    let weight = |time: Time| libm::exp2(-(now - time.min(now)).secs() / half_life);
    let of_attempt = |attempt: &Placement| {
        attempt.processors.len() as f64 * (weight(attempt.finish) - weight(attempt.start))
    };
    (attempts.map(of_attempt).sum::<f64>() * half_life / std::f64::consts::LN_2).round()
}
