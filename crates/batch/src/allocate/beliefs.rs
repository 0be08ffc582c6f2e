//! What an optimiser knows of run times. It gets its tasks from here, and from nowhere else.

use std::collections::BTreeMap;

use gridloom_base::random::Random;
use gridloom_jobs::Job;
use gridloom_schema::scenario::Fluctuation;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::{Problem, Task};

/// This share of jobs ends within `EARLY_FRACTION` of the estimate. The three figures are rounded from the SDSC-SP2,
/// SDSC-BLUE and SDSC-DS logs, weighted by requested work.
const SHARE_ENDING_EARLY: f64 = 0.3;
const EARLY_FRACTION: f64 = 0.1;
/// This share of jobs runs for the whole estimate.
const SHARE_USING_ALL: f64 = 0.15;
/// The chance that a job uses the same fraction of its estimate as others with its request. Jobs with one width and
/// estimate are mostly one user's, and tend to be wrong together.
const REQUEST_LIKENESS: f64 = 0.8;
/// The chance that a request uses the same fraction as others of about its width.
const WIDTH_LIKENESS: f64 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Beliefs {
    /// The optimiser knows the actual run times.
    Actual,
    /// It takes every estimate to be right.
    ExactEstimates,
    /// It takes estimates as users give them: upper limits, mostly far too high.
    UserEstimates,
    /// It takes each run time to be a uniformly drawn multiple of the estimate.
    Fluctuating(Fluctuation),
}

impl Beliefs {
    /// The tasks, with estimates taken at their word.
    pub fn literal(self, problem: &Problem) -> Vec<Task> {
        let run = |job: &Job| if self == Self::Actual { job.run } else { job.estimate };
        problem.jobs.iter().map(|job| task(problem, Job { run: run(job), ..*job })).collect()
    }

    /// Draws worlds, which are ways in which the batch might turn out: `count` of them, or one if there is no doubt.
    pub fn worlds(self, problem: &Problem, count: usize, random: &mut Random) -> Vec<Vec<Task>> {
        if matches!(self, Self::Actual | Self::ExactEstimates) {
            return vec![self.literal(problem)];
        }
        let mut by_width = BTreeMap::new();
        let mut by_request = BTreeMap::new();
        let mut worlds = vec![Vec::new(); count];
        for job in &problem.jobs {
            let mut job_quantiles = quantiles(count, random);
            if self == Self::UserEstimates {
                let of_request = by_request.entry((job.width, job.estimate)).or_insert_with(|| {
                    let of_width = by_width
                        .entry(job.width.next_power_of_two())
                        .or_insert_with(|| quantiles(count, random));
                    blend(quantiles(count, random), of_width, WIDTH_LIKENESS, random)
                });
                job_quantiles = blend(job_quantiles, of_request, REQUEST_LIKENESS, random);
            }
            for (world, quantile) in worlds.iter_mut().zip(job_quantiles) {
                let run = job.estimate.scaled(self.fraction_used(quantile));
                world.push(task(problem, Job { run, ..*job }));
            }
        }
        worlds
    }

    /// The fraction of its estimate that a job uses, at this quantile of the distribution.
    fn fraction_used(self, quantile: f64) -> f64 {
        if let Self::Fluctuating(Fluctuation { centre, range }) = self {
            centre + range * (2.0 * quantile - 1.0)
        } else if quantile < SHARE_ENDING_EARLY {
            EARLY_FRACTION * quantile / SHARE_ENDING_EARLY
        } else {
            let share_in_between = 1.0 - SHARE_ENDING_EARLY - SHARE_USING_ALL;
            ((quantile - SHARE_ENDING_EARLY) / share_in_between).min(1.0)
        }
    }
}

fn task(problem: &Problem, job: Job) -> Task {
    Task { width: job.width, estimate: job.estimate, run: job.time_run(problem.overrun) }
}

/// Draws a quantile from each of `count` equal slices, in random order, which steadies a mean over them.
fn quantiles(count: usize, random: &mut Random) -> Vec<f64> {
    let mut quantiles: Vec<f64> =
        (0..count).map(|slice| (slice as f64 + random.random::<f64>()) / count as f64).collect();
    quantiles.shuffle(random);
    quantiles
}

/// Replaces each of `own` by its counterpart in `shared`, with the chance `likeness`.
fn blend(own: Vec<f64>, shared: &[f64], likeness: f64, random: &mut Random) -> Vec<f64> {
    own.into_iter()
        .zip(shared)
        .map(|(own, &shared)| if random.random_bool(likeness) { shared } else { own })
        .collect()
}
