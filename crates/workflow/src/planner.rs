use std::sync::Arc;

use gridloom_schema::scenario::{Workflow, WorkflowStrategy};

use crate::assured::Assured;
use crate::list::ListScheduler;
use crate::replicate::Replicator;
use crate::{Problem, Schedule};

/// A scheduler that its driver can pause between steps.
pub trait Planner {
    /// Says whether it has ended.
    fn step(&mut self) -> bool;
    /// From 0 to 1.
    fn progress(&self) -> f64;
    /// The schedule, and whether it meets the target by the scheduler's own measure.
    fn finish(self: Box<Self>) -> (Schedule, bool);
}

#[derive(Clone, Copy)]
pub struct Aim<'a> {
    pub strategy: WorkflowStrategy,
    pub settings: &'a Workflow,
    /// The logarithm of R.
    pub target: f64,
    pub seed: u64,
}

pub fn planner(problem: &Arc<Problem>, aim: Aim<'_>) -> Box<dyn Planner> {
    let problem = Arc::clone(problem);
    match aim.strategy {
        WorkflowStrategy::Assured => Box::new(Assured::new(problem, aim)),
        WorkflowStrategy::Heft => Box::new(ListScheduler::heft(problem)),
        WorkflowStrategy::Cpop => Box::new(ListScheduler::cpop(problem)),
        WorkflowStrategy::Ramd
        | WorkflowStrategy::Exact
        | WorkflowStrategy::Rr
        | WorkflowStrategy::Ftsa => Box::new(Replicator::new(problem, aim)),
    }
}

pub fn plan(mut planner: Box<dyn Planner>) -> (Schedule, bool) {
    while !planner.step() {}
    planner.finish()
}
