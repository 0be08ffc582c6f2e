//! The `bf_max_job_…` settings, which cut a pass of backfill short.

use rustc_hash::FxHashMap;

use super::Tested;
use crate::engine::arrays::ArrayIndex;
use crate::engine::queue::Terms;
use crate::{AssociationIndex, Cluster, PartitionIndex};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Counted<'a> {
    Partition(PartitionIndex),
    Association(AssociationIndex),
    User(Option<&'a str>),
    UserInPartition(Option<&'a str>, PartitionIndex),
}

#[derive(Default)]
struct ArrayQuota {
    plans: u32,
    is_used_up: bool,
}

/// How many jobs a pass has tested.
pub(super) struct Quotas<'a> {
    cluster: &'a Cluster,
    tested: u32,
    started: u32,
    counts: FxHashMap<Counted<'a>, u32>,
    arrays: FxHashMap<(ArrayIndex, PartitionIndex), ArrayQuota>,
}

impl<'a> Quotas<'a> {
    pub fn new(cluster: &'a Cluster) -> Self {
        Self {
            cluster,
            tested: 0,
            started: 0,
            counts: FxHashMap::default(),
            arrays: FxHashMap::default(),
        }
    }

    pub fn is_used_up(&self) -> bool {
        let settings = &self.cluster.scheduler;
        self.tested >= settings.bf_max_job_test || Some(self.started) == settings.bf_max_job_start
    }

    /// Counts the job, unless its array, its user, its association or its partition has had its share.
    pub fn admit(&mut self, terms: &Terms) -> bool {
        let array = terms.array.and_then(|array| self.arrays.get(&(array, terms.partition)));
        if array.is_some_and(|quota| quota.is_used_up) {
            return false;
        }
        let settings = &self.cluster.scheduler;
        let user = self.cluster.associations[terms.association].user.as_deref();
        let quotas = [
            (Counted::Partition(terms.partition), settings.bf_max_job_part),
            (Counted::Association(terms.association), settings.bf_max_job_assoc),
            (Counted::User(user), settings.bf_max_job_user),
            (Counted::UserInPartition(user, terms.partition), settings.bf_max_job_user_part),
        ];
        let quotas = quotas.into_iter().filter_map(|(counted, most)| Some((counted, most?)));
        let is_full =
            |(counted, most)| self.counts.get(&counted).is_some_and(|&count| count >= most);
        if quotas.clone().any(is_full) {
            return false;
        }
        for (counted, _) in quotas {
            *self.counts.entry(counted).or_default() += 1;
        }
        true
    }

    /// An array's turn ends with a task that is refused, or once it has as many plans as it has `room` for tasks.
    pub fn note(&mut self, terms: &Terms, tested: Tested, room: u32) {
        self.tested += u32::from(!matches!(tested, Tested::CrowdedOut));
        let quota =
            terms.array.map(|array| self.arrays.entry((array, terms.partition)).or_default());
        match (tested, quota) {
            (Tested::Started, _) => self.started += 1,
            (Tested::Planned, Some(quota)) => {
                quota.plans += 1;
                quota.is_used_up =
                    quota.plans >= room.min(self.cluster.scheduler.bf_max_job_array_resv);
            }
            (Tested::Refused | Tested::CrowdedOut, Some(quota)) => quota.is_used_up = true,
            (Tested::Planned | Tested::Refused | Tested::CrowdedOut, None) => {}
        }
    }
}
