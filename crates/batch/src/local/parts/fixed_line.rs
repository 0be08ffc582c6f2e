//! A line in which each job is ranked once, and then kept in an index. No pass sorts or scans it.

use super::index::Index;
use super::order::{Orders, STARVING};
use super::ranked_list::{By, Entry, RankedList};
use super::unranked::Unranked;
use super::{Line, Room};
use crate::local::list_by_turn;
use crate::{Pass, Waiting};

pub(super) struct FixedLine {
    orders: Orders,
    unranked: Unranked,
    /// The number of jobs that have been ranked.
    turns: u64,
    index: Index,
    /// The jobs that can starve, and do not yet.
    not_starving: RankedList,
    /// The job that this pass came to last.
    current: Option<Entry>,
}

impl FixedLine {
    pub fn new(orders: Orders) -> Self {
        Self {
            orders,
            unranked: Unranked::default(),
            turns: 0,
            index: Index::new(),
            not_starving: RankedList::new(By::Review),
            current: None,
        }
    }

    fn ranked(&mut self, job: Waiting, turn: u64, pass: &Pass<'_>) -> Entry {
        let in_line = self.orders.line_rank(&job, pass.occasion());
        let for_backfilling = self.orders.backfill_rank(&job, in_line, pass.occasion());
        Entry { job, turn, ranks: [in_line, for_backfilling, self.orders.starvation_rank(&job)] }
    }

    fn rank_arrivals(&mut self, pass: &Pass<'_>) {
        while let Some(job) = self.unranked.pop() {
            self.turns += 1;
            let entry = self.ranked(job, self.turns, pass);
            self.insert(entry);
        }
    }

    fn promote_the_starving(&mut self, pass: &Pass<'_>) {
        while let Some(&entry) = self.not_starving.first()
            && self.orders.starves_at(&entry.job).is_some_and(|time| time <= pass.now())
        {
            self.remove(&entry);
            let promoted = self.ranked(entry.job, entry.turn, pass);
            self.insert(promoted);
        }
    }

    fn can_yet_starve(&self, entry: &Entry) -> bool {
        entry.ranks[By::Line as usize] != STARVING && self.orders.starves_at(&entry.job).is_some()
    }

    fn insert(&mut self, entry: Entry) {
        self.index.insert(entry);
        if self.can_yet_starve(&entry) {
            self.not_starving.insert(entry);
        }
    }

    fn remove(&mut self, entry: &Entry) {
        self.index.remove(entry);
        if self.can_yet_starve(entry) {
            self.not_starving.remove(entry);
        }
    }
}

impl Line for FixedLine {
    fn push(&mut self, job: Waiting) {
        self.unranked.push(job);
    }

    fn has_width_within(&self, free: u32) -> bool {
        self.unranked.has_width_within(free) || self.index.has_width_within(free)
    }

    fn open(&mut self, pass: &mut Pass<'_>) {
        self.rank_arrivals(pass);
        self.promote_the_starving(pass);
        self.current = None;
    }

    fn next(&mut self) -> Option<Waiting> {
        let next = self.index.next_in_line(self.current.as_ref())?;
        self.current = Some(next);
        Some(next.job)
    }

    fn take(&mut self) {
        if let Some(current) = self.current {
            self.remove(&current);
        }
    }

    fn take_candidate(&mut self, room: Room<'_>, _: &Pass<'_>) -> Option<Waiting> {
        let best = self.index.first_that_fits(room)?;
        self.remove(&best);
        Some(best.job)
    }

    fn list(&self, into: &mut Vec<Waiting>) {
        list_by_turn(self.index.iter().map(|entry| (entry.turn, entry.job)), into);
        into.extend(self.unranked.iter());
    }

    fn clear(&mut self) {
        *self = Self::new(self.orders.clone());
    }
}
