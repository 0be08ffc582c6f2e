//! One scheduler: its clusters, the queue that they may share, and the jobs on their way to it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::ops::Range;

use gridloom_base::{JobId, SiteId, Speed, Time};
use gridloom_schema::report::SchedulerLoad;

use crate::Waiting;
use crate::broker::Score;
use crate::site::Site;

/// A job with its rank. Tickets sort as a shared queue does: highest priority first, and then oldest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ticket {
    pub priority: Reverse<i32>,
    pub job: JobId,
    pub width: u32,
}

/// Its methods are given all the grid's sites, and read its own.
pub(super) struct Scheduler {
    own_sites: Range<usize>,
    /// The size of its largest cluster.
    pub widest: u32,
    /// It stays empty where each site has a queue of its own.
    pub queue: BinaryHeap<Reverse<Ticket>>,
    /// Its sites at which something has happened since its last pass.
    pub touched_sites: Vec<SiteId>,
    /// The jobs on their way here, by numbers that rise in the order in which they were sent.
    incoming: BTreeMap<u64, Waiting>,
    next_number: u64,
    pub load: SchedulerLoad,
    /// The number of jobs that have waited here since `counted_at`.
    pub waiting: usize,
    counted_at: Time,
    /// The milliseconds that all jobs had waited here by then.
    pub queue_time: u128,
}

impl Scheduler {
    pub fn new(own_sites: Range<usize>, all_sizes: &[u32]) -> Self {
        let sizes = &all_sizes[own_sites.clone()];
        Self {
            own_sites,
            widest: sizes.iter().copied().max().unwrap_or(0),
            queue: BinaryHeap::new(),
            touched_sites: Vec::new(),
            incoming: BTreeMap::new(),
            next_number: 0,
            load: SchedulerLoad { processors: sizes.iter().sum(), ..SchedulerLoad::default() },
            waiting: 0,
            counted_at: Time::ZERO,
            queue_time: 0,
        }
    }

    /// The site that stands for this scheduler in events.
    pub fn home(&self) -> SiteId {
        SiteId::new(self.own_sites.start)
    }

    pub fn sites(&self) -> impl ExactSizeIterator<Item = SiteId> + use<> {
        self.own_sites.clone().map(SiteId::new)
    }

    pub fn own<'a>(&self, sites: &'a [Site]) -> &'a [Site] {
        &sites[self.own_sites.clone()]
    }

    /// Notes a job that has been sent here, as it is at a speed of 1, and gives its number.
    pub fn expect(&mut self, job: Waiting) -> u64 {
        self.next_number += 1;
        self.incoming.insert(self.next_number, job);
        self.next_number
    }

    pub fn stop_expecting(&mut self, number: u64) {
        self.incoming.remove(&number);
    }

    /// Accounts for the jobs that have waited until now, and counts them anew. A count that lasted no time is left out.
    pub fn count_waiting(&mut self, sites: &[Site], now: Time) {
        if now > self.counted_at {
            self.queue_time += (now - self.counted_at).on(self.waiting as u32);
            self.load.max_queue = self.load.max_queue.max(self.waiting as u32);
            self.counted_at = now;
        }
        let at_sites: u32 = self.own(sites).iter().map(|site| site.waiting_jobs).sum();
        self.waiting = self.queue.len() + at_sites as usize;
    }

    /// The site at which a job of this width would start at once, if there is one.
    pub fn site_with_room(&self, width: u32, sites: &[Site]) -> Option<SiteId> {
        let rooms = self.own(sites).iter().map(|site| (site.speed, site.spare()));
        Some(SiteId::new(self.own_sites.start + best_sufficient(rooms, width)?))
    }

    /// The widest job that could start now, behind all that are queued or on their way. It looks at no
    /// more incoming jobs than fit.
    pub fn room(&self, sites: &[Site]) -> u32 {
        if !self.queue.is_empty() {
            return 0;
        }
        let own = self.own(sites);
        if self.incoming.is_empty() {
            return own.iter().map(Site::spare).max().unwrap_or(0);
        }
        let mut spare: Vec<u32> = own.iter().map(Site::spare).collect();
        for job in self.incoming.values() {
            let rooms = own.iter().map(|site| site.speed).zip(spare.iter().copied());
            let Some(cluster) = best_sufficient(rooms, job.width) else { return 0 };
            spare[cluster] -= job.width;
        }
        spare.into_iter().max().unwrap_or(0)
    }

    /// The time in which its clusters that are up could do the work that it holds or expects. Only a scheduler with
    /// room is asked, so one is up, and no job is in a shared queue.
    pub fn work_per_processor(&self, sites: &[Site], now: Time) -> Score {
        let mut work: u128 = self.incoming.values().map(Waiting::work).sum();
        work *= Speed::ONE.millionths();
        let mut power = 0;
        for site in self.own(sites) {
            work += site.remaining_work(now) * site.speed.millionths();
            power += if site.is_up { u128::from(site.size) * site.speed.millionths() } else { 0 };
        }
        Score::Ratio(work, power)
    }

    pub fn top_speed(&self, sites: &[Site]) -> Option<Speed> {
        self.own(sites).iter().filter(|site| site.is_up).map(|site| site.speed).max()
    }
}

/// Each cluster comes with its speed and its spare processors. The fastest of those with enough is taken, and among
/// equals the one with the fewest, which is the paper's minimal sufficiency.
fn best_sufficient(clusters: impl Iterator<Item = (Speed, u32)>, width: u32) -> Option<usize> {
    let sufficient = clusters.enumerate().filter(|&(_, (_, spare))| spare >= width);
    let (cluster, _) = sufficient.min_by_key(|&(_, (speed, spare))| (Reverse(speed), spare))?;
    Some(cluster)
}
