//! Edits of the recording `everything`.

use gridloom_cluster::{Priority, Shares, TresLimit};
use gridloom_slurm::{Built, Configuration, DumpClock};

use crate::{association, build, configure, edit, everything, minutes, node, node_names};

fn after(edits: &[&str]) -> Built {
    build(&edit(everything(), edits).unwrap())
}

fn members(built: &Built) -> Vec<String> {
    built.cluster.partitions.iter().map(|partition| node_names(built, &partition.nodes)).collect()
}

#[test]
fn a_global_key_or_an_option_changes_nothing_else() {
    let mut expected = after(&[]).cluster;
    let Priority::Multifactor(priority) = &mut expected.priority else { panic!("not multifactor") };
    priority.weight_age = 5000;
    priority.accrues_always = true;
    expected.scheduler.bf_window = minutes(2880);
    expected.scheduler.defers = true;
    let edits = [
        "priorityweightage=5000 bf_max_job_user=4",
        "bf_window=10",
        "BF_WINDOW = 2880 defer",
        "bf_max_job_user=-1 PriorityFlags+=ACCRUE_ALWAYS",
    ];
    assert_eq!(after(&edits).cluster, expected);
    assert!(!after(&["defer", "defer=no"]).cluster.scheduler.defers);
    assert!(!after(&["bf_interval=-1"]).cluster.scheduler.backfills);
}

#[test]
fn new_nodes_are_like_their_namesakes() {
    let built =
        after(&["NodeName=g3 State=DOWN", "NodeName=g[4-5]", "NodeName=x1 Like=n1 RealMemory=1T"]);
    assert_eq!(members(&built), ["g1 g2 g3 g4 g5 n1 n2 n3 n4 n5 x1", "g1 g2 g3 g4 g5"]);
    let [g5, x1] = ["g5", "x1"].map(|name| node(&built, name));
    assert_eq!((g5.cpus, g5.gpu_count(), g5.is_down), (32, 4, false));
    assert_eq!((x1.cpus, x1.gpu_count(), x1.memory_mib), (32, 0, 1 << 20));
}

#[test]
fn nodes_are_added_changed_moved_and_removed() {
    let built = after(&[
        "NodeName=g[3-4] CPUs=64 RealMemory=128G Gres=gpu:h100:8 Partitions=gpu",
        "NodeName=n1 CoresPerSocket=8 Partitions+=gpu",
        "NodeName=n[2-3] State=DOWN",
        "NodeName=n3 State=RESUME",
        "delete NodeName=n[4-5],g1",
        "add NodeName=n9 CPUs=1 RealMemory=1",
    ]);
    assert_eq!(members(&built), ["g2 n1 n2 n3", "g2 g3 g4 n1"]);
    assert_eq!(["g3", "g4", "n1"].map(|name| node(&built, name).cpus), [64, 64, 8]);
    assert_eq!(node(&built, "g3").gpus[0].kind, "h100");
    assert_eq!(["n2", "n3"].map(|name| node(&built, name).is_down), [true, false]);
    assert_eq!(built.cluster.reservations[0].nodes.len(), 7);
}

#[test]
fn partitions_are_changed_and_added() {
    let built = after(&[
        "PartitionName=batch MaxTime=60 Nodes-=g[1-3]",
        "PartitionName=gpu MaxTime=-1 Nodes+=n5 QOS=high",
        "add PartitionName=debug Nodes=n1 Default=YES",
    ]);
    assert_eq!(members(&built), ["n1 n2 n3 n4 n5", "g1 g2 g3 n5", "n1"]);
    let partitions = &built.cluster.partitions;
    assert_eq!((partitions[0].max_time, partitions[1].max_time), (Some(minutes(60)), None));
    assert_eq!((partitions[1].qos, built.defaults.partition), (Some(1), Some(2)));
}

#[test]
fn reservations_are_added_moved_and_removed() {
    let date = |time| DumpClock::default().date_of(time);
    let built = after(&[
        "ReservationName=maint StartTime=\"2026-01-06 08:00\"",
        "ReservationName=course StartTime=2026-01-05T01:00 Duration=30 PartitionName=gpu",
    ]);
    let [moved, course] = &built.cluster.reservations[..] else { panic!("not two reservations") };
    assert_eq!(date(moved.during.end), "2026-01-06T08:15:00");
    assert_eq!(date(course.during.end), "2026-01-05T01:30:00");
    assert_eq!(
        (node_names(&built, &course.nodes).as_str(), course.is_maintenance),
        ("g1 g2 g3", false)
    );
    assert!(after(&["delete ReservationName=maint"]).cluster.reservations.is_empty());
}

