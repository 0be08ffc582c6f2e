//! Which column gives each field, and how a user changes that.

use gridloom_formats::{ReadOptions, Trace, write_trace};
use gridloom_jobs::Record;
use gridloom_schema::files::TraceFormat;

use crate::cases::bytes;
use crate::tables::digest;
use crate::{read, read_with, remarks};

fn with_columns(name: &str, columns: &str) -> Result<Trace, String> {
    let options = ReadOptions { columns: columns.split(',').map(Into::into).collect(), zone: None };
    read_with(bytes(name), &options).map_err(|error| error.to_string())
}

#[test]
fn one_field_changes_and_the_rest_stay() {
    let trace = with_columns("limit-minutes.csv", "estimate=time_limit:min").unwrap();
    assert_eq!(digest(&trace), "1 0 4 1800 3600; 2 10 4 3000 7200; 3 20 2 600 1800");
    let used = trace.ledger.columns.iter().find(|used| used.field == "estimate").unwrap();
    assert_eq!((used.heading.as_str(), used.unit.as_str()), ("time_limit", "min"));

    let trace = with_columns("column-names.csv", "procs=nodes_req,estimate=").unwrap();
    assert_eq!(digest(&trace), "1 0 1 100 100; 2 60 1 200 200; 3 120 1 300 300");
}

#[test]
fn a_wrong_choice_is_refused_with_the_right_ones() {
    for (columns, cause) in [
        ("procs=kerne", "The headings are job_id, submit_time"),
        ("prosc=cores", "The fields are id, submit"),
        ("estimate=time_limit:ticks", "ns, us, ms, s, min, h and d"),
    ] {
        let message = with_columns("limit-minutes.csv", columns).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_bad_cell_is_named_with_its_column() {
    let remarks = remarks(&read("submit,Run Time,procs\n0,5,1\n1,soon,1\n").unwrap());
    assert!(remarks.contains("Run Time") && remarks.contains("soon"), "{remarks}");
}

#[test]
fn nodes_that_stand_in_for_processors_are_reported() {
    let trace = read("submit,runtime,nodes,procs\n0,5,1,8\n1,5,2,\n").unwrap();
    assert!(remarks(&trace).contains("processors is missing for 1 job"));
}

#[test]
fn a_start_before_its_submit_gives_no_wait() {
    let trace = read("submit,start,runtime,procs\n100,40,5,1\n").unwrap();
    assert_eq!(trace.workload.recorded_wait(0), None);
    assert!(remarks(&trace).contains("a start before its submit"));
}

#[test]
fn bars_in_free_text_move_no_field() {
    let dump = "JobID|Constraints|Submit|JobName|AllocCPUS|State|SubmitLine|ElapsedRaw|WorkDir
1|a|b|2026-01-05T10:00:00|x|2|FAILED|sbatch j|10|/w
2||2026-01-05T10:00:01|x|7|3|FAILED|sbatch --wrap=env | wc|20|/w
3||2026-01-05T10:00:02|x|4|FAILED|echo 1|2|30|/w
";
    let trace = read(dump).unwrap();
    // The last job may have run for 2 s in the folder `30|/w`.
    assert_eq!(digest(&trace), "1 0 2 10 10; 2 1 3 20 20; too_many_fields [4]");
    assert_eq!(trace.workload.details(1).submit_line, "sbatch --wrap=env | wc");
}

#[test]
fn csv_keeps_all_that_a_log_knows() {
    let dump =
        "JobID|Account|QOS|Submit|Eligible|Start|Elapsed|State|AllocTRES|NodeList|Energy|SubmitLine
7|chem|long|2026-01-05T10:00:00|2026-01-05T10:01:00|2026-01-05T10:03:00|10:00|TIMEOUT|\
cpu=8,gres/gpu:a100=2,gres/gpu=2,mem=1.5G,node=2|n[1,3]|12.5|=sbatch a,b
";
    let before = read(dump).unwrap();
    let record = before.workload.record(0);
    let details = record.details;
    assert_eq!((record.labels.account, record.labels.qos), ("chem", "long"));
    assert_eq!((details.held.secs(), record.recorded_wait.unwrap().secs()), (60.0, 120.0));
    assert_eq!((details.node_count, details.node_list), (2, "n[1,3]"));
    assert_eq!((details.memory_mib, details.milli_gpus), (1_536, 2_000));
    assert_eq!(details.numbers.get("Energy"), Some(12.5));

    let mut text = Vec::new();
    write_trace(&before, TraceFormat::Csv, &mut text).unwrap();
    let after = read(text).unwrap();
    assert_eq!(Record { line: record.line, ..after.workload.record(0) }, record);
}
