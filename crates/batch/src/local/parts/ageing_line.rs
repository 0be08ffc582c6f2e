//! A line in which a job's rank only improves as it waits, as under WFP3. It gives the order that ranking every job at
//! each pass would, and ranks only a few.
//!
//! The index holds each job under the rank that it will have some time ahead, which is as good as any that it has until
//! then. A job that comes first by that is given its present rank, until one comes first by its present rank.
//!
//! Jobs that differ in nothing but their age keep their order. Only the oldest of such a class is in the index.

use std::collections::VecDeque;
use std::rc::Rc;

use gridloom_base::Time;
use rustc_hash::FxHashMap;

use super::index::Index;
use super::order::Orders;
use super::ranked_list::{By, Entry, RankedList};
use super::unranked::Unranked;
use super::{Line, Room};
use crate::local::list_by_turn;
use crate::policy::Occasion;
use crate::{Pass, Waiting};

/// How far ahead a job is ranked at first. That doubles each time that it passes, and shrinks by `SHRINKING` each time
/// that it brings the job to the front too soon.
const FIRST_LOOKAHEAD: Time = Time::from_secs(3_600);
const SHRINKING: i64 = 4;

/// All that the orders and the room read of a job, but for its wait.
type ClassKey = Rc<[u64]>;

struct Class {
    latest_submit: Time,
    /// The turn of its youngest job in the index.
    last_indexed: u64,
    /// The younger jobs, each after its turn.
    followers: VecDeque<(u64, Waiting)>,
}

/// What is kept of a job in the index, beside its entry.
struct Member {
    class: Option<ClassKey>,
    /// It is `None` for a job whose rank might worsen, and which is therefore ranked at each pass.
    lookahead: Option<Time>,
}

pub(super) struct AgeingLine {
    orders: Orders,
    unranked: Unranked,
    /// The number of jobs that have been taken in.
    turns: u64,
    index: Index,
    /// The jobs of the index, by the time of which they have the ranks.
    reviews: RankedList,
    /// The same jobs, by their turns.
    members: FxHashMap<u64, Member>,
    classes: FxHashMap<ClassKey, Class>,
    /// When and where the latest pass is.
    occasion: Option<Occasion>,
    /// The job that this pass came to last.
    current: Option<Entry>,
}

impl AgeingLine {
    pub fn new(orders: Orders) -> Self {
        Self {
            orders,
            unranked: Unranked::default(),
            turns: 0,
            index: Index::new(),
            reviews: RankedList::new(By::Review),
            members: FxHashMap::default(),
            classes: FxHashMap::default(),
            occasion: None,
            current: None,
        }
    }

    fn occasion(&self) -> Occasion {
        self.occasion.expect("a pass has opened the line")
    }

    fn has_present_rank(&self, entry: &Entry) -> bool {
        entry.ranks[By::Review as usize] == review_rank(self.occasion().now)
    }

    /// Puts a job in the index, with the ranks that it will have this far ahead.
    fn insert(&mut self, job: Waiting, turn: u64, lookahead: Time) {
        let present = self.occasion();
        let ahead = Occasion { now: present.now + lookahead, ..present };
        let in_line = self.orders.line_rank(&job, ahead);
        let for_backfilling = self.orders.backfill_rank(&job, in_line, ahead);
        let entry = Entry { job, turn, ranks: [in_line, for_backfilling, review_rank(ahead.now)] };
        self.index.insert(entry);
        self.reviews.insert(entry);
    }

    fn remove(&mut self, entry: &Entry) {
        self.index.remove(entry);
        self.reviews.remove(entry);
    }

    fn take_in(&mut self, job: Waiting) {
        self.turns += 1;
        let turn = self.turns;
        let submit = self.orders.submit(&job);
        let occasion = self.occasion();
        let key: ClassKey = self.orders.values_but_the_wait(&job, occasion).collect();
        let member = match self.classes.get_mut(&key) {
            Some(class) if class.latest_submit <= submit => {
                class.latest_submit = submit;
                return class.followers.push_back((turn, job));
            }
            // A job that has come back is older than its class, and so cannot follow it.
            Some(_) => Member { class: None, lookahead: Some(FIRST_LOOKAHEAD) },
            None if self.orders.never_worsen(&job, occasion) => {
                let class =
                    Class { latest_submit: submit, last_indexed: turn, followers: VecDeque::new() };
                self.classes.insert(Rc::clone(&key), class);
                Member { class: Some(key), lookahead: Some(FIRST_LOOKAHEAD) }
            }
            None => Member { class: None, lookahead: None },
        };
        self.members.insert(turn, member);
        self.insert(job, turn, Time::ZERO);
    }

