//! Min-Min, from the same paper as MCT. It is for independent tasks, so a workflow is taken level by level, as in
//! Blythe et al., "Task scheduling strategies for workflow-based applications in grids".

use std::sync::Arc;

use super::greedy::{Greedy, Offer, Rank, Rule};
use crate::Problem;

pub(crate) struct MinMin;

pub(crate) fn scheduler(problem: Arc<Problem>) -> Greedy<MinMin> {
    Greedy::new(problem, MinMin)
}

impl Rule for MinMin {
    const IS_LEVEL_BY_LEVEL: bool = true;

    fn rank_task(&self, _: usize, best: Offer) -> Rank {
        (best.finish, 0.0)
    }
}
