//! Choosing one task's replicas among given positions. Chances and targets are logarithms.

use crate::chance::{NEVER, any, either};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    pub start: f64,
    pub finish: f64,
    pub chance: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pick {
    pub node: usize,
    pub at: Position,
}

/// Equation 10.
pub(super) fn chance_of(picks: &[Pick]) -> f64 {
    any(picks.iter().map(|pick| pick.at.chance))
}

/// The first few that meet the target together, or else the first `most`.
pub(super) fn until_met(mut picks: Vec<Pick>, target: f64, most: usize) -> Vec<Pick> {
    let mut chance = NEVER;
    let last = picks.iter().take(most).position(|pick| {
        chance = either(chance, pick.at.chance);
        chance >= target
    });
    picks.truncate(last.map_or(most, |last| last + 1));
    picks
}

pub(super) fn most_reliable(mut picks: Vec<Pick>, target: f64, most: usize) -> Vec<Pick> {
    picks.sort_by(|a, b| {
        b.at.chance.total_cmp(&a.at.chance).then(a.at.finish.total_cmp(&b.at.finish))
    });
    until_met(picks, target, most)
}

/// Solves the 0-1 program (16-19). Each node's positions are in order, so a later one is no less reliable.
pub fn exact(positions: &[Vec<Position>], target: f64, most: usize) -> Vec<Pick> {
    let finishing_by = |bound: f64| {
        let latest = |(node, own): (usize, &Vec<Position>)| {
            Some(Pick {
                node,
                at: own[own.partition_point(|at| at.finish <= bound).checked_sub(1)?],
            })
        };
        most_reliable(positions.iter().enumerate().filter_map(latest).collect(), target, most)
    };
    let mut bounds: Vec<f64> = positions.iter().flatten().map(|at| at.finish).collect();
    bounds.sort_by(f64::total_cmp);
    let least = bounds.partition_point(|&bound| chance_of(&finishing_by(bound)) < target);
    finishing_by(bounds[least.min(bounds.len() - 1)])
}

/// Drops each replica that the target can spare, last to finish first.
pub(super) fn pruned(mut picks: Vec<Pick>, target: f64) -> Vec<Pick> {
    picks.sort_by(|a, b| a.at.finish.total_cmp(&b.at.finish));
    for index in (0..picks.len()).rev() {
        let dropped = picks.remove(index);
        if chance_of(&picks) < target {
            picks.insert(index, dropped);
        }
    }
    picks
}
