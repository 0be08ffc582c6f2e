//! Runs a finished simulation again with an observer, to get its story.

mod federation;
mod observers;
mod order;
mod outside;

use std::ops::Range;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

pub use federation::{forwards, of_federation};
use gridloom_base::{JobId, SiteId, Time};
use gridloom_jobs::Job;
use gridloom_schedule::Schedule;
use gridloom_schedule::story::{Engine, Event, QueuedJob, Recording, Refusal, Routing, Story};
use gridloom_schema::view::SiteScore;
use gridloom_schema::{Named, Overrun, Strategy};
use observers::{OneChoice, OneStay, Renumbered};
use order::QueueOrder;
pub use outside::of_outside;

use crate::broker::show_score;
use crate::{Setup, Simulation, SitesOfJobs, Status};

const REPEATS: &str = "a run that has ended without an error does so again";
/// A run that is repeated for one job goes on for this effort at a time, until that job has started.
const EFFORT_BETWEEN_LOOKS: u64 = 1_000;

/// `schedule` is what `setup` gave.
pub fn of_grid(schedule: &Schedule, setup: &Setup) -> Story {
    // Without outages each job meets the broker once, so its known choices spare it the work.
    let allocation = schedule.setbacks.is_none().then(|| schedule.last_sites().into());
    let replay = Replay { jobs: Arc::clone(&schedule.jobs), allocation, order: None, script: None };
    told(schedule, setup, replay, routing_of(setup))
}

fn told(schedule: &Schedule, setup: &Setup, replay: Replay, routing: Routing) -> Story {
    let mut recording = Recording::default();
    replay.simulation(setup).advance(u64::MAX, &mut recording).expect(REPEATS);
    Story::new(schedule, recording, routing, Box::new(GridEngine::new(schedule, setup, replay)))
}

fn routing_of(setup: &Setup) -> Routing {
    let broker = setup.strategy.broker();
    if setup.sizes.len() > 1 {
        Routing::Broker { name: broker.to_string(), rule: broker.summary().to_lowercase() }
    } else {
        Routing::Direct
    }
}

/// `schedule` is what EASY made of the queues that an optimiser chose. `positions` has each job's place
/// in its queue.
pub fn of_allocation(schedule: &Schedule, positions: &[Option<u32>], overrun: Overrun) -> Story {
    let sites = schedule.last_sites();
    let mut order: Vec<usize> = (0..sites.len()).filter(|&job| sites[job].is_some()).collect();
    order.sort_by_key(|&job| (positions[job], sites[job]));

    // The engine queues jobs in the order of their ids, so it is given them in the optimiser's order.
    let jobs: Vec<Job> = order.iter().map(|&job| schedule.jobs[job]).collect();
    let speeds = schedule.speeds.clone();
    let setup = Setup { overrun, speeds, ..Setup::new(&schedule.sizes, Strategy::EASY) };
    let allocation = Some(order.iter().map(|&job| sites[job]).collect());
    let replay = Replay { jobs: jobs.into(), allocation, order: Some(order.clone()), script: None };
    let mut renumbered = Renumbered { order, recording: Recording::default() };
    replay.simulation(&setup).advance(u64::MAX, &mut renumbered).expect(REPEATS);
    let engine = GridEngine::new(schedule, &setup, replay);
    Story::new(schedule, renumbered.recording, Routing::Direct, Box::new(engine))
}

/// What the engine is given to repeat the events of a story.
struct Replay {
    jobs: Arc<Vec<Job>>,
    allocation: Option<SitesOfJobs>,
    /// The own index of each of those jobs, if they have been reordered.
    order: Option<Vec<usize>>,
    script: Option<Box<dyn Script>>,
}

/// Repeats the decisions that were made outside the engine. It is a trait so that the page links none of that.
trait Script: Send + Sync + UnwindSafe + RefUnwindSafe {
    fn with_policies(&self, simulation: Simulation) -> Simulation;
    fn with_broker(&self, simulation: Simulation) -> Simulation;
}

impl Replay {
    fn simulation(&self, setup: &Setup) -> Simulation {
        let simulation = self.asking_the_broker(setup);
        match (&self.allocation, &self.script) {
            (Some(sites), _) => simulation.with_allocation(Arc::clone(sites)),
            (None, Some(script)) => script.with_broker(simulation),
            (None, None) => simulation,
        }
    }

    /// The setup's broker makes its choices again.
    fn asking_the_broker(&self, setup: &Setup) -> Simulation {
        let simulation = Simulation::new(Arc::clone(&self.jobs), setup);
        match &self.script {
            Some(script) => script.with_policies(simulation),
            None => simulation,
        }
    }

    /// The id by which the replay knows a job.
    fn id_of(&self, job: JobId) -> Option<JobId> {
        match &self.order {
            Some(order) => order.iter().position(|&own| own == job.index()).map(JobId::new),
            None => Some(job),
        }
    }
}

struct GridEngine {
    order: QueueOrder,
    replay: Replay,
}

impl GridEngine {
    fn new(schedule: &Schedule, setup: &Setup, replay: Replay) -> Self {
        Self {
            order: QueueOrder { jobs: Arc::clone(&schedule.jobs), setup: setup.clone() },
            replay,
        }
    }
}

impl Engine for GridEngine {
    fn sort_queue(&self, site: SiteId, queue: &mut Vec<QueuedJob>, past: &[Event], now: Time) {
        self.order.sort(site, queue, past, now);
    }

    /// Simulates up to that choice, as the story's own run may have gone without its broker.
    fn scores(&self, job: JobId, nth: usize, origin: Time) -> Vec<(SiteId, SiteScore)> {
        let mut choice = OneChoice { job, choices_left: nth + 1, scores: Vec::new() };
        let mut simulation = self.replay.asking_the_broker(&self.order.setup);
        while choice.choices_left > 0 {
            if simulation.advance(1, &mut choice) != Ok(Status::Paused) {
                break;
            }
        }
        let broker = self.order.setup.strategy.broker();
        choice
            .scores
            .into_iter()
            .map(|(site, score)| (site, show_score(broker, score, origin)))
            .collect()
    }

    /// Simulates up to the job's start, as to record this for every job would cost too much.
    fn refusals(&self, job: JobId, site: SiteId, stay: Range<usize>) -> Vec<Refusal> {
        let Some(job) = self.replay.id_of(job) else { return Vec::new() };
        let mut watcher = OneStay::new(job, site, stay);
        let mut simulation = self.replay.simulation(&self.order.setup);
        while !watcher.is_over() {
            let status = simulation.advance(EFFORT_BETWEEN_LOOKS, &mut watcher).expect(REPEATS);
            if status == Status::Ended {
                break;
            }
        }
        watcher.refusals
    }
}
