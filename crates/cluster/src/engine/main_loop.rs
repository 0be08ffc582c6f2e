//! The main loop, which starts jobs in order. The first job that finds too little room closes its partition, and
//! withdraws the partition's nodes from all others, for the rest of the pass.

use super::arrays::ArrayIndex;
use super::queue::Entry;
use super::runs::Attempted;
use super::{Engine, Phase};
use crate::selection::NodeSet;
use crate::{PartitionIndex, StartedBy, WaitReason};

/// How far down the queue a pass looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Depth {
    /// As far as `default_queue_depth`.
    Default,
    Full,
}

struct MainPass {
    /// The nodes that are up, and have not been withdrawn.
    on_offer: NodeSet,
    usable: NodeSet,
    is_partition_closed: Vec<bool>,
    is_reservation_closed: Vec<bool>,
    seen: u32,
    seen_by_partition: Vec<u32>,
    /// The task of an array that was last refused. Its siblings follow it in the queue, and share its reason.
    refused: Option<(ArrayIndex, PartitionIndex, WaitReason)>,
}

impl MainPass {
    fn is_closed_to(&self, entry: &Entry) -> bool {
        match entry.reservation {
            Some(reservation) => self.is_reservation_closed[reservation],
            None => self.is_partition_closed[entry.partition],
        }
    }

    fn sibling_reason(&self, entry: &Entry) -> Option<WaitReason> {
        let (array, partition, reason) = self.refused?;
        (entry.array == Some(array) && entry.partition == partition).then_some(reason)
    }
}

impl Engine {
    pub fn main_pass(&mut self, depth: Depth) {
        if self.queue.is_empty() {
            return;
        }
        let partition_count = self.cluster.partitions.len();
        let mut pass = MainPass {
            on_offer: self.machine.up.clone(),
            usable: NodeSet::new(),
            is_partition_closed: vec![false; partition_count],
            is_reservation_closed: vec![false; self.cluster.reservations.len()],
            seen: 0,
            seen_by_partition: vec![0; partition_count],
            refused: None,
        };
        let most_in_partition = self.cluster.scheduler.partition_job_depth.unwrap_or(u32::MAX);
        let most = match depth {
            Depth::Default => self.cluster.scheduler.default_queue_depth,
            Depth::Full => u32::MAX,
        };
        for position in 0..self.queue.entries().len() {
            let entry = self.queue.entries()[position];
            if self.phase(entry.job) != Phase::Queued {
                continue;
            }
            if self.arrays.is_throttled(entry.array) {
                self.set_reason(entry.job, WaitReason::JobArrayTaskLimit);
                continue;
            }
            if let Some(reason) = pass.sibling_reason(&entry) {
                self.set_reason(entry.job, reason);
                continue;
            }
            if pass.seen_by_partition[entry.partition] >= most_in_partition {
                self.set_reason(entry.job, WaitReason::Priority);
                continue;
            }
            if pass.seen > most {
                break;
            }
            pass.seen += 1;
            pass.seen_by_partition[entry.partition] += 1;
            if let Some(reason) = self.examine(&entry, &mut pass) {
                self.set_reason(entry.job, reason);
                pass.refused = entry.array.map(|array| (array, entry.partition, reason));
            }
        }
        self.queue.remove_leavers();
    }

    /// Starts the job, or gives the reason why not.
    fn examine(&mut self, entry: &Entry, pass: &mut MainPass) -> Option<WaitReason> {
        let is_closed = pass.is_closed_to(entry);
        if is_closed && !self.gives_all_reasons {
            return Some(WaitReason::Priority);
        }
        if let Some(reason) = self.obstacle(entry, &mut pass.usable) {
            return Some(reason);
        }
        pass.usable.intersect_with(&pass.on_offer);
        if is_closed || !self.machine.fits_when_idle(entry.shape, &pass.usable) {
            return Some(WaitReason::Priority);
        }
        match self.try_to_start(entry, &pass.usable, StartedBy::MainLoop) {
            Attempted::Started => None,
            Attempted::Barred(reason) => Some(reason),
            Attempted::NoRoom | Attempted::AwaitsVictims => {
                self.close_behind(entry, pass);
                Some(WaitReason::Resources)
            }
        }
    }

    /// Names what keeps the job from starting now, however idle the nodes are. A job with such a reason blocks nobody.
    /// Otherwise, it leaves in `usable` the nodes that the job may use.
    fn obstacle(&mut self, entry: &Entry, usable: &mut NodeSet) -> Option<WaitReason> {
        let now = self.now.whole_secs();
        if let Some(reason) = self.barring_limit(entry) {
            return Some(reason);
        }
        if self.reservations.first_start(entry, now) != Some(now) {
            return Some(WaitReason::Reservation);
        }
        self.machine.find_usable(entry.shape, usable);
        self.reservations.restrict(entry, now, usable);
        if !self.machine.fits_when_idle(entry.shape, usable) {
            return Some(self.reservations.reason(entry, now));
        }
        None
    }

    fn close_behind(&self, entry: &Entry, pass: &mut MainPass) {
        if let Some(reservation) = entry.reservation {
            pass.is_reservation_closed[reservation] = true;
            return;
        }
        pass.is_partition_closed[entry.partition] = true;
        pass.on_offer.difference_with(&self.machine.partitions[entry.partition]);
    }
}
