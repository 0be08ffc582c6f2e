//! The strategy of Yu et al.: each task goes to the resource with the highest utility, which weighs time against cost.

use crate::book::Book;
use crate::{Plan, Problem};

/// The utility function of one problem.
pub struct Utility<'a> {
    problem: &'a Problem,
    /// The resource with the lowest price per MI.
    cheapest: usize,
    /// The weight of time, which is w₁ of equation 4. The weight of cost is the rest of 1.
    pub time_weight: f64,
}

impl<'a> Utility<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let time_slack = problem.deadline / expected_time(problem);
        let money_slack = problem.budget / expected_cost(problem);
        Self {
            problem,
            cheapest: problem.price_groups()[0][0],
            time_weight: time_slack / (time_slack + money_slack),
        }
    }

    /// The logarithm of equation 3, for a task that can finish in time and be paid for.
    pub fn of(&self, task: usize, resource: usize, finish: f64, money_left: f64) -> f64 {
        let problem = self.problem;
        let time = if problem.count_queue { finish } else { problem.time(task, resource) };
        let of_time = time / problem.deadline;
        let surcharge = problem.cost(task, resource) - problem.cost(task, self.cheapest);
        let of_cost = if surcharge > 0.0 { 1.0 - surcharge / money_left } else { 1.0 };
        self.time_weight * libm::log(of_time) + (1.0 - self.time_weight) * libm::log(of_cost)
    }
}

/// The time that all tasks take at the mean speed of a PE, or that the longest takes on the fastest if that is more.
fn expected_time(problem: &Problem) -> f64 {
    let resources = &problem.resources;
    let total_speed: f64 =
        resources.iter().map(|resource| f64::from(resource.pes) * resource.mips).sum();
    let pes: f64 = resources.iter().map(|resource| f64::from(resource.pes)).sum();
    let mean_speed = total_speed / pes;
    let top_speed = resources.iter().map(|resource| resource.mips).fold(0.0, f64::max);
    let longest = problem.tasks.iter().map(|task| task.length).fold(0.0, f64::max);
    (problem.total_length() / mean_speed).max(longest / top_speed)
}

/// What all tasks cost at the mean number of MI that a unit of money buys. The paper divides by the mean price, which
/// does not give money.
fn expected_cost(problem: &Problem) -> f64 {
    let mi_per_money =
        problem.resources.iter().map(|resource| resource.mips / resource.price.abs());
    let mean = mi_per_money.sum::<f64>() / problem.resources.len() as f64;
    problem.total_length() / mean
}

pub(crate) fn plan(problem: &Problem) -> Plan {
    let utility = Utility::new(problem);
    let mut book = Book::new(problem);
    for task in 0..problem.tasks.len() {
        let mut best_resource = None;
        let mut best_utility = f64::NEG_INFINITY;
        for resource in 0..problem.resources.len() {
            let Some(finish) = book.finish(task, resource) else { continue };
            let value = utility.of(task, resource, finish, book.money_left());
            if value > best_utility {
                best_resource = Some(resource);
                best_utility = value;
            }
        }
        if let Some(resource) = best_resource {
            book.take_earliest(task, [resource]);
        }
    }
    book.plan
}
