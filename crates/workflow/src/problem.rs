//! A task graph on a platform, and the figures that schedulers work out from the two.

use std::sync::Arc;

use gridloom_schema::limits::MAX_MESSAGES;
use gridloom_schema::scenario::Exposure;

use crate::{Graph, Platform};

/// What a scheduler is given. A task that has costs must have one for each node.
#[derive(Clone, Debug)]
pub struct Problem {
    pub graph: Arc<Graph>,
    pub platform: Platform,
    /// Whether a channel carries one message at a time.
    pub contention: bool,
    /// Whether hardware can fail at any time, or only while it works.
    pub exposure: Exposure,
}

impl Problem {
    pub fn node_count(&self) -> usize {
        self.platform.nodes.len()
    }

    pub fn run_time(&self, task: usize, node: usize) -> f64 {
        let task = &self.graph.tasks[task];
        task.costs.get(node).copied().unwrap_or_else(|| task.work / self.platform.nodes[node].speed)
    }

    /// The most replicas that one task may have. The messages along an edge grow with the square of this number.
    pub fn most_replicas(&self) -> usize {
        let messages_per_edge = MAX_MESSAGES as usize / self.graph.edges.len().max(1);
        let replicas_per_task = MAX_MESSAGES as usize / self.graph.tasks.len();
        messages_per_edge.isqrt().min(replicas_per_task).min(self.node_count())
    }

    /// The task's time on each node in turn.
    pub(crate) fn run_times(&self, task: usize) -> impl Iterator<Item = f64> {
        (0..self.node_count()).map(move |node| self.run_time(task, node))
    }

    pub fn mean_run_time(&self, task: usize) -> f64 {
        self.run_times(task).sum::<f64>() / self.node_count() as f64
    }

    /// For each task, the longest chain from its start to the end of the workflow, with no time to send.
    pub(crate) fn static_levels(&self, length: impl Fn(usize) -> f64) -> Vec<f64> {
        let mut levels = vec![0.0; self.graph.tasks.len()];
        for &task in self.graph.order.iter().rev() {
            let after = self.graph.successors(task).map(|next| levels[next]).fold(0.0, f64::max);
            levels[task] = length(task) + after;
        }
        levels
    }

    /// The longest chain of tasks, with each on its fastest node. No schedule is shorter.
    pub fn least_critical_path(&self) -> f64 {
        let least_run_time = |task| self.run_times(task).fold(f64::INFINITY, f64::min);
        self.static_levels(least_run_time).into_iter().fold(0.0, f64::max)
    }

    /// The least time in which one core could run all tasks.
    pub fn sequential_time(&self) -> f64 {
        let tasks = 0..self.graph.tasks.len();
        let time_on = |node| tasks.clone().map(|task| self.run_time(task, node)).sum::<f64>();
        (0..self.node_count()).map(time_on).fold(f64::INFINITY, f64::min)
    }

    /// The bottom level (equation 14) and the top level of each task, from mean run times and mean transfer times.
    pub(crate) fn levels(&self) -> Levels {
        let graph = &self.graph;
        let seconds_per_datum = self.platform.mean_seconds_per_datum();
        let runs: Vec<f64> = (0..graph.tasks.len()).map(|task| self.mean_run_time(task)).collect();
        let mut bottom = runs.clone();
        for &task in graph.order.iter().rev() {
            let edges = graph.outputs[task].iter().map(|&edge| graph.edges[edge]);
            bottom[task] += edges
                .map(|edge| edge.data * seconds_per_datum + bottom[edge.to])
                .fold(0.0, f64::max);
        }
        let mut top = vec![0.0; runs.len()];
        for &task in &graph.order {
            let edges = graph.inputs[task].iter().map(|&edge| graph.edges[edge]);
            top[task] = edges
                .map(|edge| top[edge.from] + runs[edge.from] + edge.data * seconds_per_datum)
                .fold(0.0, f64::max);
        }
        Levels { bottom, top }
    }

    /// The tasks from the highest bottom level down, with ties in topological order.
    pub(crate) fn by_bottom_level(&self) -> Vec<usize> {
        let bottom = self.levels().bottom;
        let mut order = self.graph.order.clone();
        order.sort_by(|&a, &b| bottom[b].total_cmp(&bottom[a]));
        order
    }
}

pub(crate) struct Levels {
    /// For each task, the longest path from its start to the end of the workflow.
    pub bottom: Vec<f64>,
    /// For each task, the longest path from the beginning of the workflow to its start.
    pub top: Vec<f64>,
}
