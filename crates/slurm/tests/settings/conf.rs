//! slurm.conf, as its manual page describes it.

use gridloom_cluster::{BillingWeights, Gpus, Memory, PreemptMode, PreemptType, Priority};

use crate::{build, built, configure, minutes, node, node_names, read};

#[test]
fn default_lines_add_up_and_hold_for_the_lines_below() {
    let built = built(
        "NodeName=early CPUs=2
         NodeName=DEFAULT CPUs=8 RealMemory=1000
         NodeName=n[9-10] Weight=5
         nodename=default realmemory=2000
         NodeName=r[1-2]c[01-02],x CPUs=4
         PartitionName=DEFAULT MaxTime=1-0 PriorityTier=3
         PartitionName=a Nodes=ALL Default=YES
         PartitionName=b Nodes=n[9-10] MaxTime=INFINITE Priority=7 Default=yes",
    );
    let [a, b] = &built.cluster.partitions[..] else { panic!("not two partitions") };
    assert_eq!(node_names(&built, &a.nodes), "early n9 n10 r1c01 r1c02 r2c01 r2c02 x");
    let size = |name| (node(&built, name).cpus, node(&built, name).memory_mib);
    assert_eq!([size("early"), size("n10"), size("x")], [(2, 1), (8, 1000), (4, 2000)]);
    assert_eq!((a.max_time, a.tier, a.job_factor), (Some(minutes(1440)), 3, 1));
    assert_eq!((b.max_time, b.job_factor), (None, 7));
    assert_eq!(built.defaults.partition, Some(1));
}

#[test]
fn a_node_offers_its_cpus_and_memory_less_those_of_the_system() {
    let built = built(
        "NodeName=a Boards=2 SocketsPerBoard=2 CoresPerSocket=4 ThreadsPerCore=2
         NodeName=b Sockets=2 CoresPerSocket=8 ThreadsPerCore=2 CoreSpecCount=2 RealMemory=9000 MemSpecLimit=1000
         NodeName=c CPUs=16 Sockets=2 CoresPerSocket=8 ThreadsPerCore=2 CoreSpecCount=2
         NodeName=d Procs=8 CpuSpecList=0-1,7 Gres=gpu:a100:2,mps:200,gpu:1g.5gb:7,gpu:a100:1 Feature=x,y
         PartitionName=threads Nodes=a,b
         PartitionName=cores Nodes=c",
    );
    assert_eq!(["a", "b", "c", "d"].map(|name| node(&built, name).cpus), [32, 28, 14, 5]);
    assert_eq!(node(&built, "b").memory_mib, 8000);
    let gpus = |kind: &str, count| Gpus { kind: kind.into(), count };
    assert_eq!(node(&built, "d").gpus, [gpus("a100", 3), gpus("1g.5gb", 7)]);
    assert_eq!(node(&built, "d").features, ["x", "y"]);
    assert_eq!([0, 1].map(|index| built.defaults.partitions[index].cpus_per_core), [2, 1]);
    assert_eq!(built.not_modelled, ["Gres=mps (node d) is not modelled."]);
}

#[test]
fn node_sets_and_down_nodes() {
    let built = built(
        "PartitionName=p Nodes=fast,n4
         NodeSet=fast Feature=ib Nodes=n3
         DownNodes=n[2-3] State=DRAIN Reason=\"bad disk\"
         NodeName=n[1-2] Features=ib
         NodeName=n[3-5]
         NodeName=n6 State=FUTURE",
    );
    assert_eq!(node_names(&built, &built.cluster.partitions[0].nodes), "n1 n2 n3 n4");
    assert!(built.assumptions.contains(&"Down or drained for the whole run: n[2-3,6].".into()));
    assert_eq!(built.cluster.nodes.iter().filter(|node| node.is_down).count(), 3);
}

#[test]
fn partitions_take_what_they_lack_from_the_cluster() {
    let built = built(
        "DefMemPerCPU=500 DefCpuPerGPU=4
         PreemptType=preempt/partition_prio
         PreemptMode=requeue
         NodeName=n1
         PartitionName=a Nodes=n1 MaxTime=10:30 QOS=Part AllowQos=part,gone
         PartitionName=b Nodes=n1 DefMemPerNode=2G DefaultTime=1:00:00 PreemptMode=off State=DOWN DenyQos=part \\
             OverSubscribe=EXCLUSIVE TRESBillingWeights=\"Mem=0.25G,GRES/gpu=8\" GraceTime=120",
    );
    let cluster = &built.cluster;
    let [a, b] = &cluster.partitions[..] else { panic!("not two partitions") };
    let [of_a, of_b] = built.defaults.partitions[..] else { panic!("not two partitions") };
    assert_eq!((of_a.time, of_a.memory), (Some(minutes(11)), Memory::PerCpu(500)));
    assert_eq!((of_b.time, of_b.memory), (Some(minutes(60)), Memory::PerNode(2048)));
    assert_eq!(of_b.cpus_per_gpu, Some(4));
    assert_eq!(
        (cluster.preempt_type, cluster.preempt_mode),
        (PreemptType::PartitionTier, PreemptMode::Requeue)
    );
    assert_eq!((a.preempt_mode, b.preempt_mode), (None, Some(PreemptMode::Off)));
    assert_eq!(cluster.qos[a.qos.unwrap()].name, "part");
    assert_eq!((&a.allowed_qos, &b.allowed_qos), (&Some(vec![1]), &Some(vec![0])));
    assert!(b.is_exclusive && !b.is_up && b.grace_time == minutes(2));
    assert_eq!(
        b.billing,
        BillingWeights { cpu: 0.0, memory_mib: 0.25 / 1024.0, gpu: 8.0, node: 0.0 }
    );
}

