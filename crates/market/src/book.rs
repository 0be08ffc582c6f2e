//! Every strategy books its tasks here, where nothing can pass the deadline or the budget.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridloom_schema::report::Assignment;

use crate::Problem;
use crate::problem::ROUNDING;

/// The tasks that a strategy gets done, with where and when each runs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    /// The assignments are in the order in which they were booked.
    pub assignments: Vec<Assignment>,
    pub cost: f64,
    /// The time of the last finish.
    pub time: f64,
}

/// One processing element (PE) of a resource, and the time from which it is free.
#[derive(Clone, Copy)]
pub(crate) struct Slot {
    pub resource: usize,
    pub pe: u32,
    pub start: f64,
}

impl Plan {
    pub(crate) fn merit(&self) -> Merit {
        Merit { done: self.assignments.len(), cost: self.cost, time: self.time }
    }

    /// Books a task in `slot` and gives its finish, unless that would pass the deadline or the budget.
    pub(crate) fn book(&mut self, problem: &Problem, task: usize, slot: Slot) -> Option<f64> {
        let Slot { resource, pe, start } = slot;
        let finish = start + problem.time(task, resource);
        let total_cost = self.cost + problem.cost(task, resource);
        if !problem.allows(finish, total_cost) {
            return None;
        }
        self.assignments.push(Assignment {
            task: task as u32,
            resource: resource as u32,
            pe,
            start,
            finish,
        });
        self.cost = total_cost;
        self.time = self.time.max(finish);
        Some(finish)
    }
}

/// The figures by which plans are compared.
#[derive(Clone, Copy, Default)]
pub(crate) struct Merit {
    pub done: usize,
    pub cost: f64,
    pub time: f64,
}

impl Merit {
    /// A plan is better if it does more tasks, then if it costs less, and then if it finishes earlier.
    pub fn beats(self, other: Self) -> bool {
        let costs_the_same = (self.cost - other.cost).abs() <= ROUNDING * other.cost;
        if self.done != other.done {
            self.done > other.done
        } else if costs_the_same {
            self.time < other.time
        } else {
            self.cost < other.cost
        }
    }
}

/// A plan in which each task takes the PE of its resource that is free first.
pub(crate) struct Book<'a> {
    problem: &'a Problem,
    pub plan: Plan,
    /// For each resource, its PEs by the time from which they are free. Times are kept as bits, which sort as a float
    /// that is not negative does.
    free: Vec<BinaryHeap<Reverse<(u64, u32)>>>,
}

impl<'a> Book<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        Self::after(problem, Plan::default())
    }

    /// Carries on from the bookings of `plan`.
    pub fn after(problem: &'a Problem, plan: Plan) -> Self {
        let mut free: Vec<Vec<_>> = problem
            .resources
            .iter()
            .map(|resource| (0..resource.pes).map(|pe| Reverse((0, pe))).collect())
            .collect();
        for booked in &plan.assignments {
            free[booked.resource as usize][booked.pe as usize] =
                Reverse((booked.finish.to_bits(), booked.pe));
        }
        Self { problem, plan, free: free.into_iter().map(Into::into).collect() }
    }

    pub fn money_left(&self) -> f64 {
        self.problem.budget - self.plan.cost
    }

    fn first_free(&self, resource: usize) -> Slot {
        let &Reverse((bits, pe)) = self.free[resource].peek().expect("a resource has PEs");
        Slot { resource, pe, start: f64::from_bits(bits) }
    }

    /// When the task would finish on `resource`, unless it would miss the deadline there or cannot be paid for.
    pub fn finish(&self, task: usize, resource: usize) -> Option<f64> {
        let finish = self.first_free(resource).start + self.problem.time(task, resource);
        let total_cost = self.plan.cost + self.problem.cost(task, resource);
        self.problem.allows(finish, total_cost).then_some(finish)
    }

    /// Books the task where it finishes first, with ties to the first offered. Says whether it fitted anywhere.
    pub fn take_earliest(&mut self, task: usize, offered: impl IntoIterator<Item = usize>) -> bool {
        let finishes = offered
            .into_iter()
            .filter_map(|resource| Some((self.finish(task, resource)?.to_bits(), resource)));
        let Some((finish, resource)) = finishes.min_by_key(|&(finish, _)| finish) else {
            return false;
        };
        let slot = self.first_free(resource);
        self.plan.book(self.problem, task, slot);
        let mut first_free = self.free[resource].peek_mut().expect("a resource has PEs");
        *first_free = Reverse((finish, slot.pe));
        true
    }

    /// Books each task in the first group of resources in which it fits, if there is one.
    pub fn fill(
        mut self,
        tasks: impl IntoIterator<Item = usize>,
        groups: &[impl AsRef<[usize]>],
    ) -> Plan {
        for task in tasks {
            for group in groups {
                let is_booked = self.take_earliest(task, group.as_ref().iter().copied());
                if is_booked {
                    break;
                }
            }
        }
        self.plan
    }
}
