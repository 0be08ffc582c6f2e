//! Schedulers that forward jobs to each other, with no central broker, after Lisitskaya and Mashchenko.
//!
//! A round has finishes; then forwarded jobs that land, and new jobs; then a pass at each scheduler
//! that these touched; then forwarding. A job sent with no delay lands in the next round.

mod forwarding;
mod monitoring;
mod network;
mod scheduler;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use gridloom_base::random::{self, Random, Stream};
use gridloom_base::{JobId, Time};
use gridloom_jobs::Job;
use gridloom_schedule::Schedule;
use gridloom_schedule::story::{Happening, Observer, Reason};
use gridloom_schema::scenario::{Federation, Forwarding};
use monitoring::Traffic;
use network::Network;
use scheduler::{Scheduler, Ticket};

use crate::timeline::Timeline;
use crate::{Running, Setup, Waiting};

/// Where a job enters, and how urgent it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Entrant {
    pub scheduler: u32,
    pub priority: i32,
}

/// A job on its way from one scheduler to another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Transit {
    landing: Time,
    ticket: Ticket,
    to: usize,
    /// The number under which its target expects it.
    number: u64,
}

/// The part of a round that comes next. Each goes one event at a time, so a run can pause within it.
#[derive(Clone, Copy)]
enum Phase {
    BetweenRounds,
    Finishes,
    Landings,
    Arrivals,
    Passes,
    Forwards,
}

pub struct Federating {
    jobs: Arc<Vec<Job>>,
    entrants: Arc<[Entrant]>,
    rule: Forwarding,
    /// The most hops that a blocked job is sent.
    radius: u32,
    max_forwards: u32,
    schedulers: Vec<Scheduler>,
    /// Each site's scheduler.
    owners: Vec<usize>,
    network: Network,
    timeline: Timeline,
    phase: Phase,
    random: Random,
    /// The number of jobs that have been submitted.
    arrived: usize,
    /// The number of jobs in all queues.
    queued: usize,
    in_transit: BinaryHeap<Reverse<Transit>>,
    /// The schedulers at which something has happened in this round.
    awaiting_pass: Vec<usize>,
    traffic: Traffic,
}

impl Federating {
    /// `jobs` must be in order of submit time. Of `setup`, it reads the sites, the overrun rule and the seed.
    pub fn new(
        jobs: Arc<Vec<Job>>,
        entrants: Arc<[Entrant]>,
        setup: &Setup,
        settings: &Federation,
        rule: Forwarding,
    ) -> Self {
        let mut schedulers = Vec::new();
        let mut owners = Vec::new();
        for sites in settings.groups(setup.sizes.len()) {
            owners.resize(sites.end, schedulers.len());
            schedulers.push(Scheduler::new(sites.start, &setup.sizes[sites]));
        }
        Self {
            rule,
            radius: settings.radius.unwrap_or(u32::MAX),
            max_forwards: settings.max_forwards,
            network: Network::new(settings, schedulers.len() as u32),
            schedulers,
            owners,
            timeline: Timeline::new(&jobs, setup),
            phase: Phase::BetweenRounds,
            random: random::stream(setup.seed, Stream::Forwarding),
            arrived: 0,
            queued: 0,
            in_transit: BinaryHeap::new(),
            awaiting_pass: Vec::new(),
            traffic: Traffic::default(),
            jobs,
            entrants,
        }
    }

    /// Goes on for about `effort` simple events, and says whether it has ended. Where it pauses does not
    /// change the result.
    pub fn advance(&mut self, effort: u64, observer: &mut impl Observer) -> bool {
        let mut spent = 0;
        while spent < effort {
            spent += 1;
            match self.phase {
                Phase::BetweenRounds => {
                    let now = self
                        .timeline
                        .next_finish()
                        .min(self.next_submit())
                        .min(self.next_landing());
                    if now == Time::MAX {
                        return true;
                    }
                    self.timeline.begin_round(now);
                    self.phase = Phase::Finishes;
                }
                Phase::Finishes => self.finish_next(observer),
                Phase::Landings => self.land_next(observer),
                Phase::Arrivals => self.submit_next(observer),
                Phase::Passes => match self.awaiting_pass.pop() {
                    Some(scheduler) => self.pass(scheduler, observer),
                    None => self.phase = Phase::Forwards,
                },
                Phase::Forwards => {
                    // Finding a move looks at every scheduler.
                    spent += self.schedulers.len() as u64 / 8;
                    if !self.forward_a_head(observer) {
                        self.phase = Phase::BetweenRounds;
                    }
                }
            }
        }
        false
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.timeline.progress(self.arrived)
    }

