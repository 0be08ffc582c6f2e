//! What a job asks for, by its submit line and by the dump's columns.

use gridloom_cluster::{Gpus, Memory, Request};

use crate::{CONF, assert_says, at, secs, site, site_with};

fn request_on(conf: &str, row: &str) -> Request {
    Request::clone(&site_with(conf, &[row]).jobs[0].request)
}

fn request(row: &str) -> Request {
    request_on(CONF, row)
}

/// The tasks, the CPUs of each, the fewest nodes and the most.
fn layout(row: &str) -> (u32, u32, u32, Option<u32>) {
    let request = request(row);
    (request.tasks, request.cpus_per_task, request.min_nodes, request.max_nodes)
}

#[test]
fn every_spelling_of_an_option_means_the_same() {
    let expected = Request {
        cpus_per_task: 4,
        min_nodes: 2,
        max_nodes: Some(2),
        memory: Memory::PerCpu(2_048),
        ..Request::tasks(6)
    };
    for line in [
        "sbatch --nodes=2 --ntasks=6 --cpus-per-task=4 --mem-per-cpu=2G job.sh",
        "sbatch --nodes 2 --ntasks 6 --cpus-per-task 4 --mem-per-cpu 2048 job.sh",
        "/usr/bin/sbatch -N2 -n6 -c4 --mem-per-c=2gb job.sh",
        "sbatch -N 9 -QN 2 -n 6 --cpus-per-t 4 --parsable --mem-per-cpu=2048M -- job.sh",
        "sbatch -o -c9 --output --exclusive --plugin-flag -W -N2 -n6 -c4 --mem-per-cpu=2G job.sh -c 9 --exclusive",
        "sbatch -N2 -n6 -c4 --mem-per-cpu=2G --wrap=srun -n 99 --exclusive a.out",
        "sbatch -N2 -n6 -c4 --mem-per-cpu=2G --wrap srun --exclusive a.out",
        "srun -W 5 -N2 -n6 --pty -c4 --mem-per-cpu=2G bash -c true",
        "salloc --nodes=2-2 -n6 -c4 --mem-per-cpu=2G",
    ] {
        assert_eq!(request(&format!("$ {line}")), expected, "{line}");
    }
}

#[test]
fn the_line_knows_better_than_the_requested_counts() {
    assert_eq!(layout("ReqTRES=cpu=8,node=1 $ sbatch --ntasks=8 --wrap=x"), (8, 1, 1, None));
    assert_eq!(layout("ReqTRES=cpu=8,node=2 $ sbatch -N2-4 -n8 --wrap=x"), (8, 1, 2, Some(4)));
    assert_eq!(layout("ReqTRES=cpu=9,node=1 $ srun -n9 --ntasks-per-node=4 x"), (9, 1, 3, None));
    assert!(request("ReqTRES=cpu=1,node=1 $ sbatch --exclusive --wrap=x").is_exclusive);
}

#[test]
fn the_columns_fill_in_what_a_script_asked_for() {
    assert_eq!(layout("ReqTRES=cpu=16,node=2 $ sbatch job.sh"), (2, 8, 2, Some(2)));
    assert_eq!(layout("ReqTRES=cpu=16,node=1 $ sbatch -c4 job.sh"), (4, 4, 1, Some(1)));
    assert_eq!(layout("ReqTRES=cpu=16,node=1 $ sbatch -n2 job.sh"), (2, 8, 1, Some(1)));
    assert_eq!(
        layout("ReqTRES=cpu=24,node=3 $ sbatch --ntasks-per-node=8 job.sh"),
        (24, 1, 3, Some(3))
    );
    // No node has 64 CPUs, so these must be tasks that spread.
    assert_eq!(layout("ReqTRES=cpu=64,node=1 $ sbatch job.sh"), (64, 1, 1, None));
    let row = "Partition=gpu ReqTRES=cpu=8,gres/gpu=4,gres/gpu:a100=4,mem=20G,node=2 Constraints=amd $ sbatch job.sh";
    let request = request(row);
    assert_eq!(request.gpus_per_node, Gpus { kind: "a100".into(), count: 2 });
    assert_eq!(request.memory, Memory::PerNode(10_240));
    assert_eq!(request.constraint, [["amd"]]);
}

