//! Buyya's deadline-and-budget algorithms. Each takes the tasks in the order given.

use crate::book::Book;
use crate::{Plan, Problem};

pub(crate) fn cost(problem: &Problem) -> Plan {
    let singly: Vec<[usize; 1]> =
        problem.price_groups().into_iter().flatten().map(|resource| [resource]).collect();
    Book::new(problem).fill(0..problem.tasks.len(), &singly)
}

pub(crate) fn cost_time(problem: &Problem) -> Plan {
    Book::new(problem).fill(0..problem.tasks.len(), &problem.price_groups())
}

pub(crate) fn time(problem: &Problem) -> Plan {
    let mut book = Book::new(problem);
    for task in 0..problem.tasks.len() {
        let share = book.money_left() / (problem.tasks.len() - task) as f64;
        book.take_earliest(
            task,
            (0..problem.resources.len()).filter(|&resource| problem.cost(task, resource) <= share),
        );
    }
    book.plan
}
