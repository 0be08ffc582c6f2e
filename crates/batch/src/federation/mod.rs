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
use gridloom_base::{JobId, SiteId, Time};
use gridloom_schema::scenario::{Federation, Forwarding};
use monitoring::Traffic;
use network::Network;
use scheduler::{Scheduler, Ticket};

use crate::job::Waiting;
use crate::machine::Running;
use crate::story::{Event, Happening};
use crate::timeline::Timeline;
use crate::{Job, Schedule, Setup};

/// Where a job enters, and how urgent it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Entrant {
    pub scheduler: u32,
    pub priority: i32,
}

pub struct Federating {
    jobs: Arc<Vec<Job>>,
    entrants: Arc<[Entrant]>,
    rule: Forwarding,
    radius: u32,
    max_forwards: u32,
    schedulers: Vec<Scheduler>,
    /// Each site's scheduler.
    owners: Vec<usize>,
    network: Network,
    timeline: Timeline,
    random: Random,
    arrived: usize,
    queued: usize,
    /// By when they land, and with where.
    in_transit: BinaryHeap<Reverse<(Time, Ticket, usize)>>,
    touched: Vec<usize>,
    traffic: Traffic,
    /// Ordinary runs record none.
    events: Option<Vec<Event>>,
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
        let groups = settings.groups(setup.sizes.len());
        Self {
            rule,
            radius: settings.radius.unwrap_or(u32::MAX),
            max_forwards: settings.max_forwards,
            schedulers: groups
                .iter()
                .map(|sites| Scheduler::new(sites.start, &setup.sizes[sites.clone()]))
                .collect(),
            owners: groups
                .iter()
                .enumerate()
                .flat_map(|(owner, sites)| sites.clone().map(move |_| owner))
                .collect(),
            network: Network::new(settings, groups.len() as u32),
            timeline: Timeline::new(jobs.len(), setup),
            random: random::stream(setup.seed, Stream::Forwarding),
            arrived: 0,
            queued: 0,
            in_transit: BinaryHeap::new(),
            touched: Vec::new(),
            traffic: Traffic::default(),
            events: None,
            jobs,
            entrants,
        }
    }

    /// Goes on for about `effort` simple events, and says whether it has ended.
    pub fn advance(&mut self, effort: u64) -> bool {
        let mut spent = 0;
        while spent < effort {
            let next_submit = self.jobs.get(self.arrived).map_or(Time::MAX, |job| job.submit);
            let next_landing = self.in_transit.peek().map_or(Time::MAX, |next| next.0.0);
            match self.timeline.next_finish().min(next_submit).min(next_landing) {
                Time::MAX => return true,
                now => spent += 1 + self.run_round(now),
            }
        }
        false
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.timeline.progress(self.arrived, self.jobs.len())
    }

    pub fn into_schedule(self) -> Schedule {
        self.timeline.schedule
    }

    pub(crate) fn into_events(mut self) -> Vec<Event> {
        self.events = Some(Vec::new());
        self.advance(u64::MAX);
        self.events.unwrap_or_default()
    }

    fn record(&mut self, job: JobId, site: Option<SiteId>, what: Happening) {
        if let Some(events) = &mut self.events {
            events.push(Event { time: self.timeline.now, job, site, what });
        }
    }

    fn run_round(&mut self, now: Time) -> u64 {
        self.timeline.begin_round(now);
        while let Some(attempt) = self.timeline.pop_finished() {
            let (owner, job) = (
                self.owners[attempt.site.index()],
                Waiting::new(attempt.job, &self.jobs[attempt.job.index()]),
            );
            self.schedulers[owner].release(attempt.site, Running::new(job, attempt.start));
            self.touched.push(owner);
            self.record(attempt.job, Some(attempt.site), Happening::Ended(attempt.ending));
        }
        while let Some(&Reverse((landing, ticket, to))) = self.in_transit.peek()
            && landing == now
        {
            self.in_transit.pop();
            self.schedulers[to].incoming.retain(|job| *job != ticket.job);
            self.enqueue(ticket, to);
        }
        while self.jobs.get(self.arrived).is_some_and(|job| job.submit == now) {
            self.enter(JobId::new(self.arrived));
            self.arrived += 1;
        }
        self.touched.sort_unstable_by_key(|&scheduler| Reverse(scheduler));
        while let Some(scheduler) = self.touched.pop() {
            self.pass(scheduler);
        }
        self.forward_heads()
    }

    fn enter(&mut self, id: JobId) {
        let Entrant { scheduler, priority } = self.entrants[id.index()];
        let (home, ticket) = (
            scheduler as usize,
            Ticket {
                priority: Reverse(priority),
                job: Waiting::new(id, &self.jobs[id.index()]),
                forwards: 0,
            },
        );
        self.schedulers[home].load.entered += 1;
        if ticket.job.width <= self.schedulers[home].widest {
            return self.enqueue(ticket, home);
        }
        match self.nearest_wide_enough(home, ticket.job.width) {
            Some(to) => self.send(ticket, home, to),
            None => {
                self.timeline.schedule.rejected.push(id);
                self.record(id, None, Happening::Rejected);
            }
        }
    }

    fn enqueue(&mut self, ticket: Ticket, scheduler: usize) {
        self.schedulers[scheduler].push(ticket, self.timeline.now);
        self.queued += 1;
        self.touched.push(scheduler);
        let joins = if ticket.forwards == 0 { Happening::Queued } else { Happening::Landed };
        self.record(
            ticket.job.job,
            Some(self.schedulers[scheduler].home()),
            joins(ticket.job.estimate),
        );
    }

    fn pass(&mut self, scheduler: usize) {
        while let Some((Waiting { job, .. }, site)) =
            self.schedulers[scheduler].start_head(self.timeline.now)
        {
            self.queued -= 1;
            self.timeline.start(job, &self.jobs[job.index()], site);
            self.record(job, Some(site), Happening::Started);
        }
    }
}
