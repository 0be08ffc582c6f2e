//! `gridloom cluster`, on three jobs whose schedule can be worked out by hand, and on the built-in recording.

use serde_json::Value;

use crate::Folder;

pub const CONF: &str = "ClusterName=lab
SchedulerType=sched/backfill
SelectType=select/cons_tres
SelectTypeParameters=CR_Core
NodeName=n1 CPUs=4 RealMemory=8000
PartitionName=batch Nodes=ALL Default=YES MaxTime=60
";

/// Job 2 needs the whole node, so it waits 10 minutes for job 1. Job 3 is too long for the gap, and waits for both.
pub const DUMP: &str = "\
JobID|User|Account|Partition|QOS|Submit|Start|End|ElapsedRaw|Timelimit|State|ReqCPUS|AllocCPUS|NodeList
1|ann|a|batch|normal|2026-01-05T00:00:00|2026-01-05T00:00:00|2026-01-05T00:11:00|660|00:11:00|COMPLETED|3|3|n1
2|bob|a|batch|normal|2026-01-05T00:01:00|2026-01-05T00:11:00|2026-01-05T00:22:00|660|00:11:00|COMPLETED|4|4|n1
3|cy|a|batch|normal|2026-01-05T00:02:00|2026-01-05T00:22:00|2026-01-05T00:27:00|300|00:50:00|COMPLETED|1|1|n1
";

/// A start comes up to 3 s after a submission, and a shake moves that by up to 2 s at either end of a wait.
const SLACK: f64 = 10.0;

pub fn site() -> Folder {
    let folder = Folder::new();
    folder.write("slurm.conf", CONF);
    folder.write("sacct.txt", DUMP);
    folder
}

#[track_caller]
fn assert_near(found: &Value, expected: f64) {
    let found = found.as_f64().unwrap();
    assert!((found - expected).abs() <= SLACK, "{found} is not near {expected}");
}

fn column(table: &str, heading: &str) -> Vec<String> {
    let mut lines = table.lines().map(|line| line.split(',').collect::<Vec<_>>());
    let place = lines.next().unwrap().iter().position(|found| *found == heading).unwrap();
    lines.map(|cells| cells[place].to_owned()).collect()
}

#[test]
fn the_replay_is_set_beside_the_recorded_waits() {
    let folder = site();
    let report = folder.json("cluster sacct.txt slurm.conf --jobs jobs.csv");
    let trust = &report["cluster"]["trust"];
    // The recorded waits are 0, 600 and 1,200 s.
    assert_eq!(trust["overall"]["recorded"], 600.0);
    assert_near(&trust["overall"]["simulated"]["mean"], 600.0);
    assert_eq!(trust["level"], "close");
    assert_eq!(report["runs"][0]["strategy"], "Baseline");

    let jobs = folder.read("jobs.csv");
    assert_eq!(column(&jobs, "nodes"), ["n1"; 3]);
    assert_eq!(column(&jobs, "partition"), ["batch"; 3]);
    // 2026-01-05 began at the Unix time 1,767,571,200. The schedule that is shown is never a shaken one.
    assert_eq!(column(&jobs, "submission_time"), ["1767571200", "1767571260", "1767571320"]);
    assert_eq!(column(&jobs, "recorded_start"), ["1767571200", "1767571860", "1767572520"]);
}

#[test]
fn the_recorded_starts_change_the_verdict_and_not_the_schedule() {
    let folder = site();
    let later = DUMP.replace("00:22:00|2026-01-05T00:27:00", "02:22:00|2026-01-05T02:27:00");
    folder.write("later.txt", later);
    let usual = folder.json("cluster sacct.txt slurm.conf");
    let far = folder.json("cluster later.txt slurm.conf");
    assert_eq!(far["cluster"]["trust"]["level"], "far");
    assert_eq!(far["runs"][0]["metrics"], usual["runs"][0]["metrics"]);
}

#[test]
fn a_dump_without_starts_says_that_nothing_can_be_compared() {
    let folder = site();
    let without_starts = |line: &str| {
        let mut cells: Vec<&str> = line.split('|').collect();
        cells.drain(6..8);
        cells.join("|") + "\n"
    };
    folder.write("bare.txt", DUMP.lines().map(without_starts).collect::<String>());
    let text = folder.text("cluster bare.txt slurm.conf");
    assert!(text.contains("records no start to compare with"), "{text}");
    assert!(!text.contains("Recorded wait"), "{text}");
}

#[test]
fn in_a_dump_with_pending_jobs_both_waits_count_up_to_its_end() {
    let folder = site();
    let midway = DUMP
        .replace(
            "2026-01-05T00:22:00|2026-01-05T00:27:00|300|00:50:00|COMPLETED",
            "Unknown|Unknown|0|00:50:00|PENDING",
        )
        .replace("2026-01-05T00:22:00|660|00:11:00|COMPLETED", "Unknown|60|00:11:00|RUNNING");
    folder.write("midway.txt", midway);
    let report = folder.json("cluster midway.txt slurm.conf --forecast");
    // The dump ends at 00:12, when job 3 has waited for 600 s, as job 2 did.
    let waits = &report["cluster"]["trust"]["overall"];
    assert_eq!(waits["recorded"], 400.0);
    assert_near(&waits["simulated"]["mean"], 400.0);
    assert_eq!(report["forecast"][0]["job_id"], "3");
}

