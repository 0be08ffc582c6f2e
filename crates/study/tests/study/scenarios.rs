//! What the settings of a grid scenario do to a run.

use gridloom_schema::report::{SkipReason, WarningKind};
use gridloom_schema::scenario::{Command, Example, Fluctuation, Window};
use gridloom_schema::{Estimates, Metric, Named, Scenario};
use gridloom_study::{GridStudy, InTurn, Inputs, example, run_to_end};

use crate::{run, sites, stays, study, swf, trace};

fn hourly() -> String {
    swf("; MaxProcs: 1", &[(500, 1, 1, 1), (4_100, 1, 1, 1), (7_700, 1, 1, 1), (11_300, 1, 1, 1)])
}

#[test]
fn a_window_counts_from_the_first_submit_and_skips_the_rest() {
    let windowed = |from: Option<&str>, to: Option<&str>, first| {
        let span = |text: Option<&str>| text.map(|text| text.parse().unwrap());
        run(&trace(&hourly()), |scenario| {
            scenario.workload.window = Window { from: span(from), to: span(to), first }
        })
    };
    assert_eq!(stays(&windowed(Some("1h"), Some("3h"), None)), "4100-4101, 7700-7701");
    assert_eq!(stays(&windowed(None, None, Some(1))), "500-501");

    let result = windowed(Some("2h"), None, Some(1));
    assert_eq!(stays(&result), "7700-7701");
    let skipped = &result.report.workload.skipped[0];
    assert_eq!(
        (skipped.reason, skipped.lines.as_slice()),
        (SkipReason::OutsideWindow, &[2, 3, 5][..])
    );
    let counts = result.report.runs[0].counts;
    assert_eq!((counts.read, counts.skipped, counts.completed), (4, 3, 1));
}

#[test]
fn offline_submits_everything_at_zero_in_order() {
    let result = run(&trace(&hourly()), |scenario| scenario.grid.offline = true);
    assert_eq!(stays(&result), "0-1, 1-2, 2-3, 3-4");
}

#[test]
fn exact_estimates_let_a_short_job_backfill() {
    let log = trace(&swf("; MaxProcs: 2", &[(0, 1, 10, 10), (0, 2, 10, 10), (0, 1, 5, 60)]));
    assert_eq!(stays(&run(&log, |_| {})), "0-10, 10-20, 20-25");
    assert_eq!(
        stays(&run(&log, |scenario| scenario.workload.estimates = Estimates::Exact)),
        "0-10, 10-20, 0-5"
    );
}

#[test]
fn fluctuation_draws_run_times_around_the_estimate() {
    let log = trace(&swf("", &[(0, 1, 7, 1_000); 4_000]));
    let run_times = |seed| -> Vec<f64> {
        let study = study(&log, |scenario| {
            scenario.seed = seed;
            scenario.workload.fluctuation = Some(Fluctuation::PAPER);
        });
        study.jobs().iter().map(|job| job.run.secs()).collect()
    };
    let drawn = run_times(1);
    assert!(drawn.iter().all(|run| (500.0..=1_100.0).contains(run)));
    assert!(drawn.iter().any(|&run| run < 505.0) && drawn.iter().any(|&run| run > 1_095.0));
    assert!((drawn.iter().sum::<f64>() / 4_000.0 - 800.0).abs() < 10.0);
    assert!(drawn == run_times(1) && drawn != run_times(2));
}

#[test]
fn strategies_are_compared_with_the_best() {
    let log = trace(&swf("; MaxProcs: 2", &[(0, 1, 10, 10), (0, 2, 10, 10), (0, 1, 5, 5)]));
    let result = run(&log, |scenario| {
        scenario.strategies = vec!["FCFS".parse().unwrap(), "EASY".parse().unwrap()];
        scenario.compare = vec![Metric::Makespan, Metric::MeanWait];
    });
    // FCFS ends at 25 with waits 0, 10 and 20; EASY at 20 with waits 0, 10 and 0.
    let [fcfs, easy] = &result.report.runs[..] else { panic!("two runs") };
    let near =
        |found: Option<f64>, expected: f64| assert!((found.unwrap() - expected).abs() < 1e-9);
    near(fcfs.irms[&Metric::Utilization], 20.0);
    near(fcfs.mean_irms, (25.0 + 200.0) / 2.0);
    assert_eq!((fcfs.irms[&Metric::MedianWait], easy.mean_irms), (None, Some(0.0)));
}

#[test]
fn wrong_settings_are_named() {
    let refusal = |edit: fn(&mut Scenario)| {
        let mut scenario = Scenario::for_trace("log");
        edit(&mut scenario);
        GridStudy::new(scenario, &[trace(&hourly())]).err().unwrap().to_string()
    };
    assert!(refusal(|s| s.grid.sites = sites(&[4, 0])).contains("Site 1 has 0 processors"));
    assert!(refusal(|s| s.strategies.clear()).starts_with("strategies:"));
    assert!(refusal(|s| s.seed = 1 << 53).starts_with("seed:"));
    assert!(refusal(|s| s.workload.fluctuation = "0.2:0.3".parse().ok()).contains("negative"));
    assert!(refusal(|s| s.workload.window.from = "4h".parse().ok()).contains("3 h later"));
}

#[test]
fn no_grid_example_warns_but_of_what_it_is_meant_to_show() {
    for &name in Example::ALL.iter().filter(|name| name.command() == Command::Simulate) {
        let scenario = example(name);
        let traces = Inputs::default().traces(&scenario).unwrap();
        let report =
            run_to_end(InTurn::new(GridStudy::new(scenario, &traces).unwrap())).unwrap().report;
        let kinds: Vec<_> = report.warnings.iter().map(|warning| warning.kind).collect();
        assert_eq!(
            kinds,
            Vec::from_iter((name == Example::WhatIf).then_some(WarningKind::KilledWork)),
            "{name}"
        );
    }
}
