//! Metrics and bounds, against hand calculations.

use gridloom_batch::bounds::width_classes;
use gridloom_batch::{Setup, simulate};
use gridloom_schedule::metrics::{Measured, measure};
use gridloom_schema::{Metric, Metrics, Overrun};
use gridloom_testkit::batch::jobs;

fn measured(sizes: &[u32], rows: &[(i64, u32, i64, i64)]) -> Measured {
    let schedule = simulate(jobs(rows), &Setup::new(sizes, "Min_Lp-FCFS".parse().unwrap()));
    measure(&schedule)
}

fn assert_close(metrics: &Metrics, expected: &[(Metric, f64)]) {
    for &(metric, value) in expected {
        let found = metrics[&metric].unwrap();
        assert!((found - value).abs() < 1e-12, "{metric}: {found} is not {value}");
    }
}

/// Site 0 runs 100-120, 120-125 and 125-125; site 1 runs 100-110; site 2 is idle.
const ROWS: [(i64, u32, i64, i64); 4] =
    [(100, 4, 20, 20), (100, 2, 10, 10), (104, 3, 5, 5), (105, 4, 0, 0)];
const SIZES: [u32; 3] = [4, 2, 1];

#[test]
fn the_grid_matches_a_hand_calculation() {
    assert_close(
        &measured(&SIZES, &ROWS).grid,
        &[
            (Metric::Makespan, 25.0),
            (Metric::Utilization, (80.0 + 20.0 + 15.0) / (25.0 * 7.0)),
            (Metric::Throughput, 4.0 / 25.0),
            (Metric::MeanWait, (16.0 + 20.0) / 4.0),
            (Metric::MedianWait, 0.0),
            (Metric::P95Wait, 20.0),
            (Metric::MaxWait, 20.0),
            (Metric::MeanTurnaround, (20.0 + 10.0 + 21.0 + 20.0) / 4.0),
            (Metric::MeanResponseRatio, (1.0 + 1.0 + 21.0 / 5.0 + 21.0) / 4.0),
            (Metric::MeanBoundedSlowdown, (1.0 + 1.0 + 2.1 + 2.0) / 4.0),
            (Metric::CompetitiveRatio, 25.0 / 20.0),
        ],
    );
}

#[test]
fn sites_use_the_grids_period() {
    let sites = measured(&SIZES, &ROWS).sites;
    assert_eq!(sites.iter().map(|site| site.jobs).collect::<Vec<_>>(), [3, 1, 0]);
    assert_close(
        &sites[0].metrics,
        &[(Metric::MedianWait, 16.0), (Metric::CompetitiveRatio, 25.0 / 23.75)],
    );
    assert_close(&sites[1].metrics, &[(Metric::Utilization, 0.4), (Metric::Throughput, 0.04)]);
    assert_close(&sites[2].metrics, &[(Metric::Utilization, 0.0)]);
    assert_eq!(sites[2].metrics[&Metric::MeanWait], None);
}

#[test]
fn a_makespan_of_zero_divides_nothing() {
    let grid = measured(&[1], &[(5, 1, 0, 0)]).grid;
    let undefined: Vec<Metric> =
        grid.keys().copied().filter(|metric| grid[metric].is_none()).collect();
    let of_time = [Metric::Utilization, Metric::Throughput, Metric::CompetitiveRatio];
    let of_users = [Metric::UserFairness, Metric::WorstUserSlowdown];
    assert_eq!(undefined, [&of_time[..], &of_users].concat());
}

#[test]
fn wide_jobs_count_against_the_wide_sites() {
    let jobs = jobs(&[(0, 2, 10, 10), (0, 3, 40, 40), (0, 9, 100, 100)]);
    let classes = width_classes(&jobs, &[2, 4, 4], &[], Overrun::Run);
    let found: Vec<_> = classes.iter().map(|class| (class.wider_than, class.seconds())).collect();
    assert_eq!(found, [(0, 140.0 / 10.0), (2, 120.0 / 8.0)]);
}
