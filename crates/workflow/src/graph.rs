//! A workflow's task graph, which is checked when it is made.

use std::collections::{BTreeSet, HashMap, HashSet};

use gridloom_base::text::count;
use gridloom_schema::limits::{MAX_AMOUNT, MAX_EDGES, MAX_TASKS};

#[derive(Clone, Debug, PartialEq)]
pub struct Task {
    pub id: String,
    pub work: f64,
    /// The task's time on each node. If this is empty, its time is its work over the node's speed.
    pub costs: Vec<f64>,
}

impl Task {
    pub fn new(id: impl Into<String>, work: f64) -> Self {
        Self { id: id.into(), work, costs: Vec::new() }
    }
}

/// The task `to` needs `data` from the task `from`. Both are indices of tasks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub data: f64,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum GraphError {
    #[error("the workflow has no tasks.")]
    Empty,
    #[error(
        "the workflow has more than the limit of {} tasks or {} edges.",
        count(MAX_TASKS),
        count(MAX_EDGES)
    )]
    TooLarge,
    #[error("two tasks have the id \"{0}\".")]
    RepeatedId(String),
    #[error("the edge from \"{from}\" to \"{to}\" names an unknown task, \"{unknown}\".")]
    UnknownTask { from: String, to: String, unknown: String },
    #[error("the tasks form a cycle: {}.", .0.join(" → "))]
    Cycle(Vec<String>),
    #[error("{0} must be from 0 to {MAX_AMOUNT:e}.")]
    OutOfRange(String),
}

/// A graph has at least one task, and no cycle. Two tasks have at most one edge between them.
#[derive(Clone, Debug, PartialEq)]
pub struct Graph {
    pub tasks: Vec<Task>,
    /// The edges are ordered by their ends, so that their order in a file changes nothing.
    pub edges: Vec<Edge>,
    /// For each task, the indices of the edges into it.
    pub inputs: Vec<Vec<usize>>,
    /// For each task, the indices of the edges out of it.
    pub outputs: Vec<Vec<usize>>,
    /// The tasks in topological order, and otherwise as listed.
    pub order: Vec<usize>,
}

impl Graph {
    /// Makes a graph from edges that are `(from, to, data)` and name tasks by id. The data of repeated edges adds up.
    pub fn by_ids<S: AsRef<str>>(
        tasks: Vec<Task>,
        edges: &[(S, S, f64)],
    ) -> Result<Self, GraphError> {
        let mut index_of = HashMap::new();
        for (index, task) in tasks.iter().enumerate() {
            if index_of.insert(task.id.as_str(), index).is_some() {
                return Err(GraphError::RepeatedId(task.id.clone()));
            }
        }
        let edge = |(from, to, data): &(S, S, f64)| {
            let from = from.as_ref();
            let to = to.as_ref();
            let find = |id: &str| {
                index_of.get(id).copied().ok_or_else(|| GraphError::UnknownTask {
                    from: from.into(),
                    to: to.into(),
                    unknown: id.into(),
                })
            };
            Ok(Edge { from: find(from)?, to: find(to)?, data: *data })
        };
        let edges = edges.iter().map(edge).collect::<Result<_, _>>()?;
        Self::new(tasks, edges)
    }

    /// Makes a graph from edges that name tasks by index. The data of repeated edges adds up.
    pub fn new(tasks: Vec<Task>, mut edges: Vec<Edge>) -> Result<Self, GraphError> {
        Self::check_size(tasks.len(), edges.len())?;
        check_amounts(&tasks, &edges)?;
        edges.sort_by_key(|edge| (edge.to, edge.from));
        edges.dedup_by(|later, kept| {
            let is_repeat = (later.from, later.to) == (kept.from, kept.to);
            kept.data += if is_repeat { later.data } else { 0.0 };
            is_repeat
        });
        let mut inputs = vec![Vec::new(); tasks.len()];
        let mut outputs = vec![Vec::new(); tasks.len()];
        for (index, edge) in edges.iter().enumerate() {
            inputs[edge.to].push(index);
            outputs[edge.from].push(index);
        }
        let mut graph = Self { tasks, edges, inputs, outputs, order: Vec::new() };
        graph.order = graph.order_by(|_| 0);
        if graph.order.len() < graph.tasks.len() { Err(graph.cycle()) } else { Ok(graph) }
    }