#[test]
fn a_what_if_gives_its_effect_who_gains_and_the_line_to_add() {
    let folder = site();
    let mut command = folder.command("cluster sacct.txt slurm.conf --json --what-if");
    let output = command.arg("NodeName=n[2-3] Like=n1").output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let what_if = &report["cluster"]["what_ifs"][0];
    // With a node for each job, none waits.
    let mean_wait = &what_if["metrics"][0]["effect"];
    assert_near(&mean_wait["changed"], 0.0);
    assert_near(&mean_wait["interval"][0], -600.0);
    assert_near(&mean_wait["interval"][1], -600.0);
    let by_user = what_if["groups"].as_array().unwrap().iter().find(|one| one["by"] == "user");
    assert_eq!(by_user.unwrap()["groups"][0]["name"], "cy");
    assert!(what_if["conf_lines"][0].as_str().unwrap().starts_with("NodeName=n[2-3]"));
    assert_eq!(report["runs"][1]["resized"][0]["processors"], 12);
}

#[test]
fn a_what_if_that_strands_a_job_compares_the_others_and_says_so() {
    let folder = site();
    let mut command = folder.command("cluster sacct.txt slurm.conf --what-if");
    let output = command.arg("PartitionName=batch MaxTime=30").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    // Without job 3 the mean wait would seem to halve, but jobs 1 and 2 wait as they did.
    assert!(text.contains("The mean wait stays at"), "{text}");
    assert!(text.contains("1 job can no longer run. The waits are of the 2 that"), "{text}");
    assert!(text.contains("Job 3 can never run (PartitionTimeLimit)"), "{text}");
}

#[test]
fn a_job_that_can_never_run_has_slurms_reason() {
    let folder = site();
    folder.write("slurm.conf", CONF.replace("MaxTime=60", "MaxTime=30"));
    let report = folder.json("cluster sacct.txt slurm.conf --jobs jobs.csv");
    assert_eq!(report["cluster"]["never_ran"][0]["reason"], "PartitionTimeLimit");
    assert_eq!(report["cluster"]["trust"]["level"], "far");
    assert_eq!(column(&folder.read("jobs.csv"), "reason"), ["", "", "PartitionTimeLimit"]);
    let why = folder.text("cluster sacct.txt slurm.conf --explain 3");
    assert!(why.contains("Job 3 can never run (PartitionTimeLimit)"), "{why}");
}

#[test]
fn a_wait_is_explained_by_slurms_reasons_in_turn() {
    let why = site().json("cluster sacct.txt slurm.conf --explain 3");
    let spans = why["reasons"].as_array().unwrap();
    let length = |span: &Value| span["to"].as_f64().unwrap() - span["from"].as_f64().unwrap();
    let long: Vec<&Value> = spans.iter().filter(|span| length(span) > SLACK).collect();
    // It stands behind job 2 until that starts, and is then first in line.
    assert_eq!([&long[0]["reason"], &long[1]["reason"]], ["Priority", "Resources"]);
    assert_near(&length(long[0]).into(), 540.0);
    assert_near(&length(long[1]).into(), 660.0);
}

#[test]
fn events_come_in_order() {
    let text = site().text("cluster sacct.txt slurm.conf --events 6");
    let deeds: Vec<&str> = text.lines().map(|line| line.split_once(", ").unwrap().1).collect();
    let beginnings = [
        "job 1 asks",
        "job 1 starts on n1",
        "job 2 asks",
        "job 3 asks",
        "job 1 ends",
        "job 2 starts",
    ];
    assert_eq!(deeds.len(), beginnings.len());
    for (deed, beginning) in deeds.iter().zip(beginnings) {
        assert!(deed.starts_with(beginning), "{deed}");
    }
}

#[test]
fn a_forecast_lists_the_jobs_pending_then_with_their_recorded_starts() {
    let folder = site();
    let forecast = "cluster sacct.txt slurm.conf --forecast --at 2026-01-05T00:05";
    let report = folder.json(forecast);
    let now = 1_767_571_500.0;
    let jobs = report["forecast"].as_array().unwrap();
    assert_eq!(jobs.iter().map(|job| &job["job_id"]).collect::<Vec<_>>(), ["2", "3"]);
    assert_eq!(jobs[0]["recorded_start"], now + 360.0);
    // Job 2 starts when job 1 ends, which is at its limit at the latest.
    let [p10, p50, p90] = ["p10", "p50", "p90"].map(|key| jobs[0][key].as_f64().unwrap());
    assert!(now <= p10 && p10 <= p50 && p50 <= p90 && p90 <= now + 360.0 + 60.0, "{p10} {p90}");

    assert_eq!(folder.json(&format!("{forecast} --user cy"))["forecast"][0], jobs[1]);
    let by_number = folder.json(&forecast.replace("2026-01-05T00:05", "1767571500"));
    assert_eq!(by_number["forecast"], report["forecast"]);
    folder.assert_refused(&format!("{forecast} --user boby"), 1, "Did you mean bob?");
    folder.assert_refused(&format!("{forecast} --job 1"), 1, "No job with the id 1 is pending");
}

