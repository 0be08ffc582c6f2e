//! Earliest task first, from Hwang, Chow, Anger and Lee, "Scheduling precedence graphs in systems with interprocessor
//! communication times".
//!
//! Equal starts are common, and the paper leaves them open. Here the task with the higher static level goes first, to
//! the node where it finishes first.

use std::sync::Arc;

use super::greedy::{Greedy, Offer, Rank, Rule};
use crate::Problem;

pub(crate) struct Etf {
    static_levels: Vec<f64>,
}

pub(crate) fn scheduler(problem: Arc<Problem>) -> Greedy<Etf> {
    let static_levels = problem.static_levels(|task| problem.mean_run_time(task));
    Greedy::new(problem, Etf { static_levels })
}

impl Rule for Etf {
    const IS_LEVEL_BY_LEVEL: bool = false;

    fn rank_node(offer: Offer) -> Rank {
        (offer.start, offer.finish)
    }

    fn rank_task(&self, task: usize, best: Offer) -> Rank {
        (best.start, -self.static_levels[task])
    }
}
