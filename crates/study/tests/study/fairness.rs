//! The slowdown bound, and fairness between users, against hand calculations.

use gridloom_schema::scenario::Grouping;
use gridloom_schema::{Metric, Metrics, Scenario, Span};
use gridloom_study::GridResult;

use crate::{run, sites, swf, trace};

/// On one processor, these end at 100, 120, 125 and 150 s. Their slowdowns are 1, 6, 12.5 and 6.
const JOBS: &str = "submit,runtime,procs,user,partition
0,100,1,ann,a
0,20,1,bob,a
0,5,1,bob,b
0,25,1,,b
";

fn replay(edit: impl FnOnce(&mut Scenario)) -> GridResult {
    run(&trace(JOBS), |scenario| {
        scenario.grid.sites = sites(&[1]);
        edit(scenario);
    })
}

fn assert_figures(metrics: &Metrics, expected: [f64; 3]) {
    let listed = [Metric::MeanBoundedSlowdown, Metric::UserFairness, Metric::WorstUserSlowdown];
    for (metric, expected) in listed.into_iter().zip(expected) {
        let found = metrics[&metric].unwrap();
        assert!((found - expected).abs() < 1e-12, "{metric}: {found} is not {expected}");
    }
}

fn jain(one: f64, other: f64) -> f64 {
    (one + other) * (one + other) / (2.0 * (one * one + other * other))
}

#[test]
fn fairness_is_over_the_means_of_named_users() {
    let result = replay(|_| {});
    assert_figures(&result.report.runs[0].metrics, [25.5 / 4.0, jain(1.0, 9.25), 9.25]);
}

#[test]
fn a_shorter_job_counts_as_long_as_the_bound() {
    let result = replay(|scenario| scenario.slowdown_bound = Span::from_secs(50.0));
    // The slowdowns are now 1, 2.4, 2.5 and 3.
    assert_figures(&result.report.runs[0].metrics, [8.9 / 4.0, jain(1.0, 2.45), 2.45]);
}

#[test]
fn each_group_has_the_bound_and_its_own_users() {
    let result = replay(|scenario| {
        scenario.slowdown_bound = Span::from_secs(50.0);
        scenario.by = Some(Grouping::Partition);
    });
    let groups = &result.report.runs[0].groups;
    assert_figures(&groups[0].metrics, [1.7, jain(1.0, 2.4), 2.4]);
    assert_figures(&groups[1].metrics, [2.75, 1.0, 2.5]);
}

#[test]
fn only_measured_jobs_count() {
    let result = replay(|scenario| scenario.workload.measure.first = Some(2));
    assert_figures(&result.report.runs[0].metrics, [3.5, jain(1.0, 6.0), 6.0]);
}

#[test]
fn without_users_fairness_is_undefined() {
    let result = run(&trace(&swf("; MaxProcs: 1", &[(0, 1, 9, 9), (0, 1, 9, 9)])), |_| {});
    let metrics = &result.report.runs[0].metrics;
    assert_eq!(metrics[&Metric::UserFairness], None);
    assert_eq!(metrics[&Metric::WorstUserSlowdown], None);
}
