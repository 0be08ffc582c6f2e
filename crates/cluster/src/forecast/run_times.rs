//! How long a job will run, going by the part of their limits that earlier jobs used.

use gridloom_base::Time;
use gridloom_base::random::{Random, uniform};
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
    part_of_limit: f64,
    succeeded: bool,
}

/// Each kind's precedents, from the shortest.
pub(super) struct RunTimes(FxHashMap<Kind, Vec<Precedent>>);

impl RunTimes {
    pub fn new(present: &Present) -> Self {
        let mut kinds: FxHashMap<Kind, Vec<Precedent>> = FxHashMap::default();
        for (job, &has_ended) in present.jobs.iter().zip(&present.has_ended).rev() {
            if !has_ended || job.given_start.is_none() {
                continue;
            }
            let precedent =
                Precedent { part_of_limit: part_of_limit(job, job.run), succeeded: job.succeeds };
            for kind in kinds_of(job) {
                let precedents = kinds.entry(kind).or_default();
                if precedents.len() < MOST_KEPT {
                    precedents.push(precedent);
                }
            }
        }
        for precedents in kinds.values_mut() {
            precedents.sort_by(|a, b| a.part_of_limit.total_cmp(&b.part_of_limit));
        }
        Self(kinds)
    }

    /// Gives a job that has run for `elapsed` a longer run, and an outcome.
    pub fn draw(&self, job: &mut Submission, elapsed: Time, random: &mut Random) {
        let used = part_of_limit(job, elapsed);
        let precedent = self.draw_precedent(job, used, random).unwrap_or_else(|| Precedent {
            part_of_limit: uniform(random, used.min(1.0), 1.0),
            succeeded: true,
        });
        let seconds = job.limit.scaled(precedent.part_of_limit).whole_secs();
        // Slurm stops a job within half a minute of its limit, however long that is.
        let latest = job.limit + Time::from_secs(30);
        job.run = Time::from_secs(seconds).min(latest).max(elapsed + Time::from_secs(1));
        job.succeeds = precedent.succeeded;
    }

    fn draw_precedent(
        &self,
        job: &Submission,
        used: f64,
        random: &mut Random,
    ) -> Option<Precedent> {
        for kind in kinds_of(job) {
            let Some(precedents) = self.0.get(&kind) else { continue };
            let longer = &precedents[precedents.partition_point(|one| one.part_of_limit < used)..];
            let lots = (longer.len() + HALF_TRUSTED_COUNT) as u32;
            if let Some(&precedent) = longer.get(random.random_range(0..lots) as usize) {
                return Some(precedent);
            }
        }
        None
    }
}

fn part_of_limit(job: &Submission, run: Time) -> f64 {
    run.secs() / job.limit.secs().max(1.0)
}