#[test]
fn defaults_follow_the_version() {
    let old = built("Configuration data as of\nSLURM_VERSION = 22.05.8");
    assert_eq!(old.cluster.priority, Priority::Basic);
    assert!(!old.cluster.selection.shares_nodes && !old.cluster.selection.counts_memory);
    assert!(!old.cluster.scheduler.rounds_plan_ends_up && old.assumptions.is_empty());
    assert!(
        built("Configuration data as of\nSLURM_VERSION = 26.05.1")
            .cluster
            .scheduler
            .rounds_plan_ends_up
    );

    let unknown = built("ClusterName=x");
    assert!(matches!(unknown.cluster.priority, Priority::Multifactor(_)));
    assert!(unknown.cluster.selection.shares_nodes && !unknown.cluster.enforces_limits);
    for assumed in ["22.05", "priority/multifactor", "select/cons_tres"] {
        assert!(unknown.assumptions[0].contains(assumed));
    }
}

#[test]
fn what_is_not_modelled_is_named() {
    let cases = [
        (
            "TopologyPlugin=topology/tree",
            "TopologyPlugin=topology/tree is not modelled: nodes are chosen",
        ),
        ("Licenses=matlab:4", "Licenses=matlab:4 is"),
        ("JobSubmitPlugins=lua", "JobSubmitPlugins=lua is"),
        ("SuspendTime=600", "SuspendTime=600 is"),
        ("PreemptMode=SUSPEND", "PreemptMode=SUSPEND is not modelled: no job is ever suspended."),
        ("PriorityFlags=MAX_TRES,NO_FAIR_TREE", "PriorityFlags=NO_FAIR_TREE is"),
        (
            "SchedulerParameters=bf_continue,bf_busy_nodes",
            "SchedulerParameters=bf_busy_nodes is not",
        ),
        ("SchedulerParameters=bf_windw=5", "SchedulerParameters=bf_windw=5 is passed over"),
        (
            "SchedulerParameters=bf_window=50000",
            "SchedulerParameters=bf_window=50000 is passed over",
        ),
        ("PartitionName=p OverSubscribe=FORCE:4", "OverSubscribe=FORCE (partition p) is"),
        (
            "Name|MaxSubmitPU\na|1\nb|2\nc|3\nd|4\ne|",
            "MaxSubmitJobsPerUser (QOS a, b, c and 1 more) is",
        ),
        ("Name|GrpTRES\na|cpu=4,gres/gpu:a100=2", "GrpTRES=gres/gpu:a100 (QOS a) is"),
        ("Account|User|GrpTRESMins\na||cpu=9", "GrpTRESMins (account a) is"),
    ];
    for (text, start) in cases {
        let sentences = built(text).not_modelled;
        assert!(sentences.len() == 1 && sentences[0].starts_with(start), "{text}: {sentences:?}");
    }
    let harmless = "TopologyPlugin=topology/none\nSuspendTime=INFINITE\nOverTimeLimit=0\nKillWait=30\nFastSchedule=1";
    assert_eq!(built(harmless).not_modelled, [""; 0]);
}

#[test]
fn an_included_file_is_read_where_its_line_stands() {
    let main = "ClusterName=Lab\nNodeName=DEFAULT CPUs=8\ninclude /etc/slurm/%c-nodes.conf\nInclude empty.conf\n\
        NodeName=z\nInclude parts.d/p*.conf";
    let mut files = [
        ("slurm.conf", main),
        ("C:\\mine\\lab-nodes.conf", "NodeName=a\nNodeName=DEFAULT CPUs=4"),
        ("empty.conf", "# Nothing yet.\n"),
        ("p2.conf", "PartitionName=second Nodes=z"),
        ("p1.conf", "PartitionName=first Nodes=a"),
    ];
    for _ in 0..files.len() {
        files.rotate_left(1);
        let built = build(&configure(&files).unwrap());
        assert_eq!([node(&built, "a").cpus, node(&built, "z").cpus], [8, 4]);
        assert_eq!(built.cluster.partitions[0].name, "first");
    }
}

#[test]
fn a_file_as_people_save_it_gives_the_same_cluster() {
    let clean =
        "PriorityWeightAge=10\nNodeName=n[1-2] CPUs=8 Features=a,b\nPartitionName=p Nodes=n[1-2]\n";
    let expected = built(clean);
    let utf16: Vec<u8> =
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read("a", utf16), read("a", clean));
    let variants = [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        format!("Our cluster, March\n\n{clean}"),
        format!("[me@login ~]$ cat /etc/slurm/slurm.conf\n{clean}[me@login ~]$ "),
        format!("root@login:~# grep -v x=1 slurm.conf\n{clean}"),
        clean.replace('=', " = "),
        clean.replace('\n', " # a remark, with = in it\n\n"),
        clean.replace(" CPUs", " \\\n\tCPUs").replace("a,b", "\"a,b\""),
        clean.replace("NodeName", "NODENAME").replace("PriorityWeightAge", "priorityweightage"),
    ];
    for text in variants {
        assert_eq!(built(&text), expected, "{text}");
    }
}
