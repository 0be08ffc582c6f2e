//! What the search varies, and the schedule that follows from it.

use std::rc::Rc;

use crate::Delivery;
use crate::builder::{Builder, Copies};
use crate::schedule::by_input;

/// The nodes that run a task, in ascending order. Tasks with one team need no messages between them.
pub(super) type Team = Rc<[usize]>;

#[derive(Clone)]
pub(super) struct Layout {
    /// Topological.
    pub order: Vec<usize>,
    /// By task.
    pub teams: Vec<Team>,
    /// By task: how many seconds its replicas would wait to turn a lost input into a sure one.
    pub patience: Vec<f64>,
}

impl Layout {
    /// Leaves the schedule in `builder`.
    pub fn build(&self, builder: &mut Builder) {
        builder.clear();
        for &task in &self.order {
            builder.begin(task);
            place_team(builder, &self.teams[task], self.patience[task]);
        }
    }
}

pub(super) fn place_team(builder: &mut Builder, team: &[usize], patience: f64) {
    for &node in team {
        let start = start_on(builder, node, patience);
        builder.place(node, start);
    }
}

/// A replica waits for further copies of an input for as long as they are worth its patience.
pub(super) fn start_on(builder: &mut Builder, node: usize, patience: f64) -> f64 {
    builder.consider(node, Copies::LocalIfAny);
    let problem = &builder.problem;
    let risk = |copy: &Delivery| {
        let hazard = copy.hazard(problem, problem.exposure)
            + builder.schedule.replicas[copy.sender].hazard(problem, problem.exposure);
        hazard / (1.0 + hazard)
    };
    let mut start = builder.ready(node);
    let mut copies = [(0.0, 0.0); super::LARGEST_TEAM];
    for input in by_input(builder.arrivals()) {
        if let Some(local) = input.iter().find(|copy| !copy.is_message()) {
            start = start.max(local.finish);
            continue;
        }
        let copies = &mut copies[..input.len()];
        copies.iter_mut().zip(input).for_each(|(slot, copy)| *slot = (copy.finish, risk(copy)));
        copies.sort_unstable_by_key(|&(arrival, risk)| (arrival.to_bits(), risk.to_bits()));
        let (mut all_lost, mut best) = (1.0, (f64::INFINITY, start));
        for &(arrival, risk) in &*copies {
            all_lost *= risk;
            let time = arrival.max(start);
            if time + patience * all_lost < best.0 {
                best = (time + patience * all_lost, time);
            }
        }
        start = best.1;
    }
    start
}
