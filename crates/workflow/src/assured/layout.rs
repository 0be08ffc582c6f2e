//! What the search varies, and the schedule that follows from it.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::Delivery;
use crate::builder::{Builder, Copies};
use crate::schedule::by_input;

/// The nodes that run a task, in ascending order. Tasks with one team need no messages between them.
pub(super) type Team = Rc<[usize]>;

/// The decisions from which a whole schedule follows.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Layout {
    /// The tasks in the order in which they are placed, which is topological.
    pub order: Vec<usize>,
    /// The team of each task.
    pub teams: Vec<Team>,
    /// For each task, how many seconds its replicas would wait to turn a lost input into a sure one.
    pub patience: Vec<f64>,
}

impl Layout {
    /// Builds this layout's schedule, and leaves it in `builder`.
    pub fn build(&self, builder: &mut Builder) {
        builder.clear();
        for &task in &self.order {
            builder.begin(task);
            place_team(builder, &self.teams[task], self.patience[task]);
        }
    }
}

/// Places a replica of the builder's present task on each node of `team`.
pub(super) fn place_team(builder: &mut Builder, team: &[usize], patience: f64) {
    for &node in team {
        let start = start_on(builder, node, patience);
        builder.place(node, start);
    }
}

/// When a replica of the builder's present task would start on `node`. It waits for further copies of an input for as
/// long as they are worth its patience.
pub(super) fn start_on(builder: &mut Builder, node: usize, patience: f64) -> f64 {
    builder.consider(node, Copies::LocalIfAny);
    let problem = &builder.problem;
    let risk = |copy: &Delivery| {
        let sender = &builder.schedule.replicas[copy.sender];
        let hazard =
            copy.hazard(problem, problem.exposure) + sender.hazard(problem, problem.exposure);
        hazard / (1.0 + hazard)
    };
    let mut start = builder.ready(node);
    let mut buffer = [RemoteCopy { arrival: 0.0, risk: 0.0 }; super::LARGEST_TEAM];
    for input in by_input(builder.arrivals()) {
        if let Some(local) = input.iter().find(|copy| !copy.is_message()) {
            start = start.max(local.finish);
            continue;
        }
        let copies = &mut buffer[..input.len()];
        for (slot, copy) in copies.iter_mut().zip(input) {
            *slot = RemoteCopy { arrival: copy.finish, risk: risk(copy) };
        }
        copies.sort_unstable_by_key(|copy| (copy.arrival.to_bits(), copy.risk.to_bits()));
        start = best_start(copies, start, patience);
    }
    start
}

/// A copy of an input that comes from another node.
#[derive(Clone, Copy)]
struct RemoteCopy {
    arrival: f64,
    /// Roughly the chance that its sender or its channel fails.
    risk: f64,
}

/// The start, from `earliest` on, that best trades waiting against the risk of losing every copy that has been waited
/// for. `copies` are those of one input, in order of arrival.
#[inline]
fn best_start(copies: &[RemoteCopy], earliest: f64, patience: f64) -> f64 {
    let mut all_lost = 1.0;
    let mut least_cost = f64::INFINITY;
    let mut best = earliest;
    for copy in copies {
        all_lost *= copy.risk;
        let start = copy.arrival.max(earliest);
        let cost = start + patience * all_lost;
        if cost < least_cost {
            least_cost = cost;
            best = start;
        }
    }
    best
}
