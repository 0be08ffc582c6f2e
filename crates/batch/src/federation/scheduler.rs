//! One scheduler: its clusters, its queue, and the jobs on their way to it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridloom_base::{SiteId, Time, Work};
use gridloom_schema::report::SchedulerLoad;

use crate::Score;
use crate::job::Waiting;
use crate::machine::{Machine, Running};

/// The first in a queue is the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ticket {
    pub priority: Reverse<i32>,
    pub job: Waiting,
    pub forwards: u32,
}

pub(super) struct Scheduler {
    first_site: usize,
    clusters: Vec<Machine>,
    pub widest: u32,
    queue: BinaryHeap<Reverse<Ticket>>,
    pub incoming: Vec<Waiting>,
    pub load: SchedulerLoad,
    /// Job-milliseconds in the queue, up to `queue_changed`.
    pub queue_time: u128,
    queue_changed: Time,
}

impl Scheduler {
    pub fn new(first_site: usize, sizes: &[u32]) -> Self {
        Self {
            first_site,
            clusters: sizes.iter().map(|&size| Machine::new(size)).collect(),
            widest: sizes.iter().copied().max().unwrap_or(0),
            queue: BinaryHeap::new(),
            incoming: Vec::new(),
            load: SchedulerLoad { processors: sizes.iter().sum(), ..SchedulerLoad::default() },
            queue_time: 0,
            queue_changed: Time::ZERO,
        }
    }

    pub fn home(&self) -> SiteId {
        SiteId::new(self.first_site)
    }

    pub fn head(&self) -> Option<Ticket> {
        self.queue.peek().map(|head| head.0)
    }

    /// A length counts only if it lasts.
    fn note_queue(&mut self, now: Time) {
        if now > self.queue_changed {
            self.queue_time += (now - self.queue_changed).on(self.queue.len() as u32);
            self.load.max_queue = self.load.max_queue.max(self.queue.len() as u32);
            self.queue_changed = now;
        }
    }

    pub fn push(&mut self, ticket: Ticket, now: Time) {
        self.note_queue(now);
        self.queue.push(Reverse(ticket));
    }

    pub fn pop(&mut self, now: Time) {
        self.note_queue(now);
        self.queue.pop();
    }

    /// Starts the head, if it fits.
    pub fn start_head(&mut self, now: Time) -> Option<(Waiting, SiteId)> {
        let job = self.head()?.job;
        let cluster = least_sufficient(self.clusters.iter().map(Machine::free), job.width)?;
        self.pop(now);
        self.clusters[cluster].start(job, now);
        self.load.ran += 1;
        Some((job, SiteId::new(self.first_site + cluster)))
    }

    pub fn release(&mut self, site: SiteId, running: Running) {
        self.clusters[site.index() - self.first_site].release(running);
    }

    /// The widest job that could start now, behind all that are queued or on their way.
    pub fn room(&self) -> u32 {
        let free = self.clusters.iter().map(Machine::free);
        if !self.queue.is_empty() {
            return 0;
        }
        if self.incoming.is_empty() {
            return free.max().unwrap_or(0);
        }
        let mut free: Vec<u32> = free.collect();
        for job in &self.incoming {
            let Some(cluster) = least_sufficient(free.iter().copied(), job.width) else { return 0 };
            free[cluster] -= job.width;
        }
        free.into_iter().max().unwrap_or(0)
    }

    /// For a scheduler with room, whose queue is empty.
    pub fn work_per_processor(&self, now: Time) -> Score {
        let running = self.clusters.iter().map(|cluster| cluster.remaining_work(now));
        Score::Ratio(
            running.chain(self.incoming.iter().map(Waiting::work)).sum::<Work>(),
            self.load.processors.into(),
        )
    }
}

/// Minimal sufficiency: the cluster with the fewest free processors that are enough.
fn least_sufficient(free: impl Iterator<Item = u32>, width: u32) -> Option<usize> {
    free.enumerate()
        .filter(|&(_, free)| free >= width)
        .min_by_key(|&(_, free)| free)
        .map(|(cluster, _)| cluster)
}