#[test]
fn without_a_line_the_allocation_shows_the_request() {
    assert_eq!(layout("ReqTRES=cpu=8,node=1 AllocTRES=cpu=8,node=3"), (8, 1, 1, None));
    assert_eq!(layout("ReqTRES=cpu=3,node=1 AllocTRES=cpu=4,node=1"), (1, 4, 1, Some(1)));
    assert_eq!(layout("ReqTRES= AllocTRES=cpu=12,node=2"), (2, 6, 2, Some(2)));
    assert!(request("ReqTRES=cpu=2,node=2 AllocTRES=cpu=64,node=2").is_exclusive);
    assert!(!request("ReqTRES=cpu=64,node=2 AllocTRES=cpu=64,node=2").is_exclusive);
    let spread = "ReqTRES=cpu=8,mem=4G,node=1 AllocTRES=cpu=8,node=2";
    assert_eq!(request(&format!("{spread},mem=4G")).memory, Memory::PerCpu(512));
    assert_eq!(request(&format!("{spread},mem=8G")).memory, Memory::PerNode(4_096));
}

#[test]
fn memory_is_for_a_node_a_cpu_or_a_gpu() {
    for (row, memory) in [
        ("$ sbatch --mem=3G x", Memory::PerNode(3_072)),
        ("$ sbatch --mem=0 x", Memory::WholeNode),
        ("$ sbatch --gres=gpu:2 --mem-per-gpu=500 x", Memory::PerNode(1_000)),
        ("$ sbatch x", Memory::PerCpu(1_000)),
        ("ReqMem=2Gc", Memory::PerCpu(2_048)),
        ("ReqMem=500Mn", Memory::PerNode(500)),
    ] {
        assert_eq!(request(row).memory, memory, "{row}");
    }
}

#[test]
fn gpus_are_shared_out_over_the_nodes() {
    for (options, kind, each, nodes) in [
        ("--gres=gpu", "", 1, 1),
        ("--gres=gpu:a100", "a100", 1, 1),
        ("--gres=nvme:1,gpu:a100:3", "a100", 3, 1),
        ("-N2 --gpus-per-node=a100:2", "a100", 2, 2),
        ("-N2 -G4", "", 2, 2),
        ("--gpus=8", "", 4, 2),
        ("-n3 --gpus-per-task=1", "", 3, 1),
    ] {
        let request = request(&format!("Partition=gpu $ sbatch {options} --wrap=x"));
        assert_eq!(request.gpus_per_node, Gpus { kind: kind.into(), count: each }, "{options}");
        assert_eq!(request.min_nodes, nodes, "{options}");
    }
}

#[test]
fn the_clusters_defaults_add_cpus() {
    let cpus = |setting: &str, row| request_on(&format!("{CONF}{setting}\n"), row).cpus();
    assert_eq!(cpus("DefCpuPerGPU=6", "Partition=gpu $ sbatch --gres=gpu:2 --wrap=x"), 12);
    assert_eq!(cpus("DefCpuPerGPU=6", "Partition=gpu $ sbatch --gres=gpu:2 -c2 --wrap=x"), 2);
    assert_eq!(cpus("MaxMemPerCPU=4000", "$ sbatch --mem=10000 --wrap=x"), 3);
    assert_eq!(cpus("MaxMemPerCPU=4000", "$ sbatch -c2 --mem-per-cpu=8000 --wrap=x"), 4);
    let threads = CONF.replace("CPUs=32", "Sockets=2 CoresPerSocket=8 ThreadsPerCore=2");
    assert_eq!(request_on(&threads, "$ sbatch -c3 --wrap=x").cpus(), 4);
}

