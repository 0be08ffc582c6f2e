//! Figures that depend on two settings at once, against values worked out by hand.

use serde_json::{Value, json};

use crate::{Folder, LOG};

fn warning_kinds(report: &Value) -> Vec<&str> {
    let warnings = report["warnings"].as_array().unwrap();
    warnings.iter().map(|warning| warning["kind"].as_str().unwrap()).collect()
}

#[test]
fn a_what_if_gives_exactly_the_processors_that_it_names() {
    let folder = Folder::new();
    for (sites, change, expected) in [
        // The quotas are 4.12, 8.24, 16.48 and 32.97.
        ("ten-sites", "+4", vec![4, 4, 4, 8, 8, 8, 17, 17, 33, 33]),
        ("ten-sites", "-4", vec![4, 4, 4, 8, 8, 8, 15, 15, 31, 31]),
        ("8,8,8", "+1", vec![9, 8, 8]),
        ("8,8,8", "+2", vec![9, 9, 8]),
        ("8,8,8", "-1", vec![8, 8, 7]),
        ("8,8,8", "31", vec![11, 10, 10]),
        ("5,5,5,5", "+10%", vec![6, 6, 5, 5]),
        ("5,5,5,5", "-10%", vec![5, 5, 4, 4]),
    ] {
        let report =
            folder.json(&format!("simulate log.swf --sites {sites} --what-if processors={change}"));
        let resized = report["runs"][1]["resized"].as_array().unwrap();
        let sizes: Vec<_> = resized.iter().map(|site| site["processors"].clone()).collect();
        assert_eq!(sizes, expected, "{change} on {sites}");
    }
    let report = folder.json("simulate log.swf --sites 9 --what-if processors=+5%");
    assert!(warning_kinds(&report).contains(&"unchanged_size"));
    folder.assert_refused("simulate log.swf --what-if processors=-9", 1, "has 0 processors");
}

#[test]
fn each_of_two_logs_is_a_site_that_flags_can_name() {
    let folder = Folder::new();
    folder.write("other.swf", LOG);
    for (command, flags) in [
        ("simulate", "--down 1:1s:5s"),
        ("simulate", "--site-failures 1:20s:5s"),
        ("federate", "--links 0-1"),
        ("federate", "--clusters 1,1"),
    ] {
        let runs = |sites: &str| {
            folder.json(&format!("{command} log.swf other.swf {flags}{sites}"))["runs"].clone()
        };
        assert_eq!(runs(""), runs(" --sites log.swf=4,other.swf=4"), "{flags}");
    }
    folder.assert_refused("simulate log.swf other.swf --down 2:1s:5s", 1, "from 0 to 1");
}

#[test]
fn figures_beside_the_metrics_cover_the_measured_span() {
    let folder = Folder::new();
    // Each job fills the machine. The log has the first two wait for long.
    folder.write(
        "span.csv",
        "id,submit,wait,runtime,procs,user\n\
         A,0,900,50,2,ada\nB,1,900,50,2,ada\nC,2,900,5,2,ada\nD,200,4,50,2,bob\nE,300,8,10,2,eve\n",
    );
    let flags = "span.csv --sites 2 --measure-from 100s";
    let report = folder.json(&format!("simulate {flags} --wall-limit 20s"));
    assert_eq!(report["runs"][0]["metrics"]["killed_work"], 2.0 * 20.0);
    assert_eq!(report["workload"]["recorded_mean_wait"], 6.0);
    assert!(!warning_kinds(&report).contains(&"dominant_user"));

    let waits = &folder.json("inspect span.csv --measure-from 100s")["histograms"][0]["series"];
    assert_eq!(waits[0][1], json!([2, 0, 0, 0, 0, 0, 0, 0, 0]));
    assert_eq!(waits[1][1], json!([0, 2, 0, 0, 0, 0, 0, 0, 0]));

    // SJF lets C pass B, and neither is measured.
    let movers = folder.json(&format!("simulate {flags} --strategy FCFS,SJF --movers"));
    assert_eq!(movers, json!({"gained": [], "lost": []}));

    // Only D runs between the submits of D and E.
    let federation = &folder.json(&format!("federate {flags}"))["runs"][0]["federation"];
    assert_eq!(federation["priorities"], json!([{"priority": 0, "jobs": 2, "mean_wait": 0.0}]));
    assert_eq!(federation["schedulers"][0]["utilization"], 0.5);
}

