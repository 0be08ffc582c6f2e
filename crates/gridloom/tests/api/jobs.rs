//! Jobs from memory, and what became of each.

use gridloom::{Ending, ErrorKind, Job, PolicyParts, Scenario};

use crate::{assert_refused, starts};

#[test]
fn jobs_in_any_order_give_what_their_file_gives() {
    let file = "id,submit,runtime,procs,estimate,user\nb,0,30,2,40,bob\nc,0,5,4,10,ann\na,7.5,20,2,20,ann\n";
    let from_file = Scenario::new().with_file("jobs.csv", file.as_bytes()).with_trace("jobs.csv");
    let from_memory = Scenario::new().with_jobs([
        Job::new(7.5, 20.0, 2).id("a").estimate(20.0).user("ann"),
        Job::new(0.0, 30.0, 2).id("b").estimate(40.0).user("bob"),
        Job::new(0.0, 5.0, 4).id("c").estimate(10.0).user("ann"),
    ]);
    let [expected, report] =
        [from_file, from_memory.unwrap()].map(|scenario| scenario.run().unwrap());
    assert_eq!(starts(&report, "EASY"), [0.0, 30.0, 7.5]);
    for table in ["jobs", "runs"] {
        assert_eq!(report.table(table).unwrap(), expected.table(table).unwrap());
    }
}

#[test]
fn a_formula_reads_their_priorities_and_columns() {
    let job =
        |deadline, priority| Job::new(0.0, 10.0, 1).column("deadline", deadline).priority(priority);
    let report = Scenario::new()
        .with_jobs([job(30.0, 2), job(10.0, 1), job(20.0, 3)])
        .and_then(|scenario| {
            scenario.with_policy_parts("EDF", PolicyParts::new().order("deadline"))
        })
        .and_then(|scenario| {
            scenario.with_policy_parts("top", PolicyParts::new().order("-priority"))
        })
        .and_then(|scenario| scenario.with_strategies(["EDF", "top"])?.run())
        .unwrap();
    assert_eq!(starts(&report, "EDF"), [20.0, 0.0, 10.0]);
    assert_eq!(starts(&report, "top"), [10.0, 20.0, 0.0]);
}

#[test]
fn a_bad_value_names_its_job() {
    let good = || Job::new(0.0, 1.0, 1);
    for (bad, words) in [
        (Job::new(f64::NAN, 1.0, 1), "Job 2 has a submit time of NaN"),
        (Job::new(0.0, 1e30, 1).id("long"), "Job long has a run time of"),
        (Job::new(0.0, 1.0, 0), "Job 2 has a width of 0"),
        (good().estimate(-5.0), "Job 2 has an estimate of -5"),
        (good().column("cost", f64::INFINITY), "Job 2 has inf in the column cost"),
    ] {
        assert_refused(Scenario::new().with_jobs([good(), bad]), ErrorKind::Input, words);
    }
    assert_refused(Scenario::new().with_jobs([]), ErrorKind::Input, "empty");
}

#[test]
fn each_job_has_its_ending_and_its_times() {
    let jobs = [
        Job::new(0.0, 50.0, 2).estimate(20.0),
        Job::new(1.0, 5.0, 2).user("ann"),
        Job::new(2.0, 5.0, 3),
    ];
    let scenario = Scenario::new().with_jobs(jobs).unwrap().with_sites([2]);
    let report = scenario.with_setting("grid.overrun", "kill").unwrap().run().unwrap();
    let run = report.run("easy").unwrap();
    let results: Vec<_> = run.jobs().map(|job| (job.ending(), job.wait(), job.finish())).collect();
    let expected = [
        (Ending::Killed, Some(0.0), Some(20.0)),
        (Ending::Completed, Some(19.0), Some(25.0)),
        (Ending::NeverStarted, None, None),
    ];
    assert_eq!(results, expected);
    let csv = report.table("jobs").unwrap().to_csv();
    assert_eq!(csv.lines().nth(2), Some("EASY,2,ann,1,2,5,20,25,19,0,completed"));
    assert!(report.warnings_with_kinds().any(|(kind, _)| kind == "rejected_work"));
}
