//! Buyya's deadline-and-budget algorithms. Each takes the tasks in the order given.

use crate::book::Book;
use crate::{Plan, Problem};

/// Cost optimisation: a task goes to the cheapest resource on which it fits.
pub(crate) fn cost(problem: &Problem) -> Plan {
    let one_by_one: Vec<[usize; 1]> =
        problem.price_groups().into_iter().flatten().map(|resource| [resource]).collect();
    Book::new(problem).fill(0..problem.tasks.len(), &one_by_one)
}

/// Cost-time optimisation: among the cheapest resources on which it fits, a task goes where it finishes first.
pub(crate) fn cost_time(problem: &Problem) -> Plan {
    Book::new(problem).fill(0..problem.tasks.len(), &problem.price_groups())
}

/// Time optimisation: a task goes where it finishes first, for no more than an even share of the money that is left.
pub(crate) fn time(problem: &Problem) -> Plan {
    let mut book = Book::new(problem);
    for task in 0..problem.tasks.len() {
        let share = book.money_left() / (problem.tasks.len() - task) as f64;
        let affordable =
            (0..problem.resources.len()).filter(|&resource| problem.cost(task, resource) <= share);
        book.take_earliest(task, affordable);
    }
    book.plan
}
