//! An upper bound on the number of tasks that any plan completes.
//!
//! If any k tasks can be done, so can the k shortest, with the least data of any. So it is enough to show that those
//! cannot, even if they may be split between PEs.

use crate::Problem;
use crate::problem::ROUNDING;

/// No plan completes more tasks than this.
pub fn bound(problem: &Problem) -> usize {
    let sums = sums_of_shortest(problem);
    let capacities = capacities(problem, &sums);
    let budget = problem.budget * (1.0 + ROUNDING);
    let is_affordable =
        |count: usize| least_cost(&sums[..=count], &capacities).is_some_and(|cost| cost <= budget);
    largest(problem.tasks.len(), is_affordable)
}

/// Entry k is the total length of the k shortest tasks, from none to all.
fn sums_of_shortest(problem: &Problem) -> Vec<f64> {
    let mut sum = 0.0;
    let mut sums = vec![sum];
    for task in problem.shortest_first() {
        sum += problem.tasks[task].length;
        sums.push(sum);
    }
    sums
}

/// What a resource can do by the deadline.
struct Capacity {
    price_per_mi: f64,
    /// The total length that its PEs can run, in MI.
    length: f64,
    /// The most whole tasks that its PEs can run.
    tasks: usize,
}

/// The capacity of each resource, cheapest first.
fn capacities(problem: &Problem, sums: &[f64]) -> Vec<Capacity> {
    let least_data = problem.tasks.iter().map(|task| task.data).fold(f64::INFINITY, f64::min);
    let deadline = problem.deadline * (1.0 + ROUNDING);
    let mut capacities = Vec::with_capacity(problem.resources.len());
    for resource in &problem.resources {
        let transfer = resource.bandwidth.map_or(0.0, |bandwidth| least_data / bandwidth);
        let fit_one_pe =
            |count: usize| sums[count] / resource.mips + count as f64 * transfer <= deadline;
        let tasks_per_pe = largest(problem.tasks.len(), fit_one_pe);
        capacities.push(Capacity {
            price_per_mi: resource.price_per_mi(),
            length: f64::from(resource.pes) * resource.mips * deadline,
            tasks: tasks_per_pe.saturating_mul(resource.pes as usize),
        });
    }
    capacities.sort_by(|a, b| a.price_per_mi.total_cmp(&b.price_per_mi));
    capacities
}

/// The cost of giving as much of the tasks' length as possible to the cheapest resources, or `None` if it does not all
/// fit. Resources that hold n whole tasks between them take no more than the n longest. `sums` are the total lengths of
/// the shortest tasks, from none to all that are to be done.
fn least_cost(sums: &[f64], capacities: &[Capacity]) -> Option<f64> {
    let count = sums.len() - 1;
    let total = sums[count];
    let length_of_longest = |tasks: usize| total - sums[count.saturating_sub(tasks)];
    let mut tasks_held: usize = 0;
    let mut placed = 0.0;
    let mut cost = 0.0;
    for capacity in capacities {
        tasks_held = tasks_held.saturating_add(capacity.tasks);
        let available = length_of_longest(tasks_held) - placed;
        let taken = available.min(capacity.length).min(length_of_longest(capacity.tasks));
        placed += taken;
        cost += taken * capacity.price_per_mi;
    }
    let all_fit = tasks_held >= count && placed >= total * (1.0 - ROUNDING);
    all_fit.then_some(cost)
}

/// Finds by bisection a count up to `most` that `holds` while the next does not. It assumes that 0 holds.
pub(crate) fn largest(most: usize, mut holds: impl FnMut(usize) -> bool) -> usize {
    let mut low: usize = 0;
    let mut high = most + 1;
    while high - low > 1 {
        let middle = low.midpoint(high);
        if holds(middle) {
            low = middle;
        } else {
            high = middle;
        }
    }
    low
}
