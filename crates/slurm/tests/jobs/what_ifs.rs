//! The same jobs on a changed cluster.

use gridloom_cluster::Memory;

use crate::recorded::Recording;
use crate::{edits, secs, site};

#[test]
fn a_what_if_without_edits_is_the_baseline() {
    let site = Recording::named("everything").site();
    let same = site.changed(&[]).unwrap();
    assert_eq!((same.jobs, same.cluster), (site.jobs, site.cluster));
}

#[test]
fn jobs_keep_their_nodes_and_users_when_positions_move() {
    let site = site(&["$ sbatch -w n2 x"]);
    let changed =
        site.changed(&edits(&["NodeName=a1 Like=n1", "add User=abe Account=lab"])).unwrap();
    let job = &changed.jobs[0];
    assert_ne!(job.association, site.jobs[0].association);
    assert_eq!(changed.cluster.associations[job.association].user.as_deref(), Some("ann"));
    assert_eq!(changed.cluster.nodes[job.request.only_nodes[0]].name, "n2");
}

#[test]
fn a_changed_default_reaches_only_the_jobs_that_had_the_default() {
    let site = site(&[
        "ReqTRES=cpu=2,mem=2000M,node=1 $ sbatch -c2 --wrap=x",
        "ReqTRES=cpu=2,mem=2000M,node=1 $ sbatch -c2 --mem-per-cpu=1000 -t 60 --wrap=x",
    ]);
    let changed =
        site.changed(&edits(&["DefMemPerCPU=3000", "PartitionName=batch DefaultTime=1"])).unwrap();
    let seen = |index: usize| {
        let job = &changed.jobs[index];
        (job.request.memory, job.limit, job.run, job.succeeds)
    };
    assert_eq!(seen(0), (Memory::PerCpu(3_000), secs(60), secs(60), false));
    assert_eq!(seen(1), (Memory::PerCpu(1_000), secs(3_600), secs(100), true));
}

#[test]
fn a_job_of_the_first_state_loses_only_the_place_of_a_removed_node() {
    let site = site(&["Start=0 State=RUNNING AllocTRES=cpu=2,node=2 NodeList=n[1-2]"]);
    let changed = site.changed(&edits(&["delete NodeName=n2"])).unwrap();
    let node_count =
        |site: &gridloom_slurm::Site| site.jobs[0].given_start.as_ref().unwrap().nodes.len();
    assert_eq!((node_count(&site), node_count(&changed)), (2, 0));
}
