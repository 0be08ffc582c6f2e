//! Each file in `tests/cases` stands for a way to misread a log. Its right values were worked out by hand.

use std::fs;
use std::io::Cursor;

use gridloom_formats::{ReadOptions, Source, Trace, WorkflowFile, read_workflow, write_trace};
use gridloom_schema::files::TraceFormat;
use gridloom_schema::scenario::Status;

use crate::{gzip, read, read_with, remarks, utf16, waits, work};

pub fn bytes(name: &str) -> Vec<u8> {
    fs::read(format!("{}/tests/cases/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn case(name: &str) -> Trace {
    read(bytes(name)).unwrap()
}

fn workflow(name: &str) -> WorkflowFile {
    read_workflow(Source::open(name, Cursor::new(bytes(name))).unwrap()).unwrap()
}

fn runs(trace: &Trace) -> Vec<f64> {
    trace.workload.jobs.iter().map(|job| job.run.secs()).collect()
}

/// Each is a file, its number of jobs, and their processor-seconds.
const FIGURES: [(&str, usize, f64); 23] = [
    ("batsim-jobs-first-submit-40000.csv", 2, 40_010.0),
    ("batsim-sequence.json", 2, 50.0),
    ("batsim-walltime.json", 2, 2_000.0),
    ("column-names.csv", 3, 1_300.0),
    ("dates-zones.csv", 6, 60.0),
    ("delimiter.txt", 3, 1_300.0),
    ("duration-includes-wait.tsv", 2, 2_460.0),
    ("eligible.txt", 3, 43_200.0),
    ("fixed-jobname.txt", 3, 1_300.0),
    ("limit-minutes.csv", 3, 20_400.0),
    ("overlap-day1.txt", 2, 43_200.0),
    ("overlap-day2.txt", 2, 43_200.0),
    ("overlap-joined.txt", 3, 57_600.0),
    ("pandas-days.csv", 2, 94_800.0),
    ("pbs.log", 2, 1_000.0),
    ("sacct-S-window-straggler.txt", 49, 2_553_600.0),
    ("sacct-comma-nnodes-steps.txt", 1, 600.0),
    ("sacct-fixed-width-truncated.txt", 4, 9_600.0),
    ("sacct-running-no-state.txt", 1, 2_400.0),
    ("sacct.json", 1, 200.0),
    ("start-zero.csv", 1, 7_200.0),
    ("suspended-no-elapsed.txt", 1, 7_200.0),
    ("swf-parts-status.swf", 2, 80.0),
];

#[test]
fn each_log_gives_its_jobs_and_their_work_however_it_is_saved() {
    for (name, jobs, expected_work) in FIGURES {
        let text = String::from_utf8(bytes(name)).unwrap();
        let from_windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let trimmed = text.lines().map(str::trim_end).collect::<Vec<_>>().join("\n") + "\n";
        for saved in [gzip(&text), utf16(&text), from_windows.into(), trimmed.into(), text.into()] {
            let trace = read(saved).unwrap();
            assert_eq!((trace.workload.len(), work(&trace)), (jobs, expected_work), "{name}");
        }
    }
}

#[test]
fn what_is_in_doubt_is_said() {
    for (name, remark) in [
        ("queue-is-wait.csv", "read as each job's wait"),
        ("sacct-dst-start-end.txt", "--zone"),
        ("sacct-fixed-width-truncated.txt", "Names are cut"),
        ("sacct-nnodes-only.txt", "the widths are nodes"),
        ("sacct-relative-time.txt", "The times of day are missing"),
        ("sacct-running-no-state.txt", "still pending or running (line 2)"),
        ("overlap-joined.txt", "counts once (line 5)"),
    ] {
        let remarks = remarks(&case(name));
        assert!(remarks.contains(remark), "{name}: {remarks}");
    }
}

#[test]
fn what_cannot_be_settled_is_refused() {
    for (name, cause) in [
        ("fixed-cut-ids.txt", "Run sacct again with -P"),
        ("sacct-points.txt", "\"1.200\" could mark decimals or thousands"),
        ("sacct-points.txt", "ElapsedRaw"),
    ] {
        let message = read(bytes(name)).unwrap_err().to_string();
        assert!(message.contains(cause), "{name}: {message}");
    }
}

#[test]
fn a_job_waits_from_when_it_is_eligible() {
    let trace = case("eligible.txt");
    assert_eq!(waits(&trace), [0.0; 3]);
    let last = trace.workload.record(2).arriving_at_submission();
    assert_eq!(last.job.submit, trace.workload.jobs[0].submit);
    assert_eq!(last.recorded_wait.unwrap().secs(), 7_200.0);
}

#[test]
fn a_queue_of_large_numbers_holds_waits() {
    let trace = case("queue-is-wait.csv");
    assert_eq!(waits(&trace), [0.0, 90.0, 180.0]);
    assert_eq!(trace.workload.groups(|labels| labels.partition).0, ["a", "b"]);
}

#[test]
fn a_zone_settles_runs_across_a_change_of_the_clocks() {
    let in_zone = |zone: &str| {
        let options = ReadOptions { zone: Some(zone.into()), ..ReadOptions::default() };
        read_with(bytes("sacct-dst-start-end.txt"), &options)
    };
    assert_eq!(runs(&in_zone("Europe/Berlin").unwrap()), [600.0, 1_200.0]);
    assert!(in_zone("Europe/Atlantis").unwrap_err().to_string().contains("Europe/Atlantis"));
}

#[test]
fn a_limit_in_json_is_in_minutes() {
    assert_eq!(case("sacct.json").workload.jobs[0].estimate.secs(), 3_600.0);
}

#[test]
fn zeros_after_a_gzip_are_passed_over() {
    assert_eq!(runs(&case("gzip-zero-padded.gz")), [0.0, 10.0]);
}

#[test]
fn a_job_in_parts_keeps_its_status_and_its_partition() {
    let trace = case("swf-parts-status.swf");
    let labels = trace.workload.record(0).labels;
    assert_eq!((labels.status, labels.partition), (Status::Completed, "7"));
}

#[test]
fn an_export_for_batsim_has_no_delay_of_zero() {
    for (format, kind) in [(TraceFormat::Batsim, "delay"), (TraceFormat::Batsim5, "DelayProfile")] {
        let mut text = Vec::new();
        write_trace(&case("swf-zero-run.swf"), format, &mut text).unwrap();
        let workload: serde_json::Value = serde_json::from_slice(&text).unwrap();
        let profiles = workload["profiles"].as_object().unwrap();
        assert_eq!(profiles.len(), 2);
        for profile in profiles.values() {
            assert_eq!(profile["type"], kind);
            assert!(profile["delay"].as_f64().unwrap() > 0.0);
        }
    }
}

#[test]
fn a_sequence_of_delays_is_their_sum() {
    assert_eq!(runs(&case("batsim-sequence.json")), [10.0, 40.0]);
}

#[test]
fn jsdl_counts_processes_and_shares_cpu_time_among_cpus() {
    assert_eq!(case("jsdl-spmd.xml").workload.jobs[0].width, 64);
    assert_eq!(runs(&case("jsdl-individual-cpu-time.xml")), [3_600.0]);
}

#[test]
fn a_file_in_a_workflow_is_its_path_and_its_name() {
    assert_eq!(workflow("wf14-same-name-files.json").graph.edges[0].data, 1_005.0);
}

#[test]
fn valid_graphs_are_read() {
    for (name, works, edges) in [
        ("dot-default-size.dot", &[1.0, 1.0][..], &[(0, 1)][..]),
        ("dot-fan-out.dot", &[1.0, 1.0, 1.0], &[(0, 1), (0, 2)]),
        ("dot-graph-size.dot", &[1.0], &[]),
        ("dot-node-twice.dot", &[1.0, 1.0], &[(0, 1)]),
        ("no-sizes.dot", &[1.0, 1.0, 1.0], &[(1, 0), (2, 0)]),
        ("dax3-profile-runtime.xml", &[10.0], &[]),
    ] {
        let WorkflowFile { graph, notes, .. } = workflow(name);
        assert_eq!(graph.tasks.iter().map(|task| task.work).collect::<Vec<_>>(), works, "{name}");
        let ends: Vec<_> = graph.edges.iter().map(|edge| (edge.from, edge.to)).collect();
        assert_eq!(ends, edges, "{name}");
        assert_eq!(notes.concat().contains("without a size"), name == "no-sizes.dot", "{name}");
    }
}
