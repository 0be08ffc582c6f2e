//! A twin, a validator and generators for a cluster that Slurm schedules.

pub mod arbitrary;
mod twin;
mod validate;

use gridloom_base::Time;
use gridloom_cluster::{NodeIndex, Replayed};

pub use twin::replay;
pub use validate::validate;

/// One run of a job, in the terms in which the twin and the engine are compared. Times are in seconds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlainRun {
    pub job: usize,
    pub start: i64,
    pub finish: i64,
    /// Each of its nodes, with its CPUs there.
    pub nodes: Vec<(NodeIndex, u32)>,
}

pub fn plain_runs(replayed: &Replayed) -> Vec<PlainRun> {
    let runs = replayed.schedule.attempts.iter().zip(&replayed.allocations);
    runs.map(|(attempt, allocation)| PlainRun {
        job: attempt.job.index(),
        start: Time::whole_secs(attempt.start),
        finish: Time::whole_secs(attempt.finish),
        nodes: allocation.nodes.iter().map(|share| (share.node, share.cpus)).collect(),
    })
    .collect()
}
