//! One rule at a time, on clusters small enough to work out by hand. All timers fire at multiples of their periods.

use std::sync::Arc;

use gridloom_base::{JobId, Time};
use gridloom_cluster::*;
use gridloom_testkit::cluster::validate;

pub fn secs(seconds: i64) -> Time {
    Time::from_secs(seconds)
}

/// Nodes with 8 CPUs and 16,000 MiB.
pub fn cluster_of(count: usize) -> Cluster {
    Cluster::of_nodes(
        (1..=count).map(|number| Node::new(format!("n{number}"), 8, 16_000)).collect(),
    )
}

/// A job that runs for as long as its limit.
pub fn job(submit: i64, limit: i64, request: Request) -> Submission {
    Submission::new(secs(submit), secs(limit), secs(limit), request)
}

fn replay(cluster: &Cluster, jobs: &[Submission]) -> Replay {
    Replay::with_phases(
        Arc::new(cluster.clone()),
        Arc::new(jobs.to_vec()),
        Phases::default(),
        Time::MIN,
    )
}

fn finished(cluster: &Cluster, jobs: &[Submission]) -> Replayed {
    let replayed = replay(cluster, jobs).finish();
    assert_eq!(validate(cluster, jobs, &replayed), Ok(()));
    replayed
}

/// Each job's last start, or -1.
fn starts(cluster: &Cluster, jobs: &[Submission]) -> Vec<i64> {
    let mut starts = vec![-1; jobs.len()];
    for attempt in finished(cluster, jobs).schedule.attempts {
        starts[attempt.job.index()] = attempt.start.whole_secs();
    }
    starts
}

fn reasons_at(cluster: &Cluster, jobs: &[Submission], time: i64) -> Vec<&'static str> {
    let mut replay = replay(cluster, jobs);
    replay.advance_to(secs(time));
    replay.queue().iter().map(|pending| pending.reason.name()).collect()
}

#[test]
fn backfill_starts_only_what_ends_before_the_plan() {
    let jobs = [
        job(0, 600, Request::nodes(1, 8)),
        job(10, 600, Request::nodes(2, 8)),
        job(20, 900, Request::nodes(1, 8)),
        job(20, 300, Request::nodes(1, 8)),
    ];
    assert_eq!(starts(&cluster_of(2), &jobs), [0, 600, 1200, 30]);
    assert_eq!(reasons_at(&cluster_of(2), &jobs, 25), ["Resources", "Priority", "Priority"]);

    let mut in_order = cluster_of(2);
    in_order.scheduler.backfills = false;
    assert_eq!(starts(&in_order, &jobs), [0, 600, 1200, 1200]);
}

#[test]
fn a_plan_takes_a_whole_node_even_for_half_of_it() {
    // The last job would fit beside both others, but the node is promised from 600 s on.
    let jobs = [
        job(0, 600, Request::tasks(6)),
        job(0, 600, Request::tasks(4)),
        job(0, 900, Request::tasks(1)),
    ];
    assert_eq!(starts(&cluster_of(1), &jobs), [0, 600, 600]);
}

#[test]
fn a_submission_waits_for_batch_sched_delay() {
    let jobs = [job(0, 60, Request::tasks(1)), job(1, 60, Request::tasks(1))];
    assert_eq!(starts(&cluster_of(1), &jobs), [0, 3]);
}

#[test]
fn memory_gpus_features_and_weights_choose_the_node() {
    let mut cluster = cluster_of(4);
    cluster.nodes[0].weight = 9;
    cluster.nodes[0].memory_mib = 64_000;
    cluster.nodes[1].features.push("ib".into());
    cluster.nodes[1].weight = 5;
    cluster.nodes[2].gpus.push(Gpus { kind: "a100".into(), count: 1 });
    cluster.nodes[2].weight = 7;
    let one = Request::tasks(1);
    let requests = [
        Request { memory: Memory::PerNode(20_000), ..one.clone() },
        Request { constraint: vec![vec!["ib".into()]], ..one.clone() },
        Request { gpus_per_node: Gpus { kind: "a100".into(), count: 1 }, ..one.clone() },
        one,
    ];
    let allocations = finished(&cluster, &requests.map(|request| job(0, 60, request))).allocations;
    assert_eq!(allocations.iter().map(|one| one.nodes[0].node).collect::<Vec<_>>(), [0, 1, 2, 3]);
}

#[test]
fn a_job_that_would_run_into_maintenance_blocks_nobody() {
    let mut cluster = cluster_of(1);
    let during = secs(600)..secs(900);
    cluster.reservations.push(Reservation {
        name: "maint".into(),
        during,
        nodes: vec![0],
        is_maintenance: true,
    });
    let jobs = [job(0, 601, Request::tasks(8)), job(0, 600, Request::tasks(8))];
    assert_eq!(starts(&cluster, &jobs), [900, 0]);
    assert_eq!(reasons_at(&cluster, &jobs, 100), ["ReqNodeNotAvail, Reserved for maintenance"]);
}

#[test]
fn a_partitions_qos_overrides_the_jobs_own() {
    let mut cluster = cluster_of(1);
    cluster.qos[0].per_user.jobs = Some(1);
    let jobs = vec![job(0, 60, Request::tasks(1)); 3];
    assert_eq!(starts(&cluster, &jobs), [0, 60, 120]);
    assert_eq!(reasons_at(&cluster, &jobs, 70), ["QOSMaxJobsPerUserLimit"]);

    cluster
        .qos
        .push(Qos { per_user: Limits { jobs: Some(2), ..Limits::default() }, ..Qos::new("part") });
    cluster.partitions[0].qos = Some(1);
    assert_eq!(starts(&cluster, &jobs), [0, 0, 60]);
}

