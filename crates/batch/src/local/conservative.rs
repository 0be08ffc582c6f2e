//! Conservative backfilling: every queued job holds a reservation.

use std::ops::Range;

use gridloom_base::Time;
use gridloom_schedule::story::{Obstacle, Reason};

use super::openings::Openings;
use super::profile::Profile;
use crate::{Pass, Policy, Running, Waiting};

#[derive(Default)]
pub(super) struct Conservative {
    /// The jobs are in order of arrival.
    queue: Vec<Reservation>,
    room: Room,
}

/// The processors that the running jobs and the reservations leave free. It is kept up only while there are
/// reservations.
#[derive(Default)]
struct Room {
    profile: Profile,
    openings: Openings,
    /// Whether processors came free sooner than the reservations assume.
    has_slack: bool,
}

impl Room {
    fn take(&mut self, span: Range<Time>, width: u32) {
        self.profile.add(span.start, span.end, -i64::from(width));
    }

    fn give_back(&mut self, span: Range<Time>, width: u32) {
        self.profile.add(span.start, span.end, width.into());
        self.openings.note(&self.profile, span);
        self.has_slack = true;
    }
}

struct Reservation {
    job: Waiting,
    /// A job has no reserved start until its first pass.
    start: Option<Time>,
}

impl Reservation {
    /// A job of no length still needs its processors for an instant.
    fn length(&self) -> Time {
        self.job.estimate.max(Time::TICK)
    }

    /// Says whether it gave up another place, which may have made room for other jobs.
    fn move_to_earliest(&mut self, room: &mut Room, now: Time) -> bool {
        match self.start {
            Some(held) if held >= now => self.move_ahead(room, held),
            Some(missed) => {
                room.give_back(missed..missed + self.length(), self.job.width);
                self.take_first_place(room);
                true
            }
            None => {
                self.take_first_place(room);
                false
            }
        }
    }

    fn take_first_place(&mut self, room: &mut Room) {
        let start = room.profile.earliest(self.job.width, self.length(), Time::MAX);
        room.take(start..start + self.length(), self.job.width);
        self.start = Some(start);
    }

    /// Says whether there was a place before `held`.
    fn move_ahead(&mut self, room: &mut Room, held: Time) -> bool {
        let width = self.job.width;
        let length = self.length();
        let start = if room.openings.may_take(width, length, held) {
            room.profile.earliest(width, length, held)
        } else {
            // It can still slide into room just before its own, however short that is.
            room.profile.free_since(width, held)
        };
        if start == held {
            return false;
        }
        // Where the two places overlap, nothing changes.
        let end = start + length;
        room.take(start..end.min(held), width);
        room.give_back(end.max(held)..held + length, width);
        self.start = Some(start);
        true
    }
}

impl Conservative {
    fn has_reservations(&self) -> bool {
        self.queue.first().is_some_and(|oldest| oldest.start.is_some())
    }

    /// Moves each reservation in turn until none moves: a later one can make room for an earlier one.
    fn compress(&mut self, pass: &mut Pass<'_>) {
        let now = pass.now();
        let is_missed = |held: &Reservation| held.start.is_some_and(|start| start < now);
        let all_may_move = self.room.has_slack || self.queue.iter().any(is_missed);
        let mut has_moved = true;
        while has_moved {
            has_moved = false;
            self.room.openings.begin_round();
            for reservation in &mut self.queue {
                if all_may_move || reservation.start.is_none() {
                    has_moved |= reservation.move_to_earliest(&mut self.room, now);
                    pass.add_effort(self.room.profile.effort());
                }
            }
        }
        self.room.has_slack = false;
    }

    fn start_due_jobs(&mut self, pass: &mut Pass<'_>) {
        let now = pass.now();
        let mut reason = Reason::FirstInLine;
        self.queue.retain(|reservation| {
            let job = reservation.job;
            // A job that is due may still not fit, while another outlasts its estimate.
            if reservation.start != Some(now) || !pass.fits(&job) {
                reason = Reason::ReservationDue;
                return true;
            }
            // Once it runs, a job of no length gives back the instant that was reserved for it.
            if job.estimate < reservation.length() {
                self.room.give_back(now..now + reservation.length(), job.width);
            }
            pass.start(job, reason);
            false
        });
    }
}

impl Policy for Conservative {
    fn push(&mut self, job: Waiting) {
        let reservation = Reservation { job, start: None };
        self.room.openings.expect_length(reservation.length());
        self.queue.push(reservation);
    }

    fn pass(&mut self, pass: &mut Pass<'_>) {
        if self.queue.is_empty() {
            return;
        }
        pass.add_effort(self.queue.len() as u64);
        if self.has_reservations() {
            self.room.profile.advance(pass.now());
        } else {
            let ends = pass.running().map(|running| (running.planned_end, running.width));
            self.room.profile.rebuild(pass.now(), pass.free(), ends);
        }
        self.compress(pass);
        self.start_due_jobs(pass);
    }

    fn first_in_line(&mut self, _: &mut Pass<'_>, takes_it: bool) -> Option<Waiting> {
        let first = self.queue.first()?.job;
        if takes_it {
            let reservation = self.queue.remove(0);
            if let Some(start) = reservation.start {
                self.room.give_back(start..start + reservation.length(), first.width);
            }
        }
        Some(first)
    }

    fn obstacle(&self, job: &Waiting) -> Option<Obstacle> {
        let reservation = self.queue.iter().find(|reservation| reservation.job == *job)?;
        Some(Obstacle::Reservations { own_start: reservation.start? })
    }

    fn list(&self, into: &mut Vec<Waiting>) {
        into.extend(self.queue.iter().map(|reservation| reservation.job));
    }

    fn clear(&mut self) {
        *self = Self::default();
    }

    fn note_early_finish(&mut self, running: &Running) {
        if self.has_reservations() {
            self.room.give_back(running.start..running.planned_end, running.width);
        }
    }
}
