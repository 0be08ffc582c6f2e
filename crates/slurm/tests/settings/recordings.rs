//! The files of a real Slurm.

use std::path::{Path, PathBuf};

use gridloom_base::Time;
use gridloom_cluster::{Gpus, Memory, Priority, Shares};
use gridloom_slurm::DumpClock;

use crate::{build, configure, configure_from, recording, text_of};

const SHOWN: &str = "config.txt nodes.txt partitions.txt";
const ACCOUNTING: &str = "assoc.txt qos.txt reservations.txt";
const ALL: &str = "assoc.txt config.txt gres.conf nodes.txt partitions.txt qos.txt reservations.txt sinfo.txt \
    slurm.conf sshare.txt";

fn data(folder: &str) -> PathBuf {
    Path::new(&std::env::var_os("GRIDLOOM_DATA").expect("GRIDLOOM_DATA is set")).join(folder)
}

/// Slurm has read slurm.conf itself, so what it shows is an outside check of our reading.
fn check_that_both_ways_agree(recordings: &Path, least: usize) {
    let folders = std::fs::read_dir(recordings).unwrap().map(|entry| entry.unwrap().path());
    let folders: Vec<_> = folders.filter(|folder| folder.join("nodes.txt").exists()).collect();
    assert!(folders.len() >= least);
    for folder in folders {
        let shown = build(&configure_from(&folder, &format!("{SHOWN} {ACCOUNTING}")));
        let mut written = build(&configure_from(&folder, &format!("slurm.conf {ACCOUNTING}")));
        // A node that was drained by a command is not so in slurm.conf.
        let drained = text_of(&folder, "nodes.txt").matches("+DRAIN").count();
        assert_eq!(shown.cluster.nodes.iter().filter(|node| node.is_down).count(), drained);
        for (written, shown) in written.cluster.nodes.iter_mut().zip(&shown.cluster.nodes) {
            written.is_down |= shown.is_down;
        }
        assert_eq!(written.cluster, shown.cluster, "{folder:?}");
        assert_eq!(written.defaults, shown.defaults, "{folder:?}");
        assert_eq!(written.not_modelled, shown.not_modelled, "{folder:?}");
    }
}

#[test]
fn slurm_conf_and_scontrol_give_the_same_cluster() {
    check_that_both_ways_agree(&recording(""), 2);
}

#[test]
#[ignore = "needs GRIDLOOM_DATA"]
fn real_recordings_give_the_same_cluster_both_ways() {
    check_that_both_ways_agree(&data("slurm-recordings"), 16);
}

#[test]
fn a_recording_gives_the_cluster_of_its_scenario() {
    let built = build(&configure_from(&recording("everything"), ALL));
    let cluster = &built.cluster;
    let names: Vec<_> = cluster.nodes.iter().map(|node| node.name.as_str()).collect();
    assert_eq!(names, ["g1", "g2", "g3", "n1", "n2", "n3", "n4", "n5"]);
    assert_eq!((cluster.nodes[0].cpus, cluster.nodes[0].memory_mib), (32, 131_072));
    assert_eq!(cluster.nodes[0].gpus, [Gpus { kind: String::new(), count: 4 }]);
    let gpu = &cluster.partitions[1];
    assert_eq!(
        (gpu.tier, &gpu.nodes[..], gpu.max_time),
        (2, &[0, 1, 2][..], Some(Time::from_secs(7200)))
    );

    let Priority::Multifactor(priority) = &cluster.priority else { panic!("not multifactor") };
    assert_eq!((priority.weight_fair_share, priority.weight_qos), (10_000, 3_000));
    assert_eq!(priority.decay_half_life, Time::from_secs(1800));
    assert_eq!(cluster.scheduler.requeue_delay, Time::from_secs(3600));

    let [normal, high, low] = &cluster.qos[..] else { panic!("not three QOS") };
    assert_eq!(normal.per_user.tres.cpus, Some(128));
    assert_eq!((high.priority, high.per_user.jobs), (100, Some(2)));
    assert_eq!(low.group.tres.cpus, Some(48));
    let u3 = cluster.associations.iter().position(|one| one.user.as_deref() == Some("u3")).unwrap();
    let a2 = &cluster.associations[cluster.associations[u3].parent.unwrap()];
    assert_eq!((cluster.associations[u3].shares, a2.shares), (Shares::Own(3), Shares::Own(30)));
    assert_eq!((built.reported_usage[u3], cluster.associations[u3].usage), (Some(32_659.0), 0.0));

    let maintenance = &cluster.reservations[0];
    assert_eq!(DumpClock::default().date_of(maintenance.during.end), "2026-01-05T01:15:00");
    assert!(maintenance.is_maintenance && maintenance.nodes.len() == 8);
    assert_eq!(built.defaults.partition, Some(0));
    assert_eq!(built.defaults.partitions[1].memory, Memory::PerCpu(1024));
    assert_eq!(built.not_modelled, [""; 0]);
    assert_eq!(built.assumptions, [""; 0]);
}

#[test]
fn files_may_come_in_any_order_and_joined_in_one() {
    let folder = recording("everything");
    let expected = build(&configure_from(&folder, ALL));
    let names: Vec<&str> = ALL.split(' ').collect();
    // Each step goes round the ten files in another order, so that many kinds come to follow each other.
    for step in [1, 3, 7, 9] {
        for first in 0..names.len() {
            let order: Vec<&str> =
                (0..names.len()).map(|n| names[(first + n * step) % names.len()]).collect();
            assert_eq!(build(&configure_from(&folder, &order.join(" "))), expected, "{order:?}");
            let joined: String = order.iter().map(|name| text_of(&folder, name)).collect();
            assert_eq!(build(&configure(&[("all.txt", &joined)]).unwrap()), expected, "{order:?}");
        }
    }
}

#[test]
#[ignore = "needs GRIDLOOM_DATA"]
fn real_slurm_confs_of_a_large_site_load() {
    let folder = data("ubhpc");
    let simulated = build(&configure_from(&folder, "slurm.conf assoc.txt qos.txt")).cluster;
    assert_eq!(simulated.nodes.len(), 87 + 2 + 8 + 96 + 24);
    assert_eq!((simulated.partitions[1].tier, simulated.partitions[1].job_factor), (700, 700));

    let production = build(&configure_from(&folder, "production-slurm.conf"));
    let node = production.cluster.nodes.iter().find(|node| node.name == "cpn-q06-20").unwrap();
    assert_eq!((node.cpus, node.memory_mib, node.weight, node.gpu_count()), (40, 187_000, 190, 2));
    assert_eq!(production.cluster.scheduler.bf_window, Time::from_secs(4320 * 60));
    for key in ["TopologyPlugin", "Licenses"] {
        assert!(production.not_modelled.iter().any(|line| line.starts_with(key)), "{key}");
    }
}