#[test]
fn a_throttle_caps_an_array_and_dependents_wait_for_all_of_it() {
    let array = Some(ArrayTask { array: 7, throttle: Some(2) });
    let mut jobs = vec![Submission { array, ..job(0, 60, Request::tasks(1)) }; 3];
    for kind in [DependencyKind::AfterOk, DependencyKind::AfterNotOk] {
        let mut dependent = job(0, 60, Request::tasks(1));
        dependent
            .dependencies
            .list
            .push(Dependency { kind, jobs: (0..3).map(JobId::new).collect() });
        jobs.push(dependent);
    }
    assert_eq!(starts(&cluster_of(1), &jobs), [0, 0, 60, 120, -1]);
    assert_eq!(
        finished(&cluster_of(1), &jobs).unstarted[0].reason,
        WaitReason::DependencyNeverSatisfied
    );
}

#[test]
fn a_job_that_can_never_run_has_slurms_reason_and_blocks_nobody() {
    let mut cluster = cluster_of(2);
    cluster.nodes[1].is_down = true;
    cluster.partitions[0].max_time = Some(secs(600));
    cluster.qos[0].per_job.cpus = Some(6);
    let jobs = [
        job(0, 60, Request::nodes(1, 9)),
        job(0, 60, Request::nodes(2, 1)),
        job(0, 601, Request::tasks(1)),
        job(0, 60, Request::tasks(7)),
        job(0, 60, Request::tasks(1)),
    ];
    let reasons: Vec<_> =
        finished(&cluster, &jobs).unstarted.iter().map(|one| one.reason.name()).collect();
    assert_eq!(
        reasons,
        ["BadConstraints", "ReqNodeNotAvail", "PartitionTimeLimit", "QOSMaxCpuPerJobLimit"]
    );
    assert_eq!(starts(&cluster, &jobs)[4], 0);
}

#[test]
fn a_job_in_two_partitions_starts_in_the_first_with_room() {
    let mut cluster = cluster_of(2);
    cluster.partitions = vec![Partition::new("a", vec![0]), Partition::new("b", vec![1])];
    let either = Submission { partitions: vec![0, 1], ..job(0, 60, Request::tasks(8)) };
    let jobs = vec![either; 3];
    let partitions: Vec<_> =
        finished(&cluster, &jobs).allocations.iter().map(|one| one.partition).collect();
    assert_eq!(partitions, [0, 1, 0]);
}

#[test]
fn a_higher_tier_requeues_a_lower_one_after_its_grace_time() {
    let mut cluster = cluster_of(1);
    cluster.partitions[0].grace_time = secs(20);
    cluster.partitions.push(Partition { tier: 2, ..Partition::new("urgent", vec![0]) });
    cluster.preempt_type = PreemptType::PartitionTier;
    cluster.preempt_mode = PreemptMode::Requeue;
    let urgent = Submission { partitions: vec![1], ..job(100, 60, Request::tasks(8)) };
    let jobs = [job(0, 900, Request::tasks(8)), urgent];
    // The first job is held for two minutes from 120 s, and then backfill's turn has come.
    assert_eq!(starts(&cluster, &jobs), [240, 120]);
}

#[test]
fn the_user_who_has_used_less_goes_first_and_the_explanation_says_so() {
    let mut cluster = cluster_of(1);
    for user in ["ann", "bob"] {
        cluster.associations.push(Association::new("root", Some(user), Some(0)));
    }
    cluster.priority = Priority::Multifactor(Multifactor {
        weight_fair_share: 1_000,
        weight_age: 600,
        max_age: secs(6_000),
        ..Multifactor::default()
    });
    let of =
        |association, submit| Submission { association, ..job(submit, 900, Request::tasks(8)) };
    let jobs = vec![of(1, 0), of(1, 0), of(2, 10)];
    assert_eq!(starts(&cluster, &jobs), [0, 1_800, 900]);

    let mut midway = replay(&cluster, &jobs);
    midway.advance_to(secs(650));
    let totals: Vec<_> =
        midway.queue().iter().map(|pending| pending.priority.unwrap().total).collect();
    assert_eq!(totals, [1_000 + 59, 500 + 60]);

    let history =
        explain(Arc::new(cluster), Arc::new(jobs), ReplayOptions::default(), JobId::new(1));
    let reasons: Vec<_> = history.reasons.iter().map(|(_, reason)| reason.name()).collect();
    assert_eq!(reasons, ["Resources", "Priority", "Resources"]);
}

#[test]
fn shaking_and_load_keep_the_order_and_the_first_state() {
    let mut jobs: Vec<_> = (0..200).map(|index| job(10 * index, 60, Request::tasks(1))).collect();
    jobs[4].given_start = Some(GivenStart { time: secs(50), nodes: Vec::new() });
    let moved = shaken(&jobs, secs(30), 1);
    let shifts: Vec<i64> =
        moved.iter().zip(&jobs).map(|(a, b)| (a.submit - b.submit).whole_secs()).collect();
    assert_eq!(moved[..5], jobs[..5]);
    assert!(moved.is_sorted_by_key(|job| job.submit));
    assert!(
        shifts.iter().all(|shift| shift.abs() <= 30) && shifts.iter().any(|shift| shift.abs() > 10)
    );

    let faster = with_load(&jobs, 2.0, secs(100));
    assert_eq!([10, 11, 199].map(|index| faster[index].submit), [100, 105, 1_045].map(secs));
}