    pub fn into_schedule(self) -> Schedule {
        self.timeline.schedule
    }

    fn next_submit(&self) -> Time {
        self.jobs.get(self.arrived).map_or(Time::MAX, |job| job.submit)
    }

    fn next_landing(&self) -> Time {
        self.in_transit.peek().map_or(Time::MAX, |Reverse(next)| next.landing)
    }

    fn finish_next(&mut self, observer: &mut impl Observer) {
        let Some(attempt) = self.timeline.pop_finished() else {
            self.phase = Phase::Landings;
            return;
        };
        let owner = self.owners[attempt.site.index()];
        let job = Waiting::new(attempt.job, &self.jobs[attempt.job.index()]);
        self.schedulers[owner].release(attempt.site, Running::new(job, attempt.start));
        self.awaiting_pass.push(owner);
        let ended = Happening::Ended(attempt.ending);
        observer.event(self.timeline.event(attempt.job, Some(attempt.site), ended));
    }

    fn land_next(&mut self, observer: &mut impl Observer) {
        if self.next_landing() != self.timeline.now {
            self.phase = Phase::Arrivals;
            return;
        }
        let Reverse(transit) = self.in_transit.pop().expect("a job is due to land");
        self.schedulers[transit.to].stop_expecting(transit.number);
        self.enqueue(transit.ticket, transit.to, observer);
    }

    fn submit_next(&mut self, observer: &mut impl Observer) {
        if self.next_submit() != self.timeline.now {
            // Passes are taken from the end, and the first scheduler is to have the first.
            self.awaiting_pass.sort_unstable_by_key(|&scheduler| Reverse(scheduler));
            self.awaiting_pass.dedup();
            self.phase = Phase::Passes;
            return;
        }
        let id = JobId::new(self.arrived);
        self.arrived += 1;
        let Entrant { scheduler, priority } = self.entrants[id.index()];
        let home = scheduler as usize;
        let job = Waiting::new(id, &self.jobs[id.index()]);
        let ticket = Ticket { priority: Reverse(priority), job, forwards: 0 };
        self.schedulers[home].load.entered += 1;
        if job.width <= self.schedulers[home].widest {
            self.enqueue(ticket, home, observer);
        } else if let Some(to) = self.nearest_wide_enough(home, job.width) {
            self.send(ticket, home, to, observer);
        } else {
            self.timeline.schedule.rejected.push(id);
            observer.event(self.timeline.event(id, None, Happening::Rejected));
        }
    }

    fn enqueue(&mut self, ticket: Ticket, scheduler: usize, observer: &mut impl Observer) {
        self.schedulers[scheduler].push(ticket, self.timeline.now);
        self.queued += 1;
        self.awaiting_pass.push(scheduler);
        let Waiting { job, estimate, .. } = ticket.job;
        let is_new = ticket.forwards == 0;
        let what = if is_new {
            Happening::Queued { estimate, limit: estimate }
        } else {
            Happening::Landed { estimate }
        };
        observer.event(self.timeline.event(job, Some(self.schedulers[scheduler].home()), what));
    }

    fn pass(&mut self, scheduler: usize, observer: &mut impl Observer) {
        while let Some((job, site)) = self.schedulers[scheduler].start_head(self.timeline.now) {
            self.queued -= 1;
            self.timeline.start(job, &self.jobs[job.index()], site);
            observer.event(self.timeline.event(
                job,
                Some(site),
                Happening::Started(Reason::FirstInLine),
            ));
        }
    }
}
