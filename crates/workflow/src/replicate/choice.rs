//! Choosing one task's replicas among given positions. Chances and targets are logarithms.

use crate::chance::{NEVER, any, either};

/// A time at which a replica could run on some node, and its chance of succeeding if it does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    pub start: f64,
    pub finish: f64,
    pub chance: f64,
}

/// A replica that is chosen, or could be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pick {
    pub node: usize,
    pub at: Position,
}

/// The chance that at least one of the replicas succeeds (equation 10).
pub(super) fn chance_of(picks: &[Pick]) -> f64 {
    any(picks.iter().map(|pick| pick.at.chance))
}

/// Keeps the first few picks that meet the target together, or else the first `most`.
pub(super) fn until_met(mut picks: Vec<Pick>, target: f64, most: usize) -> Vec<Pick> {
    let mut chance = NEVER;
    let mut kept = 0;
    for pick in picks.iter().take(most) {
        kept += 1;
        chance = either(chance, pick.at.chance);
        if chance >= target {
            break;
        }
    }
    picks.truncate(kept);
    picks
}

/// Keeps the most reliable picks until they meet the target, with ties to the first to finish.
pub(super) fn most_reliable(mut picks: Vec<Pick>, target: f64, most: usize) -> Vec<Pick> {
    picks.sort_by(|a, b| {
        b.at.chance.total_cmp(&a.at.chance).then(a.at.finish.total_cmp(&b.at.finish))
    });
    until_met(picks, target, most)
}

/// The picks that meet the target with the earliest last finish, which solves the 0-1 program of equations 16 to 19.
/// Each node's positions are in order of time, so a later one is no less reliable.
pub fn exact(positions: &[Vec<Position>], target: f64, most: usize) -> Vec<Pick> {
    let finishing_by = |deadline: f64| {
        let mut latest = Vec::new();
        for (node, own) in positions.iter().enumerate() {
            let in_time = own.partition_point(|at| at.finish <= deadline);
            if in_time > 0 {
                latest.push(Pick { node, at: own[in_time - 1] });
            }
        }
        most_reliable(latest, target, most)
    };
    let mut deadlines: Vec<f64> = positions.iter().flatten().map(|at| at.finish).collect();
    deadlines.sort_by(f64::total_cmp);
    let too_early =
        deadlines.partition_point(|&deadline| chance_of(&finishing_by(deadline)) < target);
    finishing_by(deadlines[too_early.min(deadlines.len() - 1)])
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
