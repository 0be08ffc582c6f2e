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
    let (order, groups, bound) = (problem.shortest_first(), problem.price_groups(), bound(problem));
    let mut best = Book::new(problem).fill(order.iter().copied(), &groups);
    let others = MarketStrategy::ALL.iter().filter(|&&other| other != MarketStrategy::MostDone);
    others.for_each(|&other| keep_better(&mut best, crate::plan(problem, other)));
    for greed in [Greed::Tasks, Greed::Length] {
        let floor = best.assignments.len().saturating_sub(1);
        let mut packs_all = |count: usize| {
            let packed = pack(problem, &order[..count], greed);
            let is_whole = packed.assignments.len() == count;
            keep_better(&mut best, packed);
            is_whole
        };
        if !packs_all(bound) {
            largest(bound.saturating_sub(floor + 1), |more| packs_all(floor + more));
        }
    }
    let mut is_done = vec![false; order.len()];
    best.assignments.iter().for_each(|booked| is_done[booked.task as usize] = true);
    best = Book::after(problem, best)
        .fill(order.iter().copied().filter(|&task| !is_done[task]), &groups);
    if let Some(level) = levelled(problem, &best, &groups) {
        keep_better(&mut best, level);
    }
    exhaustive::improve(problem, best)
}

fn keep_better(best: &mut Plan, other: Plan) {
    if other.merit().beats(best.merit()) {
        *best = other;
    }
}

/// The same tasks at the same prices, spread evenly over each group's PEs, longest first.
fn levelled(problem: &Problem, plan: &Plan, groups: &[Vec<usize>]) -> Option<Plan> {
    let mut group_of = vec![0; problem.resources.len()];
    groups
        .iter()
        .enumerate()
        .for_each(|(index, group)| group.iter().for_each(|&resource| group_of[resource] = index));
    let mut booked: Vec<_> = plan
        .assignments
        .iter()
        .map(|booked| {
            (problem.tasks[booked.task as usize].length.to_bits(), booked.task, booked.resource)
        })
        .collect();
    booked.sort_unstable();
    let mut book = Book::new(problem);
    let all_fit = booked.iter().rev().all(|&(_, task, resource)| {
        book.take_earliest(task as usize, groups[group_of[resource as usize]].iter().copied())
    });
    all_fit.then_some(book.plan)
}
