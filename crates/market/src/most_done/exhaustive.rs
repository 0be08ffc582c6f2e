//! Searches every plan for a few tasks, by branch and bound.

use crate::book::{Merit, Slot};
use crate::{Plan, Problem};

/// Problems with more tasks are not searched.
const MOST_TASKS: usize = 14;
/// The search gives up after looking at this many places for tasks, and keeps the best plan so far.
const MOST_TRIES: u32 = 2_000_000;

/// The best plan that the search finds, or `best` if it finds none better.
pub(super) fn improve(problem: &Problem, best: Plan) -> Plan {
    if problem.tasks.len() > MOST_TASKS {
        return best;
    }
    let cheapest_first = problem.price_groups().concat();
    let mut slots = Vec::new();
    for &resource in &cheapest_first {
        let usable_pes = problem.resources[resource].pes.min(MOST_TASKS as u32);
        for pe in 0..usable_pes {
            slots.push(Slot { resource, pe, start: 0.0 });
        }
    }
    let mut search = Search {
        problem,
        cheapest: cheapest_first[0],
        slots,
        plan: Plan::default(),
        best,
        tries: 0,
    };
    search.place(&problem.shortest_first());
    search.best
}

struct Search<'a> {
    problem: &'a Problem,
    /// The resource with the lowest price per MI.
    cheapest: usize,
    /// Each PE, with the time from which it is free in `plan`.
    slots: Vec<Slot>,
    /// The plan on the present branch.
    plan: Plan,
    best: Plan,
    tries: u32,
}

impl Search<'_> {
    /// Tries the longest of `tasks` on each PE and on none, and then the rest likewise. `tasks` are those still to be
    /// decided, shortest first.
    fn place(&mut self, tasks: &[usize]) {
        if self.tries > MOST_TRIES || !self.best_case(tasks).beats(self.best.merit()) {
            return;
        }
        let Some((&task, rest)) = tasks.split_last() else {
            self.best.clone_from(&self.plan);
            return;
        };
        let before = self.plan.merit();
        self.tries += self.slots.len() as u32;
        for index in 0..self.slots.len() {
            let slot = self.slots[index];
            // Two PEs of one resource that are free at the same time lead to the same plans.
            if slot.pe > 0 && self.slots[index - 1].start == slot.start {
                continue;
            }
            if let Some(finish) = self.plan.book(self.problem, task, slot) {
                self.slots[index].start = finish;
                self.place(rest);
                self.slots[index] = slot;
                self.plan.assignments.pop();
                self.plan.cost = before.cost;
                self.plan.time = before.time;
            }
        }
        self.place(rest);
    }

    /// The merit of the plan if all of `tasks` were added at the lowest price, and took no time.
    fn best_case(&self, tasks: &[usize]) -> Merit {
        let mut merit = self.plan.merit();
        merit.done += tasks.len();
        for &task in tasks {
            merit.cost += self.problem.cost(task, self.cheapest);
        }
        merit
    }
}