#[test]
fn cutting_overruns_gives_any_estimates_the_same_work() {
    let folder = Folder::new();
    folder.write("long.csv", "submit,runtime,procs,estimate\n0,100,1,40\n0,10,1,20\n");
    for (flags, makespan, warning) in [
        ("--overrun run", 110.0, Some("outlasted_estimates")),
        ("--overrun kill", 50.0, Some("killed_work")),
        ("--overrun kill --estimates exact", 110.0, Some("nothing_killed")),
        ("--overrun kill --estimates exact --cut-overruns", 50.0, None),
        ("--cut-overruns", 50.0, None),
    ] {
        let report = folder.json(&format!("simulate long.csv --sites 1 {flags}"));
        assert_eq!(report["runs"][0]["metrics"]["makespan"], makespan, "{flags}");
        assert_eq!(warning_kinds(&report), Vec::from_iter(warning), "{flags}");
        let is_stored = report["scenario"]["workload"].get("cut_overruns").is_some();
        assert_eq!(is_stored, flags.contains("--cut-overruns"), "{flags}");
    }
}

#[test]
fn a_formula_with_no_value_is_refused_or_warned_of() {
    let folder = Folder::new();
    for flag in ["--order", "--score"] {
        folder.assert_refused(&format!("simulate {flag} width//2"), 1, "floor(a / b)");
        folder.assert_refused(&format!("simulate {flag} sqrt(-1)"), 1, "never a finite number");
        let warnings = |formula: &str| {
            folder.json(&format!("simulate log.swf --sites 4,4 {flag} {formula}"))["warnings"]
                .to_string()
        };
        // Of the jobs that fit, only job 2 is wider than 3.
        let said = warnings("sqrt(3-width)");
        assert!(said.contains("for 1 job (25.0%), first for job 2."), "{flag}: {said}");
        assert!(!warnings("sqrt(4-width)").contains("undefined_formula"), "{flag}");
    }
}

#[test]
fn a_restarted_job_starts_at_its_submit_plus_its_waiting_time() {
    let folder = Folder::new();
    // It runs for 10 s, is queued for 20 s, and runs again.
    folder.write("one.csv", "submit,runtime,procs\n5,100,2\n");
    folder.text("simulate one.csv --down 0:10s:30s --jobs jobs.csv");
    let table = folder.read("jobs.csv");
    let [headings, cells] = [0, 1].map(|line| table.lines().nth(line).unwrap().split(','));
    let row: std::collections::BTreeMap<_, _> = headings.zip(cells).collect();
    assert_eq!(
        ["submission_time", "waiting_time", "starting_time", "time_in_queues"].map(|key| row[key]),
        ["5", "30", "35", "20"]
    );
}

#[test]
fn of_jobs_with_one_id_none_is_picked_in_silence() {
    let folder = Folder::new();
    folder.write("twins.csv", "id,submit,runtime,procs\nA,0,60,2\nA,10,30,3\n");
    folder.assert_refused("simulate twins.csv --explain A", 1, "A#1 (line 2), A#2 (line 3).");
    folder.assert_refused("simulate twins.csv --explain A#3", 1, "No job that ran");
    assert!(folder.text("simulate twins.csv --explain A#1").contains("asks for 2 processors"));
    assert!(folder.text("simulate twins.csv --explain A#2").contains("asks for 3 processors"));

    folder.write("other.swf", LOG);
    folder.assert_refused("simulate log.swf other.swf --explain 2", 1, "2#2 (line 3 of other.swf)");
}
