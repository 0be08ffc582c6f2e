//! Dynamic level scheduling, from Sih and Lee, "A compile-time scheduling heuristic for interconnection-constrained
//! heterogeneous processor architectures". This is their first level for unequal processors, which later papers compare
//! with.

use std::sync::Arc;

use super::greedy::{Greedy, Offer, Rank, Rule};
use crate::Problem;

pub(crate) struct Dls {
    /// Each task's median run time over the nodes.
    medians: Vec<f64>,
    static_levels: Vec<f64>,
}

pub(crate) fn scheduler(problem: Arc<Problem>) -> Greedy<Dls> {
    let tasks = 0..problem.graph.tasks.len();
    let medians: Vec<f64> = tasks.map(|task| median(problem.run_times(task).collect())).collect();
    let static_levels = problem.static_levels(|task| medians[task]);
    Greedy::new(problem, Dls { medians, static_levels })
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_unstable_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}

impl Rule for Dls {
    const IS_LEVEL_BY_LEVEL: bool = false;

    /// The dynamic level is the static level, less the start, plus the time that this node saves against the median.
    /// For one task, it is thus highest on the node that finishes first.
    fn rank_task(&self, task: usize, best: Offer) -> Rank {
        let dynamic_level = self.static_levels[task] + self.medians[task] - best.finish;
        (-dynamic_level, 0.0)
    }
}
