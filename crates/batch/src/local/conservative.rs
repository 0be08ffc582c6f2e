//! Conservative backfilling: every queued job holds a reservation.

use gridloom_base::Time;

use super::profile::Profile;
use super::{Pass, Queue};
use crate::job::Waiting;
use crate::machine::Running;

/// Walking this many steps of the profile costs about as much as one event.
const STEPS_PER_EFFORT: usize = 64;

#[derive(Default)]
pub(super) struct Conservative {
    queue: Vec<Reservation>,
    profile: Profile,
    /// Whether processors came free sooner than the reservations assume.
    has_slack: bool,
}

struct Reservation {
    job: Waiting,
    /// None until the job's first pass.
    start: Option<Time>,
}

impl Reservation {
    /// A job of no length still needs its processors for an instant.
    fn length(&self) -> Time {
        self.job.estimate.max(Time::TICK)
    }

    /// Says whether it gave up another place.
    fn move_to_earliest(&mut self, profile: &mut Profile, now: Time) -> bool {
        let (width, length) = (self.job.width, self.length());
        let held = self.start;
        if let Some(held) = held {
            if held >= now && profile.earliest(width, length, held) == held {
                return false;
            }
            profile.add(held, held + length, width.into());
        }
        let start = profile.earliest(width, length, Time::MAX);
        profile.add(start, start + length, -i64::from(width));
        self.start = Some(start);
        held.is_some()
    }
}

impl Conservative {
    /// The profile is kept up only while this holds.
    fn has_reservations(&self) -> bool {
        self.queue.first().is_some_and(|oldest| oldest.start.is_some())
    }

    /// Moves each reservation in turn until none moves: a later one can make room for an earlier one.
    fn compress(&mut self, pass: &mut Pass<'_>) {
        let missed = |held: &Reservation| held.start.is_some_and(|start| start < pass.now);
        let all_may_move = std::mem::take(&mut self.has_slack) || self.queue.iter().any(missed);
        let mut moved = true;
        while std::mem::take(&mut moved) {
            for reservation in &mut self.queue {
                if all_may_move || reservation.start.is_none() {
                    moved |= reservation.move_to_earliest(&mut self.profile, pass.now);
                    pass.effort += 1 + (self.profile.len() / STEPS_PER_EFFORT) as u64;
                }
            }
        }
    }
}

impl Queue for Conservative {
    fn push(&mut self, job: Waiting) {
        self.queue.push(Reservation { job, start: None });
    }

    fn pass(&mut self, pass: &mut Pass<'_>) {
        if self.queue.is_empty() {
            return;
        }
        pass.effort += self.queue.len() as u64;
        if self.has_reservations() {
            self.profile.advance(pass.now);
        } else {
            let ends = pass.running().map(|running| (running.planned_end, running.width));
            self.profile.rebuild(pass.now, pass.free(), ends);
        }
        self.compress(pass);
        self.queue.retain(|reservation| {
            // A job that is due may still not fit, while another outlasts its estimate.
            let starts = reservation.start == Some(pass.now) && pass.fits(&reservation.job);
            if starts {
                if reservation.job.estimate < reservation.length() {
                    self.has_slack = true;
                    self.profile.add(
                        pass.now,
                        pass.now + reservation.length(),
                        reservation.job.width.into(),
                    );
                }
                pass.start(reservation.job);
            }
            !starts
        });
    }

    fn list(&self, into: &mut Vec<Waiting>) {
        into.extend(self.queue.iter().map(|reservation| reservation.job));
    }

    fn note_early_finish(&mut self, running: &Running) {
        self.has_slack = true;
        if self.has_reservations() {
            self.profile.add(running.start, running.planned_end, running.width.into());
        }
    }
}