#[test]
fn a_constraint_becomes_lists_of_features() {
    let lists = |text: &str| {
        let constraint =
            request(&format!("Constraints={text} $ sbatch -C {text} job.sh")).constraint;
        constraint.iter().map(|all| all.join("+")).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(lists("a&b"), "a+b");
    assert_eq!(lists("a|b|c"), "a b c");
    assert_eq!(lists("a&(b|c)"), "a+b a+c");
    // The manual of sbatch: "foo&bar|baz" is (foo and bar) or baz, and "foo|bar&baz" is (foo or bar) and baz.
    assert_eq!(lists("foo&bar|baz"), "foo+bar baz");
    assert_eq!(lists("foo|bar&baz"), "foo+baz bar+baz");
    assert_eq!(lists("[a|b]"), "a b");
    assert_eq!(lists("[a*2&b*4]"), "a b");
    assert_eq!(lists("a&&"), "");
    assert_eq!(lists(&"(".repeat(1_000)), "");
    assert_eq!(lists(&["(a|b)"; 40].join("&")), "");
}

#[test]
fn nodes_and_partitions_are_found_by_name() {
    let site = site(&[
        "Partition=gpu $ sbatch -p batch,gpu -w g[1-2] -x n2,n[3-4],gone --nice=7 --no-requeue x",
    ]);
    let job = &site.jobs[0];
    let names = |nodes: &[usize]| {
        nodes.iter().map(|&node| site.cluster.nodes[node].name.clone()).collect::<Vec<_>>()
    };
    assert_eq!(names(&job.request.only_nodes), ["g1", "g2"]);
    assert_eq!(names(&job.request.excluded_nodes), ["n2", "n3", "n4"]);
    assert_eq!(job.partitions, [0, 1]);
    assert_eq!((job.nice, job.can_requeue), (7, false));
}

#[test]
fn a_job_that_a_plugin_moved_stays_in_the_partition_of_the_dump() {
    assert_eq!(site(&["Partition=gpu $ sbatch -p batch x"]).jobs[0].partitions, [1]);
}

#[test]
fn the_time_limit_is_the_columns_then_the_lines_then_the_partitions() {
    let limit = |row| site(&[row]).jobs[0].limit;
    assert_eq!(limit("Timelimit=00:20:00 $ sbatch -t 10 x"), secs(1_200));
    assert_eq!(limit("Timelimit= $ sbatch -t 1-2 x"), secs(26 * 3_600));
    assert_eq!(limit("Timelimit=Partition_Limit"), secs(3_600));
    assert_eq!(limit("Timelimit=UNLIMITED Partition=gpu"), secs(365 * 86_400));
}

#[test]
fn a_job_begins_when_its_line_says() {
    for (time, seconds) in [
        ("now+90", 50_090),
        ("now+2hours", 57_200),
        ("16:00", 57_600),
        ("noon", 86_400 + 43_200),
        ("tomorrow", 86_400),
        ("2026-01-06T01:00:00", 90_000),
        ("2026-01-07", 172_800),
        ("2020-01-01", 50_000),
    ] {
        let site = site(&[format!("Submit=50000 $ sbatch --begin={time} job.sh")]);
        assert_eq!(site.jobs[0].begin, at(seconds), "{time}");
    }
}

#[test]
fn what_is_not_modelled_is_counted_and_named() {
    let site = site(&[
        "ReqTRES=cpu=1,license/matlab=1,node=1 $ sbatch -L matlab x",
        "ReqTRES=cpu=1,license/ansys=2,node=1 $ sbatch x",
        "$ sbatch --gres=nvme:1 --switches=1 --reservation=gone x",
        "JobID=4+0 $ sbatch -n1 : -n2 x",
        "JobID=4+1 ReqTRES=cpu=2,node=1 $ sbatch -n1 : -n2 x",
    ]);
    assert_says(&site.not_modelled, "2 jobs asked for licences.");
    assert_says(&site.not_modelled, "1 job asked for generic resources other than GPUs.");
    assert_says(&site.not_modelled, "1 job asked for --switches.");
    assert_says(&site.not_modelled, "1 job asked for reservations that the files do not describe.");
    assert_says(&site.not_modelled, "2 jobs asked for a common start with the other parts");
    assert_eq!(site.jobs[4].request.cpus(), 2);
}
