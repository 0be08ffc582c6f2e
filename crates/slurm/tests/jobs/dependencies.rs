//! Dependencies, arrays and holds.

use gridloom_base::Time;
use gridloom_cluster::DependencyKind::{self, After, AfterAny, AfterNotOk, AfterOk};
use gridloom_cluster::Submission;

use crate::{assert_says, at, secs, site};

fn awaited(job: &Submission) -> Vec<(DependencyKind, Vec<usize>)> {
    let list = job.dependencies.list.iter();
    list.map(|one| (one.kind, one.jobs.iter().map(|job| job.index()).collect())).collect()
}

/// The job comes after job 1, and after the tasks 2_0 and 2_1, of which the first has the number 3.
fn job_after(dependency: &str) -> Submission {
    let last = format!("JobID=9 Submit=10 Eligible=500 $ sbatch -d {dependency} --wrap=x");
    site(&["JobID=1", "JobID=2_0 JobIDRaw=3", "JobID=2_1 JobIDRaw=2", &last]).jobs[3].clone()
}

#[test]
fn each_kind_of_dependency_names_its_jobs() {
    assert_eq!(awaited(&job_after("afterok:1")), [(AfterOk, vec![0])]);
    assert_eq!(awaited(&job_after("1")), [(AfterAny, vec![0])]);
    assert_eq!(awaited(&job_after("after:1+5")), [(After(secs(300)), vec![0])]);
    assert_eq!(awaited(&job_after("afternotok:2")), [(AfterNotOk, vec![1, 2])]);
    assert_eq!(awaited(&job_after("afterok:2_*")), [(AfterOk, vec![1, 2])]);
    assert_eq!(awaited(&job_after("afterok:2_1:3")), [(AfterOk, vec![2]), (AfterOk, vec![1])]);
    assert_eq!(job_after("afterok:1").begin, at(10));
}

#[test]
fn a_question_mark_needs_only_one() {
    assert!(job_after("afterok:1?afterany:2").dependencies.needs_only_one);
    assert!(!job_after("afterok:1,afterany:2").dependencies.needs_only_one);
}

#[test]
fn a_parent_outside_the_dump_counts_as_met_when_the_job_became_eligible() {
    let job = job_after("afterok:1:777");
    assert_eq!(awaited(&job), [(AfterOk, vec![0])]);
    assert_eq!(job.begin, at(500));
    assert_eq!(awaited(&job_after("afterok:1?afterok:777")), []);
    assert_says(
        &site(&["$ sbatch -d afterok:777 x"]).notes,
        "lacks a job that is awaited by 1 job",
    );
}

#[test]
fn aftercorr_pairs_the_tasks_of_two_arrays() {
    let line = "$ sbatch -a 0-1 -d aftercorr:1 x";
    let site = site(&[
        "JobID=1_0",
        "JobID=1_1",
        &format!("JobID=5_0 {line}"),
        &format!("JobID=5_1 {line}"),
    ]);
    assert_eq!(awaited(&site.jobs[2]), [(AfterOk, vec![0])]);
    assert_eq!(awaited(&site.jobs[3]), [(AfterOk, vec![1])]);
}

#[test]
fn a_singleton_waits_for_its_users_earlier_jobs_of_its_name() {
    let singleton = "JobName=a $ sbatch -d singleton x";
    let cancelled = format!("State=CANCELLED ElapsedRaw=0 {singleton}");
    let site =
        site(&["JobName=a", "JobName=b", "JobName=a User=bob", singleton, &cancelled, singleton]);
    assert_eq!(awaited(&site.jobs[3]), [(AfterAny, vec![0])]);
    assert_eq!(awaited(&site.jobs[5]), [(AfterAny, vec![3, 4])]);
}

#[test]
fn the_tasks_of_an_array_arrive_together_and_in_order() {
    let site = site(&[
        "JobID=7_10 Submit=5",
        "JobID=7_[11-12%3] Submit=5 State=PENDING ElapsedRaw=0",
        "JobID=8 Submit=6",
        "JobID=7_9 Submit=900",
    ]);
    let ids: Vec<&str> = site.logged.iter().map(|job| &*job.id).collect();
    assert_eq!(ids, ["7_9", "7_10", "7_11", "7_12", "8"]);
    for task in &site.jobs[..4] {
        assert_eq!((task.submit, task.array.unwrap().throttle), (at(5), Some(3)));
    }
    assert_eq!(site.jobs[4].array, None);
}

#[test]
fn raw_ids_show_an_array_by_its_line() {
    let site =
        site(&["$ sbatch -a 0-1%1 x", "$ sbatch -a 0-1%1 x", "Submit=9 $ sbatch -a 0-1%1 x"]);
    let arrays: Vec<u32> = site.jobs.iter().map(|job| job.array.unwrap().array).collect();
    assert_eq!(arrays, [0, 0, 1]);
}

#[test]
fn eligible_counts_only_where_the_line_leaves_a_wait_open() {
    let begin = |row: &str| site(&["Eligible=0", row]).jobs[1].begin;
    assert_eq!(begin("Eligible=60"), at(60));
    assert_eq!(begin("Eligible=60 $ sbatch job.sh"), at(60));
    assert_eq!(begin("Eligible=60 $ sbatch --hold --wrap=x"), at(60));
    assert_eq!(begin("Eligible=60 $ sbatch --wrap=x"), at(0));
    assert_eq!(begin("Eligible=60 $ sbatch -d afterok:1 job.sh"), at(0));
    assert_eq!(begin("Eligible=Unknown State=PENDING ElapsedRaw=0 $ sbatch -H job.sh"), Time::MAX);
}
