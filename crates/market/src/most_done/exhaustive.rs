//! Branch and bound over every plan.

use crate::book::Merit;
use crate::{Plan, Problem};

const MOST_TASKS: usize = 14;
/// It gives up after looking at this many places for tasks, and keeps the best so far.
const MOST_TRIES: u32 = 2_000_000;

pub(super) fn improve(problem: &Problem, best: Plan) -> Plan {
    if problem.tasks.len() > MOST_TASKS {
        return best;
    }
    let cheapest = problem.price_groups().concat();
    let pes = cheapest.iter().flat_map(|&resource| {
        (0..problem.resources[resource].pes.min(MOST_TASKS as u32))
            .map(move |pe| ((resource, pe), 0.0))
    });
    let mut search = Search {
        problem,
        cheapest: cheapest[0],
        pes: pes.collect(),
        plan: Plan::default(),
        best,
        tries: 0,
    };
    search.place(&problem.shortest_first());
    search.best
}

struct Search<'a> {
    problem: &'a Problem,
    cheapest: usize,
    /// With when each is free.
    pes: Vec<((usize, u32), f64)>,
    plan: Plan,
    best: Plan,
    tries: u32,
}

impl Search<'_> {
    /// `tasks` are those still to be decided, shortest first.
    fn place(&mut self, tasks: &[usize]) {
        let before = self.plan.merit();
        let least_cost = tasks
            .iter()
            .fold(before.cost, |sum, &task| sum + self.problem.cost(task, self.cheapest));
        if self.tries > MOST_TRIES
            || !(Merit { done: before.done + tasks.len(), cost: least_cost, ..before })
                .beats(self.best.merit())
        {
            return;
        }
        let Some((&task, rest)) = tasks.split_last() else {
            return self.best.clone_from(&self.plan);
        };
        self.tries += self.pes.len() as u32;
        for index in 0..self.pes.len() {
            let (place, free) = self.pes[index];
            let is_like_the_last = place.1 > 0 && self.pes[index - 1].1 == free;
            if !is_like_the_last
                && let Some(finish) = self.plan.book(self.problem, task, place, free)
            {
                self.pes[index].1 = finish;
                self.place(rest);
                self.plan.assignments.pop();
                (self.pes[index].1, self.plan.cost, self.plan.time) =
                    (free, before.cost, before.time);
            }
        }
        self.place(rest);
    }
}
