//! Runs a finished simulation again with an observer, to get its story.

use std::cmp::Reverse;
use std::sync::Arc;

use gridloom_base::{JobId, SiteId, Time};
use gridloom_jobs::Job;
use gridloom_schedule::Schedule;
use gridloom_schedule::story::{
    Engine, Event, Happening, Observer, QueuedJob, Recording, Reservation, Routing, Story,
};
use gridloom_schema::scenario::{Federation, Forwarding};
use gridloom_schema::view::SiteScore;
use gridloom_schema::{Named, Overrun, Strategy};

use crate::broker::show_score;
use crate::federation::{Entrant, Federating};
use crate::local::{FormulaOrder, Rules};
use crate::{Setup, Simulation, Status, Waiting};

const REPEATS: &str = "a run that has ended without an error does so again";

/// `schedule` is what `setup` gave.
pub fn of_grid(schedule: &Schedule, setup: &Setup) -> Story {
    let mut simulation = Simulation::new(Arc::clone(&schedule.jobs), setup);
    // Without outages each job meets the broker once, so its known choices spare it the work.
    if schedule.setbacks.is_none() {
        simulation = simulation.with_allocation(schedule.last_sites().into());
    }
    let mut recording = Recording::default();
    simulation.advance(u64::MAX, &mut recording).expect(REPEATS);

    let broker = setup.strategy.broker();
    let routing = if setup.sizes.len() > 1 {
        Routing::Broker { name: broker.to_string(), rule: broker.summary().to_lowercase() }
    } else {
        Routing::Direct
    };
    Story::new(schedule, recording, routing, Box::new(GridEngine::new(schedule, setup)))
}

/// `schedule` is what EASY made of the queues that an optimiser chose. `positions` has each job's place
/// in its queue.
pub fn of_allocation(schedule: &Schedule, positions: &[Option<u32>], overrun: Overrun) -> Story {
    let sites = schedule.last_sites();
    let mut order: Vec<usize> = (0..sites.len()).filter(|&job| sites[job].is_some()).collect();
    order.sort_by_key(|&job| (positions[job], sites[job]));

    // The engine queues jobs in the order of their ids, so it is given them in the optimiser's order.
    let jobs: Vec<Job> = order.iter().map(|&job| schedule.jobs[job]).collect();
    let setup = Setup { overrun, ..Setup::new(&schedule.sizes, Strategy::EASY) };
    let mut simulation = Simulation::new(jobs.into(), &setup)
        .with_allocation(order.iter().map(|&job| sites[job]).collect());
    let mut renumbered = Renumbered { order, recording: Recording::default() };
    simulation.advance(u64::MAX, &mut renumbered).expect(REPEATS);
    let engine = GridEngine::new(schedule, &setup);
    Story::new(schedule, renumbered.recording, Routing::Direct, Box::new(engine))
}

/// `schedule` is what the other arguments gave.
pub fn of_federation(
    schedule: &Schedule,
    entrants: &Arc<[Entrant]>,
    setup: &Setup,
    settings: &Federation,
    rule: Forwarding,
) -> Story {
    let jobs = Arc::clone(&schedule.jobs);
    let mut recording = Recording::default();
    Federating::new(jobs, Arc::clone(entrants), setup, settings, rule)
        .advance(u64::MAX, &mut recording);

    let mut homes = Vec::new();
    for sites in settings.groups(setup.sizes.len()) {
        homes.extend(std::iter::repeat_n(SiteId::new(sites.start), sites.len()));
    }
    let engine = FederationEngine { entrants: Arc::clone(entrants) };
    Story::new(schedule, recording, Routing::Federated { homes }, Box::new(engine))
}

struct GridEngine {
    jobs: Arc<Vec<Job>>,
    setup: Setup,
    formula: FormulaOrder,
}

impl GridEngine {
    fn new(schedule: &Schedule, setup: &Setup) -> Self {
        let jobs = Arc::clone(&schedule.jobs);
        Self { formula: FormulaOrder::new(&setup.formulas, &jobs), jobs, setup: setup.clone() }
    }
}

impl Engine for GridEngine {
    fn sort_queue(&self, site: SiteId, queue: &mut Vec<QueuedJob>, now: Time) {
        let waiting = |&QueuedJob { job, estimate }| Waiting {
            job,
            width: self.jobs[job.index()].width,
            estimate,
        };
        let arrived: Vec<Waiting> = queue.iter().map(waiting).collect();
        let size = self.setup.sizes[site.index()];
        let order =
            Rules::of(self.setup.strategy.local()).order(&arrived, now, size, &self.formula);
        *queue = order.into_iter().map(|place| queue[place]).collect();
    }

    /// Simulates up to that choice, as the story's own run may have gone without its broker.
    fn scores(&self, job: JobId, nth: usize, origin: Time) -> Vec<(SiteId, SiteScore)> {
        let mut choice = OneChoice { job, choices_left: nth + 1, scores: Vec::new() };
        let mut simulation = Simulation::new(Arc::clone(&self.jobs), &self.setup);
        while choice.choices_left > 0 {
            if simulation.advance(1, &mut choice).expect(REPEATS) == Status::Ended {
                break;
            }
        }
        let broker = self.setup.strategy.broker();
        choice
            .scores
            .into_iter()
            .map(|(site, score)| (site, show_score(broker, score, origin)))
            .collect()
    }
}

/// Hears the scores of one of the broker's choices for a job.
struct OneChoice {
    job: JobId,
    /// The choices for the job that are still to come, up to the wanted one.
    choices_left: usize,
    scores: Vec<(SiteId, f64)>,
}

impl Observer for OneChoice {
    fn scored(&mut self, job: JobId, site: SiteId, score: f64) {
        if job == self.job && self.choices_left == 1 {
            self.scores.push((site, score));
        }
    }

    fn event(&mut self, event: Event) {
        if event.job == self.job && matches!(event.what, Happening::Queued { .. }) {
            self.choices_left -= 1;
        }
    }
}

/// Records a run of reordered jobs under their own ids.
struct Renumbered {
    /// The own index of each job of the run.
    order: Vec<usize>,
    recording: Recording,
}

impl Renumbered {
    fn own_id(&self, job: JobId) -> JobId {
        JobId::new(self.order[job.index()])
    }
}

impl Observer for Renumbered {
    fn event(&mut self, event: Event) {
        self.recording.event(Event { job: self.own_id(event.job), ..event });
    }

    fn reserved(&mut self, site: SiteId, reservation: Reservation) {
        let job = self.own_id(reservation.job);
        self.recording.reserved(site, Reservation { job, ..reservation });
    }
}

struct FederationEngine {
    entrants: Arc<[Entrant]>,
}

impl Engine for FederationEngine {
    fn sort_queue(&self, _: SiteId, queue: &mut Vec<QueuedJob>, _: Time) {
        queue.sort_by_key(|queued| {
            (Reverse(self.entrants[queued.job.index()].priority), queued.job)
        });
    }
}
