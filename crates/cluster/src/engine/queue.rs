//! The jobs that both loops look at, in the order in which they do.

use std::cmp::Reverse;

use gridloom_base::{JobId, Time};

use super::arrays::ArrayIndex;
use crate::limits::OwnerIndex;
use crate::selection::ShapeIndex;
use crate::{AssociationIndex, PartitionIndex, ReservationIndex};

/// An eligible job in one of its partitions.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub job: JobId,
    pub precedence: Precedence,
    pub priority: u32,
    /// The sum of the parts of the priority that do not change.
    pub fixed_priority: f64,
    /// The part of the priority that is for its age.
    pub age: f64,
    pub ages_from: Time,
    pub partition: PartitionIndex,
    pub association: AssociationIndex,
    pub shape: ShapeIndex,
    pub owner: OwnerIndex,
    /// The time limit, in seconds.
    pub limit: i64,
    pub array: Option<ArrayIndex>,
    pub reservation: Option<ReservationIndex>,
}

/// What counts before priority does, in this order. The greater comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Precedence {
    pub preempt_depth: u32,
    pub has_reservation: bool,
    pub tier: u32,
}

impl Entry {
    fn order(&self) -> impl Ord + use<> {
        (Reverse(self.precedence), Reverse(self.priority), self.job)
    }
}

#[derive(Clone, Default)]
pub(super) struct Queue {
    entries: Vec<Entry>,
    /// The jobs whose entries are still to be taken out. A pass goes by positions, so they stay until it is over.
    leavers: Vec<JobId>,
}

impl Queue {
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// One job's entries of equal rank keep the order in which its partitions were named.
    pub fn insert(&mut self, entry: Entry) {
        let position = self.entries.partition_point(|other| other.order() <= entry.order());
        self.entries.insert(position, entry);
    }

    pub fn note_leaver(&mut self, job: JobId) {
        self.leavers.push(job);
    }

    pub fn remove_leavers(&mut self) {
        if self.leavers.is_empty() {
            return;
        }
        self.leavers.sort_unstable();
        self.entries.retain(|entry| self.leavers.binary_search(&entry.job).is_err());
        self.leavers.clear();
    }

    pub fn update_priorities(&mut self, update: impl Fn(&mut Entry)) {
        self.entries.iter_mut().for_each(update);
        self.entries.sort_by_key(Entry::order);
    }
}
