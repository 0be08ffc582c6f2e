//! The tasks, resources and limits that a strategy is given, and a generator of tasks.

use std::sync::Arc;

use gridloom_base::random::{self, Stream};
use gridloom_schema::limits::LEAST_SPEED;
use gridloom_schema::scenario::{Resource, Task, TaskModel};

/// Prices per MI that are this close, as a share, differ only by rounding.
pub(crate) const ROUNDING: f64 = 1e-9;

/// A problem has at least one task and one resource.
#[derive(Clone, Debug)]
pub struct Problem {
    pub tasks: Arc<[Task]>,
    pub resources: Vec<Resource>,
    pub deadline: f64,
    pub budget: f64,
    /// Whether `utility` counts a task's wait in its time utility.
    pub count_queue: bool,
}

impl Problem {
    /// The seconds that a task takes on a resource. It holds its PE while its data travels.
    pub fn time(&self, task: usize, resource: usize) -> f64 {
        let task = self.tasks[task];
        let resource = &self.resources[resource];
        let transfer = resource.bandwidth.map_or(0.0, |bandwidth| task.data / bandwidth);
        task.length / resource.mips + transfer
    }

    /// What a task costs on a resource. Transfers are free.
    pub fn cost(&self, task: usize, resource: usize) -> f64 {
        self.tasks[task].length / self.resources[resource].mips * self.resources[resource].price
    }

    /// Whether a plan that ends at `finish` and costs `total_cost` keeps to the deadline and the budget.
    pub(crate) fn allows(&self, finish: f64, total_cost: f64) -> bool {
        finish <= self.deadline && total_cost <= self.budget
    }

    pub fn total_length(&self) -> f64 {
        self.tasks.iter().map(|task| task.length).sum()
    }

    /// The resources in groups of one price per MI, cheapest group first. Within a group they are as listed.
    pub fn price_groups(&self) -> Vec<Vec<usize>> {
        let price = |resource: usize| self.resources[resource].price_per_mi();
        let mut order: Vec<usize> = (0..self.resources.len()).collect();
        order.sort_by(|&a, &b| price(a).total_cmp(&price(b)));
        let mut groups: Vec<Vec<usize>> = order
            .chunk_by(|&a, &b| price(b) <= price(a) * (1.0 + ROUNDING))
            .map(Into::into)
            .collect();
        for group in &mut groups {
            group.sort_unstable();
        }
        groups
    }

    /// The indices of the tasks by length, then by data, and otherwise as listed.
    pub(crate) fn shortest_first(&self) -> Vec<usize> {
        let mut order: Vec<_> = self
            .tasks
            .iter()
            .enumerate()
            .map(|(index, task)| (task.length.to_bits(), task.data.to_bits(), index))
            .collect();
        order.sort_unstable();
        order.into_iter().map(|(.., index)| index).collect()
    }
}

/// Draws tasks whose data is in proportion to their length.
pub fn generate(model: TaskModel, seed: u64) -> Vec<Task> {
    let mut random = random::stream(seed, Stream::Tasks);
    let lengths =
        (0..model.count).map(|_| random::draw(model.length, &mut random).max(LEAST_SPEED));
    lengths.map(|length| Task { length, data: length * model.data }).collect()
}
