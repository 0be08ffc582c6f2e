//! When a grid's run warns, and when it does not.

use gridloom_schema::report::WarningKind::{self, *};
use gridloom_schema::{Estimates, Overrun, Scenario};

use crate::{run, sites, swf, trace};

fn check(log: &str, edit: fn(&mut Scenario), expected: &[(WarningKind, &str)]) {
    let found = run(&trace(log), edit).report.warnings;
    assert_eq!(found.len(), expected.len(), "{found:?}");
    for (warning, (kind, words)) in found.iter().zip(expected) {
        assert!(warning.kind == *kind && warning.message.contains(words), "{warning:?}");
    }
}

/// 100 processor-seconds over 100 s.
const CALM: [(i64, u32, i64, i64); 2] = [(0, 4, 5, 5), (100, 2, 40, 38)];

#[test]
fn lost_work_is_given_as_a_share_of_work() {
    let log = swf("; MaxProcs: 4", &CALM);
    check(&log, |_| {}, &[]);
    check(
        &log,
        |s| s.grid.sites = sites(&[2, 2]),
        &[(RejectedWork, "1 job, with 20.0% of the work")],
    );
    check(
        &log,
        |s| s.grid.overrun = Overrun::Kill,
        &[(KilledWork, "1 job, with 80.0% of the work")],
    );
}

#[test]
fn overload_is_for_online_runs_and_sees_wide_jobs() {
    let log = swf("; MaxProcs: 4", &[(0, 4, 50, 50), (100, 4, 45, 45)]);
    check(&log, |_| {}, &[(Overload, "offered load is 95.0%")]);
    check(&log, |s| s.grid.offline = true, &[]);
    check(&log, |s| s.grid.sites = sites(&[4, 2, 2]), &[(Overload, "wider than 2")]);
}

#[test]
fn a_guessed_size_matters_only_while_it_is_used() {
    check(&swf("", &CALM), |_| {}, &[(GuessedMachine, "4 was guessed from the widest job")]);
    check(&swf("", &CALM), |s| s.grid.sites = sites(&[8]), &[]);
}

#[test]
fn missing_estimates_matter_only_while_they_are_used() {
    let log = swf("; MaxProcs: 4", &[(0, 1, 5, -1), (100, 1, 5, 5)]);
    check(&log, |_| {}, &[(MissingEstimates, "1 job (50.0%)")]);
    check(&log, |s| s.workload.estimates = Estimates::Exact, &[]);
}

#[test]
fn a_damaged_log_of_one_user_says_both() {
    let log = "; MaxProcs: 4\n1 0 7200 5 1 -1 -1 1 5 -1 1 ada -1 -1 -1 -1 -1 -1\n2 50 0 5";
    let expected =
        [(DamagedRecords, "cut off (line 3)"), (DominantUser, "User ada submitted 100.0%")];
    check(log, |_| {}, &expected);
}

/// Pairs of jobs that each fill the machine for 1,000 s, so that a replay's mean wait is 500 s.
fn pairs_that_recorded(wait: u32) -> String {
    let line = |job: u32| {
        format!("{job} {} {wait} 1000 4 -1 -1 4 1000 -1 1 -1 -1 -1 -1 -1 -1 -1\n", job / 2 * 9_000)
    };
    format!("; MaxProcs: 4\n{}", (0..100).map(line).collect::<String>())
}

#[test]
fn only_an_unusual_gap_from_the_logs_own_waits_is_told() {
    let far_longer = pairs_that_recorded(7_200);
    check(&far_longer, |_| {}, &[(FarFromRecorded, "other than processors")]);
    check(&pairs_that_recorded(2_500), |_| {}, &[]);
    check(&pairs_that_recorded(300), |_| {}, &[]);
    check(&pairs_that_recorded(200), |_| {}, &[(FarFromRecorded, "Check the machine's size")]);

    check(&far_longer, |s| s.grid.sites = sites(&[8]), &[]);
    check(&far_longer, |s| s.strategies = vec!["FCFS".parse().unwrap()], &[]);
    check(&far_longer, |s| s.workload.window.first = Some(10), &[]);
}

#[test]
fn overruns_matter_when_they_are_many_and_long() {
    let log = |late_jobs: i64, run: i64| {
        let job = |index: i64| (index * 1_000, 1, if index < late_jobs { run } else { 50 }, 100);
        swf("; MaxProcs: 4", &(0..20).map(job).collect::<Vec<_>>())
    };
    check(&log(10, 200), |_| {}, &[(OutlastedEstimates, "10 jobs (50.0%)")]);
    check(&log(1, 200), |_| {}, &[]);
    check(&log(10, 105), |_| {}, &[]);
    check(&log(10, 200), |s| s.workload.estimates = Estimates::Exact, &[]);
}

/// 1,600 jobs in pairs on one processor. In the first `contested` pairs a long job comes just ahead
/// of a short one, which SJF gains by swapping. The other pairs are equal.
fn pairs_with_contests(contested: i64) -> String {
    let pair = |index: i64| {
        let second = if index < contested { 99 } else { 100 };
        [(index * 1_000, 1, 100, 100), (index * 1_000, 1, second, second)]
    };
    swf("; MaxProcs: 1", &(0..800).flat_map(pair).collect::<Vec<_>>())
}

#[test]
fn a_small_lead_that_comes_from_one_stretch_calls_for_repeats() {
    fn compare(scenario: &mut Scenario) {
        scenario.strategies = ["FCFS", "SJF"].map(|name| name.parse().unwrap()).into();
    }
    let fragile = pairs_with_contests(2);
    check(&fragile, compare, &[(UnsettledRanking, "SJF leads FCFS on mean wait")]);
    check(&pairs_with_contests(800), compare, &[]);
    check(&pairs_with_contests(0), compare, &[]);

    let shaken = |scenario: &mut Scenario| {
        compare(scenario);
        scenario.workload.shake = "0s".parse().ok();
    };
    check(&fragile, shaken, &[]);
}

#[test]
fn a_gap_in_a_table_is_not_passed_over() {
    check(
        "submit,runtime,procs,estimate\n0,5,1,5\n9,,1,5\n",
        |scenario| scenario.grid.sites = sites(&[1]),
        &[(DamagedRecords, "no run time (line 3)")],
    );
}
