//! Tables of jobs, from spreadsheets and from Slurm.

use std::io::Cursor;

use gridloom_formats::{ReadOptions, Source, Trace, TraceReader};
use gridloom_schema::Named;

fn read(text: &str, columns: &str) -> Result<Trace, String> {
    let columns: Vec<String> = columns.split_terminator(',').map(Into::into).collect();
    let options = ReadOptions { columns, zone: None };
    let read = || {
        let mut reader =
            TraceReader::new(Source::open("table", Cursor::new(text.to_owned()))?, &options)?;
        while !reader.step()? {}
        reader.finish()
    };
    read().map_err(|error| error.to_string())
}

/// Lists each job as `id submit width run estimate`, with submit times counted from the first job's.
/// Then it lists each reason to skip a record, with the lines that were skipped for it.
pub fn digest(trace: &Trace) -> String {
    let first_submit = trace.workload.jobs[0].submit;
    let mut items = Vec::new();
    for record in trace.workload.records() {
        let job = record.job;
        let submit = job.submit - first_submit;
        items.push(format!("{} {submit} {} {} {}", record.id, job.width, job.run, job.estimate));
    }
    for tally in &trace.ledger.skipped {
        items.push(format!("{} {:?}", tally.reason.name(), tally.lines));
    }
    items.join("; ")
}

#[test]
fn a_table_reads_the_same_however_it_is_saved() {
    for text in [
        "submit,runtime,procs\n0,90,2\n3600,30,1\n",
        "\u{feff}Lab 3: submit and runtime\r\n\r\n\
         CPUs;Arrival Time (h);RunTime [min]\r\n2;0;1,5\r\n;;\r\n1;1;0,5\r\n",
        "submit;runtime;procs\n0;90;2\n3\u{a0}600,0;30;1",
        "\"Submit\"|\"Elapsed\"|\"NCPUS\"|\"NNodes\"\n\"0\"|\"90\"|\"2\"|\"?\"\n\"3600\"|\"30\"|\"1\"|\"1\"",
        "submit  runtime_min  procs\n0  1.5  2\n1h  30s  1",
        "Submit\tDuration\tCores\n9:00 AM\t0:01:30\t2\n10:00\t00:00:30\t1.0",
        "submit,start,end,procs\n\
         2026-03-14 09:00,2026-03-14 09:10,2026-03-14 09:11:30,2\n\
         2026-03-14T10:00:00,2026-03-14T10:00:00,2026-03-14T10:00:30,1",
        "submit,runtime,procs\n12/03/2026 23:30,90,2\n13/03/2026 00:30,30,1",
        "submit,runtime,procs\n3/12/26 11:30 PM,90,2\n3/13/26 12:30 AM,30,1",
        "submit;runtime;procs\n01.02.2026 09:00;90;2\n1 Feb 2026 10:00:00;30;1",
        "submit,runtime,procs\n2026-03-29T01:30:00+01:00,90,2\n2026-03-29T03:30:00+02:00,30,1",
    ] {
        assert_eq!(
            read(text, "").map(|trace| digest(&trace)).as_deref(),
            Ok("1 0 2 90 90; 2 3600 1 30 30"),
            "{text}"
        );
    }
}

#[test]
fn what_could_be_misread_is_refused_with_its_cause() {
    for (text, cause) in [
        (
            "submit,runtime,procs\n01/02/2026,5,1",
            "line 2: in \"01/02/2026\", either the day or the month",
        ),
        ("submit,runtime,procs\n0,1:30,1", "hours and minutes, or minutes and seconds"),
        ("submit;runtime;procs\n0;1,500;1", "decimals or thousands"),
        ("submit;runtime;procs\n0;1.500;1", "the point in \"1.500\""),
        ("submit,runtime,procs\n46095.3958333,5,1", "a spreadsheet's number for a date"),
        ("submit,runtime,procs\n0,5,1\n2026-01-01,5,1", "line 3: some submit times are dates"),
        ("submit,runtime (ticks),procs\n0,5,1", "the unit \"ticks\""),
        ("submit,runtime,procs\n0,1,5,1", "as from a decimal comma"),
        ("submit,runtime,memory\n0,5,1", "no column for the processors"),
        ("0,5,1\n3,5,1", "no header"),
        ("submit,runtime,procs\n1e300,5,1\n0,5,99999999999", "past the limits"),
        ("JobID|Submit|Elapsed|NCPUS\n1_[0-4000000000]|0|1|0", "10,000,000 records"),
        ("WorkflowID, JobID, SubmitTime, RunTime, NProcs, Dependencies\n0,1,2,3,4,", "OpenDC"),
    ] {
        let outcome = read(text, "").map(|trace| digest(&trace));
        assert!(
            outcome.as_ref().is_err_and(|message| message.contains(cause)),
            "{text}: {outcome:?}"
        );
    }
}

#[test]
fn sacct_keeps_jobs_and_accounts_for_the_rest() {
    let dump = "jobid|JobName|Submit|Start|Elapsed|AllocCPUS|TimelimitRaw|State|
1|a|b|2026-01-05T10:00:00|2026-01-05T10:01:00|1-00:00:01|1.50K|UNLIMITED|TIMEOUT|
1.batch|batch|2026-01-05T10:01:00|2026-01-05T10:01:00|01:00|1||CANCELLED|
2_[1-5:4%2]|two
lines|2026-01-05T10:00:10|2026-01-05T10:00:10|02:03.5|4|10|COMPLETED|
3|\"c|2026-01-05T10:00:20|None|00:00:00|1|Partition_Limit|CANCELLED by 7|
4|d|2026-01-05T10:00:30|Unknown|00:00:00|1|5|PENDING|
5|e|2026-01";
    let trace = read(dump, "").unwrap();
    assert_eq!(
        digest(&trace),
        "1 0 1536 86401 86401; 2_1 10 4 123.5 600; 2_5 10 4 123.5 600; \
         cut_off [8]; job_step [3]; unfinished [7]; cancelled_unstarted [6]"
    );
    assert_eq!(trace.format, "sacct");
    assert_eq!(trace.ledger.read, 7);
    assert_eq!(trace.workload.recorded_wait(0).unwrap().secs(), 60.0);
}

#[test]
fn named_columns_stand_in_for_a_header() {
    let table = "Nr;Zeit;Dauer;Kerne;Rest\n7;0;5;2;x\n8;4;6;1;y";
    assert_eq!(digest(&read(table, "id,submit,runtime,procs").unwrap()), "7 0 2 5 5; 8 4 1 6 6");
    let message = read(table, "id,submit,runtime,procs,user,site").unwrap_err();
    assert!(message.contains("6 columns are named, and the table has 5"), "{message}");
}

#[test]
fn a_row_of_totals_is_no_job() {
    assert_eq!(
        digest(&read("id,submit,runtime,procs\na,0,5,2\nTotal,0,5,2", "").unwrap()),
        "a 0 2 5 5; total [3]"
    );
}
