//! Random windows of consecutive jobs.

use std::sync::Arc;

use gridloom_formats::Trace;
use gridloom_schema::Scenario;
use gridloom_study::{Selection, StudyError, random_window};

use crate::{swf, trace};

/// Job n is submitted at n seconds. Those with an even n are 2 wide.
fn hundred_jobs() -> Arc<Trace> {
    let rows: Vec<_> = (0..100).map(|job| (job, 2 - job as u32 % 2, 5, 5)).collect();
    trace(&swf("; MaxProcs: 2", &rows))
}

fn select(length: u32, edit: impl FnOnce(&mut Scenario)) -> Result<Selection, StudyError> {
    let mut scenario = Scenario::for_trace("log");
    scenario.workload.random_window = Some(length);
    edit(&mut scenario);
    Selection::new(&[hundred_jobs()], &scenario)
}

fn submits(selection: &Selection) -> Vec<usize> {
    selection.records().map(|record| record.job.submit.secs() as usize).collect()
}

#[test]
fn every_place_is_equally_likely() {
    let mut counts = [0_u32; 4];
    for seed in 0..4_000 {
        counts[random_window(10, 7, seed).unwrap().start] += 1;
    }
    // Each count is binomial, with a mean of 1,000 and a standard deviation of 27.
    assert!(counts.iter().all(|count| count.abs_diff(1_000) < 110), "{counts:?}");
}

#[test]
fn a_scenario_keeps_the_jobs_of_its_seeds_window() {
    for seed in 0..5 {
        let selection = select(10, |scenario| scenario.seed = seed).unwrap();
        assert_eq!(submits(&selection), Vec::from_iter(random_window(100, 10, seed).unwrap()));
        let counts = selection.summary().counts;
        assert_eq!((counts.read, counts.usable, counts.skipped), (100, 10, 90));
    }
}

#[test]
fn the_window_is_drawn_from_the_jobs_that_pass_the_span_and_the_filters() {
    let selection = select(5, |scenario| {
        scenario.workload.window.from = "90s".parse().ok();
        scenario.workload.filter.min_width = Some(2);
    });
    assert_eq!(submits(&selection.unwrap()), [90, 92, 94, 96, 98]);
}

#[test]
fn a_log_shorter_than_the_window_is_refused() {
    let message = select(101, |_| {}).err().unwrap().to_string();
    assert!(message.contains("101 jobs needs at least that many, and the workload has 100"));
}
