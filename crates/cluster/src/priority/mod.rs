//! Multifactor priority, and the usage that fair share is worked out from.

mod fair_tree;
mod fixed;

use fair_tree::FairTree;
pub use fair_tree::Standing;
pub(crate) use fixed::FixedFactors;
use gridloom_base::Time;

use crate::{Allocation, AssociationIndex, Cluster, Multifactor, PriorityParts};

#[derive(Clone)]
pub(crate) struct Priorities {
    pub settings: Multifactor,
    pub fixed: FixedFactors,
    tree: FairTree,
    /// Each association's own usage, in billing-seconds.
    pub usage: Vec<f64>,
}

impl Priorities {
    pub fn new(cluster: &Cluster, settings: &Multifactor) -> Self {
        let mut priorities = Self {
            settings: settings.clone(),
            fixed: FixedFactors::new(cluster),
            tree: FairTree::new(&cluster.associations),
            usage: cluster.associations.iter().map(|association| association.usage).collect(),
        };
        priorities.rank_users();
        priorities
    }

    pub fn standings(&self) -> &[Standing] {
        &self.tree.standings
    }

    /// What each second of a run costs, before its QOS's usage factor.
    pub fn billing(&self, cluster: &Cluster, allocation: &Allocation) -> f64 {
        let weights = cluster.partitions[allocation.partition].billing;
        let held = allocation.held();
        let charges = [
            weights.cpu * held.cpus as f64,
            weights.memory_mib * held.memory_mib as f64,
            weights.gpu * held.gpus as f64,
            weights.node * held.nodes as f64,
        ];
        if self.settings.bills_largest_tres {
            charges.into_iter().fold(0.0, f64::max)
        } else {
            charges.into_iter().sum()
        }
    }

    /// Adds what a run has cost over `seconds`. Slurm fades that cost as if it were all as old as its first second.
    pub fn charge(&mut self, association: AssociationIndex, per_second: f64, seconds: i64) {
        self.usage[association] += per_second * seconds as f64 * self.part_left_after(seconds);
    }

    pub fn fade(&mut self, seconds: i64) {
        let part_left = self.part_left_after(seconds);
        for usage in &mut self.usage {
            *usage *= part_left;
        }
    }

    fn part_left_after(&self, seconds: i64) -> f64 {
        if self.settings.decay_half_life <= Time::ZERO {
            return 1.0;
        }
        libm::exp2(-(seconds as f64) / self.settings.decay_half_life.secs())
    }

    pub fn rank_users(&mut self) {
        self.tree.rank(&self.usage);
    }

    /// The weighted part for a user's rank when users were last ranked.
    #[inline]
    pub fn fair_share(&self, association: AssociationIndex) -> f64 {
        self.tree.standings[association].factor * f64::from(self.settings.weight_fair_share)
    }
}

impl PriorityParts {
    /// The sum of the parts that do not change while a job waits.
    pub(crate) fn fixed_sum(&self) -> f64 {
        let weighted = self.association + self.job_size + self.partition + self.qos + self.tres;
        weighted - f64::from(self.nice)
    }
}

/// A priority of 0 would hold the job, so the least is 1.
#[inline]
pub(crate) fn total(age: f64, fair_share: f64, fixed_sum: f64) -> u32 {
    ((age + fair_share + fixed_sum) as u32).max(1)
}
