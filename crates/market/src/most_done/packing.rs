//! Packs tasks by filling one PE after another up to the deadline, cheapest first.

use std::collections::BTreeSet;

use gridloom_schema::scenario::Resource;

use crate::book::Slot;
use crate::{Plan, Problem};

/// What each PE tries to get the most of.
#[derive(Clone, Copy)]
pub(super) enum Greed {
    /// A PE takes as many of the shortest tasks as fit, and then trades them up for longer ones.
    Tasks,
    /// A PE takes the longest task that fits, again and again.
    Length,
}

/// Packs as many of `tasks` as fit, in O(n log n). They must be shortest first.
pub(super) fn pack(problem: &Problem, tasks: &[usize], greed: Greed) -> Plan {
    let mut unpacked = Unpacked {
        problem,
        tasks,
        lengths: tasks.iter().map(|&task| problem.tasks[task].length).collect(),
        left: (0..tasks.len()).collect(),
    };
    let mut plan = Plan::default();
    for resource in problem.price_groups().into_iter().flatten() {
        for pe in 0..problem.resources[resource].pes {
            let load = match greed {
                Greed::Tasks => unpacked.most_tasks(resource),
                Greed::Length => unpacked.longest_tasks(resource),
            };
            let mut start = 0.0;
            for rank in load {
                if let Some(finish) = plan.book(problem, tasks[rank], Slot { resource, pe, start })
                {
                    start = finish;
                }
            }
        }
    }
    plan
}

/// The tasks that no PE has taken. A task is known by its rank in length, which is its index in `tasks`.
struct Unpacked<'a> {
    problem: &'a Problem,
    tasks: &'a [usize],
    lengths: Vec<f64>,
    /// The ranks that are still to be taken.
    left: BTreeSet<usize>,
}

impl Unpacked<'_> {
    fn time(&self, rank: usize, resource: usize) -> f64 {
        self.problem.time(self.tasks[rank], resource)
    }

    /// Takes the longest task that needs at most `room` seconds. It can miss one where data does not grow with length.
    fn take_longest(&mut self, resource: usize, room: f64) -> Option<usize> {
        let Resource { mips, bandwidth, .. } = self.problem.resources[resource];
        let first_too_long = match bandwidth {
            None => self.lengths.partition_point(|length| length / mips <= room),
            Some(_) => {
                self.tasks.partition_point(|&task| self.problem.time(task, resource) <= room)
            }
        };
        let rank = *self.left.range(..first_too_long).next_back()?;
        if self.time(rank, resource) <= room { self.left.take(&rank) } else { None }
    }

    /// Takes one PE's load by [`Greed::Length`].
    fn longest_tasks(&mut self, resource: usize) -> Vec<usize> {
        let mut load = Vec::new();
        let mut room = self.problem.deadline;
        while let Some(rank) = self.take_longest(resource, room) {
            room -= self.time(rank, resource);
            load.push(rank);
        }
        load
    }

    /// Takes one PE's load by [`Greed::Tasks`].
    fn most_tasks(&mut self, resource: usize) -> Vec<usize> {
        let mut load = Vec::new();
        let mut room = self.problem.deadline;
        while let Some(&rank) = self.left.first()
            && self.time(rank, resource) <= room
        {
            room -= self.time(rank, resource);
            self.left.pop_first();
            load.push(rank);
        }
        for held in &mut load {
            let Some(longer) = self.take_longest(resource, room + self.time(*held, resource))
            else {
                break;
            };
            let kept = longer.max(*held);
            let returned = longer.min(*held);
            room += self.time(*held, resource) - self.time(kept, resource);
            self.left.insert(returned);
            *held = kept;
        }
        load
    }
}
