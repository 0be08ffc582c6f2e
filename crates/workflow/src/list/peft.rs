//! PEFT, from Arabnejad and Barbosa, "List scheduling algorithm for heterogeneous systems by an optimistic cost table".

use std::cmp::Reverse;
use std::sync::Arc;

use super::in_order::InOrder;
use super::placer::Fit;
use crate::Problem;

pub(crate) fn scheduler(problem: Arc<Problem>) -> InOrder {
    let costs = optimistic_costs(&problem);
    // The paper ranks by the mean cost, and the sum ranks alike. Its bits sort as it does, as it is not negative.
    let rank = |task: usize| Reverse(costs[task].iter().sum::<f64>().to_bits());
    let order = problem.graph.order_by(rank);
    InOrder::new(problem, order, Fit::FirstGap)
        .with_surcharge(move |task, node| Some(costs[task][node]))
}

/// For each task and node, the least time from the task's finish there to the end of the workflow, if no node were ever
/// busy. A successor either stays on the node, or pays the mean time to send and takes the node that is best for it.
fn optimistic_costs(problem: &Problem) -> Vec<Vec<f64>> {
    let graph = &problem.graph;
    let seconds_per_datum = problem.platform.mean_seconds_per_datum();
    let mut costs = vec![vec![0.0_f64; problem.node_count()]; graph.tasks.len()];
    for &task in graph.order.iter().rev() {
        let from_start: Vec<f64> =
            problem.run_times(task).zip(&costs[task]).map(|(run, after)| run + after).collect();
        let on_best_node = from_start.iter().copied().fold(f64::INFINITY, f64::min);
        for &input in &graph.inputs[task] {
            let edge = graph.edges[input];
            let if_sent = edge.data * seconds_per_datum + on_best_node;
            for (cost, &if_kept) in costs[edge.from].iter_mut().zip(&from_start) {
                *cost = cost.max(if_kept.min(if_sent));
            }
        }
    }
    costs
}
