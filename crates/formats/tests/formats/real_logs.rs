//! Logs as centres publish them, against figures from pandas and from Open XDMoD's readers.

use std::fs;

use gridloom_formats::Trace;
use gridloom_jobs::Record;
use gridloom_testkit::data;
use serde_json::Value;

use crate::{read, waits, work};

fn log(path: &str) -> Trace {
    read(fs::read(data(path)).unwrap()).unwrap()
}

fn mean_wait<'a>(records: impl ExactSizeIterator<Item = Record<'a>>) -> String {
    let jobs = records.len() as f64;
    let total: f64 = records.map(|record| record.recorded_wait.unwrap().secs()).sum();
    format!("{:.1}", total / jobs)
}

fn mean_wait_from_submit(trace: &Trace) -> String {
    mean_wait(trace.workload.records().map(Record::arriving_at_submission))
}

#[test]
#[ignore = "needs GRIDLOOM_DATA"]
fn each_log_gives_its_jobs_and_their_work() {
    for (path, jobs, expected_work) in [
        ("tables/eagle-sample.csv", 1_000, 408_806_428.0),
        ("tables/graham-2021-05-02.csv.gz", 5_392, 2_150_521_197.0),
        ("other-schedulers/torque-iu-mason-20171120.gz", 954, 14_051_953.0),
        ("slurm-json/sarc-25_05.json", 7, 105_338.0),
    ] {
        let trace = log(path);
        assert_eq!((trace.workload.len(), work(&trace)), (jobs, expected_work), "{path}");
    }
}

#[test]
#[ignore = "needs GRIDLOOM_DATA"]
fn each_log_gives_its_mean_wait() {
    assert_eq!(mean_wait_from_submit(&log("tables/eagle-sample.csv")), "345.4");
    let torque = log("other-schedulers/torque-iu-mason-20171120.gz");
    assert_eq!(mean_wait_from_submit(&torque), "993.4");
    let graham = log("tables/graham-2021-05-02.csv.gz");
    assert_eq!(mean_wait(graham.workload.records()), "210678.5");
    assert_eq!(mean_wait_from_submit(&graham), "307185.6");
}

#[test]
#[ignore = "needs GRIDLOOM_DATA"]
fn pods_have_thousandths_of_processors_and_gpus() {
    let trace = log("tables/alibaba-gpu-2023-pods.csv.gz");
    assert_eq!((trace.ledger.read, waits(&trace).len()), (8_152, 7_255));
    let second = trace.workload.record(1);
    assert_eq!((second.job.width, second.details.milli_gpus), (6, 460));
}

#[test]
#[ignore = "needs GRIDLOOM_DATA"]
fn nextflow_tasks_run_for_their_real_time() {
    let trace = log("tables/nextflow-trace.txt");
    let runs: Vec<f64> = trace.workload.jobs.iter().map(|job| job.run.secs()).collect();
    assert_eq!(runs, [46_520.0, 57_043.0, 11.4, 21.8, 7.4]);
}

#[test]
#[ignore = "needs GRIDLOOM_DATA"]
fn json_of_older_versions_is_read() {
    assert_eq!(log("slurm-json/sarc-21_8_8.json").workload.jobs[0].estimate.secs(), 86_400.0);
    let running = read(fs::read(data("slurm-json/sarc-23_2_6.json")).unwrap());
    assert!(running.unwrap_err().to_string().contains("1 record: still pending or running"));
}

#[test]
#[ignore = "needs GRIDLOOM_DATA"]
fn a_job_with_bars_in_its_submit_line_is_read() {
    let trace = log("slurm/ubccr-submitline-multiline.log");
    let record = trace.workload.record(0);
    assert_eq!((record.job.width, record.job.run.secs(), record.labels.user), (2, 56.0, "user001"));
    assert!(record.details.submit_line.contains("env | grep SLURM | sed"));
}

/// XDMoD's reading of each record of a log, in any order.
fn xdmod_records(name: &str) -> Vec<Value> {
    let path = data(&format!("other-schedulers/xdmod-{name}.expected.json"));
    match serde_json::from_slice(&fs::read(path).unwrap()).unwrap() {
        Value::Array(records) => records,
        Value::Object(records) => records.into_values().collect(),
        other => panic!("{other} holds no records"),
    }
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| value.as_str().unwrap().parse().unwrap())
}

#[test]
#[ignore = "needs GRIDLOOM_DATA"]
fn accounting_logs_are_read_as_xdmod_reads_them() {
    let of_grid_engine = ["owner", "submission_time", "start_time", "end_time"];
    for (name, [user, submit, start, end]) in [
        ("pbs", ["user", "ctime", "start", "end"]),
        ("sge", of_grid_engine),
        ("uge", of_grid_engine),
        ("lsf", ["user_name", "submit_time", "start_time", "event_time"]),
    ] {
        let trace = log(&format!("other-schedulers/xdmod-{name}.log"));
        let mut expected = xdmod_records(name);
        expected
            .sort_by_key(|record| (number(&record[submit]) as u64, record["job_id"].to_string()));
        assert_eq!(trace.workload.len(), expected.len(), "{name}");
        for (record, theirs) in trace.workload.records().zip(expected) {
            let Record { job, recorded_wait, labels, .. } = record.arriving_at_submission();
            let span = number(&theirs[end]) - number(&theirs[start]);
            let run = theirs.get("resources_used_walltime").map_or(span, number);
            // XDMoD drops the milliseconds.
            assert_eq!(job.submit.secs().floor(), number(&theirs[submit]), "{theirs}");
            assert_eq!(
                (job.submit + recorded_wait.unwrap()).secs().floor(),
                number(&theirs[start])
            );
            assert!((job.run.secs() - run).abs() < 1.0, "{job:?}: {theirs}");
            assert_eq!(labels.user, theirs[user]);
            // Of a job in PBS, XDMoD counts the CPUs by their hosts, and so can miss some that it asked for.
            let keys = ["slots", "num_processors", "resources_used_cpus", "resource_list_ncpus"];
            let counts = keys.iter().filter_map(|key| theirs.get(key)).map(number);
            if let Some(width) = counts.reduce(f64::max) {
                assert_eq!(f64::from(job.width), width, "{theirs}");
            }
        }
    }
}
