//! The built-in local policies.

mod backfill_queue;
mod conservative;
mod easy;
mod fcfs;
mod hole;
mod lane;
mod openings;
mod parts;
mod profile;
mod sorted;

use std::rc::Rc;

use conservative::Conservative;
use easy::Easy;
pub(crate) use easy::{Candidates, reserve};
pub(crate) use fcfs::Fcfs;
use gridloom_schema::{LocalPolicy, PolicyName};
pub(crate) use hole::Hole;
use parts::{FromParts, Orders};
pub use parts::{reads_carbon, reads_users};
use sorted::{Rank, Sorted};

use crate::knowledge::Knowledge;
use crate::policy::Occasion;
use crate::{Policy, Setup, Waiting};

/// How a named policy works. All else that the engine knows of a policy follows from this.
#[derive(Clone, Copy)]
pub(crate) enum Rules {
    Fcfs,
    Easy(Candidates),
    Conservative,
    /// The job of the lowest rank goes first, and blocks all behind it.
    Sorted(Rank),
    /// The policy is made of the parts that the setup has under this name.
    Parts(PolicyName),
}

impl Rules {
    pub fn of(name: PolicyName) -> Self {
        let PolicyName::BuiltIn(policy) = name else { return Self::Parts(name) };
        match policy {
            LocalPolicy::Fcfs => Self::Fcfs,
            LocalPolicy::Lsf => Self::Sorted(|job| -i64::from(job.width)),
            LocalPolicy::Sjf => Self::Sorted(|job| job.estimate.millis()),
            // The engine holds jobs back before they reach a queue, so the policy itself need not.
            LocalPolicy::Easy | LocalPolicy::Green => Self::Easy(Candidates::ByArrival),
            LocalPolicy::Sjbf => Self::Easy(Candidates::ShortestFirst),
            LocalPolicy::Conservative => Self::Conservative,
            LocalPolicy::Formula
            | LocalPolicy::EasyPlusPlus
            | LocalPolicy::Saf
            | LocalPolicy::Wfp3
            | LocalPolicy::Unicep
            | LocalPolicy::F1
            | LocalPolicy::F2
            | LocalPolicy::F3
            | LocalPolicy::F4 => Self::Parts(name),
        }
    }

    /// Makes the policy for one site, with an empty queue.
    pub fn policy(self, setup: &Setup, knowledge: &Rc<Knowledge>) -> Box<dyn Policy> {
        match self {
            Self::Fcfs => Box::new(Fcfs::default()),
            Self::Easy(candidates) => Box::new(Easy::new(candidates)),
            Self::Conservative => Box::new(Conservative::default()),
            Self::Sorted(rank) => Box::new(Sorted::new(rank)),
            Self::Parts(name) => {
                let parts = setup.parts(name);
                Box::new(FromParts::new(Orders::new(&parts, knowledge), parts.reservations.count()))
            }
        }
    }

    /// Gives the places of `queue`, which is in order of arrival, with the first in line first.
    pub fn order(
        self,
        queue: &[Waiting],
        occasion: Occasion,
        setup: &Setup,
        knowledge: &Rc<Knowledge>,
    ) -> Vec<usize> {
        let ranks: Vec<i128> = match self {
            Self::Fcfs | Self::Easy(_) | Self::Conservative => vec![0; queue.len()],
            Self::Sorted(rank) => queue.iter().map(|job| rank(job).into()).collect(),
            Self::Parts(name) => {
                let mut orders = Orders::new(&setup.parts(name), knowledge);
                queue.iter().map(|job| orders.line_rank(job, occasion).into()).collect()
            }
        };
        let mut places: Vec<usize> = (0..queue.len()).collect();
        places.sort_by_key(|&place| ranks[place]);
        places
    }
}

/// Whether a policy serves jobs in order of arrival and backfills, as real schedulers roughly do.
pub fn backfills_by_arrival(policy: PolicyName) -> bool {
    match Rules::of(policy) {
        Rules::Easy(_) | Rules::Conservative => policy != LocalPolicy::Green,
        Rules::Fcfs | Rules::Sorted(_) | Rules::Parts(_) => false,
    }
}

/// Appends jobs in order of arrival. Each comes with its turn, which counts the arrivals.
fn list_by_turn(jobs: impl Iterator<Item = (u64, Waiting)>, into: &mut Vec<Waiting>) {
    let mut jobs: Vec<_> = jobs.collect();
    jobs.sort_by_key(|&(turn, _)| turn);
    into.extend(jobs.into_iter().map(|(_, job)| job));
}
