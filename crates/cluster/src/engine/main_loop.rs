//! The main loop, which starts jobs in order. The first job that finds too little room closes its partition, and
//! withdraws the partition's nodes from all others, for the rest of the pass.

use rustc_hash::FxHashSet;

use super::queue::{Entry, Terms, Walk};
use super::runs::Attempted;
use super::{Engine, Phase};
use crate::selection::NodeSet;
use crate::{PartitionIndex, ReservationIndex, StartedBy, WaitReason};

/// How far down the queue a pass looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Depth {
    /// As far as `default_queue_depth`.
    Default,
    Full,
}

/// What a job closes if it finds too little room.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Gate {
    Partition(PartitionIndex),
    Reservation(ReservationIndex),
}

impl Gate {
    fn of(terms: &Terms) -> Self {
        terms.reservation.map_or(Self::Partition(terms.partition), Self::Reservation)
    }
}

struct MainPass {
    /// The nodes that are up, and have not been withdrawn.
    on_offer: NodeSet,
    usable: NodeSet,
    closed: Vec<Gate>,
}

impl Engine {
    pub fn main_pass(&mut self, depth: Depth) {
        self.last_main_pass = self.now;
        self.blockers.clear();
        if self.queue.is_empty() {
            return;
        }
        let settings = &self.cluster.scheduler;
        let most = (depth == Depth::Default).then_some(settings.default_queue_depth);
        let most_in_partition = settings.partition_job_depth;
        let counts_jobs = most.is_some() || most_in_partition.is_some();
        let mut seen = 0;
        let mut seen_by_partition = vec![0; self.cluster.partitions.len()];
        let mut pass = MainPass {
            on_offer: self.machine.up.clone(),
            usable: NodeSet::new(),
            closed: Vec::new(),
        };

        // Once a task is refused, Slurm skips the rest of its array in that partition.
        let mut refused_arrays = FxHashSet::default();
        let mut walk = Walk::default();
        while let Some((_, entry)) = walk.next(&self.queue) {
            let terms = &entry.terms;
            if self.phase(entry.job) != Phase::Queued {
                continue;
            }
            let is_partition_done = Some(seen_by_partition[terms.partition]) == most_in_partition;
            let array = terms.array.map(|array| (array, terms.partition));
            let has_refused_sibling = array.is_some_and(|array| refused_arrays.contains(&array));
            if is_partition_done || has_refused_sibling {
                walk.leave_line();
                continue;
            }
            if self.arrays.is_throttled(terms.array) {
                self.leave_unless_preemptive(&mut walk);
                continue;
            }
            if most.is_some_and(|most| seen > most) {
                break;
            }
            seen += 1;
            seen_by_partition[terms.partition] += 1;

            let closed_before = pass.closed.len();
            if self.start_in_turn(&entry, &mut pass) {
                continue;
            }
            if pass.closed.len() > closed_before && self.is_all_closed(&pass) {
                break;
            }
            refused_arrays.extend(array);
            // The job's copies would be refused too, but each of them counts against a depth.
            if !counts_jobs {
                self.leave_unless_preemptive(&mut walk);
            }
        }
        self.queue.remove_leavers();
    }

    /// What holds a job back holds its copies back too, unless a preemption changes things within the pass.
    pub(super) fn leave_unless_preemptive(&self, walk: &mut Walk) {
        if !self.ranks.has_preemptors() {
            walk.leave_line();
        }
    }

    fn is_all_closed(&self, pass: &MainPass) -> bool {
        self.queue.lines().all(|(_, line)| pass.closed.contains(&Gate::of(&line.terms)))
    }

    /// Says whether the job started.
    fn start_in_turn(&mut self, entry: &Entry, pass: &mut MainPass) -> bool {
        let terms = &entry.terms;
        let gate = Gate::of(terms);
        if pass.closed.contains(&gate) || self.obstacle(terms, &mut pass.usable).is_some() {
            return false;
        }
        pass.usable.intersect_with(&pass.on_offer);
        if !self.machine.fits_when_idle(terms.shape, &pass.usable) {
            return false;
        }
        match self.try_to_start(entry, &pass.usable, StartedBy::MainLoop) {
            Attempted::Started => return true,
            Attempted::Barred(reason) => self.blockers.push((entry.job, reason)),
            Attempted::NoRoom | Attempted::AwaitsVictims => {
                self.blockers.push((entry.job, WaitReason::Resources));
                pass.closed.push(gate);
                if let Gate::Partition(partition) = gate {
                    pass.on_offer.difference_with(&self.machine.partitions[partition]);
                }
            }
        }
        false
    }

    /// Names what keeps the job from starting now, however idle the nodes are. A job with such a reason blocks nobody.
    /// Otherwise, it leaves in `usable` the nodes that the job may use.
    fn obstacle(&mut self, terms: &Terms, usable: &mut NodeSet) -> Option<WaitReason> {
        let now = self.now.whole_secs();
        if let Some(reason) = self.barring_limit(terms) {
            return Some(reason);
        }
        if self.reservations.first_start(terms, now) != Some(now) {
            return Some(WaitReason::Reservation);
        }
        self.machine.find_usable(terms.shape, usable);
        self.reservations.restrict(terms, now, usable);
        if !self.machine.fits_when_idle(terms.shape, usable) {
            return Some(self.reservations.reason(terms, now));
        }
        None
    }

    /// Why a queued job waits, as the main loop would put it.
    pub(super) fn reason_in_queue(&mut self, entry: &Entry) -> WaitReason {
        if self.jobs[entry.job.index()].queued_at > self.last_main_pass {
            return WaitReason::None;
        }
        if self.arrays.is_throttled(entry.terms.array) {
            return WaitReason::JobArrayTaskLimit;
        }
        if let Some(reason) = self.obstacle(&entry.terms, &mut NodeSet::new()) {
            return reason;
        }
        let own = self.blockers.iter().find(|&&(job, _)| job == entry.job);
        own.map_or(WaitReason::Priority, |&(_, reason)| reason)
    }
}
