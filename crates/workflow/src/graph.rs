use std::collections::{BTreeSet, HashMap, HashSet};

use gridloom_schema::limits::{MAX_AMOUNT, MAX_EDGES, MAX_TASKS};
use gridloom_schema::text::count;

#[derive(Clone, Debug, PartialEq)]
pub struct Task {
    pub id: String,
    pub work: f64,
    /// Its time on each node. If there are none, that is its work over the node's speed.
    pub costs: Vec<f64>,
}

impl Task {
    pub fn new(id: impl Into<String>, work: f64) -> Self {
        Self { id: id.into(), work, costs: Vec::new() }
    }
}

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

/// At least one task, and no cycle. Two tasks have at most one edge between them.
#[derive(Clone, Debug, PartialEq)]
pub struct Graph {
    pub tasks: Vec<Task>,
    /// Ordered by their ends, so that the order of a file's edges changes nothing.
    pub edges: Vec<Edge>,
    /// By task, its edges.
    pub inputs: Vec<Vec<usize>>,
    pub outputs: Vec<Vec<usize>>,
    /// Topological, and otherwise as listed.
    pub order: Vec<usize>,
}

impl Graph {
    /// Edges are `(from, to, data)`. The data of repeated edges adds up.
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
            let (from, to) = (from.as_ref(), to.as_ref());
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

    pub fn new(tasks: Vec<Task>, mut edges: Vec<Edge>) -> Result<Self, GraphError> {
        Self::check_size(tasks.len(), edges.len())?;
        check_amounts(&tasks, &edges)?;
        edges.sort_by_key(|edge| (edge.to, edge.from));
        edges.dedup_by(|later, kept| {
            let is_repeat = (later.from, later.to) == (kept.from, kept.to);
            kept.data += if is_repeat { later.data } else { 0.0 };
            is_repeat
        });
        let (mut inputs, mut outputs) =
            (vec![Vec::new(); tasks.len()], vec![Vec::new(); tasks.len()]);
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

    /// By task, the edges on the longest path to it.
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

    /// Of the tasks whose predecessors have all been taken, always the one of least rank.
    pub(crate) fn order_by<R: Ord>(&self, rank: impl Fn(usize) -> R) -> Vec<usize> {
        let mut awaited: Vec<usize> = self.inputs.iter().map(Vec::len).collect();
        let mut ready: BTreeSet<_> = (0..awaited.len())
            .filter(|&task| awaited[task] == 0)
            .map(|task| (rank(task), task))
            .collect();
        let mut order = Vec::new();
        while let Some((_, task)) = ready.pop_first() {
            order.push(task);
            for next in self.successors(task) {
                awaited[next] -= 1;
                ready.extend((awaited[next] == 0).then(|| (rank(next), next)));
            }
        }
        order
    }

    /// Every task that could not be ordered has such a predecessor, so going back must repeat one.
    fn cycle(&self) -> GraphError {
        const NAMED: usize = 12;
        let ordered: HashSet<usize> = self.order.iter().copied().collect();
        let is_stuck = |task: &usize| !ordered.contains(task);
        let back = |&task: &usize| self.predecessors(task).find(is_stuck);
        let mut seen = HashSet::new();
        let first = std::iter::successors((0..self.tasks.len()).find(is_stuck), back)
            .find(|&task| !seen.insert(task));
        let mut cycle: Vec<usize> = std::iter::successors(first.as_ref().and_then(back), back)
            .take_while(|&task| Some(task) != first)
            .collect();
        cycle.reverse();
        let mut ids: Vec<String> = first
            .into_iter()
            .chain(cycle)
            .chain(first)
            .map(|task| self.tasks[task].id.clone())
            .collect();
        if ids.len() > NAMED {
            ids.splice(NAMED - 2..ids.len() - 1, ["…".into()]);
        }
        GraphError::Cycle(ids)
    }
}

fn check_amounts(tasks: &[Task], edges: &[Edge]) -> Result<(), GraphError> {
    let is_stray = |amount: &f64| !(0.0..=MAX_AMOUNT).contains(amount);
    if tasks.is_empty() {
        Err(GraphError::Empty)
    } else if let Some(task) =
        tasks.iter().find(|task| is_stray(&task.work) || task.costs.iter().any(is_stray))
    {
        Err(GraphError::OutOfRange(format!("the work of task \"{}\"", task.id)))
    } else if let Some(edge) = edges.iter().find(|edge| is_stray(&edge.data)) {
        Err(GraphError::OutOfRange(format!(
            "the data from \"{}\" to \"{}\"",
            tasks[edge.from].id, tasks[edge.to].id
        )))
    } else {
        Ok(())
    }
}
