//! One scheduler: its clusters, its queue, and the jobs on their way to it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use gridloom_base::{JobId, SiteId, Time, Work};
use gridloom_schema::report::SchedulerLoad;

use crate::broker::Score;
use crate::machine::Machine;
use crate::{Running, Waiting};

/// A job with its rank. Tickets sort as a queue does: highest priority first, and then oldest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ticket {
    pub priority: Reverse<i32>,
    pub job: Waiting,
    /// How often the job has been forwarded.
    pub forwards: u32,
}

pub(super) struct Scheduler {
    first_site: usize,
    clusters: Vec<Machine>,
    /// The size of its largest cluster.
    pub widest: u32,
    queue: BinaryHeap<Reverse<Ticket>>,
    /// The jobs on their way here, by numbers that rise in the order in which they were sent.
    incoming: BTreeMap<u64, Waiting>,
    next_number: u64,
    pub load: SchedulerLoad,
    /// The milliseconds that all jobs have spent in the queue, up to `queue_changed`.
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
            incoming: BTreeMap::new(),
            next_number: 0,
            load: SchedulerLoad { processors: sizes.iter().sum(), ..SchedulerLoad::default() },
            queue_time: 0,
            queue_changed: Time::ZERO,
        }
    }

    /// The site that stands for this scheduler in events.
    pub fn home(&self) -> SiteId {
        SiteId::new(self.first_site)
    }

    pub fn head(&self) -> Option<Ticket> {
        self.queue.peek().map(|&Reverse(head)| head)
    }

    /// Notes a job that has been sent here, and gives its number.
    pub fn expect(&mut self, job: Waiting) -> u64 {
        self.next_number += 1;
        self.incoming.insert(self.next_number, job);
        self.next_number
    }

    pub fn stop_expecting(&mut self, number: u64) {
        self.incoming.remove(&number);
    }

    /// Accounts for the queue's length before it changes. A length that lasted no time does not count.
    fn account_for_queue(&mut self, now: Time) {
        if now > self.queue_changed {
            self.queue_time += (now - self.queue_changed).on(self.queue.len() as u32);
            self.load.max_queue = self.load.max_queue.max(self.queue.len() as u32);
            self.queue_changed = now;
        }
    }

    pub fn push(&mut self, ticket: Ticket, now: Time) {
        self.account_for_queue(now);
        self.queue.push(Reverse(ticket));
    }

    pub fn pop(&mut self, now: Time) {
        self.account_for_queue(now);
        self.queue.pop();
    }

    /// Starts the head, if it fits.
    pub fn start_head(&mut self, now: Time) -> Option<(JobId, SiteId)> {
        let job = self.head()?.job;
        let cluster = least_sufficient(self.clusters.iter().map(Machine::free), job.width)?;
        self.pop(now);
        self.clusters[cluster].start(job, now);
        self.load.ran += 1;
        Some((job.job, SiteId::new(self.first_site + cluster)))
    }

    pub fn release(&mut self, site: SiteId, running: Running) {
        self.clusters[site.index() - self.first_site].release(running);
    }

    /// The widest job that could start now, behind all that are queued or on their way. It looks at no
    /// more incoming jobs than fit.
    pub fn room(&self) -> u32 {
        if !self.queue.is_empty() {
            return 0;
        }
        let free = self.clusters.iter().map(Machine::free);
        if self.incoming.is_empty() {
            return free.max().unwrap_or(0);
        }
        let mut free: Vec<u32> = free.collect();
        for job in self.incoming.values() {
            let Some(cluster) = least_sufficient(free.iter().copied(), job.width) else { return 0 };
            free[cluster] -= job.width;
        }
        free.into_iter().max().unwrap_or(0)
    }

    /// It counts running and incoming jobs. Only a scheduler with room is asked, and its queue is empty.
    pub fn work_per_processor(&self, now: Time) -> Score {
        let running: Work = self.clusters.iter().map(|cluster| cluster.remaining_work(now)).sum();
        let incoming: Work = self.incoming.values().map(Waiting::work).sum();
        Score::Ratio(running + incoming, self.load.processors.into())
    }
}

/// The paper's minimal sufficiency: the cluster with the fewest free processors that are enough.
fn least_sufficient(free: impl Iterator<Item = u32>, width: u32) -> Option<usize> {
    let sufficient = free.enumerate().filter(|&(_, free)| free >= width);
    let (cluster, _) = sufficient.min_by_key(|&(_, free)| free)?;
    Some(cluster)
}
