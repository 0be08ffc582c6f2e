//! A run on one site in which an agent chooses, again and again, the job that goes first.

mod observation;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use gridloom_jobs::Job;
use gridloom_schedule::Schedule;
pub use observation::FEATURES;

use crate::local::Hole;
use crate::outside::ArrivalQueue;
use crate::{Pass, Policy, Setup, Simulation, Status, Waiting};

const ALWAYS_LEGAL: &str = "an episode starts only jobs that fit, and any job fits an idle site";

/// What an agent can do.
#[derive(Clone, Copy, Debug)]
pub struct Controls {
    /// It chooses among so many of the oldest queued jobs.
    pub slots: usize,
    /// Whether other jobs may pass a chosen one that does not fit, in order of arrival and as under EASY.
    pub backfills: bool,
}

/// Between calls, it stands at a decision or at its end.
pub struct Episode {
    simulation: Simulation,
    queue: Rc<RefCell<ArrivalQueue>>,
    controls: Controls,
    is_over: bool,
}

impl Episode {
    /// `setup` has one site.
    pub fn new(jobs: Arc<Vec<Job>>, setup: &Setup, controls: Controls) -> Self {
        let queue = Rc::default();
        let simulation = Simulation::new(jobs, setup)
            .stopping_at_decisions()
            .with_policies(|_| Box::new(SharedQueue(Rc::clone(&queue))));
        let mut episode = Self { simulation, queue, controls, is_over: false };
        episode.advance();
        episode
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// The number of slots that hold a job. They are the first.
    pub fn filled_slots(&self) -> usize {
        self.queue.borrow().len().min(self.controls.slots)
    }

    /// The attempts so far. That of a running job already has its finish.
    pub fn schedule(&self) -> &Schedule {
        self.simulation.schedule()
    }

    /// The job in this slot starts if it fits. If not, it is first in line until the next event. A slot with no job
    /// stands for the first. Nothing happens once the episode is over.
    pub fn choose(&mut self, slot: usize) {
        let slot = if slot < self.filled_slots() { slot } else { 0 };
        let queue = self.queue.borrow();
        let Some(chosen) = queue.walk().nth(slot) else { return };
        let backfills = self.controls.backfills;
        let mut has_started = false;
        let decide = |pass: &mut Pass<'_>| {
            has_started = pass.fits(&chosen);
            if has_started {
                queue.start(chosen, pass);
            } else if backfills {
                backfill(&queue, &chosen, pass);
            }
        };
        self.simulation.decide(decide).expect(ALWAYS_LEGAL);
        drop(queue);
        if !(has_started && self.can_start_a_job()) {
            self.advance();
        }
    }

    /// Goes on to the next decision that can make a difference.
    fn advance(&mut self) {
        loop {
            let status = self.simulation.advance(u64::MAX, &mut ()).expect(ALWAYS_LEGAL);
            self.is_over = status == Status::Ended;
            if self.is_over || self.can_start_a_job() {
                return;
            }
        }
    }

    fn can_start_a_job(&self) -> bool {
        let free = self.simulation.deciding_site().map_or(0, |site| site.free());
        // Backfilling reaches the jobs that are beyond the slots too.
        let reach = if self.controls.backfills { usize::MAX } else { self.controls.slots };
        free > 0 && self.queue.borrow().walk().take(reach).any(|job| job.width <= free)
    }
}

fn backfill(queue: &ArrivalQueue, head: &Waiting, pass: &mut Pass<'_>) {
    let mut hole = Hole::beside(head, pass);
    for job in queue.walk() {
        if hole.admits(&job) {
            hole.fill(job, pass);
            queue.remove(job.job);
        }
    }
}

/// It only holds the jobs for the episode, as the engine gives it no pass.
struct SharedQueue(Rc<RefCell<ArrivalQueue>>);

impl Policy for SharedQueue {
    fn push(&mut self, job: Waiting) {
        self.0.borrow_mut().push(job);
    }

    fn pass(&mut self, _: &mut Pass<'_>) {}

    fn list(&self, into: &mut Vec<Waiting>) {
        into.extend(self.0.borrow().walk());
    }

    fn clear(&mut self) {
        self.0.take();
    }
}
