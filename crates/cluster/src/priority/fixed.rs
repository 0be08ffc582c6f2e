//! The parts of a priority that do not change while a job waits.

use crate::{Amounts, Cluster, Multifactor, PartitionIndex, PriorityParts, Submission};

/// What each factor is divided by.
#[derive(Clone)]
pub(crate) struct FixedFactors {
    largest_association: u32,
    largest_partition: u32,
    largest_qos: u32,
    machine: Amounts,
    partitions: Vec<Amounts>,
}

impl FixedFactors {
    pub fn new(cluster: &Cluster) -> Self {
        let associations = cluster.associations.iter().map(|association| association.priority);
        let partitions = cluster.partitions.iter().map(|partition| partition.job_factor);
        let size_of = |nodes: &[usize]| Amounts::of_nodes(nodes.iter().map(|&n| &cluster.nodes[n]));
        Self {
            largest_association: associations.max().unwrap_or(0),
            largest_partition: partitions.max().unwrap_or(0),
            largest_qos: cluster.qos.iter().map(|qos| qos.priority).max().unwrap_or(0),
            machine: Amounts::of_nodes(cluster.nodes.iter()),
            partitions: cluster.partitions.iter().map(|one| size_of(&one.nodes)).collect(),
        }
    }

    /// Gives the parts of a job that asks for `asked`. Its age, its fair share and its total are left at 0.
    pub fn parts(
        &self,
        cluster: &Cluster,
        settings: &Multifactor,
        job: &Submission,
        partition: PartitionIndex,
        asked: &Amounts,
    ) -> PriorityParts {
        let factor = |value: u32, largest: u32, is_normalized: bool| {
            if is_normalized { ratio(value.into(), largest.into()) } else { f64::from(value) }
        };
        let association = factor(
            cluster.associations[job.association].priority,
            self.largest_association,
            settings.normalizes_association,
        );
        let partition_factor = factor(
            cluster.partitions[partition].job_factor,
            self.largest_partition,
            settings.normalizes_partition,
        );
        let qos = factor(cluster.qos[job.qos].priority, self.largest_qos, settings.normalizes_qos);
        PriorityParts {
            association: association * f64::from(settings.weight_association),
            job_size: self.job_size(settings, job, asked) * f64::from(settings.weight_job_size),
            partition: partition_factor * f64::from(settings.weight_partition),
            qos: qos * f64::from(settings.weight_qos),
            tres: self.tres(settings, partition, asked),
            nice: job.nice,
            ..PriorityParts::default()
        }
    }

    fn job_size(&self, settings: &Multifactor, job: &Submission, asked: &Amounts) -> f64 {
        let of_nodes = ratio(asked.nodes, self.machine.nodes);
        let of_cpus = ratio(asked.cpus, self.machine.cpus);
        let size = if settings.is_size_relative_to_time {
            let minutes = (job.limit.secs() / 60.0).max(1.0);
            of_nodes.max(of_cpus) / minutes
        } else {
            (of_nodes + of_cpus) / 2.0
        };
        let factor = if settings.favors_small { 1.0 - size } else { size };
        factor.clamp(0.0, 1.0)
    }

    fn tres(&self, settings: &Multifactor, partition: PartitionIndex, asked: &Amounts) -> f64 {
        let whole = &self.partitions[partition];
        let factor = |amount: u64, all: u64| {
            if settings.normalizes_tres { ratio(amount, all) } else { amount as f64 }
        };
        let weights = settings.weight_tres;
        weights.cpu * factor(asked.cpus, whole.cpus)
            + weights.memory_mib * factor(asked.memory_mib, whole.memory_mib)
            + weights.node * factor(asked.nodes, whole.nodes)
            + weights.gpu * factor(asked.gpus, whole.gpus)
    }
}

fn ratio(part: u64, whole: u64) -> f64 {
    if whole == 0 { 0.0 } else { part as f64 / whole as f64 }
}
