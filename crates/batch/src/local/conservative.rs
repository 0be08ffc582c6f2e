//! Conservative backfilling: every queued job holds a reservation.

use gridloom_base::Time;
use gridloom_schedule::story::{Obstacle, Reason};

use super::profile::Profile;
use crate::{Pass, Policy, Running, Waiting};

#[derive(Default)]
pub(super) struct Conservative {
    /// The jobs are in order of arrival.
    queue: Vec<Reservation>,
    /// The processors that the running jobs and the reservations leave free. It is kept up only
    /// while there are reservations.
    profile: Profile,
    /// Whether processors came free sooner than the reservations assume.
    has_slack: bool,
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
    fn move_to_earliest(&mut self, profile: &mut Profile, now: Time) -> bool {
        let width = self.job.width;
        let length = self.length();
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
    fn has_reservations(&self) -> bool {
        self.queue.first().is_some_and(|oldest| oldest.start.is_some())
    }

    /// Moves each reservation in turn until none moves: a later one can make room for an earlier one.
    fn compress(&mut self, pass: &mut Pass<'_>) {
        let now = pass.now();
        let is_missed = |held: &Reservation| held.start.is_some_and(|start| start < now);
        let all_may_move = self.has_slack || self.queue.iter().any(is_missed);
        self.has_slack = false;
        let mut has_moved = true;
        while has_moved {
            has_moved = false;
            for reservation in &mut self.queue {
                if all_may_move || reservation.start.is_none() {
                    has_moved |= reservation.move_to_earliest(&mut self.profile, now);
                    pass.add_effort(self.profile.effort());
                }
            }
        }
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
                self.has_slack = true;
                self.profile.add(now, now + reservation.length(), job.width.into());
            }
            pass.start(job, reason);
            false
        });
    }
}

impl Policy for Conservative {
    fn push(&mut self, job: Waiting) {
        self.queue.push(Reservation { job, start: None });
    }

    fn pass(&mut self, pass: &mut Pass<'_>) {
        if self.queue.is_empty() {
            return;
        }
        pass.add_effort(self.queue.len() as u64);
        if self.has_reservations() {
            self.profile.advance(pass.now());
        } else {
            let ends = pass.running().map(|running| (running.planned_end, running.width));
            self.profile.rebuild(pass.now(), pass.free(), ends);
        }
        self.compress(pass);
        self.start_due_jobs(pass);
    }

    fn first_in_line(&mut self, _: &mut Pass<'_>, takes_it: bool) -> Option<Waiting> {
        let first = self.queue.first()?.job;
        if takes_it {
            let reservation = self.queue.remove(0);
            if let Some(start) = reservation.start {
                self.profile.add(start, start + reservation.length(), first.width.into());
                self.has_slack = true;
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
        self.has_slack = true;
        if self.has_reservations() {
            self.profile.add(running.start, running.planned_end, running.width.into());
        }
    }
}
