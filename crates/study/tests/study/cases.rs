//! Tiny traces, each of which shows a fault that other simulators have.

use gridloom_schema::report::{SkipReason, WarningKind};
use gridloom_schema::{Metric, Overrun};
use gridloom_study::GridResult;

use crate::{run, stays, trace};

fn case_under(name: &str, overrun: Overrun) -> GridResult {
    let path = format!("{}/tests/cases/{name}.swf", env!("CARGO_MANIFEST_DIR"));
    run(&trace(&std::fs::read_to_string(path).unwrap()), |scenario| scenario.grid.overrun = overrun)
}

fn case(name: &str) -> GridResult {
    case_under(name, Overrun::Run)
}

fn metric(result: &GridResult, metric: Metric) -> f64 {
    result.report.runs[0].metric(metric).unwrap()
}

#[test]
fn jobs_that_touch_do_not_overlap() {
    let result = case("back-to-back");
    assert_eq!(stays(&result), "0-10, 10-20");
    assert_eq!(metric(&result, Metric::Utilization), 1.0);
}

#[test]
fn a_run_with_every_job_rejected_ends_with_the_reason() {
    let report = case("too-wide").report;
    assert_eq!(report.runs[0].counts.rejected, 1);
    assert!(report.runs[0].metrics.values().all(Option::is_none));
    assert_eq!(report.warnings[0].kind, WarningKind::RejectedWork);
    assert!(report.warnings[0].message.contains("wider than every site"));
}

#[test]
fn an_overrun_runs_on_or_is_killed() {
    assert_eq!(stays(&case("overrun")), "0-4, 4-9");
    let result = case_under("overrun", Overrun::Kill);
    assert_eq!(stays(&result), "0-3, 3-8");
    let counts = result.report.runs[0].counts;
    assert_eq!((counts.killed, counts.completed), (1, 1));
    assert_eq!(metric(&result, Metric::Utilization) * 8.0 * 4.0, 26.0);
}

#[test]
fn an_unusable_record_is_skipped_and_reported() {
    let result = case("unusable-record");
    assert_eq!(stays(&result), "0-10, 2-12");
    let skipped = &result.report.workload.skipped[0];
    assert_eq!((skipped.reason, skipped.lines.as_slice()), (SkipReason::NoWidth, &[3][..]));
}

#[test]
fn unix_submit_times_do_not_inflate_the_makespan() {
    let result = case("epoch-submit");
    let found =
        [Metric::Makespan, Metric::Utilization, Metric::MeanWait].map(|key| metric(&result, key));
    assert_eq!(found, [20.0, 1.0, 2.5]);
}

#[test]
fn a_job_of_no_length_neither_vanishes_nor_stalls() {
    let result = case("zero-runtime");
    assert_eq!(stays(&result), "0-0, 0-10");
    // The log names no users, so it has no figures of fairness.
    let undefined = result.report.runs[0]
        .metrics
        .iter()
        .filter(|(_, value)| !value.is_some_and(f64::is_finite));
    let undefined: Vec<Metric> = undefined.map(|(&metric, _)| metric).collect();
    assert_eq!(undefined, [Metric::UserFairness, Metric::WorstUserSlowdown]);
}

#[test]
fn a_missing_estimate_is_the_run_time() {
    assert_eq!(stays(&case("no-estimates")), "0-10, 10-20, 0-10, 20-40");
}

#[test]
fn backfilling_uses_the_extra_processors_once() {
    assert_eq!(stays(&case("extra-processors")), "0-100, 100-150, 2-502, 150-650");
}

#[test]
fn the_head_does_not_wait_for_a_stale_reservation() {
    assert_eq!(stays(&case("early-finish")), "0-20, 20-30");
}
