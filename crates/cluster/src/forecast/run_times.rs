//! How long a job will run, going by earlier jobs like it.
//!
//! A limit that is twice as long seldom means a run that is twice as long. So runs are compared as multiples of a
//! power of their limits, whose exponent is fitted to the past.

use gridloom_base::Time;
use gridloom_base::random::{Random, log_uniform};
use rand::RngExt;
use rustc_hash::FxHashMap;

use super::Present;
use crate::{AssociationIndex, Submission};

/// Habits change, so only this many of a kind's latest jobs are kept.
const MOST_KEPT: usize = 200;
/// A kind with this many earlier jobs is drawn from half of the time. Otherwise, a wider kind is tried.
const HALF_TRUSTED_COUNT: usize = 4;

/// Jobs that are alike in some way.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Array(u32),
    UserAndLimit(AssociationIndex, Time),
    User(AssociationIndex),
    Limit(Time),
    All,
}

/// The kinds of a job, from the narrowest.
fn kinds_of(job: &Submission) -> impl Iterator<Item = Kind> + use<> {
    let array = job.array.map(|task| Kind::Array(task.array));
    let wider = [
        Kind::UserAndLimit(job.association, job.limit),
        Kind::User(job.association),
        Kind::Limit(job.limit),
        Kind::All,
    ];
    array.into_iter().chain(wider)
}

#[derive(Clone, Copy)]
struct Precedent {
    multiple: f64,
    succeeded: bool,
}

pub(super) struct RunTimes {
    exponent: f64,
    /// Each kind's precedents, from the shortest.
    kinds: FxHashMap<Kind, Vec<Precedent>>,
}

impl RunTimes {
    pub fn new(present: &Present) -> Self {
        let jobs = present.jobs.iter().zip(&present.has_ended);
        let ended = jobs.filter(|&(job, &has_ended)| has_ended && job.given_start.is_some());
        let ended: Vec<&Submission> = ended.map(|(job, _)| job).collect();
        let exponent = fitted_exponent(&ended);
        let mut kinds: FxHashMap<Kind, Vec<Precedent>> = FxHashMap::default();
        for job in ended.into_iter().rev() {
            let precedent = Precedent {
                multiple: job.run.secs() / scale(job, exponent),
                succeeded: job.succeeds,
            };
            for kind in kinds_of(job) {
                let precedents = kinds.entry(kind).or_default();
                if precedents.len() < MOST_KEPT {
                    precedents.push(precedent);
                }
            }
        }
        for precedents in kinds.values_mut() {
            precedents.sort_by(|a, b| a.multiple.total_cmp(&b.multiple));
        }
        Self { exponent, kinds }
    }

    /// Gives a job that has run for `elapsed` a longer run, and an outcome.
    pub fn draw(&self, job: &mut Submission, elapsed: Time, random: &mut Random) {
        let scale = scale(job, self.exponent);
        let used = elapsed.secs() / scale;
        let precedent = self.draw_precedent(job, used, random).unwrap_or_else(|| Precedent {
            multiple: log_uniform(
                random,
                elapsed.secs().max(1.0),
                job.limit.max(elapsed).secs().max(1.0),
            ) / scale,
            succeeded: true,
        });
        // Slurm stops a job within half a minute of its limit.
        let run = Time::from_secs(
            (precedent.multiple * scale).round().min(job.limit.secs() + 30.0) as i64,
        );
        job.run = run.max(elapsed + Time::from_secs(1));
        job.succeeds = precedent.succeeded;
    }

    fn draw_precedent(
        &self,
        job: &Submission,
        used: f64,
        random: &mut Random,
    ) -> Option<Precedent> {
        for kind in kinds_of(job) {
            let Some(precedents) = self.kinds.get(&kind) else { continue };
            let longer = &precedents[precedents.partition_point(|one| one.multiple < used)..];
            let lots = (longer.len() + HALF_TRUSTED_COUNT) as u32;
            if let Some(&precedent) = longer.get(random.random_range(0..lots) as usize) {
                return Some(precedent);
            }
        }
        None
    }
}

fn scale(job: &Submission, exponent: f64) -> f64 {
    libm::pow(job.limit.secs().max(1.0), exponent)
}

/// The slope of the logarithm of the run on that of the limit, by least squares, from 0 to 1.
fn fitted_exponent(ended: &[&Submission]) -> f64 {
    let log = |time: Time| libm::log(time.secs().max(1.0));
    let mean_limit =
        ended.iter().map(|job| log(job.limit)).sum::<f64>() / ended.len().max(1) as f64;
    // This much evidence for a slope of 1 is added, so that a short past gives no wild one.
    let mut covariance = 1.0;
    let mut variance = 1.0;
    for job in ended {
        let deviation = log(job.limit) - mean_limit;
        covariance += deviation * log(job.run);
        variance += deviation * deviation;
    }
    (covariance / variance).clamp(0.0, 1.0)
}
