//! `optimize`, `calibrate` and `operator`.

use crate::Folder;

#[test]
fn the_optimised_run_comes_first_beside_five_heuristics() {
    let folder = Folder::new();
    let report =
        folder.json("optimize log.swf --sites 4,4 --knows actual --evaluations 50 --jobs jobs.csv");
    let column = |key: &str| {
        report["runs"]
            .as_array()
            .unwrap()
            .iter()
            .map(|run| run[key].as_str().unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        column("strategy"),
        ["search", "Min_LB-EASY", "Min_CT-EASY", "Min_WT-EASY", "Min_ST-EASY", "Min_TA-EASY"]
    );
    assert_eq!(column("knows")[..2], ["actual", "estimates"]);
    // Jobs 1 and 3 share a site and job 2 has the other, so they end at 10, 6 and 10.
    let metrics = &report["runs"][0]["metrics"];
    assert_eq!([&metrics["owa"], &metrics["lower_bound"]], [7.5 + 0.25 * (26.0 / 3.0), 10.0]);
    assert!(folder.read("jobs.csv").lines().next().unwrap().ends_with(",site,queue_position,user"));
}

#[test]
fn one_job_and_one_site_give_a_result() {
    let folder = Folder::new();
    for method in ["search --evaluations 3000", "calib-ga"] {
        for (jobs, makespan) in [("--first 1", 10.0), ("--sites 4", 20.0)] {
            let report = folder.json(&format!("optimize log.swf {jobs} --method {method}"));
            assert_eq!(report["runs"][0]["metrics"]["makespan"], makespan);
        }
    }
    assert!(folder.text("calibrate log.swf --first 1 --repeats 1").contains("18 runs"));
}

#[test]
fn wrong_settings_are_refused() {
    let folder = Folder::new();
    folder.assert_refused(
        "optimize --method calib-ga --population 0",
        1,
        "The population must be from 2",
    );
    folder.assert_refused("optimize --weights 0.5,0.6", 1, "sum to 1");
    folder.assert_refused("optimize --population 50", 2, "need --method calib-ga");
    folder.assert_refused("optimize --method ga --chains 2", 2, "Only the method search");
    folder.assert_refused("optimize --count 5001", 1, "Add --first 1000");
    folder.assert_refused("optimize log.swf --first 2 --sites 2", 1, "No job fits");
}

#[test]
fn a_calibration_is_the_same_on_any_number_of_threads() {
    let folder = Folder::new();
    let calibrate = |more: &str| {
        folder.json(&format!("calibrate --example small-batch --repeats 2 --population 8 {more}"))
    };
    assert_eq!(calibrate("--threads 1"), calibrate("--threads 2 --plot means.svg"));
    assert!(folder.read("means.mean_turnaround.svg").contains("OBXMS"));
}

#[test]
fn an_operator_is_shown_on_two_parents() {
    let text = Folder::new().text("operator ppxm");
    assert!(
        ["PPXM", "Parent 1", "Parent 2", "Child"].iter().all(|part| text.contains(part)),
        "{text}"
    );
}

#[test]
fn a_search_of_several_chains_is_the_same_on_any_number_of_threads() {
    let folder = Folder::new();
    let search = |more: &str| {
        let batch = "--generate simple --count 300 --sites 32,16,16,16";
        folder.json(&format!("optimize {batch} --evaluations 900 {more}"))["optimization"].take()
    };
    let on_one_thread = search("--threads 1");
    assert_eq!(on_one_thread["evaluations"], 900);
    assert!(search("--threads 3") == on_one_thread);
    assert!(search("--chains 1") != on_one_thread);
}

#[test]
fn a_search_that_stopped_on_time_is_repeated_by_its_evaluations() {
    let folder = Folder::new();
    let search = |limit: &str| {
        let batch = "--generate simple --count 300 --sites 32,16,16,16";
        folder.json(&format!("optimize {batch} {limit}"))["optimization"].take()
    };
    let timed = search("--seconds 1");
    let repeated = search(&format!("--evaluations {}", timed["evaluations"]));
    assert!(repeated["queues"] == timed["queues"]);
}
