//! Max-Min, which is Min-Min with the tasks in the opposite order: the one whose earliest finish is latest goes first.

use std::sync::Arc;

use super::greedy::{Greedy, Offer, Rank, Rule};
use crate::Problem;

pub(crate) struct MaxMin;

pub(crate) fn scheduler(problem: Arc<Problem>) -> Greedy<MaxMin> {
    Greedy::new(problem, MaxMin)
}

impl Rule for MaxMin {
    const IS_LEVEL_BY_LEVEL: bool = true;

    fn rank_task(&self, _: usize, best: Offer) -> Rank {
        (-best.finish, 0.0)
    }
}
