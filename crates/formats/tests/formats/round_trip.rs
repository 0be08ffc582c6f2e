//! A trace that is written and read back keeps all that its format can hold.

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
use proptest::{option, prop_assert_eq, prop_compose, proptest};

/// Ids and user names that a careless writer would change.
const TEXTS: &[&str] =
    &["7", "007", "a b", "=1+1", "'=x", "<b>x</b>", "a,\"b\"\n#c", "é", "none", "#1"];
const MACHINE: Machine = Machine { processors: 64, source: MachineSource::Header };

prop_compose! {
    fn any_record()(
        submit in 0..100_000_000_000_i64,
        width in 1..100_000_u32,
        run in 1..9_999_999_i64,
        estimate in option::of(1..9_999_999_i64),
        wait in option::of(0..9_999_i64),
        id in select(TEXTS),
        user in select(TEXTS),
        status in named(),
    ) -> Record<'static> {
        let job = Job {
            submit: Time::from_millis(submit),
            width,
            run: Time::from_millis(run),
            estimate: Time::from_millis(estimate.unwrap_or(run)),
        };
        Record {
            labels: Labels { user, status, estimate_missing: estimate.is_none(), ..Labels::default() },
            recorded_wait: wait.map(Time::from_millis),
            ..Record::new(Id::from(id), job)
        }
    }
}

fn trace_of(records: Vec<Record<'_>>) -> Trace {
    Trace {
        name: String::new(),
        format: "",
        workload: records.into_iter().collect(),
        machine: MACHINE,
        ledger: Ledger::default(),
        clock: None,
    }
}

fn user_count(trace: &Trace) -> usize {
    trace.workload.count_by(|labels| labels.user).len()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn writing_and_reading_back_keeps_every_job(records in vec(any_record(), 1..12), format in named()) {
        let before = trace_of(records);
        let mut bytes = Vec::new();
        write_trace(&before, format, &mut bytes).unwrap();
        let after = read_trace("file", Cursor::new(bytes)).unwrap();

        prop_assert_eq!(&after.workload.jobs, &before.workload.jobs);
        prop_assert_eq!(user_count(&after), user_count(&before));
        for (old, new) in before.workload.records().zip(after.workload.records()) {
            match format {
                TraceFormat::Csv => prop_assert_eq!(Record { line: 0, ..new }, old),
                TraceFormat::Swf => {
                    prop_assert_eq!(new.recorded_wait, old.recorded_wait);
                    prop_assert_eq!(new.labels.status, old.labels.status.broad());
                    prop_assert_eq!(after.machine, MACHINE);
                }
                TraceFormat::Batsim | TraceFormat::Batsim5 => {
                    prop_assert_eq!(new.labels.user, old.labels.user);
                    prop_assert_eq!(after.machine, MACHINE);
                }
            }
        }
    }
}
