//! What must hold for any schedule of a cluster, whatever the order of its jobs.

use gridloom_base::Time;
use gridloom_cluster::*;
use gridloom_schedule::{Attempt, Ending};

type Run<'a> = (&'a Attempt, &'a Allocation);

/// Names the first rule that the schedule breaks. Starts that the log gave are not judged.
pub fn validate(cluster: &Cluster, jobs: &[Submission], replayed: &Replayed) -> Result<(), String> {
    let runs: Vec<Run<'_>> = replayed.schedule.attempts.iter().zip(&replayed.allocations).collect();
    let mut runs_by_job = vec![Vec::new(); jobs.len()];
    let mut running: Vec<Run<'_>> = Vec::new();
    for &run in &runs {
        runs_by_job[run.0.job.index()].push(run.0);
    }
    for &(attempt, allocation) in &runs {
        running.retain(|(other, _)| other.finish > attempt.start);
        running.push((attempt, allocation));
        if allocation.started_by == StartedBy::Log {
            continue;
        }
        let job = &jobs[attempt.job.index()];
        let rules = [
            ("its times", has_right_times(job, attempt)),
            ("its request", has_what_it_asked_for(cluster, job, allocation)),
            ("its partition", keeps_to_partition(cluster, job, allocation)),
            ("the size of a node", fits_beside(cluster, allocation, &running)),
            ("a reservation", respects_reservations(cluster, job, attempt, allocation)),
            ("a dependency", has_waited_for_others(jobs, job, attempt.start, &runs_by_job)),
            ("a limit", keeps_to_limits(cluster, jobs, job, &running)),
        ];
        if let Some((rule, _)) = rules.iter().find(|(_, holds)| !holds) {
            return Err(format!("Job {} at {} breaks {rule}", attempt.job.index(), attempt.start));
        }
    }
    for (index, own) in runs_by_job.iter().enumerate() {
        let is_reported = replayed.unstarted.iter().any(|one| one.job.index() == index);
        let follows = |pair: &[&Attempt]| {
            pair[0].ending == Ending::Interrupted && pair[0].finish <= pair[1].start
        };
        if own.is_empty() != is_reported || !own.windows(2).all(follows) {
            return Err(format!("Job {index} is not accounted for once"));
        }
    }
    Ok(())
}

fn has_right_times(job: &Submission, attempt: &Attempt) -> bool {
    let length = attempt.finish - attempt.start;
    attempt.start >= job.submit.max(job.begin)
        && job.cancelled_at.is_none_or(|time| attempt.finish <= time)
        && if attempt.ending == Ending::Completed { length == job.run } else { length <= job.run }
}

fn has_what_it_asked_for(cluster: &Cluster, job: &Submission, allocation: &Allocation) -> bool {
    let request = &job.request;
    let will_do = |share: &NodeShare| {
        let node = &cluster.nodes[share.node];
        let memory = match request.memory {
            _ if !cluster.selection.counts_memory => 0,
            Memory::PerCpu(mib) => (mib * u64::from(share.cpus)).min(node.memory_mib),
            Memory::PerNode(mib) => mib,
            Memory::WholeNode => node.memory_mib,
        };
        let kinds = node.gpus.iter().flat_map(|gpus| vec![&gpus.kind; gpus.count as usize]);
        let wanted = &request.gpus_per_node;
        let is_held_and_fits = |&(bit, kind): &(usize, &String)| {
            share.gpus >> bit & 1 == 1 && (wanted.kind.is_empty() || wanted.kind == *kind)
        };
        let has_features = |all: &Vec<String>| all.iter().all(|one| node.features.contains(one));
        !node.is_down
            && share.memory_mib == memory
            && share.cpus >= request.cpus_per_task
            && (!request.is_exclusive || share.cpus == node.cpus)
            && kinds.enumerate().filter(is_held_and_fits).count() >= wanted.count as usize
            && (request.constraint.is_empty() || request.constraint.iter().any(has_features))
            && (request.only_nodes.is_empty() || request.only_nodes.contains(&share.node))
            && !request.excluded_nodes.contains(&share.node)
    };
    let node_count = allocation.nodes.len() as u32;
    let cpus: u64 = allocation.nodes.iter().map(|share| u64::from(share.cpus)).sum();
    allocation.nodes.iter().all(will_do)
        && (request.min_nodes..=request.max_nodes.unwrap_or(u32::MAX)).contains(&node_count)
        && cpus >= u64::from(request.tasks * request.cpus_per_task)
}

