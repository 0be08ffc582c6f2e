//! Files that are not traces, or are damaged, are refused with their cause.

use gridloom_testkit::seeded;
use proptest::collection::vec;
use proptest::sample::select;
use proptest::{prop_assert_eq, proptest};

use crate::{gzip, read, record};

fn assert_refused(bytes: impl Into<Vec<u8>>, cause: &str) {
    let message = read(bytes).unwrap_err().to_string();
    assert!(message.starts_with("log: ") && message.contains(cause), "{message}");
}

#[test]
fn each_message_names_the_cause() {
    assert_refused("", "is empty");
    assert_refused(gzip(" \n\n"), "is empty");
    assert_refused("; MaxProcs: 4\n", "no job records");
    assert_refused(*b"PK\x03\x04\x14\x00\x00", "a zip archive");
    assert_refused(*b"\x7fELF\x02\x01\x00", "binary data");
    assert_refused("JobId=7 UserId=ann(500) JobState=COMPLETED\n", "sacct -P or sacct --json");
    assert_refused("Job Id: 7.head\n    job_state = R\n", "server_priv/accounting");
    assert_refused("jobnumber    7\nqsub_time    Mon Mar  2 08:00:00 2026\n", "qacct -j");
    assert_refused("ClusterId = 7\nQDate = 1772438400\n", "condor_history");
    assert_refused("JobID|State\n1|FAILED\n", "not an SWF trace");
    assert_refused(
        "1 2 3\n".repeat(30) + &record("1 0 -1 1 1 -1 -1 1 1 -1 1 1"),
        "not an SWF trace",
    );
    assert_refused("; MaxProcs: 4\n1 0 -1 10 4", "cut off");
    assert_refused(record("1 0 -1 10 -1 -1 -1 -1 10 -1 1 1"), "no width (line 1)");
    assert_refused(record("1 0 -1 1,234 1 -1 -1 1 10 -1 1 1"), "line 1: the comma in \"1,234\"");
    assert_refused(gzip(&"1".repeat(2 << 20)), "longer than the limit");
}

#[test]
fn a_gzip_cut_anywhere_is_refused() {
    let whole = gzip(&record("1 0 -1 10 2 -1 -1 2 10 -1 1 1").repeat(50));
    for length in 2..whole.len() {
        assert_refused(&whole[..length], "cut off");
    }
}

#[test]
fn a_gzip_with_a_wrong_checksum_is_refused() {
    let mut bytes = gzip(&record("1 0 -1 10 2 -1 -1 2 10 -1 1 1"));
    let checksum = bytes.len() - 8;
    bytes[checksum] ^= 1;
    assert_refused(bytes, "damaged");
}

const FIELDS: &[&str] =
    &["-1", "0", "1", "2", "3", "5", "5", "7", "0.5", "1e11", "1e99", "NaN", "é"];

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn every_record_is_accounted_for(
        preemption in select(&["No", "Yes", "Double"][..]),
        rows in vec(vec(select(FIELDS), 17..20), 0..20),
    ) {
        let lines: Vec<String> = rows.iter().map(|row| row.join(" ")).collect();
        let first = record("0 0 -1 1 1 -1 -1 1 1 -1 1 1");
        let trace = read(format!("; Preemption: {preemption}\n{first}{}", lines.join("\n"))).unwrap();
        prop_assert_eq!(trace.ledger.read as usize, 1 + rows.len());
        prop_assert_eq!(trace.workload.len() as u32 + trace.ledger.skipped_count(), trace.ledger.read);
    }
}
