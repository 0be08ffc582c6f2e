//! Forecasts from moments in the recordings, against the starts that followed.

use gridloom_base::Time;
use gridloom_cluster::forecast::{Forecaster, interval};

use crate::recording::{FIRST_EIGHT, FRESH, Recording, UNSEEN};

const FUTURES: u32 = 50;
const SECONDS_BETWEEN_FORECASTS: usize = 900;

#[derive(Default)]
struct Score {
    errors: Vec<f64>,
    waits_to_come: Vec<f64>,
    inside: u32,
}

fn add_forecasts(recording: &Recording, score: &mut Score) {
    let site = recording.site();
    let first = site.jobs[0].submit.whole_secs();
    let last = site.jobs[site.jobs.len() - 1].submit.whole_secs();
    for now in (first..last).step_by(SECONDS_BETWEEN_FORECASTS).skip(1).map(Time::from_secs) {
        let forecaster = Forecaster::new(site.as_of(now));
        let starts_in = |index| {
            let mut future = forecaster.future(1, index);
            while !future.advance(u32::MAX) {}
            future.starts()
        };
        let futures: Vec<_> = (0..FUTURES).map(starts_in).collect();
        for (position, job) in forecaster.pending().iter().enumerate() {
            let Some(start) = site.logged[job.index()].first_start else { continue };
            let mut starts: Vec<_> = futures.iter().map(|starts| starts[position]).collect();
            let [early, middle, late] = interval(&mut starts).map(|time| time.unwrap_or(Time::MAX));
            score.errors.push((middle - start).secs().abs());
            score.waits_to_come.push((start - now).secs());
            score.inside += u32::from((early..=late).contains(&start));
        }
    }
}

fn median(values: &mut [f64]) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn check(scenarios: &[&str]) {
    let mut score = Score::default();
    for scenario in scenarios {
        add_forecasts(&Recording::new(scenario), &mut score);
    }
    let count = score.errors.len();
    let error = median(&mut score.errors);
    let wait = median(&mut score.waits_to_come);
    let coverage = f64::from(score.inside) / count as f64;
    println!(
        "{scenarios:?}\n{count} forecasts: median error {error} s of {wait} s ({:.2}), {:.0}% inside",
        error / wait,
        100.0 * coverage
    );
    assert!(error <= 0.4 * wait);
    assert!((0.7..=0.9).contains(&coverage));
}

#[test]
fn forecasts_are_near_and_their_intervals_are_honest() {
    check(&FIRST_EIGHT);
}

#[test]
fn forecasts_hold_on_fresh_recordings() {
    check(&FRESH);
    check(&UNSEEN);
}
