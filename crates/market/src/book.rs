//! Every strategy books its tasks here, where nothing can pass the deadline or the budget.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridloom_schema::report::Assignment;

use crate::Problem;
use crate::problem::ROUNDING;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    /// In the order of booking.
    pub assignments: Vec<Assignment>,
    pub cost: f64,
    /// The last finish.
    pub time: f64,
}

impl Plan {
    pub(crate) fn merit(&self) -> Merit {
        Merit { done: self.assignments.len(), cost: self.cost, time: self.time }
    }

    /// Books a task on a PE that is free from `start`, and gives its finish, if it can be afforded.
    pub(crate) fn book(
        &mut self,
        problem: &Problem,
        task: usize,
        (resource, pe): (usize, u32),
        start: f64,
    ) -> Option<f64> {
        let (finish, cost) =
            (start + problem.time(task, resource), self.cost + problem.cost(task, resource));
        (finish <= problem.deadline && cost <= problem.budget).then(|| {
            self.assignments.push(Assignment {
                task: task as u32,
                resource: resource as u32,
                pe,
                start,
                finish,
            });
            (self.cost, self.time) = (cost, self.time.max(finish));
            finish
        })
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Merit {
    pub done: usize,
    pub cost: f64,
    pub time: f64,
}

impl Merit {
    /// More tasks, then less cost, then an earlier finish.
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
    /// By resource, when each PE is free. The bits of a float that is not negative sort as it does.
    free: Vec<BinaryHeap<Reverse<(u64, u32)>>>,
}

impl<'a> Book<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        Self::after(problem, Plan::default())
    }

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

    fn first_free(&self, resource: usize) -> (f64, u32) {
        self.free[resource]
            .peek()
            .map(|&Reverse((bits, pe))| (f64::from_bits(bits), pe))
            .expect("a resource has PEs")
    }

    /// None if the task would miss the deadline there, or cannot be paid for.
    pub fn finish(&self, task: usize, resource: usize) -> Option<f64> {
        let finish = self.first_free(resource).0 + self.problem.time(task, resource);
        (finish <= self.problem.deadline
            && self.plan.cost + self.problem.cost(task, resource) <= self.problem.budget)
            .then_some(finish)
    }

    /// Books the task where it finishes first, with ties to the first offered. Says whether it fitted anywhere.
    pub fn take_earliest(&mut self, task: usize, offered: impl IntoIterator<Item = usize>) -> bool {
        let finishes = offered
            .into_iter()
            .filter_map(|resource| Some((self.finish(task, resource)?.to_bits(), resource)));
        let Some((finish, resource)) = finishes.min_by_key(|&(finish, _)| finish) else {
            return false;
        };
        let (start, pe) = self.first_free(resource);
        self.plan.book(self.problem, task, (resource, pe), start);
        self.free[resource]
            .peek_mut()
            .into_iter()
            .for_each(|mut first| *first = Reverse((finish, pe)));
        true
    }

    /// Each task goes to the first group in which it fits.
    pub fn fill(
        mut self,
        tasks: impl IntoIterator<Item = usize>,
        groups: &[impl AsRef<[usize]>],
    ) -> Plan {
        for task in tasks {
            _ = groups.iter().any(|group| self.take_earliest(task, group.as_ref().iter().copied()));
        }
        self.plan
    }
}
