//! What is inferred where the files are silent.

use gridloom_cluster::{Cluster, Priority};
use gridloom_slurm::{Edit, Site};

use crate::recorded::{OUTCOMES, Recording, wait_ratio};
use crate::{CONF, assert_says, dump, dump_file, edits, error_of, site, site_with};

fn alone(text: &str) -> Site {
    Site::assemble(&[dump_file(text)], &[]).unwrap()
}

fn guessed(site: &Site) -> Vec<String> {
    site.guesses.iter().map(|guess| guess.edit.to_string()).collect()
}

fn machine(cluster: &Cluster) -> Vec<(&str, u32, u32)> {
    cluster.nodes.iter().map(|node| (&*node.name, node.cpus, node.gpu_count())).collect()
}

#[test]
fn a_site_with_all_its_files_needs_no_guess() {
    for recording in Recording::own() {
        assert_eq!(recording.site().guesses, []);
    }
}

#[test]
fn a_dump_alone_gives_the_real_nodes_and_kind_of_priority() {
    for recording in Recording::own() {
        let real = recording.site().cluster;
        let site = alone(&recording.text("sacct.txt"));
        assert_eq!(machine(&site.cluster), machine(&real));
        assert_eq!(site.cluster.priority == Priority::Basic, real.priority == Priority::Basic);
        for (guessed, real) in site.cluster.partitions.iter().zip(&real.partitions) {
            assert_eq!((&guessed.name, &guessed.nodes), (&real.name, &real.nodes));
        }
    }
}

#[test]
fn a_dump_alone_replays_to_about_its_recorded_waits() {
    for recording in Recording::own() {
        let ratio = wait_ratio(&alone(&recording.text("sacct.txt")));
        assert!((0.7..1.3).contains(&ratio), "{ratio} for {:?}", recording.0);
    }
}

#[test]
#[ignore = "needs GRIDLOOM_DATA"]
fn real_dumps_alone_replay_to_about_their_recorded_waits() {
    let mut errors = Vec::new();
    for recording in Recording::of_data() {
        let error = wait_ratio(&alone(&recording.text("sacct.txt"))) - 1.0;
        println!("{:?}: {:+.0}%", recording.0.file_name().unwrap(), 100.0 * error);
        errors.push(error.abs());
    }
    assert!(errors.iter().sum::<f64>() / (errors.len() as f64) < 0.25, "{errors:?}");
}

#[test]
#[ignore = "needs GRIDLOOM_DATA"]
fn real_limits_are_guessed_from_their_reasons() {
    let recordings = Recording::of_data();
    let limits = recordings.iter().find(|recording| recording.0.ends_with("limits")).unwrap();
    let guessed = guessed(&alone(&limits.text("sacct.txt")));
    // These are as qos.txt and assoc.txt have them.
    for limit in
        ["QOS=high MaxJobsPerUser=2", "QOS=normal MaxTRESPerUser=cpu=128", "User=u2 MaxJobs=6"]
    {
        assert_says(&guessed, limit);
    }
}

#[test]
fn the_guesses_can_be_pasted_back_and_corrected() {
    let files = [dump_file(&Recording::named("everything").text("sacct.txt"))];
    let site = Site::assemble(&files, &[]).unwrap();
    let mut pasted: Vec<Edit> = guessed(&site).iter().map(|line| line.parse().unwrap()).collect();
    assert_eq!(Site::assemble(&files, &pasted).unwrap().cluster, site.cluster);
    pasted.extend(edits(&["NodeName=g1 CPUs=48"]));
    assert_eq!(Site::assemble(&files, &pasted).unwrap().cluster.nodes[0].cpus, 48);
}

#[test]
fn no_limit_is_guessed_where_there_was_none() {
    let recording = Recording::named("shared");
    for table in [recording.table(), recording.table().without("Reason")] {
        let guessed = guessed(&alone(&table.text()));
        assert!(
            !guessed.iter().any(|edit| edit.contains("Max") || edit.contains("Grp")),
            "{guessed:?}"
        );
    }
}

