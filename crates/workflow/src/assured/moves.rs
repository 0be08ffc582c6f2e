//! The random changes to a layout that the search tries. A move returns `None` if its draw would change nothing, or is
//! not allowed.

use gridloom_base::random::{self, Random};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::LARGEST_TEAM;
use super::layout::{Layout, Team};
use crate::Problem;

/// How often a task takes the team of a neighbour in the graph, rather than that of any task.
const NEIGHBOUR_CHANCE: f64 = 0.7;
/// Tasks that swap teams are at most this many places apart in the order.
const SWAP_REACH: usize = 4;
/// The mean rank, among the idle nodes, of a node that comes into a team.
const MEAN_NEWCOMER_RANK: f64 = 5.0;

pub(super) struct Mover<'a> {
    pub problem: &'a Problem,
    /// All nodes, best first.
    pub nodes: &'a [usize],
    pub random: &'a mut Random,
}

impl Mover<'_> {
    /// A copy of `layout` after one random move.
    pub fn changed(&mut self, layout: &Layout) -> Option<Layout> {
        // The moves that need a place in the order take this number as one.
        let task = self.any_task();
        let mut next = layout.clone();
        let percentile = self.random.random_range(0..100);
        match percentile {
            0..35 => self.join_team(&mut next, task)?,
            35..45 => self.swap_teams(&mut next, task)?,
            45..65 => self.reorder(&mut next, task)?,
            65..82 => {
                let changed_team = self.with_other_members(layout, task)?;
                for team in &mut next.teams {
                    if *team == layout.teams[task] {
                        *team = changed_team.clone();
                    }
                }
            }
            82..88 => {
                let neighbour = self.neighbour(task)?;
                let merged = [&*layout.teams[task], &*layout.teams[neighbour]].concat();
                next.teams[task] = self.new_team(merged, &layout.teams[task])?;
            }
            88..97 => next.patience[task] *= random::log_uniform(self.random, 0.1, 10.0),
            _ => {
                let factor = random::log_uniform(self.random, 0.5, 2.0);
                for patience in &mut next.patience {
                    *patience *= factor;
                }
            }
        }
        next.patience.iter().all(|patience| patience.is_finite()).then_some(next)
    }

    fn any_task(&mut self) -> usize {
        self.random.random_range(0..self.problem.graph.tasks.len())
    }

    /// A random predecessor or successor of `task`.
    fn neighbour(&mut self, task: usize) -> Option<usize> {
        let graph = &self.problem.graph;
        let count = graph.inputs[task].len() + graph.outputs[task].len();
        let chosen = self.random.random_range(0..count.max(1));
        graph.predecessors(task).chain(graph.successors(task)).nth(chosen)
    }

    /// Gives `task` the team of another task.
    fn join_team(&mut self, layout: &mut Layout, task: usize) -> Option<()> {
        let other = if self.random.random_bool(NEIGHBOUR_CHANCE) {
            self.neighbour(task)?
        } else {
            self.any_task()
        };
        if layout.teams[task] == layout.teams[other] {
            return None;
        }
        layout.teams[task] = layout.teams[other].clone();
        Some(())
    }

    /// Swaps the teams of the task at `place` in the order and of one that runs at about the same time.
    fn swap_teams(&mut self, layout: &mut Layout, place: usize) -> Option<()> {
        let task = layout.order[place];
        let other_place = place + self.random.random_range(1..=SWAP_REACH);
        let other = *layout.order.get(other_place)?;
        if layout.teams[task] == layout.teams[other] {
            return None;
        }
        layout.teams.swap(task, other);
        Some(())
    }

    /// Moves the task at `place` in the order, between its predecessors and its successors. The schedule changes
    /// only if it passes a task that shares one of its nodes.
    fn reorder(&mut self, layout: &mut Layout, place: usize) -> Option<()> {
        let graph = &self.problem.graph;
        let task = layout.order.remove(place);
        let has_edge = |from: usize, to: usize| graph.successors(from).any(|next| next == to);
        let last_predecessor = layout.order.iter().rposition(|&other| has_edge(other, task));
        let first_successor = layout.order.iter().position(|&other| has_edge(task, other));
        let earliest = last_predecessor.map_or(0, |at| at + 1);
        let latest = first_successor.unwrap_or(layout.order.len());
        let new_place = self.random.random_range(earliest..=latest);

        let passed = &layout.order[place.min(new_place)..place.max(new_place)];
        let shares_a_node = |&other: &usize| {
            layout.teams[other].iter().any(|node| layout.teams[task].contains(node))
        };
        let matters = passed.iter().any(shares_a_node);
        layout.order.insert(new_place, task);
        matters.then_some(())
    }

    /// The task's team with a node added, dropped or replaced. Good nodes are the likeliest to come in.
    fn with_other_members(&mut self, layout: &Layout, task: usize) -> Option<Team> {
        // The two other kinds of the four do both, and so replace a node.
        const ONLY_ADD: i32 = 0;
        const ONLY_DROP: i32 = 1;
        let kind = self.random.random_range(0..4);
        let team = &layout.teams[task];
        let mut members = team.to_vec();
        if kind != ONLY_ADD {
            let dropped = *team.choose(self.random)?;
            members.retain(|&node| node != dropped);
        }
        if kind != ONLY_DROP {
            let rank = random::exponential(self.random, MEAN_NEWCOMER_RANK) as usize;
            let is_idle = |node: &&usize| !layout.teams.iter().any(|team| team.contains(node));
            let idle_node = self.nodes.iter().filter(is_idle).nth(rank);
            // This draw is made even when it is not needed, and every seed's result depends on that.
            let any_node = self.nodes.choose(self.random);
            members.push(*idle_node.or(any_node)?);
        }
        self.new_team(members, team)
    }

    /// `members` as a team, if its size is allowed and it differs from the `present` one.
    fn new_team(&self, mut members: Vec<usize>, present: &[usize]) -> Option<Team> {
        members.sort_unstable();
        members.dedup();
        let is_allowed =
            (1..=LARGEST_TEAM.min(self.problem.most_replicas())).contains(&members.len());
        (is_allowed && members != present).then(|| members.into())
    }
}
