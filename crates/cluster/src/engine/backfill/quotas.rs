//! The `bf_max_job_…` settings, which cut a pass of backfill short.

use rustc_hash::FxHashMap;

use crate::engine::queue::Terms;
use crate::{AssociationIndex, Cluster, PartitionIndex};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Counted<'a> {
    Partition(PartitionIndex),
    Association(AssociationIndex),
    User(Option<&'a str>),
    UserInPartition(Option<&'a str>, PartitionIndex),
}

/// How many jobs a pass has tested.
pub(super) struct Quotas<'a> {
    cluster: &'a Cluster,
    tested: u32,
    counts: FxHashMap<Counted<'a>, u32>,
}

impl<'a> Quotas<'a> {
    pub fn new(cluster: &'a Cluster) -> Self {
        Self { cluster, tested: 0, counts: FxHashMap::default() }
    }

    pub fn is_used_up(&self) -> bool {
        self.tested >= self.cluster.scheduler.bf_max_job_test
    }

    /// Counts the job as tested, unless its user, its association or its partition has had its share.
    pub fn admit(&mut self, terms: &Terms) -> bool {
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
        self.tested += 1;
        true
    }
}
