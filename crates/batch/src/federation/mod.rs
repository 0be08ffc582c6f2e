//! Schedulers that forward jobs to each other, with no central broker, after Lisitskaya and Mashchenko.
//!
//! The sites are those of the grid's engine, with their policies, speeds and outages. A round has the engine's
//! finishes, failures and repairs; then the jobs that those send back, forwarded jobs that land, and new jobs; then a
//! pass at each scheduler that any of these touched; then forwarding. A job sent with no delay lands in the next round.

mod forwarding;
mod monitoring;
mod network;
mod queues;
mod scheduler;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use gridloom_base::random::{self, Random, Stream};
use gridloom_base::{JobId, Time};
use gridloom_jobs::Job;
use gridloom_schedule::Schedule;
use gridloom_schedule::story::{Happening, Observer};
use gridloom_schema::Strategy;
use gridloom_schema::scenario::{Federation, Forwarding, Restart};
use monitoring::Traffic;
use network::Network;
use scheduler::{Scheduler, Ticket};

use crate::{Setup, Simulation, Undefined};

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

/// Where a job has been.
#[derive(Clone, Copy, Default)]
struct Journey {
    /// The scheduler that queued it last.
    scheduler: u32,
    /// How often it has been forwarded since it entered.
    forwards: u8,
    /// Whether it has ever been forwarded, even before an outage made it enter anew.
    has_moved: bool,
}

/// The part of a round that comes next. Each goes one event at a time, so a run can pause within it.
#[derive(Clone, Copy)]
enum Phase {
    BetweenRounds,
    Returns,
    Landings,
    Arrivals,
    Passes,
    Forwards,
}

pub struct Federating {
    engine: Simulation,
    entrants: Arc<[Entrant]>,
    journeys: Vec<Journey>,
    rule: Forwarding,
    restart: Restart,
    /// Whether each scheduler has one queue for all its sites. If not, each site has the queue of its policy.
    shares_queues: bool,
    /// The most hops that a blocked job is sent.
    radius: u32,
    max_forwards: u32,
    schedulers: Vec<Scheduler>,
    /// Each site's scheduler.
    owners: Vec<usize>,
    network: Network,
    phase: Phase,
    random: Random,
    /// The number of jobs that wait at all schedulers, as of their latest passes.
    waiting: usize,
    in_transit: BinaryHeap<Reverse<Transit>>,
    /// The schedulers at which something has happened in this round.
    awaiting_pass: Vec<usize>,
    traffic: Traffic,
}

/// The setup of a federation's sites: that of its grid, with its own policy and its own priorities.
pub(crate) fn setup_of_sites(grid: &Setup, settings: &Federation, entrants: &[Entrant]) -> Setup {
    let mut setup = Setup { strategy: Strategy::bare(settings.local), ..grid.clone() };
    let priorities = entrants.iter().map(|entrant| entrant.priority).collect();
    setup.attributes = setup.attributes.with_priorities(priorities);
    if settings.shares_queues() {
        // The sites have no queues to go back to, so the engine must hand interrupted jobs to the federation.
        setup.outages.restart = Restart::Broker;
    }
    setup
}

