//! HEFT, from Topcuoglu, Hariri and Wu, "Performance-effective and low-complexity task scheduling for heterogeneous
//! computing". Tasks go by bottom level, each to the gap where it finishes first.

use std::sync::Arc;

use super::in_order::InOrder;
use super::placer::Fit;
use crate::Problem;

pub(crate) fn scheduler(problem: Arc<Problem>) -> InOrder {
    let order = problem.by_bottom_level();
    InOrder::new(problem, order, Fit::FirstGap)
}
