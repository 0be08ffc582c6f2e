//! The accounting logs of Slurm, PBS, Grid Engine and LSF. The samples are the fuzzer's seeds.

use std::fs;

use gridloom_formats::Trace;
use gridloom_schema::limits::MAX_JSON_JOB_BYTES;
use gridloom_schema::scenario::Status;

use crate::tables::digest;
use crate::{gzip, read, remarks, utf16, waits};

const SAMPLES: [&str; 6] =
    ["sacct-json/new", "sacct-json/old", "pbs/torque", "pbs/pro", "sge/accounting", "lsf/acct"];

fn text(sample: &str) -> String {
    let seeds = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fuzz/seeds");
    fs::read_to_string(format!("{seeds}/{sample}")).unwrap()
}

fn statuses(trace: &Trace) -> Vec<Status> {
    trace.workload.records().map(|record| record.labels.status).collect()
}

#[test]
fn old_json_has_plain_numbers_and_ranges_of_tasks() {
    let trace = read(text("sacct-json/old")).unwrap();
    assert_eq!(digest(&trace), "7_1 0 4 95 95; 7_3 0 4 95 95; 7_5 0 4 95 95");
    let details = trace.workload.details(0);
    assert_eq!((details.memory_mib, details.milli_gpus), (2_048, 1_000));
    assert_eq!(details.submit_line, r#"sbatch a\b "c""#);
}

#[test]
fn pbs_counts_each_run_of_a_job() {
    let trace = read(text("pbs/pro")).unwrap();
    assert_eq!(digest(&trace), "4.head 0 16 3620 3600; 3[1].head 5 6 50 50");
    assert_eq!(statuses(&trace), [Status::Timeout, Status::Requeued]);
    assert_eq!(waits(&trace), [10.0, 5.0]);
    let details = trace.workload.details(1);
    assert_eq!(details.node_list, "n1*5,n2*1");
    assert_eq!((details.memory_mib, details.milli_gpus), (6_144, 1_000));
}

#[test]
fn grid_engine_counts_seconds_or_milliseconds() {
    let trace = read(text("sge/accounting")).unwrap();
    assert_eq!(digest(&trace), "11 0 1 100 600; 12.3 0 4 3600 3600");
    assert_eq!(statuses(&trace), [Status::Completed, Status::Timeout]);
    assert_eq!(waits(&trace), [10.0, 20.5]);
}

#[test]
fn lsf_has_lists_of_any_length() {
    let trace = read(text("lsf/acct")).unwrap();
    assert_eq!(digest(&trace), "21 0 4 100 3600; 22[7] 55 1 200 200");
    assert_eq!(statuses(&trace), [Status::Completed, Status::Timeout]);
    let details = trace.workload.details(0);
    assert_eq!((details.node_list, details.submit_line), ("n1*2,n2*2", "echo \"hi\""));
}

#[test]
fn a_command_in_lsf_can_have_lines_that_look_like_comments() {
    let trace = read(text("lsf/acct").replace("echo ", "sh\n#BSUB -J ")).unwrap();
    assert_eq!(digest(&trace), "21 0 4 100 3600; 22[7] 55 1 200 200");
}

#[test]
fn a_log_reads_the_same_however_it_is_saved() {
    for sample in SAMPLES {
        let text = text(sample);
        let expected = read(text.clone()).unwrap().workload.jobs;
        for saved in [
            gzip(&text),
            utf16(&text),
            text.replace('\n', "\r\n\r\n").into(),
            text.trim_end().into(),
            format!("$ cat log\n{text}").into(),
            text.repeat(2).into(),
        ] {
            assert_eq!(read(saved).unwrap().workload.jobs, expected, "{sample}");
        }
    }
}

#[test]
fn a_log_that_is_cut_anywhere_gives_no_wrong_run() {
    for sample in SAMPLES {
        let text = text(sample);
        let whole = read(text.clone()).unwrap().workload.jobs;
        for length in 0..text.len() {
            let Ok(trace) = read(&text[..length]) else { continue };
            for job in trace.workload.jobs.iter() {
                let is_right = whole.iter().any(|own| (own.run, own.width) == (job.run, job.width));
                assert!(is_right, "{}: {job:?}", &text[..length]);
            }
        }
    }
}

#[test]
fn a_dump_that_ends_within_its_jobs_says_so() {
    let text = text("sacct-json/new");
    let end_of_jobs = text.find("], \"meta\"").unwrap();
    assert!(remarks(&read(&text[..end_of_jobs]).unwrap()).contains("cut off"));
}

#[test]
fn one_job_in_json_has_a_limit() {
    let text =
        format!("{{\"jobs\": [{{\"derived_exit_code\": \"{}", "x".repeat(MAX_JSON_JOB_BYTES));
    assert!(read(text).unwrap_err().to_string().contains("limit of 64 MiB"));
}
