//! The room that has opened in a profile since its reservations were last looked at.
//!
//! A reservation that had no earlier place then can now jump ahead only into such room. Few can, so the rest are spared
//! a walk through the profile.

use std::ops::Range;

use gridloom_base::Time;

use super::profile::Profile;

/// To look through more openings than this takes longer than the walk that it might spare.
const MOST_OPENINGS: usize = 64;

/// Processors have come free at `time`, in a stretch in which `width` stay free for at most `length`.
#[derive(Clone, Copy)]
struct Opening {
    time: Time,
    length: Time,
    width: u32,
}

impl Opening {
    /// It has no branches, as the three tests are hard to predict.
    fn covers(&self, other: &Self) -> bool {
        (self.time <= other.time) & (self.length >= other.length) & (self.width >= other.width)
    }
}

/// The openings of one round through the queue, none of which covers another.
#[derive(Default)]
struct Round(Vec<Opening>);

impl Round {
    fn is_full(&self) -> bool {
        self.0.len() >= MOST_OPENINGS
    }

    /// A full round has lost count, so it may cover anything.
    fn covers(&self, needed: &Opening) -> bool {
        self.is_full() || self.0.iter().any(|opening| opening.covers(needed))
    }

    fn add(&mut self, new: Opening) {
        if !self.covers(&new) {
            self.0.retain(|opening| !new.covers(opening));
            self.0.push(new);
        }
    }
}

/// Each reservation is looked at once in a round, so only the openings of two rounds can be new to it.
#[derive(Default)]
pub(super) struct Openings {
    last_round: Round,
    this_round: Round,
    /// No reservation has been longer, so no opening is measured further.
    longest: Time,
}

impl Openings {
    pub fn expect_length(&mut self, length: Time) {
        self.longest = self.longest.max(length);
    }

    pub fn begin_round(&mut self) {
        std::mem::swap(&mut self.last_round, &mut self.this_round);
        self.this_round.0.clear();
    }

    /// Hears that the profile has gained processors over `freed`.
    pub fn note(&mut self, profile: &Profile, freed: Range<Time>) {
        if self.this_round.is_full() {
            return;
        }
        let time = freed.start;
        profile.measure_room(freed, self.longest, |width, length| {
            self.this_round.add(Opening { time, length, width });
        });
    }

    /// Whether room for a job may have opened before `time`.
    pub fn may_take(&self, width: u32, length: Time, time: Time) -> bool {
        let needed = Opening { time, length, width };
        self.this_round.covers(&needed) || self.last_round.covers(&needed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn secs(seconds: i64) -> Time {
        Time::from_secs(seconds)
    }

    /// A site of 8 processors that is full for 1,000 s.
    fn full_site() -> (Profile, Openings) {
        let mut profile = Profile::default();
        profile.rebuild(Time::ZERO, 0, [(secs(1_000), 8)].into_iter());
        (profile, Openings { longest: secs(500), ..Openings::default() })
    }

    #[test]
    fn an_opening_includes_the_room_beside_it_and_is_new_for_two_rounds() {
        let (mut profile, mut openings) = full_site();
        profile.add(secs(10), secs(20), 2);
        profile.add(secs(20), secs(25), 5);
        openings.note(&profile, secs(20)..secs(25));
        openings.begin_round();
        let may_take = |width, length| openings.may_take(width, secs(length), secs(100));
        assert_eq!([may_take(5, 5), may_take(2, 15)], [true; 2]);
        assert_eq!([may_take(6, 1), may_take(3, 6), may_take(1, 16)], [false; 3]);
        assert!(!openings.may_take(1, secs(1), secs(9)));

        openings.begin_round();
        assert!(!openings.may_take(1, secs(1), secs(100)));
    }

    #[test]
    fn an_opening_beyond_the_most_that_are_kept_still_counts() {
        let (mut profile, mut openings) = full_site();
        // Each is later and longer than the one before, so none covers another.
        for count in 1..=MOST_OPENINGS as i64 + 1 {
            let freed = secs(count)..secs(count) + Time::from_millis(count);
            profile.add(freed.start, freed.end, 1);
            openings.note(&profile, freed);
        }
        assert!(openings.may_take(1, Time::from_millis(MOST_OPENINGS as i64 + 1), secs(100)));
    }
}