impl Federating {
    /// `jobs` must be in order of submit time. The strategy of `setup` is not read.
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
            schedulers.push(Scheduler::new(sites, &setup.sizes));
        }
        Self {
            journeys: vec![Journey::default(); jobs.len()],
            engine: Simulation::new(jobs, &setup_of_sites(setup, settings, &entrants)),
            rule,
            restart: setup.outages.restart,
            shares_queues: settings.shares_queues(),
            radius: settings.radius.unwrap_or(u32::MAX),
            max_forwards: settings.max_forwards,
            network: Network::new(settings, schedulers.len() as u32),
            schedulers,
            owners,
            phase: Phase::BetweenRounds,
            random: random::stream(setup.seed, Stream::Forwarding),
            waiting: 0,
            in_transit: BinaryHeap::new(),
            awaiting_pass: Vec::new(),
            traffic: Traffic::default(),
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
                Phase::BetweenRounds if self.engine.has_ended() => return true,
                Phase::BetweenRounds => {
                    let now = self.engine.next_event().min(self.next_landing());
                    self.engine.begin_round(now, observer);
                    self.phase = Phase::Returns;
                }
                Phase::Returns => self.return_next(observer),
                Phase::Landings => self.land_next(observer),
                Phase::Arrivals => self.submit_next(observer),
                Phase::Passes => match self.awaiting_pass.pop() {
                    Some(scheduler) => spent += self.pass(scheduler, observer),
                    None => self.phase = Phase::Forwards,
                },
                Phase::Forwards => {
                    // Finding a move looks at every scheduler.
                    spent += self.schedulers.len() as u64 / 8;
                    match self.forward_a_head(observer) {
                        Some(effort) => spent += effort,
                        None => self.phase = Phase::BetweenRounds,
                    }
                }
            }
        }
        false
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.engine.progress()
    }

    /// See [`Simulation::outages_and_restarts`].
    pub fn outages_and_restarts(&self) -> (usize, usize) {
        self.engine.outages_and_restarts()
    }

    /// See [`Simulation::undefined`].
    pub fn undefined(&self) -> Undefined {
        self.engine.undefined()
    }

    pub fn into_schedule(self) -> Schedule {
        self.engine.into_schedule()
    }

    fn next_landing(&self) -> Time {
        self.in_transit.peek().map_or(Time::MAX, |Reverse(next)| next.landing)
    }

    fn ticket(&self, job: JobId) -> Ticket {
        let width = self.engine.schedule().job(job).width;
        Ticket { priority: Reverse(self.entrants[job.index()].priority), job, width }
    }

    fn return_next(&mut self, observer: &mut impl Observer) {
        let Some(job) = self.engine.take_returning() else {
            self.phase = Phase::Landings;
            return;
        };
        let journey = &mut self.journeys[job.index()];
        match self.restart {
            Restart::Site => {
                let scheduler = journey.scheduler as usize;
                let requeued = |estimate, limit| Happening::Requeued { estimate, limit };
                self.enqueue(self.ticket(job), scheduler, requeued, observer);
            }
            Restart::Broker => {
                journey.forwards = 0;
                self.enter(job, observer);
            }
        }
    }

    fn land_next(&mut self, observer: &mut impl Observer) {
        if self.next_landing() != self.engine.now() {
            self.phase = Phase::Arrivals;
            return;
        }
        let Reverse(transit) = self.in_transit.pop().expect("a job is due to land");
        self.schedulers[transit.to].stop_expecting(transit.number);
        let landed = |estimate, limit| Happening::Landed { estimate, limit };
        self.enqueue(transit.ticket, transit.to, landed, observer);
    }

    fn submit_next(&mut self, observer: &mut impl Observer) {
        if self.engine.next_submit() != self.engine.now() {
            self.line_up_passes();
            self.phase = Phase::Passes;
            return;
        }
        let job = self.engine.take_next_job();
        self.schedulers[self.entrants[job.index()].scheduler as usize].load.entered += 1;
        self.enter(job, observer);
    }

    /// Brings a job to the scheduler at which it is submitted.
    fn enter(&mut self, job: JobId, observer: &mut impl Observer) {
        let home = self.entrants[job.index()].scheduler as usize;
        let ticket = self.ticket(job);
        if ticket.width <= self.schedulers[home].widest {
            let queued = |estimate, limit| Happening::Queued { estimate, limit };
            self.enqueue(ticket, home, queued, observer);
        } else if let Some(to) = self.nearest_wide_enough(home, ticket.width) {
            self.send(ticket, self.schedulers[home].home(), to, observer);
        } else {
            self.engine.reject(job, observer);
        }
    }

    fn line_up_passes(&mut self) {
        for site in self.engine.take_touched_sites() {
            let owner = self.owners[site.index()];
            self.schedulers[owner].touched_sites.push(site);
            self.awaiting_pass.push(owner);
        }
        // Passes are taken from the end, and the first scheduler is to have the first.
        self.awaiting_pass.sort_unstable_by_key(|&scheduler| Reverse(scheduler));
        self.awaiting_pass.dedup();
    }
}
