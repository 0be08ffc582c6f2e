//! Gridloom's own strategy: the best of the other rules, of packing the shortest tasks into the cheapest
//! PEs, and for a few tasks of trying every plan.

mod exhaustive;
mod packing;

use gridloom_schema::Named;
use gridloom_schema::scenario::MarketStrategy;
use packing::{Greed, pack};

use crate::book::Book;
use crate::bound::largest;
use crate::{Plan, Problem, bound};

pub(crate) fn plan(problem: &Problem) -> Plan {
    let shortest_first = problem.shortest_first();
    let groups = problem.price_groups();
    let mut best = Book::new(problem).fill(shortest_first.iter().copied(), &groups);
    for &strategy in MarketStrategy::ALL {
        if strategy != MarketStrategy::MostDone {
            keep_better(&mut best, crate::plan(problem, strategy));
        }
    }
    let within_bound = &shortest_first[..bound(problem)];
    for greed in [Greed::Tasks, Greed::Length] {
        improve_by_packing(&mut best, problem, within_bound, greed);
    }
    best = topped_up(problem, best, &shortest_first, &groups);
    if let Some(level) = levelled(problem, &best, &groups) {
        keep_better(&mut best, level);
    }
    exhaustive::improve(problem, best)
}

/// Packs all of `tasks`, which are shortest first. If they do not fit, it bisects for the most that do, starting from
/// one fewer than `best` has. Every packing on the way may replace `best`.
fn improve_by_packing(best: &mut Plan, problem: &Problem, tasks: &[usize], greed: Greed) {
    let fewest = best.assignments.len().saturating_sub(1);
    let mut packs_all = |count: usize| {
        let packed = pack(problem, &tasks[..count], greed);
        let is_whole = packed.assignments.len() == count;
        keep_better(best, packed);
        is_whole
    };
    if !packs_all(tasks.len()) {
        largest(tasks.len().saturating_sub(fewest + 1), |more| packs_all(fewest + more));
    }
}

/// `plan` with each task that it left out and that still fits, taken in `order`.
fn topped_up(problem: &Problem, plan: Plan, order: &[usize], groups: &[Vec<usize>]) -> Plan {
    let mut is_done = vec![false; order.len()];
    for booked in &plan.assignments {
        is_done[booked.task as usize] = true;
    }
    let left_out = order.iter().copied().filter(|&task| !is_done[task]);
    Book::after(problem, plan).fill(left_out, groups)
}

fn keep_better(best: &mut Plan, other: Plan) {
    if other.merit().beats(best.merit()) {
        *best = other;
    }
}

/// The same tasks at the same prices, spread evenly over each group's PEs, longest first, if they all fit that way.
fn levelled(problem: &Problem, plan: &Plan, groups: &[Vec<usize>]) -> Option<Plan> {
    let mut group_of = vec![0; problem.resources.len()];
    for (index, group) in groups.iter().enumerate() {
        for &resource in group {
            group_of[resource] = index;
        }
    }
    let mut by_length = Vec::with_capacity(plan.assignments.len());
    for booked in &plan.assignments {
        let length = problem.tasks[booked.task as usize].length;
        by_length.push((length.to_bits(), booked.task, booked.resource));
    }
    by_length.sort_unstable();

    let mut book = Book::new(problem);
    for &(_, task, resource) in by_length.iter().rev() {
        let group = &groups[group_of[resource as usize]];
        if !book.take_earliest(task as usize, group.iter().copied()) {
            return None;
        }
    }
    Some(book.plan)
}
