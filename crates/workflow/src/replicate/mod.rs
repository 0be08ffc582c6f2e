//! The paper's schedulers: RAMD, its exact form, RR and FTSA. Each takes the tasks by bottom level, and picks each
//! task's replicas once. Chances and targets are logarithms.

mod choice;
mod genetic;
mod positions;

use std::sync::Arc;

pub use choice::{Pick, Position, exact};
use choice::{chance_of, most_reliable, until_met};
use genetic::Evolution;
use gridloom_base::random::{self, Random, Stream};
use gridloom_schema::scenario::{Starts, Workflow};
use positions::positions;

use crate::builder::{Builder, Copies};
use crate::{Aim, Planner, Problem, Schedule};

/// Once the reliability has fallen below this share of the target, more replicas would only make a vast schedule that
/// fails too.
const HOPELESS_SHARE: f64 = 0.001;

/// How each task's replicas are picked.
#[derive(Clone, Copy)]
pub(crate) enum Method {
    Ramd,
    Exact,
    Rr,
    Ftsa,
}

pub(crate) struct Replicator {
    builder: Builder,
    method: Method,
    settings: Workflow,
    random: Random,
    order: Vec<usize>,
    /// How many tasks of `order` have their replicas.
    placed: usize,
    /// The reliability that the whole workflow is to reach, which the paper calls R.
    target: f64,
    /// The chance of the tasks so far, by the formula.
    achieved: f64,
    gave_up_after: Option<usize>,
}

impl Replicator {
    pub fn new(problem: Arc<Problem>, method: Method, aim: Aim<'_>) -> Self {
        let Aim { settings, target, seed, .. } = aim;
        Self {
            order: problem.by_bottom_level(),
            builder: Builder::new(problem),
            method,
            settings: settings.clone(),
            random: random::stream(seed, Stream::Replicas),
            placed: 0,
            target,
            achieved: 0.0,
            gave_up_after: None,
        }
    }

    /// The reliability that the next task must reach (equation 15). Once the workflow's target is out of reach, the
    /// paper stops; here the remaining tasks get an even share of it.
    fn task_target(&self) -> f64 {
        let share = (self.target - self.achieved) / (self.order.len() - self.placed) as f64;
        if share < 0.0 { share } else { self.target / self.order.len() as f64 }
    }

    /// The `count` nodes that finish first when they wait for every copy.
    fn earliest_strict(&mut self, count: usize) -> Vec<Pick> {
        let builder = &mut self.builder;
        let mut picks = Vec::with_capacity(builder.problem.node_count());
        for node in 0..builder.problem.node_count() {
            let start = builder.last_arrival(node).max(builder.ready(node));
            let finish = start + builder.run_time(node);
            // This choice has no target, so it counts every replica as sure.
            picks.push(Pick { node, at: Position { start, finish, chance: 0.0 } });
        }
        picks.sort_by(|a, b| a.at.finish.total_cmp(&b.at.finish));
        picks.truncate(count);
        picks
    }

    fn all_positions(&mut self, starts: Starts) -> Vec<Vec<Position>> {
        (0..self.builder.problem.node_count())
            .map(|node| positions(&mut self.builder, node, starts))
            .collect()
    }

    /// For each node, the replica that waits for every copy of every input.
    fn strict_picks(&mut self) -> Vec<Pick> {
        self.all_positions(Starts::Strict)
            .into_iter()
            .enumerate()
            .map(|(node, only)| Pick { node, at: only[0] })
            .collect()
    }

    fn choose(&mut self, task: usize) -> Vec<Pick> {
        let target = self.task_target();
        let most = self.builder.problem.most_replicas();
        match self.method {
            Method::Rr => most_reliable(self.strict_picks(), target, most),
            Method::Exact => exact(&self.all_positions(self.settings.starts), target, most),
            // An entry task has only one position on each node, so it needs no search (figure 3).
            Method::Ramd if self.builder.problem.graph.inputs[task].is_empty() => {
                let mut picks = self.strict_picks();
                picks.sort_by(|a, b| a.at.finish.total_cmp(&b.at.finish));
                until_met(picks, target, most)
            }
            Method::Ramd => {
                let evolution = Evolution::new(
                    &mut self.builder,
                    &mut self.random,
                    self.settings.genetic,
                    target,
                );
                let picks = evolution.run();
                if self.settings.prune { choice::pruned(picks, target) } else { picks }
            }
            Method::Ftsa => self.earliest_strict(self.settings.faults as usize + 1),
        }
    }
}

impl Planner for Replicator {
    fn step(&mut self) -> bool {
        let task = self.order[self.placed];
        self.builder.begin(task);
        let picks = if self.achieved < self.target + libm::log(HOPELESS_SHARE) {
            self.gave_up_after.get_or_insert(self.placed);
            self.earliest_strict(1)
        } else {
            self.choose(task)
        };
        for pick in &picks {
            self.builder.consider(pick.node, Copies::All);
            self.builder.place(pick.node, pick.at.start);
        }
        self.achieved += chance_of(&picks);
        self.placed += 1;
        self.placed == self.order.len()
    }

    fn progress(&self) -> f64 {
        self.placed as f64 / self.order.len() as f64
    }

    fn gave_up_after(&self) -> Option<usize> {
        self.gave_up_after
    }

    fn finish(self: Box<Self>) -> (Schedule, bool) {
        // The target is negative, so this factor lowers it by enough to forgive rounding.
        const ROUNDING: f64 = 1.0 + 1e-9;
        (self.builder.schedule, self.achieved >= self.target * ROUNDING)
    }
}
