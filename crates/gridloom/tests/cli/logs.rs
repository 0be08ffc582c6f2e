//! How logs are read: joined dumps, columns, zones and sheets.

use serde_json::{Value, json};

use crate::Folder;

fn metric(report: &Value, key: &str) -> f64 {
    report["runs"][0]["metrics"][key].as_f64().unwrap()
}

#[test]
fn dumps_of_one_cluster_are_one_log() {
    let folder =
        Folder::with_cases(&["overlap-day1.txt", "overlap-day2.txt", "overlap-joined.txt"]);
    let both_days = "overlap-day1.txt overlap-day2.txt";
    for files in [both_days, "overlap-joined.txt"] {
        let report = folder.json(&format!("analyse {files}"));
        assert_eq!(report["sites"].as_array().unwrap().len(), 1, "{files}");
        assert_eq!(report["workload"]["counts"]["usable"], 3, "{files}");
        assert_eq!(report["workload"]["work"], 57_600.0, "{files}");
    }
    let text = folder.text(&format!("inspect {both_days}"));
    assert!(
        text.contains("Joined as dumps of one cluster: overlap-day1.txt, overlap-day2.txt."),
        "{text}"
    );

    let apart = folder.json(&format!("simulate {both_days} --join never"));
    assert_eq!(apart["sites"].as_array().unwrap().len(), 2);
    assert_eq!(apart["workload"]["counts"]["usable"], 4);
}

#[test]
fn a_job_that_was_not_eligible_did_not_wait() {
    let folder = Folder::with_cases(&["eligible.txt"]);
    assert_eq!(metric(&folder.json("simulate eligible.txt"), "mean_wait"), 0.0);
    assert_eq!(metric(&folder.json("simulate eligible.txt --sites 12"), "makespan"), 10_800.0);
    let from_submit = folder.json("simulate eligible.txt --sites 12 --arrival submit");
    assert_eq!(metric(&from_submit, "makespan"), 3_600.0);
}

#[test]
fn one_column_gets_another_unit_and_the_others_stay() {
    let folder = Folder::with_cases(&["limit-minutes.csv"]);
    assert!(folder.notes("inspect limit-minutes.csv").contains("minutes"));

    let file = "limit-minutes.csv --columns estimate=time_limit:min";
    let inspection = folder.json(&format!("inspect {file}"));
    let columns = inspection["columns"].as_array().unwrap();
    assert!(
        columns.contains(&json!({"field": "estimate", "heading": "time_limit", "unit": "min"})),
        "{columns:?}"
    );
    assert!(
        columns.iter().any(|column| column["field"] == "procs" && column["heading"] == "cores")
    );
    assert!(!inspection["warnings"].to_string().contains("minutes"));
    let text = folder.text(&format!("inspect {file}"));
    assert!(
        text.lines().any(|line| line.split_whitespace().eq(["estimate", "time_limit", "min"])),
        "{text}"
    );
    folder.assert_refused(
        "inspect limit-minutes.csv --columns procs=cpus",
        1,
        "no column is headed \"cpus\"",
    );
}

#[test]
fn a_doubtful_reading_is_told_by_every_command() {
    let folder = Folder::with_cases(&["sacct-nnodes-only.txt"]);
    for command in ["inspect LOG", "analyse LOG", "simulate LOG", "convert LOG out.csv"] {
        let notes = folder.notes(&command.replace("LOG", "sacct-nnodes-only.txt"));
        assert!(notes.contains("the widths are nodes"), "{command}: {notes}");
    }
}

#[test]
fn a_zone_settles_the_nights_on_which_the_clocks_change() {
    let folder = Folder::with_cases(&["sacct-dst-start-end.txt"]);
    assert!(folder.text("inspect sacct-dst-start-end.txt").contains("--zone"));
    let inspection = folder.json("inspect sacct-dst-start-end.txt --zone Europe/Berlin");
    assert_eq!(inspection["work"], 4.0 * (20.0 + 10.0) * 60.0);
    folder.assert_refused(
        "inspect sacct-dst-start-end.txt --zone Europe/Nowhere",
        1,
        "Europe/Nowhere",
    );
}

#[test]
fn a_parquet_file_is_read_on_any_number_of_threads() {
    let folder = Folder::new();
    folder.write("jobs.parquet", include_bytes!("../../../sheets/tests/cases/jobs.parquet"));
    for threads in [1, 2] {
        let inspection = folder.json(&format!("inspect jobs.parquet --threads {threads}"));
        assert_eq!(inspection["counts"]["usable"], 3);
        assert_eq!(inspection["work"], 1_300.0);
    }
}

#[test]
fn a_thin_lead_in_is_named_with_the_span_to_measure() {
    let folder = Folder::with_cases(&["sacct-S-window-straggler.txt"]);
    for command in ["simulate", "analyse"] {
        let notes = folder.notes(&format!("{command} sacct-S-window-straggler.txt --sites 16"));
        assert!(notes.contains("-from"), "{command}: {notes}");
    }
}

#[test]
fn a_batsim_job_that_outlasts_its_walltime_is_not_run_on_in_silence() {
    let folder = Folder::with_cases(&["batsim-walltime.json"]);
    let report = folder.json("simulate batsim-walltime.json");
    let says_so = report["warnings"].to_string().contains("walltime");
    assert!(metric(&report, "makespan") == 1_010.0 || says_so, "{report}");
}

#[test]
fn an_export_for_batsim_has_no_delay_of_0_and_its_version_s_profiles() {
    let folder = Folder::with_cases(&["swf-zero-run.swf"]);
    for (flags, kind) in [("", "delay"), (" --format batsim5", "DelayProfile")] {
        folder.text(&format!("convert swf-zero-run.swf out.json{flags}"));
        let export: Value = serde_json::from_str(&folder.read("out.json")).unwrap();
        let profiles = export["profiles"].as_object().unwrap();
        assert_eq!(profiles.len(), 2);
        for profile in profiles.values() {
            assert_eq!(profile["type"], kind);
            assert!(profile["delay"].as_f64().unwrap() > 0.0);
        }
    }
}
