//! The distances between a federation's schedulers.

use gridloom_base::Time;
use gridloom_schema::scenario::{Federation, Topology};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Distance {
    pub hops: u32,
    pub delay: Time,
}

/// Gives the delay of the link between two different schedulers, if they have one.
fn link(settings: &Federation, count: usize, a: usize, b: usize) -> Option<Time> {
    let low = a.min(b);
    let high = a.max(b);
    let usual = Time::from(settings.delay);
    match settings.topology {
        Topology::Mesh => Some(usual),
        Topology::Ring => (high - low == 1 || high - low == count - 1).then_some(usual),
        Topology::Tree => ((high - 1) / settings.arity as usize == low).then_some(usual),
        Topology::Links => {
            let listed = settings.links.iter().filter(|link| {
                link.a.min(link.b) as usize == low && link.a.max(link.b) as usize == high
            });
            listed.map(|link| link.delay.map_or(usual, Time::from)).min()
        }
    }
}

/// Finds the distances between all pairs, by Floyd and Warshall's algorithm.
pub fn distances(settings: &Federation, count: usize) -> Vec<Vec<Option<Distance>>> {
    let direct = |a: usize, b: usize| {
        if a == b {
            return Some(Distance { hops: 0, delay: Time::ZERO });
        }
        link(settings, count, a, b).map(|delay| Distance { hops: 1, delay })
    };
    let mut table: Vec<Vec<_>> =
        (0..count).map(|a| (0..count).map(|b| direct(a, b)).collect()).collect();
    for via in 0..count {
        for a in 0..count {
            for b in 0..count {
                let (Some(first), Some(second)) = (table[a][via], table[via][b]) else { continue };
                let detour =
                    Distance { hops: first.hops + second.hops, delay: first.delay + second.delay };
                if table[a][b].is_none_or(|known| detour < known) {
                    table[a][b] = Some(detour);
                }
            }
        }
    }
    table
}
