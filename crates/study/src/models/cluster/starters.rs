//! What-ifs to start from, with the names and the sizes of one cluster.

use gridloom_base::Time;
use gridloom_cluster::{Cluster, Priority};
use gridloom_schema::report::Starter;
use gridloom_slurm::Site;

/// One node is added for so many that there are.
const NODES_FOR_EACH_ADDED: usize = 8;
/// A maintenance window takes one in so many of the dump's minutes.
const MINUTES_FOR_EACH_CLOSED: i64 = 12;
const JOBS_PER_USER: u32 = 5;

pub(super) fn starters(site: &Site) -> Vec<Starter> {
    let cluster = &site.cluster;
    let last_node = cluster.nodes.iter().rfind(|node| !node.is_down).map(|node| &node.name);
    let added = cluster.nodes.len().div_ceil(NODES_FOR_EACH_ADDED);
    let new_nodes = if added == 1 { "added1".into() } else { format!("added[1-{added}]") };
    let tested = (cluster.scheduler.bf_max_job_test / 50).max(1);
    let all = [
        ("A weight", Some(weight(cluster))),
        ("A limit", limit(site)),
        ("Shallower backfill", Some(format!("bf_max_job_test={tested}"))),
        ("More nodes", last_node.map(|node| format!("NodeName={new_nodes} Like={node}"))),
        ("A node less", last_node.map(|node| format!("NodeName={node} State=DOWN"))),
        ("A partition first", partition_first(cluster)),
        ("Maintenance", Some(maintenance(site))),
        ("More load", Some("load=1.2".into())),
    ];
    let starter = |(label, edits): (&str, Option<String>)| {
        Some(Starter { label: label.into(), edits: edits? })
    };
    all.into_iter().filter_map(starter).collect()
}

fn weight(cluster: &Cluster) -> String {
    match &cluster.priority {
        Priority::Multifactor(weights) => {
            format!("PriorityWeightAge={}", weights.weight_age.saturating_mul(10).max(1_000))
        }
        Priority::Basic => {
            "PriorityType=priority/multifactor; PriorityWeightFairshare=10000".into()
        }
    }
}

/// Limits the QOS that has the most jobs.
fn limit(site: &Site) -> Option<String> {
    let mut job_counts = vec![0_usize; site.cluster.qos.len()];
    for job in site.jobs.iter() {
        job_counts[job.qos] += 1;
    }
    let (qos, _) = site.cluster.qos.iter().zip(job_counts).max_by_key(|&(_, count)| count)?;
    let enforcement =
        if site.cluster.enforces_limits { "" } else { "; AccountingStorageEnforce=limits" };
    Some(format!("QOS={} MaxJobsPerUser={JOBS_PER_USER}{enforcement}", qos.name))
}

/// Puts the partition of the lowest tier above all others, if there are others.
fn partition_first(cluster: &Cluster) -> Option<String> {
    if cluster.partitions.len() < 2 {
        return None;
    }
    let lowest = cluster.partitions.iter().min_by_key(|partition| partition.tier)?;
    let highest_tier = cluster.partitions.iter().map(|partition| partition.tier).max()?;
    Some(format!("PartitionName={} PriorityTier={}", lowest.name, highest_tier + 1))
}

/// Closes all nodes in the middle of the submissions.
fn maintenance(site: &Site) -> String {
    let first = site.jobs[0].submit.whole_secs() / 60;
    let last = site.jobs[site.jobs.len() - 1].submit.whole_secs() / 60;
    let start = site.clock.date_of(Time::from_secs(first.midpoint(last) * 60));
    let minutes = ((last - first) / MINUTES_FOR_EACH_CLOSED).max(1);
    format!("ReservationName=window StartTime={start} Duration={minutes} Nodes=ALL Flags=MAINT")
}
