//! The strategy of Yu et al.

use crate::book::Book;
use crate::{Plan, Problem};

pub struct Utility<'a> {
    problem: &'a Problem,
    cheapest: usize,
    /// w₁ of equation 4. The cost's weight is the rest of 1.
    pub time_weight: f64,
}

impl<'a> Utility<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let (resources, total) = (|| problem.resources.iter(), problem.total_length());
        let mean_speed =
            resources().map(|resource| f64::from(resource.pes) * resource.mips).sum::<f64>()
                / resources().map(|resource| f64::from(resource.pes)).sum::<f64>();
        let longest = problem.tasks.iter().map(|task| task.length).fold(0.0, f64::max);
        let expected_time = (total / mean_speed)
            .max(longest / resources().map(|resource| resource.mips).fold(0.0, f64::max));
        // The paper divides by the mean price, which does not give money.
        let mi_per_money =
            resources().map(|resource| resource.mips / resource.price.abs()).sum::<f64>()
                / resources().len() as f64;
        let (time_slack, money_slack) =
            (problem.deadline / expected_time, problem.budget / (total / mi_per_money));
        Self {
            problem,
            cheapest: problem.price_groups()[0][0],
            time_weight: time_slack / (time_slack + money_slack),
        }
    }

    /// The logarithm of equation 3, for a task that can finish in time and be paid for.
    pub fn of(&self, task: usize, resource: usize, finish: f64, money_left: f64) -> f64 {
        let problem = self.problem;
        let of_time = if problem.count_queue { finish } else { problem.time(task, resource) }
            / problem.deadline;
        let surcharge = problem.cost(task, resource) - problem.cost(task, self.cheapest);
        let of_cost = if surcharge > 0.0 { 1.0 - surcharge / money_left } else { 1.0 };
        self.time_weight * libm::log(of_time) + (1.0 - self.time_weight) * libm::log(of_cost)
    }
}

pub(crate) fn plan(problem: &Problem) -> Plan {
    let (utility, mut book) = (Utility::new(problem), Book::new(problem));
    for task in 0..problem.tasks.len() {
        let scored = (0..problem.resources.len()).filter_map(|resource| {
            Some((
                Some(resource),
                utility.of(task, resource, book.finish(task, resource)?, book.money_left()),
            ))
        });
        let (best, _) =
            scored.fold(
                (None, f64::NEG_INFINITY),
                |best, next| if next.1 > best.1 { next } else { best },
            );
        book.take_earliest(task, best);
    }
    book.plan
}
