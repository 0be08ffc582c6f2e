//! CPOP, from the same paper as HEFT. Tasks go by the longest path through them, and the critical path keeps to the
//! node that runs it fastest.

use std::cmp::Reverse;
use std::sync::Arc;

use super::in_order::InOrder;
use super::placer::Fit;
use crate::{Edge, Problem};

pub(crate) fn scheduler(problem: Arc<Problem>) -> InOrder {
    let graph = &problem.graph;
    let levels = problem.levels();
    // The bits of a float that is not negative sort as it does.
    let rank = |task: usize| Reverse((levels.bottom[task] + levels.top[task]).to_bits());
    let order = graph.order_by(rank);
    // An edge can skip a part of the critical path, so a successor's rank does not tell whether it is the next on it.
    let seconds_per_datum = problem.platform.mean_seconds_per_datum();
    let length_from = |edge: &Edge| edge.data * seconds_per_datum + levels.bottom[edge.to];
    let most_critical_successor = |&task: &usize| {
        let edges = graph.outputs[task].iter().map(|&edge| graph.edges[edge]);
        edges.min_by_key(|edge| Reverse(length_from(edge).to_bits())).map(|edge| edge.to)
    };
    let critical_path: Vec<usize> =
        std::iter::successors(Some(order[0]), most_critical_successor).collect();
    let path_time =
        |node: usize| critical_path.iter().map(|&task| problem.run_time(task, node)).sum::<f64>();
    let critical_node = (0..problem.node_count()).min_by_key(|&node| path_time(node).to_bits());

    let mut pinned = vec![None; order.len()];
    for task in critical_path {
        pinned[task] = critical_node;
    }
    InOrder::new(problem, order, Fit::FirstGap).with_surcharge(move |task, node| {
        pinned[task].is_none_or(|only| only == node).then_some(0.0)
    })
}
