//! Which nodes the reservations leave to a job. Times are in whole seconds.

use std::ops::Range;

use super::queue::Terms;
use crate::selection::{NodeSet, node_set};
use crate::{Cluster, WaitReason};

#[derive(Clone)]
pub(super) struct Reservations(Vec<Reserved>);

#[derive(Clone)]
struct Reserved {
    during: Range<i64>,
    nodes: NodeSet,
    is_maintenance: bool,
}

impl Reservations {
    pub fn new(cluster: &Cluster) -> Self {
        let list = cluster.reservations.iter().map(|reservation| Reserved {
            during: reservation.during.start.whole_secs()..reservation.during.end.whole_secs(),
            nodes: node_set(cluster.nodes.len(), &reservation.nodes),
            is_maintenance: reservation.is_maintenance,
        });
        Self(list.collect())
    }

    /// The first time from `time` on at which the job's own reservation, if it has one, is in force.
    pub fn first_start(&self, terms: &Terms, time: i64) -> Option<i64> {
        let Some(own) = terms.reservation else { return Some(time) };
        let during = &self.0[own].during;
        (time < during.end).then_some(time.max(during.start))
    }

    /// Narrows `usable` to the nodes that the job may use if it starts at `start`.
    pub fn restrict(&self, terms: &Terms, start: i64, usable: &mut NodeSet) {
        if let Some(own) = terms.reservation {
            usable.intersect_with(&self.0[own].nodes);
        }
        for other in self.in_the_way(terms, start) {
            usable.difference_with(&other.nodes);
        }
    }

    /// When the first of the reservations that are in the job's way is over.
    pub fn first_release(&self, terms: &Terms, start: i64) -> Option<i64> {
        self.in_the_way(terms, start).map(|other| other.during.end).min()
    }

    /// Slurm's reason for a job that the reservations leave too few nodes.
    pub fn reason(&self, terms: &Terms, start: i64) -> WaitReason {
        if self.in_the_way(terms, start).any(|other| other.is_maintenance) {
            WaitReason::ReservedForMaintenance
        } else {
            WaitReason::ReqNodeNotAvail
        }
    }

    fn in_the_way(&self, terms: &Terms, start: i64) -> impl Iterator<Item = &Reserved> {
        let end = start + terms.limit;
        let own = terms.reservation;
        let is_in_the_way = move |&(index, other): &(usize, &Reserved)| {
            let overlaps = other.during.start < end && start < other.during.end;
            // Only maintenance takes nodes away from another reservation.
            overlaps && own.is_none_or(|own| own != index && other.is_maintenance)
        };
        self.0.iter().enumerate().filter(is_in_the_way).map(|(_, other)| other)
    }
}
