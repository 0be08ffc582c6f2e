//! The rows of a dump, however it is written.

use std::io::Cursor;

use gridloom_formats::slurm::{Dump, DumpReader, DumpRow, JobState, read_dump};
use gridloom_formats::{ReadOptions, Source};

use crate::{at, dump, secs};

fn read(text: &str) -> Result<Dump, String> {
    read_dump("sacct.txt", Cursor::new(text.to_owned())).map_err(|error| error.to_string())
}

fn rows(text: &str) -> Vec<DumpRow> {
    read(text).unwrap().rows.into_iter().map(|row| DumpRow { line: 0, ..row }).collect()
}

#[test]
fn a_separator_inside_a_name_a_constraint_or_a_line_stays_there() {
    let line = "sbatch -C intel|amd --wrap=ls | wc -l";
    let row =
        &rows(&dump(&[format!("JobName=a|b Constraints=intel|amd ElapsedRaw=77 $ {line}")]))[0];
    assert_eq!([&*row.name, &*row.constraints, &*row.submit_line], ["a|b", "intel|amd", line]);
    assert_eq!(row.elapsed, secs(77));
    assert_eq!(&*rows(&dump(&["Constraints=a|b"]))[0].constraints, "a|b");
}

#[test]
fn a_submit_line_may_span_lines() {
    let line = "sbatch --wrap=cd data\n./run.sh 1.5 | tee log\nexit";
    let dump =
        read(&dump(&[format!("$ {line}"), format!("JobID=1.batch $ {line}"), format!("$ {line}")]))
            .unwrap();
    let seen: Vec<_> = dump.rows.iter().map(|row| (&*row.id, &*row.submit_line)).collect();
    assert_eq!(seen, [("1", line), ("3", line)]);
    assert_eq!((dump.ledger.read, dump.ledger.skipped_count()), (3, 1));
}

#[test]
fn other_ways_of_saving_give_the_same_rows() {
    let clean = dump(&["Start=5 End=105 $ sbatch -c2 x", "State=PENDING ElapsedRaw=0"]);
    for other in [
        clean.replace('|', "\t"),
        clean.replace('|', ";"),
        clean.replace('\n', "|\r\n\r\n"),
        clean.replace("2026-01-05T", "05.01.2026 "),
        format!("\u{feff}$ sacct -a -P\n{clean}"),
    ] {
        assert_eq!(rows(&other), rows(&clean), "{other}");
    }
}

#[test]
fn columns_and_the_zone_can_be_named() {
    let text = "JobID,When,Took,ReqCPUS\n1,2026-01-05 01:00:00,2,4\n";
    let columns = vec!["submit=When".into(), "runtime=Took:min".into()];
    let options = ReadOptions { columns, zone: Some("Europe/Berlin".into()) };
    let source = Source::open("sacct.csv", Cursor::new(text)).unwrap();
    let row = &DumpReader::new(source, &options).unwrap().read_all().unwrap().rows[0];
    assert_eq!((row.submit, row.elapsed, row.requested.cpus), (at(0), secs(120), 4));
}

#[test]
fn recent_json_has_wrapped_numbers_and_lists_of_states() {
    let json = r#"{"jobs": [{"job_id": 7, "name": "a", "state": {"current": ["PENDING"], "reason": "Dependency"},
        "array": {"job_id": 7, "task": "0-1", "task_id": {"set": false, "number": 0},
                  "limits": {"max": {"running": {"tasks": 1}}}},
        "time": {"submission": 1767571200, "start": 0, "end": 0, "limit": {"set": true, "number": 5}},
        "tres": {"requested": [{"type": "cpu", "count": 2}, {"type": "gres", "name": "gpu:a100", "count": 3}]},
        "reservation": {"id": 1, "name": "course"}, "submit_line": "sbatch x"}]}"#;
    let rows = rows(json);
    let row = &rows[1];
    assert_eq!(
        (&*row.id, row.state, row.throttle, row.start),
        ("7_1", JobState::Pending, Some(1), None)
    );
    assert_eq!((row.requested.cpus, row.requested.gpus, row.limit), (2, 3, Some(secs(300))));
    assert_eq!(
        [&*row.reason, &*row.reservation, &*row.submit_line],
        ["Dependency", "course", "sbatch x"]
    );
}

#[test]
fn a_bad_dump_gets_a_message() {
    let error = |text: &str| read(text).unwrap_err();
    assert!(error("submit,runtime,procs\n0,5,1\n").contains("not the output of sacct"));
    assert!(
        error(&dump(&["JobID=1.23E+07"])).contains("line 2: the job id 1.23E+07 has an exponent")
    );
    assert!(error(&dump(&["Submit=soon"])).contains("no record is usable"));
    assert!(error(&dump(&["JobID=1_[0-4000000000]"])).contains("limit of 3,000,000 jobs"));
}
