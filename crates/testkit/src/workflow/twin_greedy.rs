//! A plain twin of the heuristics that look at every ready task on every node. It works out each pair afresh at each
//! step, and knows no contention.

use gridloom_schema::scenario::WorkflowStrategy;
use gridloom_workflow::Problem;

/// Where and when a task runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stay {
    pub node: usize,
    pub start: f64,
    pub finish: f64,
}

struct Plan<'a> {
    problem: &'a Problem,
    stays: Vec<Option<Stay>>,
    /// For each node, when each of its cores comes free.
    free_at: Vec<Vec<f64>>,
}

/// Each task's stay under `min-min`, `max-min`, `etf` or `dls`.
pub fn greedy(problem: &Problem, strategy: WorkflowStrategy) -> Vec<Stay> {
    let mut plan = Plan {
        problem,
        stays: vec![None; problem.graph.tasks.len()],
        free_at: problem.platform.nodes.iter().map(|node| vec![0.0; node.cores as usize]).collect(),
    };
    let is_level_by_level = matches!(strategy, WorkflowStrategy::MinMin | WorkflowStrategy::MaxMin);
    let mut ready = Vec::new();
    while plan.stays.contains(&None) {
        if ready.is_empty() || !is_level_by_level {
            ready = plan.ready_tasks();
        }
        let task = least(ready.iter().copied(), |task| plan.rank(task, strategy));
        plan.place(task, plan.best_stay(task, strategy));
        ready.retain(|&other| other != task);
    }
    plan.stays.into_iter().flatten().collect()
}

/// The first of the items with the least key.
fn least<T: Copy>(items: impl Iterator<Item = T>, key: impl Fn(T) -> (f64, f64)) -> T {
    items.min_by(|&a, &b| key(a).partial_cmp(&key(b)).unwrap()).unwrap()
}

impl Plan<'_> {
    fn ready_tasks(&self) -> Vec<usize> {
        let is_placed = |task: usize| self.stays[task].is_some();
        (0..self.stays.len())
            .filter(|&task| {
                !is_placed(task) && self.problem.graph.predecessors(task).all(is_placed)
            })
            .collect()
    }

    fn stay_on(&self, task: usize, node: usize) -> Stay {
        let mut start = self.free_at[node].iter().copied().fold(f64::INFINITY, f64::min);
        for edge in self.problem.graph.edges.iter().filter(|edge| edge.to == task) {
            let sender = self.stays[edge.from].unwrap();
            let mut arrival = sender.finish;
            if sender.node != node {
                arrival += edge.data / self.problem.platform.channel(sender.node, node).bandwidth;
            }
            start = start.max(arrival);
        }
        Stay { node, start, finish: start + self.problem.run_time(task, node) }
    }

    fn best_stay(&self, task: usize, strategy: WorkflowStrategy) -> Stay {
        let stays = (0..self.problem.node_count()).map(|node| self.stay_on(task, node));
        match strategy {
            WorkflowStrategy::Etf => least(stays, |stay| (stay.start, stay.finish)),
            _ => least(stays, |stay| (stay.finish, 0.0)),
        }
    }

    fn rank(&self, task: usize, strategy: WorkflowStrategy) -> (f64, f64) {
        let stay = self.best_stay(task, strategy);
        let mean = |task| self.problem.mean_run_time(task);
        let median = |task| self.median_run_time(task);
        match strategy {
            WorkflowStrategy::MinMin => (stay.finish, 0.0),
            WorkflowStrategy::MaxMin => (-stay.finish, 0.0),
            WorkflowStrategy::Etf => (stay.start, -self.static_level(task, &mean)),
            WorkflowStrategy::Dls => {
                (-(self.static_level(task, &median) + median(task) - stay.finish), 0.0)
            }
            other => panic!("{other} is not greedy"),
        }
    }

    fn median_run_time(&self, task: usize) -> f64 {
        let nodes = self.problem.node_count();
        let mut times: Vec<f64> =
            (0..nodes).map(|node| self.problem.run_time(task, node)).collect();
        times.sort_by(f64::total_cmp);
        (times[(nodes - 1) / 2] + times[nodes / 2]) / 2.0
    }

    fn static_level(&self, task: usize, length: &dyn Fn(usize) -> f64) -> f64 {
        let after = self.problem.graph.successors(task).map(|next| self.static_level(next, length));
        length(task) + after.fold(0.0, f64::max)
    }

    /// The task takes the first core that is free by its start.
    fn place(&mut self, task: usize, stay: Stay) {
        let mut cores = self.free_at[stay.node].iter_mut();
        *cores.find(|free_at| **free_at <= stay.start).unwrap() = stay.finish;
        self.stays[task] = Some(stay);
    }
}
