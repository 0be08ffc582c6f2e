//! The Standard Workload Format: its fields, its header, and the records that are skipped.

use gridloom_formats::Trace;
use gridloom_schema::report::{MachineSource, Repair, SkipReason};

use crate::{gzip, read, record, utf16};

fn log(header: &str, records: &[&str]) -> String {
    format!("{header}\n{}", records.iter().map(|fields| record(fields)).collect::<String>())
}

/// Each job as `id submit width run estimate`.
fn jobs(trace: &Trace) -> Vec<String> {
    let mut lines = Vec::new();
    for record in trace.workload.records() {
        let job = record.job;
        lines.push(format!(
            "{} {} {} {} {}",
            record.id, job.submit, job.width, job.run, job.estimate
        ));
    }
    lines
}

#[test]
fn fields_follow_the_rules() {
    let trace = read(log(
        "; MaxProcs: 16 (8, 8)",
        &[
            "7 10.5 3 100.25 4 -1 99999999999 8 200 -1 1 ada",
            "9 5 -1 30 2 -1 -1 -1 0 -1 5 -1",
            "8 5 -1 1 1 -1 -1 1 1 -1 3 ada",
        ],
    ))
    .unwrap();
    assert_eq!(jobs(&trace), ["9 5 2 30 30", "8 5 1 1 1", "7 10.5 8 100.25 200"]);
    assert_eq!(trace.machine.processors, 16);
    assert_eq!(trace.workload.count_by(|labels| labels.user), [("", 1), ("ada", 2)].into());
    let repairs: Vec<_> =
        trace.ledger.repairs.iter().map(|tally| (tally.reason, tally.lines.clone())).collect();
    assert_eq!(repairs, [(Repair::NoEstimate, vec![3]), (Repair::OutOfOrder, vec![3, 4])]);
}

#[test]
fn each_skipped_record_has_its_first_reason_and_line() {
    let records = [
        "1 0 -1 10 2 -1 -1 2 10 -1 1 1",
        "2 0 -1",
        "3 0 -1 ten 2 -1 -1 2 10 -1 1 1",
        "4 0 -1 1e30 2 -1 -1 2 10 -1 1 1",
        "5 -1 -1 -1 0 -1 -1 -1 10 -1 1 1",
        "6 -1 -1 -1 2 -1 -1 2 10 -1 1 1",
        "7 0 -1 -1 2 -1 -1 2 10 -1 1 1",
        "8 0 -1 0 2 -1 -1 2 10 -1 5 1",
    ];
    let trace = read(log(";", &records) + "9 0 -1 10").unwrap();
    let skipped: Vec<_> =
        trace.ledger.skipped.iter().map(|tally| (tally.reason, tally.lines[0])).collect();
    use SkipReason::*;
    let expected = [
        (CutOff, 10),
        (TooFewFields, 3),
        (NotANumber, 4),
        (OutOfRange, 5),
        (NoWidth, 6),
        (NoSubmitTime, 7),
        (NoRunTime, 8),
        (CancelledUnstarted, 9),
    ];
    assert_eq!(skipped, expected);
    assert_eq!(trace.ledger.read, 9);
    assert_eq!(trace.workload.len(), 1);
}

/// Job 1 runs in two parts, and job 2 between them.
const PARTS: [&str; 3] = [
    "1 0 0 10 2 -1 -1 2 60 -1 2 1",
    "2 0 0 5 1 -1 -1 1 60 -1 1 1",
    "1 -1 5 20 2 -1 -1 2 60 -1 3 1",
];

#[test]
fn parts_are_joined_under_preemption() {
    let trace = read(log("; Preemption: Yes", &PARTS)).unwrap();
    assert_eq!(jobs(&trace), ["1 0 2 30 60", "2 0 1 5 60"]);
    assert_eq!(trace.ledger.read, 3);
    assert_eq!(trace.ledger.skipped_count(), 1);
}

#[test]
fn the_summary_counts_alone_under_double() {
    let records = [&["1 0 0 31 2 -1 -1 2 60 -1 1 1"], &PARTS[..]].concat();
    assert_eq!(
        jobs(&read(log("; Preemption: Double", &records)).unwrap()),
        ["1 0 2 31 60", "2 0 1 5 60"]
    );
}

#[test]
fn the_machine_size_is_stated_or_guessed() {
    let size = |header: &str, wait: i32| {
        let job = |submit: i32| format!("1 {submit} {wait} 10 3 -1 -1 3 10 -1 1 1");
        let machine = read(log(header, &[&job(0), &job(5), &job(10)])).unwrap().machine;
        (machine.processors, machine.source)
    };
    assert_eq!(size("; MaxNodes: 5\n; MaxProcs: 1,024", 0), (1_024, MachineSource::Header));
    assert_eq!(size("; MaxNodes: 5\n; MaxProcs: -1", 0), (5, MachineSource::Header));
    assert_eq!(size("", 0), (6, MachineSource::RecordedPeak));
    assert_eq!(size("", -1), (3, MachineSource::WidestJob));
}

#[test]
fn a_file_as_people_save_it_reads_like_the_clean_one() {
    let clean =
        log("; MaxProcs: 4", &["1 0 -1 10.5 2 -1 -1 2 20 -1 1 1", "2 3 -1 7 4 -1 -1 4 9 -1 1 2"]);
    let (head, tail) = clean.split_at(30);
    let variants: [Vec<u8>; 12] = [
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        clean.replace('\n', "\n\n,,,\n").into(),
        clean.replace(' ', "\t").into(),
        clean.replace(' ', ",").into(),
        clean.replace(' ', ";").replace('.', ",").into(),
        clean.to_uppercase().trim_end().into(),
        format!("\u{feff}{clean}").into(),
        format!("Our cluster, May\n{clean}").into(),
        utf16(&clean),
        gzip(&clean),
        [gzip(head), gzip(tail)].concat(),
    ];
    for (index, variant) in variants.into_iter().enumerate() {
        let trace = read(variant).unwrap();
        assert_eq!(jobs(&trace), ["1 0 2 10.5 20", "2 3 4 7 9"], "variant {index}");
        assert_eq!(trace.ledger.read, 2, "variant {index}");
        assert_eq!(trace.machine.source, MachineSource::Header, "variant {index}");
    }
}
