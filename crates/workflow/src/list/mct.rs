//! Minimum completion time, from Braun et al., "A comparison of eleven static heuristics for mapping a class of
//! independent tasks onto heterogeneous distributed computing systems". The paper leaves the order open, so tasks go as
//! they are listed.

use std::sync::Arc;

use super::in_order::InOrder;
use super::placer::Fit;
use crate::Problem;

pub(crate) fn scheduler(problem: Arc<Problem>) -> InOrder {
    let order = problem.graph.order.clone();
    InOrder::new(problem, order, Fit::AtEnd)
}
