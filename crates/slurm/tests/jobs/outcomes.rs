//! Jobs that did not simply run to an end, and dumps that are joined.

use gridloom_formats::slurm::JobState;
use gridloom_schema::scenario::Status;
use gridloom_slurm::Site;

use crate::{
    CONF, assert_says, at, dump, dump_file, error_of, secs, settings_file, site, site_with,
};

/// Runs of 10%, 20%, 50%, 60% and 90% of the limit of an hour.
const HISTORY: [&str; 5] =
    ["ElapsedRaw=360", "ElapsedRaw=720", "ElapsedRaw=1800", "ElapsedRaw=2160", "ElapsedRaw=3240"];

fn after_history(conf: &str, row: &str) -> Site {
    site_with(conf, &[&HISTORY[..], &[row]].concat())
}

#[test]
fn the_run_time_is_the_elapsed_time_whatever_the_job_meant_to_do() {
    let site =
        site(&["ElapsedRaw=3620 State=TIMEOUT $ sbatch --wrap=sleep 9000", "State=CANCELLED"]);
    assert_eq!((site.jobs[0].run, site.jobs[0].succeeds), (secs(3_620), false));
    assert_eq!((site.jobs[1].run, site.jobs[1].cancelled_at), (secs(100), None));
}

#[test]
fn an_unfinished_job_takes_the_median_of_the_runs_that_lasted_longer() {
    let run = |row| after_history(CONF, row).jobs[5].run;
    assert_eq!(run("State=PENDING ElapsedRaw=0 Timelimit=02:00:00"), secs(3_600));
    assert_eq!(run("State=RUNNING ElapsedRaw=1000"), secs(2_160));
    assert_eq!(run("State=RUNNING ElapsedRaw=3300"), secs(3_600));
    let site = after_history(CONF, "State=RUNNING");
    assert!(site.logged[5].is_run_estimated && !site.logged[4].is_run_estimated);
    assert_says(&site.notes, "The dump ends before the end of 1 job.");
}

#[test]
fn a_job_that_was_cancelled_in_the_queue_leaves_at_its_end() {
    let cancelled_at = |row: &str| {
        site(&[format!("Submit=5 State=CANCELLED ElapsedRaw=0 {row}")]).jobs[0].cancelled_at
    };
    assert_eq!(cancelled_at("Start=None End=70"), Some(at(70)));
    assert_eq!(cancelled_at("Start=70 End=70"), Some(at(70)));
    assert_eq!(cancelled_at(""), Some(at(5)));
    assert_eq!(site(&["ElapsedRaw=0"]).jobs[0].cancelled_at, None);
}

#[test]
fn a_requeued_job_is_one_job_with_the_time_of_its_last_run() {
    let site = site(&[
        "JobID=1 Submit=100 Start=400 End=900 ElapsedRaw=500 NodeList=n2",
        "JobID=1 Submit=0 Start=10 End=100 ElapsedRaw=90 State=PREEMPTED NodeList=n1",
    ]);
    assert_eq!(site.jobs.len(), 1);
    assert_eq!(
        (site.jobs[0].submit, site.jobs[0].run, site.jobs[0].succeeds),
        (at(0), secs(500), true)
    );
    let logged = &site.logged[0];
    assert_eq!((logged.first_start, logged.last_start), (Some(at(10)), Some(at(400))));
    assert_eq!(site.cluster.nodes[logged.nodes[0]].name, "n2");
}

#[test]
fn a_job_that_was_preempted_for_good_runs_longer_only_if_the_model_preempts() {
    let row = "State=PREEMPTED ElapsedRaw=1000";
    assert_eq!(after_history(CONF, row).jobs[5].run, secs(1_000));
    let preempting = format!("{CONF}PreemptType=preempt/partition_prio\nPreemptMode=CANCEL\n");
    assert_eq!(after_history(&preempting, row).jobs[5].run, secs(2_160));
}

#[test]
fn an_id_that_is_used_again_is_another_job() {
    assert_eq!(site(&["JobID=1", "JobID=1 Submit=9000000"]).jobs.len(), 2);
}

#[test]
fn overlapping_dumps_give_each_job_once_as_the_later_knows_it() {
    let older = dump_file(&dump(&[
        "Start=0 End=100",
        "Start=50 State=RUNNING",
        "State=PENDING ElapsedRaw=0",
    ]));
    let newer = dump_file(&dump(&[
        "JobID=2 Start=50 End=350 ElapsedRaw=300",
        "JobID=3 Start=400 End=500 State=FAILED",
    ]));
    for files in [[older.clone(), newer.clone()], [newer, older]] {
        let site = Site::assemble(&[&files[..], &[settings_file(CONF)]].concat(), &[]).unwrap();
        assert_eq!(
            site.jobs.iter().map(|job| job.run).collect::<Vec<_>>(),
            [100, 300, 100].map(secs)
        );
        assert_eq!(site.logged[2].state, JobState::Ended(Status::Failed));
        assert_eq!(site.last_moment, at(500));
        assert_says(&site.notes, "Skipped 2 rows");
    }
}

#[test]
fn files_that_cannot_be_joined_say_why() {
    let of = |cluster: &str, submit: &str| {
        dump_file(&format!("JobID|Cluster|Submit|ElapsedRaw|NCPUS\n1|{cluster}|{submit}|60|1\n"))
    };
    let date = "2026-01-05T00:00:00";
    assert!(
        error_of(&[of("a", date), of("b", date)]).contains("several clusters, such as a and b")
    );
    assert!(error_of(&[of("a", date), of("a", "1767571200")]).contains("Name the time zone"));
    assert!(error_of(&[settings_file(CONF)]).contains("Add the output of sacct"));
}
