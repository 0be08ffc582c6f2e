use std::io::Cursor;

use gridloom_base::Time;
use gridloom_formats::{Ledger, Trace, read_trace, write_trace};
use gridloom_jobs::{Id, Job, Labels, Record};
use gridloom_schema::files::TraceFormat;
use gridloom_schema::report::{Machine, MachineSource};
use gridloom_testkit::batch::arbitrary::named;
use gridloom_testkit::seeded;
use proptest::collection::vec;
use proptest::sample::select;
use proptest::{option, prop_assert_eq, proptest};

const TEXTS: &[&str] =
    &["7", "007", "a b", "=1+1", "'=x", "<b>x</b>", "a,\"b\"\n#c", "é", "none", "#1"];

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn writing_and_reading_back_keeps_every_job(
        rows in vec((0..100_000_000_000_i64, 1..100_000_u32, 1..9_999_999_i64, option::of(1..9_999_999_i64), option::of(0..9_999_i64), select(TEXTS), select(TEXTS), named()), 1..12),
        format in named(),
    ) {
        let records = rows.iter().map(|&(submit, width, run, estimate, wait, id, user, status)| Record {
            labels: Labels { user, status, estimate_missing: estimate.is_none(), ..Labels::default() },
            recorded_wait: wait.map(Time::from_millis),
            ..Record::new(Id::from(id), Job { submit: Time::from_millis(submit), width, run: Time::from_millis(run), estimate: Time::from_millis(estimate.unwrap_or(run)) })
        });
        let machine = Machine { processors: 64, source: MachineSource::Header };
        let before = Trace { name: String::new(), format: "", workload: records.collect(), machine, ledger: Ledger::default(), clock: None };
        let mut bytes = Vec::new();
        write_trace(&before, format, &mut bytes).unwrap();
        let after = read_trace("file", Cursor::new(bytes)).unwrap();

        prop_assert_eq!(&after.workload.jobs, &before.workload.jobs);
        prop_assert_eq!(after.workload.count_by(|labels| labels.user).len(), before.workload.count_by(|labels| labels.user).len());
        for (old, new) in before.workload.records().zip(after.workload.records()) {
            match format {
                TraceFormat::Csv => prop_assert_eq!(Record { line: 0, ..new }, old),
                TraceFormat::Swf => prop_assert_eq!((new.recorded_wait, new.labels.status, after.machine), (old.recorded_wait, old.labels.status, machine)),
                TraceFormat::Batsim => prop_assert_eq!((new.labels.user, after.machine), (old.labels.user, machine)),
            }
        }
    }
}
