//! Fills one PE after another to the brim, cheapest first.

use std::collections::BTreeSet;

use crate::{Plan, Problem};

#[derive(Clone, Copy)]
pub(super) enum Greed {
    /// A PE takes as many of the shortest tasks as fit, and then trades them up for longer ones.
    Tasks,
    /// A PE takes the longest task that fits, again and again.
    Length,
}

/// `tasks` are shortest first. O(n log n).
pub(super) fn pack(problem: &Problem, tasks: &[usize], greed: Greed) -> Plan {
    let mut pile = Pile {
        problem,
        tasks,
        lengths: tasks.iter().map(|&task| problem.tasks[task].length).collect(),
        left: (0..tasks.len()).collect(),
    };
    let mut plan = Plan::default();
    for resource in problem.price_groups().into_iter().flatten() {
        for pe in 0..problem.resources[resource].pes {
            let load = match greed {
                Greed::Tasks => pile.most_tasks(resource),
                Greed::Length => pile.longest_tasks(resource),
            };
            load.into_iter().fold(0.0, |start, rank| {
                plan.book(problem, tasks[rank], (resource, pe), start).unwrap_or(start)
            });
        }
    }
    plan
}

/// A task is known by its rank in length.
struct Pile<'a> {
    problem: &'a Problem,
    tasks: &'a [usize],
    lengths: Vec<f64>,
    left: BTreeSet<usize>,
}

impl Pile<'_> {
    fn time(&self, rank: usize, resource: usize) -> f64 {
        self.problem.time(self.tasks[rank], resource)
    }

    /// It can miss one where data does not grow with length.
    fn take_longest(&mut self, resource: usize, room: f64) -> Option<usize> {
        let too_long = match self.problem.resources[resource].bandwidth {
            None => self
                .lengths
                .partition_point(|length| length / self.problem.resources[resource].mips <= room),
            Some(_) => {
                self.tasks.partition_point(|&task| self.problem.time(task, resource) <= room)
            }
        };
        let rank = *self
            .left
            .range(..too_long)
            .next_back()
            .filter(|&&rank| self.time(rank, resource) <= room)?;
        self.left.take(&rank)
    }

    fn longest_tasks(&mut self, resource: usize) -> Vec<usize> {
        let mut room = self.problem.deadline;
        std::iter::from_fn(|| {
            self.take_longest(resource, room).inspect(|&rank| room -= self.time(rank, resource))
        })
        .collect()
    }

    fn most_tasks(&mut self, resource: usize) -> Vec<usize> {
        let (mut load, mut room) = (Vec::new(), self.problem.deadline);
        while let Some(&rank) = self.left.first()
            && self.time(rank, resource) <= room
        {
            room -= self.time(rank, resource);
            load.extend(self.left.pop_first());
        }
        for held in &mut load {
            let Some(longer) = self.take_longest(resource, room + self.time(*held, resource))
            else {
                break;
            };
            let (kept, returned) = (longer.max(*held), longer.min(*held));
            room += self.time(*held, resource) - self.time(kept, resource);
            self.left.insert(returned);
            *held = kept;
        }
        load
    }
}