/// Ann's 24 jobs run two at a time, on a machine that Bob has shown to be larger.
fn pairs(reason: &str) -> Vec<String> {
    let row = |index: i64| {
        let start = 1_000 + 300 * (index / 2);
        format!(
            "Submit=900 Eligible=900 Start={start} ElapsedRaw=300 AllocTRES=cpu=1,node=1 NodeList=n1 {reason}"
        )
    };
    let wide =
        "User=bob Account=other QOS=wide Eligible=0 Start=0 AllocTRES=cpu=32,node=1 NodeList=n1";
    (0..24).map(row).chain([wide.into()]).collect()
}

#[test]
fn a_limit_is_guessed_from_its_reason_or_from_waits_at_a_plateau() {
    let limits = |reason| {
        let mut guessed = guessed(&alone(&dump(&pairs(reason))));
        guessed.retain(|edit| edit.contains("Max") || edit.contains("Grp"));
        guessed
    };
    assert_eq!(limits("Reason=AssocMaxJobsLimit"), ["User=ann MaxJobs=2"]);
    assert_eq!(limits(""), ["QOS=normal MaxJobsPerUser=2"]);
    assert_eq!(limits("Reason=None"), [""; 0]);
}

#[test]
fn names_that_the_files_lack_are_added() {
    let site = site(&["User=cy Account=new QOS=rare Partition=old NodeList=n[2-3] Start=0"]);
    assert_eq!(
        guessed(&site),
        ["add PartitionName=old Nodes=n[2-3]", "add QOS=rare", "add User=cy Account=new"]
    );
}

#[test]
fn nodes_that_the_files_lack_are_only_noted() {
    assert_says(
        &site(&["Start=0 NodeList=old7"]).notes,
        "lacks nodes that were used by 1 job, as in old7",
    );
}

#[test]
fn a_node_that_is_down_today_is_up_in_a_replay_if_it_ran_jobs() {
    let conf = CONF.replace("Features=intel,ib", "State=DOWN");
    let site = site_with(&conf, &["Start=0 End=100 NodeList=n2"]);
    let down = |cluster: &Cluster| cluster.nodes.iter().filter(|node| node.is_down).count();
    assert_says(&guessed(&site), "NodeName=n2 State=IDLE");
    assert_eq!(down(&site.cluster), 3);
    assert_eq!(down(&site.as_of(site.last_moment).cluster), 4);
}

#[test]
fn whole_nodes_are_guessed_if_no_node_was_ever_shared() {
    let row = |index| {
        format!("Start={} AllocTRES=cpu=16,node=1 NodeList=c{} $ srun x", 100 * index, index % 2)
    };
    assert!(!alone(&dump(&(0..12).map(row).collect::<Vec<_>>())).cluster.selection.shares_nodes);
}

#[test]
fn without_node_lists_the_machine_is_a_rough_guess_that_the_user_can_replace() {
    let files = [dump_file(&Recording::named("shared").table().without(OUTCOMES).text())];
    let site = Site::assemble(&files, &[]).unwrap();
    assert!(site.guesses[0].text.contains("rough guess"));
    // The real machine has 8 nodes of 32 CPUs.
    assert!((6..=10).contains(&site.cluster.nodes.len()));
    assert_eq!(site.cluster.nodes[0].cpus, 32);
    let site =
        Site::assemble(&files, &edits(&["NodeName=n[1-8] CPUs=32 RealMemory=131072"])).unwrap();
    assert_eq!(site.cluster.partitions[0].nodes.len(), 8);
}

#[test]
fn types_of_gpu_cannot_be_placed_without_node_lists() {
    let rows = ["$ sbatch --gres=gpu:a100:1 x", "$ sbatch --gres=gpu:v100:1 x"];
    assert!(error_of(&[dump_file(&dump(&rows))]).contains("scontrol show nodes"));
}