#[test]
fn slips_are_named() {
    let folder = site();
    for (flags, code, cause) in [
        ("--forecast", 1, "No job is pending at 2026-01-05T00:27:00"),
        ("--forecast", 1, "try --at 2026-01-05T00:02:00"),
        ("--forecast --at noon", 1, "is not a date and time"),
        ("--forecast --at 2025-01-05T00:05", 1, "is before the dump"),
        ("--at 2026-01-05T00:05", 2, "--forecast"),
        ("--what-if PriorityWeigthAge=1", 1, "Did you mean PriorityWeightAge?"),
        ("--what-if load=0", 1, "is not a load"),
        ("--what-if ;", 1, "The number of a what-if's edits"),
        ("--set load=2", 1, "The load is no setting of Slurm"),
        ("--repeats 0", 1, "The number of repeats"),
        ("--by hour", 2, "cannot be split by hour"),
        ("--explain 9", 1, "has the id \"9\""),
    ] {
        folder.assert_refused(&format!("cluster sacct.txt slurm.conf {flags}"), code, cause);
    }
}

#[test]
fn threads_and_a_saved_scenario_change_nothing() {
    let folder = Folder::new();
    let command = "cluster --repeats 3 --what-if load=1.2 --forecast --samples 10";
    let report = folder.json(&format!("{command} --threads 1 --save-scenario saved.toml"));
    assert_eq!(folder.json("cluster --scenario saved.toml --threads 2"), report);
    assert_ne!(folder.json(&format!("{command} --seed 1"))["runs"], report["runs"]);

    let from_rust = gridloom::Scenario::open(folder.path("saved.toml")).unwrap().run().unwrap();
    assert_eq!(serde_json::from_str::<Value>(&from_rust.to_json()).unwrap(), report);
    let names: Vec<String> = from_rust.runs().map(|run| run.strategy()).collect();
    assert_eq!(names, ["Baseline", "What-if 1"]);
}

#[test]
fn the_examples_are_near_their_recordings_and_take_all_their_starters() {
    let folder = Folder::new();
    // These are the means of Start less Submit in the recordings' dumps.
    for (example, recorded) in [("cluster", 899.0), ("fair-share", 357.0)] {
        let command = format!("cluster --example {example} --json");
        let analysis = &serde_json::from_str::<Value>(&folder.text(&command)).unwrap()["cluster"];
        assert_eq!(analysis["trust"]["overall"]["recorded"].as_f64().unwrap().round(), recorded);
        assert_eq!(analysis["trust"]["level"], "close", "{example}");
        assert_eq!(analysis["guesses"], Value::Array(Vec::new()));

        let mut with_starters = folder.command(&format!("{command} --repeats 1"));
        for starter in analysis["starters"].as_array().unwrap() {
            with_starters.args(["--what-if", starter["edits"].as_str().unwrap()]);
        }
        let output = with_starters.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        let [baseline, what_ifs @ ..] = &report["runs"].as_array().unwrap()[..] else { panic!() };
        assert!(what_ifs.len() >= 7);
        for what_if in what_ifs {
            assert_ne!(what_if["metrics"], baseline["metrics"], "{}", what_if["strategy"]);
        }
    }
}

#[test]
fn a_study_sweeps_slurms_own_keys_and_resumes() {
    let folder = site();
    folder.text("cluster sacct.txt slurm.conf --save-scenario site.toml");
    let study = || {
        let mut command = folder.command("run site.toml --repeats 2 --vary");
        command.arg("NodeName=n1 CPUs=4,8").output().unwrap()
    };
    assert!(study().status.success());
    let waits = column(&folder.read("results/results.csv"), "mean_wait");
    assert_eq!(waits.len(), 4);
    // Eight CPUs hold all three jobs at once.
    for (wait, expected) in waits.iter().zip([600.0, 0.0, 600.0, 0.0]) {
        assert_near(&wait.parse::<f64>().unwrap().into(), expected);
    }
    assert!(String::from_utf8(study().stderr).unwrap().contains("Resuming: 4 runs done"));
}

#[test]
fn the_report_holds_the_verdict_and_keeps_names_as_text() {
    let folder = site();
    folder.write("sacct.txt", DUMP.replace("|cy|", "|<script>|"));
    folder.text("cluster sacct.txt slurm.conf --what-if load=2 --report out.html --gantt out.svg");
    let page = folder.read("out.html");
    assert!(
        page.contains("The replay is close to the record") && page.contains("What-if 1: load=2")
    );
    assert!(page.contains("&lt;script") && !page.contains("<script"));
    assert!(folder.read("out.what-if-1.svg").contains(">n1<"));
}
