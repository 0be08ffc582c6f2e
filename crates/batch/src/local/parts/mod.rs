//! A policy that is made of parts: two orders, a threshold of starvation, and a number of reservations.

mod ageing_line;
mod changing_line;
mod fixed_line;
mod index;
mod order;
mod ranked_list;
mod unranked;

use ageing_line::AgeingLine;
use changing_line::ChangingLine;
use fixed_line::FixedLine;
use gridloom_base::Time;
use gridloom_schedule::story::{Obstacle, Reason};
use order::Change;
pub(crate) use order::Orders;
pub use order::{reads_carbon, reads_users};

use super::hole::Hole;
use super::profile::Profile;
use crate::{Pass, Policy, Waiting};

/// Gives the longest job of a width that can start now and delay no reservation, if any can.
type Room<'a> = &'a dyn Fn(u32) -> Option<Time>;

/// A queue that a pass walks, first in the order of the line and then in the order for backfilling.
trait Line {
    fn push(&mut self, job: Waiting);

    /// Whether some job may be this narrow. During a pass, the jobs that it has taken out may still count.
    fn has_width_within(&self, free: u32) -> bool;

    /// Begins a pass at the first in line.
    fn open(&mut self, pass: &mut Pass<'_>);

    /// Steps to the next job in line.
    fn next(&mut self) -> Option<Waiting>;

    /// Takes out the job that `next` gave last.
    fn take(&mut self);

    /// Takes out the first job, in the order for backfilling, that fits a room which only ever shrinks.
    fn take_candidate(&mut self, room: Room<'_>, pass: &Pass<'_>) -> Option<Waiting>;

    fn close(&mut self) {}

    /// Appends the jobs in order of arrival.
    fn list(&self, into: &mut Vec<Waiting>);

    fn clear(&mut self);
}

pub(super) struct FromParts {
    line: Box<dyn Line>,
    reservations: u32,
    /// It is working memory for a pass that makes several reservations.
    profile: Profile,
}

impl FromParts {
    pub fn new(orders: Orders, reservations: u32) -> Self {
        let line: Box<dyn Line> = match orders.change() {
            Change::None => Box::new(FixedLine::new(orders)),
            Change::ImproveWithWait => Box::new(AgeingLine::new(orders)),
            Change::Any => Box::new(ChangingLine::new(orders)),
        };
        Self { line, reservations, profile: Profile::default() }
    }

    /// Whether to go on can change anything. An explanation needs the reservation even if it cannot.
    fn is_worth_going_on(&self, pass: &Pass<'_>) -> bool {
        self.line.has_width_within(pass.free()) || pass.is_observed()
    }

    /// Starts jobs until one does not fit, and gives that one.
    fn start_in_order(&mut self, pass: &mut Pass<'_>) -> Option<Waiting> {
        loop {
            let job = self.line.next()?;
            if !pass.fits(&job) {
                return Some(job);
            }
            self.line.take();
            pass.start(job, Reason::FirstInLine);
        }
    }

    fn backfill_around_one(&mut self, head: Waiting, pass: &mut Pass<'_>) {
        let mut hole = Hole::beside(&head, pass);
        while let Some(job) = self.line.take_candidate(&|width| hole.longest(width), pass) {
            hole.fill(job, pass);
        }
    }

    /// Goes on down the line, where each job starts or is given a reservation, until those are all given.
    fn backfill_around_several(&mut self, head: Waiting, pass: &mut Pass<'_>) {
        let profile = &mut self.profile;
        let ends = pass.running().map(|running| (running.planned_end, running.width));
        profile.rebuild(pass.now(), pass.free(), ends);
        pass.reserve(&head);
        reserve(profile, &head);

        let mut given = 1;
        while given < self.reservations
            && self.line.has_width_within(pass.free())
            && let Some(job) = self.line.next()
        {
            pass.add_effort(profile.effort());
            if longest(profile, job.width, pass).is_some_and(|longest| job.estimate <= longest) {
                self.line.take();
                start(profile, job, pass);
            } else {
                reserve(profile, &job);
                given += 1;
            }
        }
        while let Some(job) = self.line.take_candidate(&|width| longest(profile, width, pass), pass)
        {
            start(profile, job, pass);
        }
    }
}

fn longest(profile: &Profile, width: u32, pass: &Pass<'_>) -> Option<Time> {
    // The profile counts a job that has outlasted its estimate as gone, though it holds its processors.
    (width <= pass.free()).then(|| profile.free_for(width))
}

fn reserve(profile: &mut Profile, job: &Waiting) {
    // A job of no length still needs its processors for an instant.
    let length = job.estimate.max(Time::TICK);
    let start = profile.earliest(job.width, length, Time::MAX);
    profile.add(start, start + length, -i64::from(job.width));
}

fn start(profile: &mut Profile, job: Waiting, pass: &mut Pass<'_>) {
    profile.add(pass.now(), pass.now() + job.estimate, -i64::from(job.width));
    pass.start(job, Reason::DelaysNoReservation);
}

impl Policy for FromParts {
    fn push(&mut self, job: Waiting) {
        self.line.push(job);
    }

    fn pass(&mut self, pass: &mut Pass<'_>) {
        if !self.is_worth_going_on(pass) {
            return;
        }
        self.line.open(pass);
        if let Some(head) = self.start_in_order(pass)
            && self.is_worth_going_on(pass)
        {
            match self.reservations {
                0 => {}
                1 => self.backfill_around_one(head, pass),
                _ => self.backfill_around_several(head, pass),
            }
        }
        self.line.close();
    }

    fn first_in_line(&mut self, pass: &mut Pass<'_>, takes_it: bool) -> Option<Waiting> {
        self.line.open(pass);
        let first = self.line.next();
        if takes_it && first.is_some() {
            self.line.take();
        }
        self.line.close();
        first
    }

    fn obstacle(&self, _: &Waiting) -> Option<Obstacle> {
        Some(match self.reservations {
            0 => Obstacle::NoBackfilling,
            1 => Obstacle::ShadowTime,
            _ => Obstacle::SomeReservation,
        })
    }

    fn list(&self, into: &mut Vec<Waiting>) {
        self.line.list(into);
    }

    fn clear(&mut self) {
        self.line.clear();
    }
}
