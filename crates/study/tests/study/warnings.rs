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
const CALM: [(i64, u32, i64, i64); 2] = [(0, 4, 5, 5), (100, 2, 40, 30)];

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
fn the_logs_own_record_is_set_beside_the_result() {
    let log = "; MaxProcs: 4\n1 0 7200 5 1 -1 -1 1 5 -1 1 ada -1 -1 -1 -1 -1 -1\n2 50 0 5";
    let expected = [
        (DamagedRecords, "cut off (line 3)"),
        (DominantUser, "User ada submitted 100.0%"),
        (FarFromRecorded, "mean wait of 2 h, far from the 0 s"),
    ];
    check(log, |_| {}, &expected);
}

#[test]
fn a_gap_in_a_table_is_not_passed_over() {
    check(
        "submit,runtime,procs,estimate\n0,5,1,5\n9,,1,5\n",
        |scenario| scenario.grid.sites = sites(&[1]),
        &[(DamagedRecords, "no run time (line 3)")],
    );
}
