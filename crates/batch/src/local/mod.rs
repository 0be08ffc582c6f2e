//! The built-in local policies.

mod backfill_queue;
mod conservative;
mod easy;
mod fcfs;
mod formula;
mod hole;
mod lane;
mod profile;
mod sorted;

use conservative::Conservative;
use easy::Easy;
pub(crate) use easy::{Candidates, reserve};
pub(crate) use fcfs::Fcfs;
use formula::ByFormula;
pub(crate) use formula::FormulaOrder;
use gridloom_base::Time;
use gridloom_schema::LocalPolicy;
use sorted::{Rank, Sorted};

use crate::{Policy, Waiting};

/// How a named policy works. All else that the engine knows of a policy follows from this.
#[derive(Clone, Copy)]
pub(crate) enum Rules {
    Fcfs,
    Easy(Candidates),
    Conservative,
    /// The job of the lowest rank goes first, and blocks all behind it.
    Sorted(Rank),
    Formula,
}

impl Rules {
    pub fn of(policy: LocalPolicy) -> Self {
        match policy {
            LocalPolicy::Fcfs => Self::Fcfs,
            LocalPolicy::Lsf => Self::Sorted(|job| -i64::from(job.width)),
            LocalPolicy::Sjf => Self::Sorted(|job| job.estimate.millis()),
            LocalPolicy::Easy => Self::Easy(Candidates::ByArrival),
            LocalPolicy::Sjbf => Self::Easy(Candidates::ShortestFirst),
            LocalPolicy::Conservative => Self::Conservative,
            LocalPolicy::Formula => Self::Formula,
        }
    }

    /// Makes the policy for one site, with an empty queue.
    pub fn policy(self, formula: &FormulaOrder) -> Box<dyn Policy> {
        match self {
            Self::Fcfs => Box::new(Fcfs::default()),
            Self::Easy(candidates) => Box::new(Easy::new(candidates)),
            Self::Conservative => Box::new(Conservative::default()),
            Self::Sorted(rank) => Box::new(Sorted::new(rank)),
            Self::Formula => Box::new(ByFormula::new(formula.clone())),
        }
    }

    /// Gives the places of `queue`, which is in order of arrival, with the first in line first.
    pub fn order(
        self,
        queue: &[Waiting],
        now: Time,
        size: u32,
        formula: &FormulaOrder,
    ) -> Vec<usize> {
        let mut places: Vec<usize> = (0..queue.len()).collect();
        match self {
            Self::Fcfs | Self::Easy(_) | Self::Conservative => {}
            Self::Sorted(rank) => places.sort_by_key(|&place| rank(&queue[place])),
            Self::Formula => places = formula.order(queue, now, size).collect(),
        }
        places
    }
}

/// Whether a policy serves jobs in order of arrival and backfills, as real schedulers roughly do.
pub fn backfills_by_arrival(policy: LocalPolicy) -> bool {
    match Rules::of(policy) {
        Rules::Easy(_) | Rules::Conservative => true,
        Rules::Fcfs | Rules::Sorted(_) | Rules::Formula => false,
    }
}

/// Appends jobs in order of arrival. Each comes with its turn, which counts the arrivals.
fn list_by_turn(jobs: impl Iterator<Item = (u64, Waiting)>, into: &mut Vec<Waiting>) {
    let mut jobs: Vec<_> = jobs.collect();
    jobs.sort_by_key(|&(turn, _)| turn);
    into.extend(jobs.into_iter().map(|(_, job)| job));
}
