//! The lines and commands that make edits real.

use gridloom_slurm::{Configuration, DumpClock, Edit, Instructions};

use crate::{build, built, configure, edit, everything};

const CONF: &str = "SchedulerParameters=bf_continue,bf_window=1440,max_rpc_cnt=100
DefMemPerCPU=1024
NodeName=DEFAULT Sockets=2 CoresPerSocket=16 RealMemory=64000
NodeName=n[1-4]
NodeName=g[1-2] Gres=gpu:4
PartitionName=DEFAULT MaxTime=120
PartitionName=all Nodes=ALL
PartitionName=batch Nodes=n[1-4] AllowGroups=staff
PartitionName=gpu Nodes=g[1-2]";

fn instructions(configuration: &Configuration, lines: &[&str]) -> Instructions {
    let edits: Vec<Edit> = lines.iter().map(|line| line.parse().unwrap()).collect();
    configuration.instructions(&edits, &DumpClock::default())
}

fn for_conf(lines: &[&str]) -> Instructions {
    instructions(&configure(&[("slurm.conf", CONF)]).unwrap(), lines)
}

#[test]
fn an_option_gives_the_whole_line() {
    let instructions =
        for_conf(&["bf_window=2880", "defer", "DefMemPerNode=4G", "PriorityWeightAge=5"]);
    let expected = [
        "# Remove the line DefMemPerCPU.",
        "SchedulerParameters=bf_continue,bf_window=2880,max_rpc_cnt=100,defer",
        "DefMemPerNode=4096",
        "PriorityWeightAge=5",
    ];
    assert_eq!(instructions.conf_lines, expected);
    assert_eq!(instructions.commands, ["scontrol reconfigure"]);
    assert_eq!(for_conf(&["bf_window=1440"]), Instructions::default());
}

#[test]
fn nodes_that_come_and_go_change_the_lines_of_their_partitions() {
    let instructions = for_conf(&["NodeName=g[3-6] RealMemory=128G", "delete NodeName=n4"]);
    let expected = [
        "# Take n4 out of the present NodeName lines.",
        "# gres.conf must agree on the GPUs of g[3-6].",
        "NodeName=g[3-6] Sockets=2 CoresPerSocket=16 RealMemory=131072 Gres=gpu:4",
        "PartitionName=batch Nodes=n[1-3] MaxTime=120 AllowGroups=staff",
        "PartitionName=gpu Nodes=g[1-6] MaxTime=120",
    ];
    assert_eq!(instructions.conf_lines, expected);
    assert!(instructions.commands[0].starts_with("# Restart"));
}

#[test]
fn a_slurm_conf_with_the_new_lines_gives_the_edited_cluster() {
    let edits = [
        "NodeName=n[1-4] CPUs=48 Features=ib",
        "NodeName=g3",
        "PartitionName=all,batch Priority=9",
    ];
    let kept = ["SchedulerParameters", "DefMemPerCPU", "NodeName=g[1-2]"];
    let old_lines = CONF.lines().filter(|line| kept.iter().any(|start| line.starts_with(start)));
    let mut text = for_conf(&edits).conf_lines.join("\n");
    text += "\nNodeName=DEFAULT Sockets=2 CoresPerSocket=16 RealMemory=64000\n";
    text += &old_lines.collect::<Vec<_>>().join("\n");
    assert_eq!(
        built(&text),
        build(&edit(configure(&[("slurm.conf", CONF)]).unwrap(), &edits).unwrap())
    );
}

#[test]
fn a_node_that_gets_a_line_of_its_own_keeps_its_address() {
    let configuration =
        configure(&[("slurm.conf", "NodeName=n[1-3] NodeAddr=10.0.0.[7-9] CPUs=4")]).unwrap();
    let lines = instructions(&configuration, &["NodeName=n2 Weight=5"]).conf_lines;
    assert_eq!(lines[1], "NodeName=n2 CPUs=4 NodeAddr=10.0.0.8 Weight=5");
}

#[test]
fn commands_are_quoted_for_a_shell() {
    let cases = [
        (
            "QOS=normal MaxJobsPU=4 MaxWall=-1",
            "sacctmgr modify qos where name=normal set MaxJobsPerUser=4 MaxWall=-1",
        ),
        (
            "Account=a1 Share=10 GrpTRES=cpu=64",
            "sacctmgr modify account where name=a1 set Fairshare=10 GrpTRES=cpu=64",
        ),
        (
            "User=u1 Account=a1 MaxJobs=2",
            "sacctmgr modify user where name=u1 account=a1 set MaxJobs=2",
        ),
        ("add User=\"o'b;$(x)\" Account=a1", "sacctmgr add user name='o'\\''b;$(x)' account=a1"),
        (
            "NodeName=n[4-5] State=down",
            "scontrol update NodeName='n[4-5]' State=DOWN Reason=planned",
        ),
        ("delete ReservationName=maint", "scontrol delete ReservationName=maint"),
        ("ReservationName=maint Duration=60", "scontrol update ReservationName=maint Duration=60"),
        (
            "ReservationName=m StartTime=\"5.1.2026 9:00\" Duration=30 Nodes=ALL",
            "scontrol create reservation ReservationName=m StartTime=2026-01-05T09:00:00 Duration=30 Nodes=ALL \
             Users=root",
        ),
    ];
    for (line, command) in cases {
        let expected = Instructions { conf_lines: Vec::new(), commands: vec![command.into()] };
        assert_eq!(instructions(&everything(), &[line]), expected);
    }
}
