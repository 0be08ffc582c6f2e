//! Queued jobs that differ only in how long they have waited.

use std::cmp::Reverse;
use std::collections::VecDeque;

use gridloom_base::{JobId, Time};

use crate::engine::arrays::ArrayIndex;
use crate::limits::OwnerIndex;
use crate::selection::ShapeIndex;
use crate::{AssociationIndex, PartitionIndex, QosIndex, ReservationIndex, priority};

/// All that the loops know of a job in one of its partitions, apart from its age.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::engine) struct Terms {
    pub precedence: Precedence,
    pub partition: PartitionIndex,
    /// The partition's place among those that the job names.
    pub choice: u32,
    pub has_other_partitions: bool,
    pub association: AssociationIndex,
    pub shape: ShapeIndex,
    pub owner: OwnerIndex,
    /// The time limit, in seconds.
    pub limit: i64,
    pub array: Option<ArrayIndex>,
    pub reservation: Option<ReservationIndex>,
    /// The bits of the sum of those parts of the priority that do not change.
    pub fixed_priority: u64,
    /// Its QOS, if the settings let it preempt any job at all.
    pub preempts_as: Option<QosIndex>,
}

/// What counts before priority does, in this order. The greater comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::engine) struct Precedence {
    pub preempt_depth: u32,
    pub has_reservation: bool,
    pub tier: u32,
}

/// An eligible job in one of its partitions.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct Entry {
    pub job: JobId,
    pub terms: Terms,
    pub ages_from: Time,
    /// The part of the priority that is for its age.
    pub age: f64,
    pub priority: u32,
}

/// The parts of a line's priorities that change, as they were when priorities were last worked out.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::engine) struct Aging {
    pub fair_share: f64,
    /// A job's age is counted from no earlier than this.
    pub from: Time,
    pub until: Time,
    pub weight: f64,
    /// The age factor is full after this many seconds.
    pub full_after: f64,
}

impl Aging {
    fn age(&self, ages_from: Time) -> f64 {
        let seconds = self.until.whole_secs() - ages_from.max(self.from).whole_secs();
        (seconds.max(0) as f64 / self.full_after.max(1.0)).min(1.0) * self.weight
    }
}

/// The least comes first.
pub(super) type Rank = (Reverse<Precedence>, Reverse<u32>, JobId, u32);

#[derive(Clone, Copy)]
pub(super) struct Member {
    pub job: JobId,
    pub ages_from: Time,
}

#[derive(Clone)]
pub(in crate::engine) struct Line {
    pub terms: Terms,
    pub(super) aging: Aging,
    /// Each is younger than the one before, and has a higher id, so its rank is later.
    pub(super) members: VecDeque<Member>,
}

impl Line {
    pub fn job_count(&self) -> usize {
        self.members.len()
    }

    pub(super) fn can_end_with(&self, member: Member) -> bool {
        self.members
            .back()
            .is_none_or(|last| last.job < member.job && last.ages_from <= member.ages_from)
    }

    pub(super) fn position_of(&self, job: JobId) -> Option<usize> {
        self.members.binary_search_by_key(&job, |member| member.job).ok()
    }

    pub(super) fn count_ahead_of(&self, rank: Rank) -> usize {
        self.members.partition_point(|&member| self.rank_of(member) < rank)
    }

    pub fn entry(&self, position: usize) -> Entry {
        let Member { job, ages_from } = self.members[position];
        let age = self.aging.age(ages_from);
        Entry { job, terms: self.terms, ages_from, age, priority: self.priority(age) }
    }

    fn priority(&self, age: f64) -> u32 {
        priority::total(age, self.aging.fair_share, f64::from_bits(self.terms.fixed_priority))
    }

    pub(super) fn rank(&self, position: usize) -> Rank {
        self.rank_of(self.members[position])
    }

    fn rank_of(&self, member: Member) -> Rank {
        let priority = self.priority(self.aging.age(member.ages_from));
        (Reverse(self.terms.precedence), Reverse(priority), member.job, self.terms.choice)
    }
}
