//! What `scontrol show` prints, in the forms that the recordings lack.

use gridloom_cluster::{Gpus, PreemptMode};
use gridloom_formats::{ReadOptions, Source, TraceReader};
use gridloom_schema::files::Opened;
use gridloom_schema::scenario::InputKind;

use crate::{build, built, configure, edit, node, node_names, read, recording, text_of};

#[test]
fn one_line_for_each_record_gives_the_same() {
    let folder = recording("everything");
    let text = ["nodes.txt", "partitions.txt", "reservations.txt"]
        .map(|name| text_of(&folder, name))
        .concat();
    let expected = built(&text);
    assert_eq!(built(&text.replace("\n   ", " ").replace("\n\n", "\n")), expected);
    assert_eq!(built(&text.replace("\n   ", "\n")), expected);
    assert_eq!(built(&text.replace('\n', "\n\n")), expected);
}

#[test]
fn a_busy_node_with_free_text() {
    let built = built(
        "NodeName=g1 Arch=x86_64 CoresPerSocket=16
   CPUAlloc=4 CPUEfctv=60 CPUTot=64 CPULoad=3.90
   AvailableFeatures=a100,ib
   Gres=gpu:a100:4(S:0,1),shard:8(S:0-1)
   OS=Linux 5.14.0 #1 SMP PREEMPT_DYNAMIC Tue Jan 2
   RealMemory=512000 AllocMem=0 FreeMem=N/A Sockets=2 Boards=1
   CoreSpecCount=2 CPUSpecList=30-31,62-63 MemSpecLimit=12000
   State=MIXED+DRAIN ThreadsPerCore=2 TmpDisk=0 Weight=7 Owner=N/A
   Reason=it's \"slow, Weight=x [root@2026-01-01T00:00:00]

NodeName=g2 CPUTot=8 RealMemory=100 State=IDLE+CLOUD+POWERED_DOWN
NodeName=g3 CPUTot=8 RealMemory=100 State=DOWN*",
    );
    let g1 = node(&built, "g1");
    assert_eq!((g1.cpus, g1.memory_mib, g1.weight), (60, 500_000, 7));
    assert_eq!(g1.gpus, [Gpus { kind: "a100".into(), count: 4 }]);
    assert_eq!(["g1", "g2", "g3"].map(|name| node(&built, name).is_down), [true, false, true]);
}

#[test]
fn what_scontrol_shows_overrides_slurm_conf() {
    let conf = "NodeName=n[1-2] CPUs=4\nPartitionName=p Nodes=ALL MaxTime=60 PriorityTier=4";
    let shown = "PartitionName=p MaxTime=UNLIMITED Nodes=n[1-2] PreemptMode=OFF TotalNodes=2 \
        JobDefaults=DefCpuPerGPU=6";
    let configuration = configure(&[("a.txt", shown), ("slurm.conf", conf)]).unwrap();
    let built = build(&edit(configuration, &["PreemptMode=CANCEL", "NodeName=x1 CPUs=2"]).unwrap());
    let partition = &built.cluster.partitions[0];
    assert_eq!((partition.max_time, partition.tier), (None, 4));
    assert_eq!(built.defaults.partitions[0].cpus_per_gpu, Some(6));
    // The partition still follows the cluster's mode, and still has all nodes.
    assert_eq!((partition.preempt_mode, built.cluster.preempt_mode), (None, PreemptMode::Cancel));
    assert_eq!(node_names(&built, &partition.nodes), "n1 n2 x1");
}

#[test]
fn a_reservation_of_cores_or_licences_sets_no_node_aside() {
    let built = built(
        "NodeName=n[1-2] CPUs=4
ReservationName=cores StartTime=2026-01-05T01:00:00 EndTime=2026-01-05T02:00:00 Duration=01:00:00
   Nodes=n1 NodeCnt=1 CoreCnt=2 Flags=DAILY
     NodeName=n1 CoreIDs=0-1

ReservationName=lic StartTime=2026-01-05T01:00:00 EndTime=2026-01-05T02:00:00 Duration=01:00:00
   Nodes=(null) NodeCnt=0 Flags= Licenses=matlab:2",
    );
    assert!(built.cluster.reservations.iter().all(|reservation| reservation.nodes.is_empty()));
    let keys: Vec<_> =
        built.not_modelled.iter().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(keys, ["CoreIDs", "Flags=DAILY", "Licenses"]);
}

#[test]
fn partitions_wait_for_nodes_that_are_guessed() {
    let configuration =
        configure(&[("p.txt", "PartitionName=p Nodes=n[1-4] TotalNodes=4")]).unwrap();
    let built = build(&edit(configuration, &["add NodeName=n[1-2] CPUs=4 RealMemory=8G"]).unwrap());
    assert_eq!(node_names(&built, &built.cluster.partitions[0].nodes), "n1 n2");
    assert!(built.assumptions.iter().any(|line| line.ends_with("left out: n[3-4].")));
}

#[test]
fn each_file_is_told_from_its_content_and_sent_to_the_cluster_model() {
    let descriptions = [
        ("slurm.conf", "slurm.conf"),
        ("config.txt", "scheduler settings"),
        ("nodes.txt", "nodes"),
        ("partitions.txt", "partitions"),
        ("reservations.txt", "reservations"),
        ("assoc.txt", "associations"),
        ("qos.txt", "QOS"),
        ("sshare.txt", "usage"),
        ("gres.conf", "gres.conf (not needed)"),
        ("sinfo.txt", "sinfo (not needed)"),
    ];
    for (name, description) in descriptions {
        let text = text_of(&recording("everything"), name);
        assert_eq!(read("x", text.as_str()).unwrap().description(), description);
        let source = || Source::open("x", std::io::Cursor::new(text.clone())).unwrap();
        assert!(matches!(gridloom_formats::open(source()), Ok(Opened::Input(InputKind::Cluster))));
        let as_trace = TraceReader::new(source(), &ReadOptions::default()).err().unwrap();
        assert!(as_trace.to_string().ends_with("Open it with gridloom cluster."), "{as_trace}");
    }
}

#[test]
fn tables_of_jobs_and_tasks_are_not_taken_for_settings() {
    let texts = [
        "Name|Priority|Submit|Elapsed\na|1|0|5",
        "name,priority,length\na,1,500",
        "Account|User|Partition|QOS|Priority|Cluster|Flags|Start|End\na|u|p|q|1|c||0|5",
        "JobID|Submit|Elapsed|SubmitLine\n1|0|5|sbatch --wrap=\nProlog=1",
    ];
    for text in texts {
        let source = Source::open("x", text.as_bytes()).unwrap();
        assert_ne!(source.format.input(), Some(InputKind::Cluster), "{text}");
    }
}
