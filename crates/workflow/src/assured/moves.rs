//! The changes that the search tries.

use gridloom_base::random::{self, Random};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::LARGEST_TEAM;
use super::layout::{Layout, Team};
use crate::Problem;

pub(super) struct Mover<'a> {
    pub problem: &'a Problem,
    /// Best first.
    pub nodes: &'a [usize],
    pub random: &'a mut Random,
}

impl Mover<'_> {
    /// None if the draw would change nothing, or is not allowed.
    pub fn changed(&mut self, layout: &Layout) -> Option<Layout> {
        let (task, mut next) = (self.any_task(), layout.clone());
        match self.random.random_range(0..100) {
            0..35 => self.join(&mut next, task)?,
            35..45 => self.trade(&mut next, task)?,
            45..65 => self.reorder(&mut next, task)?,
            65..82 => {
                let team = self.other_members(layout, task)?;
                next.teams
                    .iter_mut()
                    .filter(|own| **own == layout.teams[task])
                    .for_each(|own| *own = team.clone());
            }
            82..88 => {
                let neighbour = self.neighbour(task)?;
                next.teams[task] = self.team(
                    [&*layout.teams[task], &*layout.teams[neighbour]].concat(),
                    &layout.teams[task],
                )?;
            }
            88..97 => next.patience[task] *= random::log_uniform(self.random, 0.1, 10.0),
            _ => {
                let factor = random::log_uniform(self.random, 0.5, 2.0);
                next.patience.iter_mut().for_each(|patience| *patience *= factor);
            }
        }
        next.patience.iter().all(|patience| patience.is_finite()).then_some(next)
    }

    fn any_task(&mut self) -> usize {
        self.random.random_range(0..self.problem.graph.tasks.len())
    }

    fn neighbour(&mut self, task: usize) -> Option<usize> {
        let graph = &self.problem.graph;
        let count = graph.inputs[task].len() + graph.outputs[task].len();
        graph
            .predecessors(task)
            .chain(graph.successors(task))
            .nth(self.random.random_range(0..count.max(1)))
    }

    /// The task takes another's team.
    fn join(&mut self, layout: &mut Layout, task: usize) -> Option<()> {
        let other =
            if self.random.random_bool(0.7) { self.neighbour(task)? } else { self.any_task() };
        (layout.teams[task] != layout.teams[other])
            .then(|| layout.teams[task] = layout.teams[other].clone())
    }

    /// Two tasks that run at about the same time swap teams.
    fn trade(&mut self, layout: &mut Layout, place: usize) -> Option<()> {
        let (task, other) =
            (layout.order[place], *layout.order.get(place + self.random.random_range(1..=4))?);
        (layout.teams[task] != layout.teams[other]).then(|| layout.teams.swap(task, other))
    }

    /// The task moves, between its predecessors and its successors, past one that shares its nodes.
    fn reorder(&mut self, layout: &mut Layout, place: usize) -> Option<()> {
        let (graph, task) = (&self.problem.graph, layout.order.remove(place));
        let first = layout
            .order
            .iter()
            .rposition(|&other| graph.successors(other).any(|next| next == task))
            .map_or(0, |at| at + 1);
        let last = layout
            .order
            .iter()
            .position(|&other| graph.successors(task).any(|next| next == other))
            .unwrap_or(layout.order.len());
        let new_place = self.random.random_range(first..=last);
        let passed = &layout.order[place.min(new_place)..place.max(new_place)];
        let matters = passed
            .iter()
            .any(|&other| layout.teams[other].iter().any(|node| layout.teams[task].contains(node)));
        layout.order.insert(new_place, task);
        matters.then_some(())
    }

    /// The task's team with a node added, dropped or replaced. Good nodes are the likeliest to come in.
    fn other_members(&mut self, layout: &Layout, task: usize) -> Option<Team> {
        let (team, kind) = (&layout.teams[task], self.random.random_range(0..4));
        let mut members = team.to_vec();
        if kind != 0 {
            let dropped = *team.choose(self.random)?;
            members.retain(|&node| node != dropped);
        }
        if kind != 1 {
            let idle = self
                .nodes
                .iter()
                .filter(|node| !layout.teams.iter().any(|team| team.contains(node)));
            members.push(
                *idle
                    .clone()
                    .nth(random::exponential(self.random, 5.0) as usize)
                    .or(self.nodes.choose(self.random))?,
            );
        }
        self.team(members, team)
    }

    fn team(&self, mut members: Vec<usize>, present: &[usize]) -> Option<Team> {
        members.sort_unstable();
        members.dedup();
        let is_allowed =
            (1..=LARGEST_TEAM.min(self.problem.most_replicas())).contains(&members.len());
        (is_allowed && members != present).then(|| members.into())
    }
}