#[test]
fn limits_are_set_merged_and_cleared() {
    let built = after(&[
        "QOS=normal MaxJobsPerUser=4 MaxTRESPU=gres/gpu=2",
        "QOS=high MaxJobsPU=-1",
        "QOS=low GrpTRES=cpu=-1,mem=1G",
        "Account=a1 Fairshare=10 GrpTRES=cpu=64",
        "User=u1,u3 MaxJobs=2",
        "User=u3 Account=a2 MaxJobs=-1 RawUsage=500",
    ]);
    let [normal, high, low] = &built.cluster.qos[..] else { panic!("not three QOS") };
    assert_eq!(
        normal.per_user.tres,
        TresLimit { cpus: Some(128), gpus: Some(2), ..TresLimit::default() }
    );
    assert_eq!((normal.per_user.jobs, high.per_user.jobs), (Some(4), None));
    assert_eq!(low.group.tres, TresLimit { memory_mib: Some(1024), ..TresLimit::default() });
    let of = |account, user| &built.cluster.associations[association(&built, account, user)];
    assert_eq!(
        (of("a1", None).shares, of("a1", None).group.tres.cpus),
        (Shares::Own(10), Some(64))
    );
    assert_eq!((of("a1", Some("u1")).max_jobs, of("a2", Some("u3")).max_jobs), (Some(2), None));
    assert_eq!(of("a2", Some("u3")).usage, 500.0);
}

#[test]
fn a_cluster_can_be_made_of_edits_alone() {
    let edits = [
        "add NodeName=n[1-2] CPUs=8 RealMemory=16G",
        "add PartitionName=batch Nodes=ALL",
        "add QOS=high Priority=10",
        "PriorityWeightQOS=1000",
        "add User=ann,bob Account=lab MaxJobs=1",
    ];
    let built = build(&edit(Configuration::of_files(&[]).unwrap(), &edits).unwrap());
    assert_eq!(members(&built), ["n1 n2"]);
    assert_eq!(
        built.cluster.associations[association(&built, "lab", Some("bob"))].max_jobs,
        Some(1)
    );
    assert!(built.cluster.enforces_limits && built.not_modelled.is_empty());
}

#[test]
fn a_slip_is_an_error_that_quotes_the_edit() {
    let cases = [
        ("PriorityWieghtAge=1", "Did you mean PriorityWeightAge?"),
        ("bf_window=0", "from 1 to 43,200"),
        ("bf_window", "needs a whole number"),
        ("PriorityWeightAge=-5", "is not a whole number"),
        ("PriorityWeightAge+=5", "is not a list"),
        ("PriorityCalcPeriod=0", "at least a minute"),
        ("MaxTime=60", "is a setting of a partition"),
        ("", "nothing to change"),
        ("QOS=normal", "nothing to change"),
        ("PartitionName=bacth MaxTime=5", "Did you mean batch?"),
        ("PartitionName=batch MaxTme=5", "Did you mean MaxTime?"),
        ("PartitionName=batch Nodes=n[1-6]", "no node \"n6\""),
        ("PartitionName=batch QOS=hihg", "Did you mean high?"),
        ("NodeName=n70 State=DOWN", "no node \"n70\""),
        ("NodeName=x[1-4]", "Like=NODE"),
        ("NodeName=g[3-4]", "\"g3\" exists"),
        ("NodeName=g4 Partitions=gpus", "Did you mean gpu?"),
        ("NodeName=g4 Gres=gpu:65", "64 GPUs"),
        ("delete NodeName=n6", "no node \"n6\""),
        ("delete PartitionName=gpu", "State=DOWN"),
        ("ReservationName=miant Duration=5", "Did you mean maint?"),
        ("ReservationName=maint EndTime=2020-01-01", "before StartTime"),
        ("QOS=nromal Priority=1", "Did you mean normal?"),
        ("QOS=normal GrpTRES=gpu=4", "Did you mean gres/gpu?"),
        ("User=u7 MaxJobs=1", "no user \"u7\""),
        ("User=u1 Account=a2 MaxJobs=1", "is not in the account"),
        ("Account=a1 Parent=a1", "in a circle"),
        ("TopologyPlugin=topology/tree", "not modelled"),
        ("KillWait=60", "not modelled"),
        ("bf_continue", "not modelled"),
        ("PreemptMode=SUSPEND,GANG", "not modelled"),
        ("QOS=normal MaxSubmitJobsPerUser=4", "not modelled"),
        ("Account=a1 GrpTRES=billing=4", "not modelled"),
    ];
    for (line, words) in cases {
        let error = edit(everything(), &[line]).err().unwrap_or_else(|| panic!("{line} is taken"));
        assert!(error.starts_with(&format!("\"{line}\": ")) && error.contains(words), "{error}");
    }
}

#[test]
fn a_factor_without_its_weight_is_flagged() {
    let flags =
        after(&["PartitionName=gpu PriorityJobFactor=9", "QOS=low Priority=1"]).not_modelled;
    assert_eq!(
        flags,
        ["The change to PriorityJobFactor has no effect without a PriorityWeightPartition."]
    );
}

#[test]
fn an_edit_that_another_setting_keeps_idle_is_flagged() {
    let conf = "ClusterName=x\nPriorityType=priority/basic\nSchedulerType=sched/builtin";
    let cases = [
        ("PriorityWeightAge=5", "PriorityType=priority/multifactor"),
        ("QOS=normal MaxJobsPerUser=1", "AccountingStorageEnforce=limits"),
        ("bf_window=5", "SchedulerType=sched/backfill"),
        ("QOS=normal Preempt=normal", "PreemptType=preempt/qos"),
    ];
    for (line, needed) in cases {
        let flags = |edits: &[&str]| {
            build(&edit(configure(&[("a", conf)]).unwrap(), edits).unwrap()).not_modelled
        };
        assert!(flags(&[line])[0].ends_with(&format!("has no effect without {needed}.")));
        assert_eq!(flags(&[line, needed]), [""; 0]);
    }
}