    /// Lets a reader stop before it spends memory on a graph that is too large.
    pub fn check_size(tasks: usize, edges: usize) -> Result<(), GraphError> {
        if tasks > MAX_TASKS as usize || edges > MAX_EDGES as usize {
            Err(GraphError::TooLarge)
        } else {
            Ok(())
        }
    }

    /// For each task, the number of edges on the longest path to it.
    pub fn depths(&self) -> Vec<u32> {
        let mut depths = vec![0; self.tasks.len()];
        for &task in &self.order {
            depths[task] =
                self.predecessors(task).map(|before| depths[before] + 1).max().unwrap_or(0);
        }
        depths
    }

    pub fn predecessors(&self, task: usize) -> impl Iterator<Item = usize> {
        self.inputs[task].iter().map(|&edge| self.edges[edge].from)
    }

    pub fn successors(&self, task: usize) -> impl Iterator<Item = usize> {
        self.outputs[task].iter().map(|&edge| self.edges[edge].to)
    }

    /// A topological order, which takes the ready task of least rank each time. It leaves out the tasks that a cycle
    /// holds up.
    pub(crate) fn order_by<R: Ord>(&self, rank: impl Fn(usize) -> R) -> Vec<usize> {
        let mut missing_inputs: Vec<usize> = self.inputs.iter().map(Vec::len).collect();
        let mut ready: BTreeSet<_> = (0..missing_inputs.len())
            .filter(|&task| missing_inputs[task] == 0)
            .map(|task| (rank(task), task))
            .collect();
        let mut order = Vec::new();
        while let Some((_, task)) = ready.pop_first() {
            order.push(task);
            for next in self.successors(task) {
                missing_inputs[next] -= 1;
                if missing_inputs[next] == 0 {
                    ready.insert((rank(next), next));
                }
            }
        }
        order
    }

    /// Names a cycle among the tasks that could not be ordered.
    fn cycle(&self) -> GraphError {
        const MOST_NAMED: usize = 12;
        let ordered: HashSet<usize> = self.order.iter().copied().collect();
        let is_stuck = |task: &usize| !ordered.contains(task);
        let step_back = |task: usize| {
            self.predecessors(task).find(is_stuck).expect("a stuck task waits for another")
        };

        // Every stuck task has a stuck predecessor, so going back must repeat a task, which is on a cycle.
        let mut first = (0..self.tasks.len()).find(is_stuck).expect("a task could not be ordered");
        let mut seen = HashSet::new();
        while seen.insert(first) {
            first = step_back(first);
        }
        let mut backwards = vec![first];
        let mut task = step_back(first);
        while task != first {
            backwards.push(task);
            task = step_back(task);
        }
        backwards.push(first);

        let mut ids: Vec<String> =
            backwards.iter().rev().map(|&task| self.tasks[task].id.clone()).collect();
        if ids.len() > MOST_NAMED {
            ids.splice(MOST_NAMED - 2..ids.len() - 1, ["…".into()]);
        }
        GraphError::Cycle(ids)
    }
}

/// Checks that there are tasks, and that all work, costs and data are in range.
fn check_amounts(tasks: &[Task], edges: &[Edge]) -> Result<(), GraphError> {
    if tasks.is_empty() {
        return Err(GraphError::Empty);
    }
    let is_out_of_range = |amount: &f64| !(0.0..=MAX_AMOUNT).contains(amount);
    for task in tasks {
        if is_out_of_range(&task.work) || task.costs.iter().any(is_out_of_range) {
            return Err(GraphError::OutOfRange(format!("the work of task \"{}\"", task.id)));
        }
    }
    for edge in edges {
        if is_out_of_range(&edge.data) {
            let from = &tasks[edge.from].id;
            let to = &tasks[edge.to].id;
            return Err(GraphError::OutOfRange(format!("the data from \"{from}\" to \"{to}\"")));
        }
    }
    Ok(())
}