    /// Changes how far ahead a job is ranked, and gives the new time.
    fn change_lookahead(&mut self, turn: u64, change: fn(i64) -> i64) -> Time {
        let member = self.members.get_mut(&turn).expect("a job in the index is a member");
        member.lookahead = member.lookahead.map(|time| Time::from_millis(change(time.millis())));
        member.lookahead.unwrap_or(Time::ZERO)
    }

    /// Ranks further ahead each job whose rank is of a time that has passed, and counts those jobs.
    fn review(&mut self) -> u64 {
        let present = review_rank(self.occasion().now);
        let mut reviewed = 0;
        while let Some(&entry) = self.reviews.first()
            && entry.ranks[By::Review as usize] < present
        {
            self.remove(&entry);
            let lookahead = self.change_lookahead(entry.turn, |millis| 2 * millis + 1);
            self.insert(entry.job, entry.turn, lookahead);
            reviewed += 1;
        }
        reviewed
    }

    /// The job that `first` would find if all had their present ranks.
    fn settle(&mut self, first: impl Fn(&Index) -> Option<Entry>) -> Option<Entry> {
        loop {
            let entry = first(&self.index)?;
            if self.has_present_rank(&entry) {
                return Some(entry);
            }
            self.remove(&entry);
            self.change_lookahead(entry.turn, |millis| millis / SHRINKING);
            self.insert(entry.job, entry.turn, Time::ZERO);
        }
    }

    /// Puts the next of a job's class in the index, unless it is there. It goes on with the job's lookahead.
    fn bring_in_follower(&mut self, turn: u64) {
        let Member { class: Some(key), lookahead } = &self.members[&turn] else { return };
        let Some(class) = self.classes.get_mut(key).filter(|class| class.last_indexed == turn)
        else {
            return;
        };
        let Some((follower_turn, follower)) = class.followers.pop_front() else { return };
        class.last_indexed = follower_turn;
        let member = Member { class: Some(Rc::clone(key)), lookahead: *lookahead };
        self.members.insert(follower_turn, member);
        self.insert(follower, follower_turn, Time::ZERO);
    }

    fn take_out(&mut self, entry: &Entry) {
        self.bring_in_follower(entry.turn);
        self.remove(entry);
        if let Some(Member { class: Some(key), .. }) = self.members.remove(&entry.turn)
            && self.classes.get(&key).is_some_and(|class| class.last_indexed == entry.turn)
        {
            self.classes.remove(&key);
        }
    }
}

/// A time as a rank, which sorts in the same way.
fn review_rank(time: Time) -> u64 {
    time.millis().abs_diff(i64::MIN)
}

impl Line for AgeingLine {
    fn push(&mut self, job: Waiting) {
        self.unranked.push(job);
    }

    fn has_width_within(&self, free: u32) -> bool {
        self.unranked.has_width_within(free) || self.index.has_width_within(free)
    }

    fn open(&mut self, pass: &mut Pass<'_>) {
        self.occasion = Some(pass.occasion());
        self.current = None;
        pass.add_effort(self.review());
        while let Some(job) = self.unranked.pop() {
            self.take_in(job);
        }
    }

    fn next(&mut self) -> Option<Waiting> {
        let current = self.current;
        let next = self.settle(|index| index.next_in_line(current.as_ref()))?;
        // The pass may leave this job and go on, and then the next of its class must be found.
        self.bring_in_follower(next.turn);
        self.current = Some(next);
        Some(next.job)
    }

    fn take(&mut self) {
        if let Some(current) = self.current {
            self.take_out(&current);
        }
    }

    fn take_candidate(&mut self, room: Room<'_>, _: &Pass<'_>) -> Option<Waiting> {
        let best = self.settle(|index| index.first_that_fits(room))?;
        self.take_out(&best);
        Some(best.job)
    }

    fn list(&self, into: &mut Vec<Waiting>) {
        let indexed = self.index.iter().map(|entry| (entry.turn, entry.job));
        let followers = self.classes.values().flat_map(|class| class.followers.iter().copied());
        list_by_turn(indexed.chain(followers), into);
        into.extend(self.unranked.iter());
    }

    fn clear(&mut self) {
        *self = Self::new(self.orders.clone());
    }
}