fn keeps_to_partition(cluster: &Cluster, job: &Submission, allocation: &Allocation) -> bool {
    let partition = &cluster.partitions[allocation.partition];
    let is_short_enough = partition.max_time.is_none_or(|most| job.limit <= most);
    job.partitions.contains(&allocation.partition)
        && partition.is_up
        && (is_short_enough || cluster.qos[job.qos].overrides_partition_time)
        && allocation.nodes.iter().all(|share| partition.nodes.contains(&share.node))
}

fn fits_beside(cluster: &Cluster, allocation: &Allocation, running: &[Run<'_>]) -> bool {
    allocation.nodes.iter().all(|own| {
        let shares = running.iter().flat_map(|(_, other)| &other.nodes);
        let shares: Vec<&NodeShare> = shares.filter(|share| share.node == own.node).collect();
        let gpus_held = shares.iter().fold(0, |all, share| all | share.gpus).count_ones();
        let node = &cluster.nodes[own.node];
        shares.iter().map(|share| share.cpus).sum::<u32>() <= node.cpus
            && shares.iter().map(|share| share.memory_mib).sum::<u64>() <= node.memory_mib
            && shares.iter().map(|share| share.gpus.count_ones()).sum::<u32>() == gpus_held
    })
}

fn respects_reservations(
    cluster: &Cluster,
    job: &Submission,
    attempt: &Attempt,
    allocation: &Allocation,
) -> bool {
    cluster.reservations.iter().enumerate().all(|(index, reservation)| {
        let mut are_reserved =
            allocation.nodes.iter().map(|share| reservation.nodes.contains(&share.node));
        if job.reservation == Some(index) {
            return reservation.during.contains(&attempt.start) && are_reserved.all(|is| is);
        }
        let overlaps = reservation.during.start < attempt.start + job.limit
            && attempt.start < reservation.during.end;
        let applies = job.reservation.is_none() || reservation.is_maintenance;
        !(overlaps && applies && are_reserved.any(|is| is))
    })
}

/// A job that never ran may have been cancelled at a time that the schedule does not show, so it is not judged.
fn has_waited_for_others(
    jobs: &[Submission],
    job: &Submission,
    start: Time,
    runs_by_job: &[Vec<&Attempt>],
) -> bool {
    let is_met = |dependency: &Dependency| {
        dependency.jobs.iter().all(|other| {
            let runs = &runs_by_job[other.index()];
            let (Some(first), Some(last)) = (runs.first(), runs.last()) else {
                return dependency.kind != DependencyKind::AfterOk;
            };
            let has_succeeded = last.ending == Ending::Completed && jobs[other.index()].succeeds;
            match dependency.kind {
                DependencyKind::After(delay) => first.start + delay <= start,
                DependencyKind::AfterAny | DependencyKind::AfterNotOk => last.finish <= start,
                DependencyKind::AfterOk => last.finish <= start && has_succeeded,
            }
        })
    };
    let mut list = job.dependencies.list.iter();
    if job.dependencies.needs_only_one { list.any(is_met) } else { list.all(is_met) }
}

/// Checks the throttle, and the limits of the job's own QOS, which only a partition's QOS could override.
fn keeps_to_limits(
    cluster: &Cluster,
    jobs: &[Submission],
    job: &Submission,
    running: &[Run<'_>],
) -> bool {
    let holds = |limits: Limits, counts: &dyn Fn(&Submission) -> bool| {
        let counted = running.iter().filter(|(attempt, _)| counts(&jobs[attempt.job.index()]));
        let cpus =
            counted.clone().flat_map(|(_, one)| &one.nodes).map(|share| u64::from(share.cpus));
        limits.jobs.is_none_or(|most| counted.count() <= most as usize)
            && limits.tres.cpus.is_none_or(|most| cpus.sum::<u64>() <= most)
    };
    let throttle = Limits { jobs: job.array.and_then(|task| task.throttle), ..Limits::default() };
    let user_of = |job: &Submission| cluster.associations[job.association].user.clone();
    let qos = &cluster.qos[job.qos];
    let is_overridden = job.partitions.iter().any(|&index| cluster.partitions[index].qos.is_some());
    let keeps_to_qos = || {
        holds(qos.group, &|other| other.qos == job.qos)
            && holds(qos.per_user, &|other| other.qos == job.qos && user_of(other) == user_of(job))
    };
    holds(throttle, &|other| other.array == job.array)
        && (!cluster.enforces_limits || is_overridden || keeps_to_qos())
}
