//! The interface that every workflow scheduler has, and the choice of one by its strategy.

use std::sync::Arc;

use gridloom_base::errands::Errands;
use gridloom_schema::scenario::{Workflow, WorkflowStrategy};

use crate::assured::Assured;
use crate::list::{cpop, dls, etf, heft, max_min, mct, min_min, peft};
use crate::replicate::{Method, Replicator};
use crate::{Problem, Schedule};

/// A scheduler that its driver can pause between steps.
pub trait Planner {
    /// Does a little more of the work, and says whether the planner has ended.
    fn step(&mut self) -> bool;
    /// The share of the work that is done, from 0 to 1.
    fn progress(&self) -> f64;
    /// The parts of the work that others can help with, if it has any.
    fn errands(&mut self) -> Option<&mut Errands> {
        None
    }
    /// How many tasks had been placed when the target went so far out of reach that the planner let go of it.
    fn gave_up_after(&self) -> Option<usize> {
        None
    }
    /// The schedule, and whether it meets the target by the scheduler's own measure.
    fn finish(self: Box<Self>) -> (Schedule, bool);
}

/// What a planner is asked to do.
#[derive(Clone, Copy)]
pub struct Aim<'a> {
    pub strategy: WorkflowStrategy,
    pub settings: &'a Workflow,
    /// The logarithm of the reliability to reach, which the paper calls R.
    pub target: f64,
    pub seed: u64,
}

/// The planner for the aim's strategy, before its first step.
pub fn planner(problem: &Arc<Problem>, aim: Aim<'_>) -> Box<dyn Planner> {
    let problem = Arc::clone(problem);
    match aim.strategy {
        WorkflowStrategy::Assured => Box::new(Assured::new(problem, aim)),
        WorkflowStrategy::Heft => Box::new(heft::scheduler(problem)),
        WorkflowStrategy::Cpop => Box::new(cpop::scheduler(problem)),
        WorkflowStrategy::Peft => Box::new(peft::scheduler(problem)),
        WorkflowStrategy::Dls => Box::new(dls::scheduler(problem)),
        WorkflowStrategy::Etf => Box::new(etf::scheduler(problem)),
        WorkflowStrategy::MinMin => Box::new(min_min::scheduler(problem)),
        WorkflowStrategy::MaxMin => Box::new(max_min::scheduler(problem)),
        WorkflowStrategy::Mct => Box::new(mct::scheduler(problem)),
        WorkflowStrategy::Ramd => Box::new(Replicator::new(problem, Method::Ramd, aim)),
        WorkflowStrategy::Exact => Box::new(Replicator::new(problem, Method::Exact, aim)),
        WorkflowStrategy::Rr => Box::new(Replicator::new(problem, Method::Rr, aim)),
        WorkflowStrategy::Ftsa => Box::new(Replicator::new(problem, Method::Ftsa, aim)),
    }
}

/// Runs a planner to its end, and gives what [`Planner::finish`] gives.
pub fn plan(mut planner: Box<dyn Planner>) -> (Schedule, bool) {
    while !planner.step() {}
    planner.finish()
}
