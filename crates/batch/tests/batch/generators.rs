//! Tests that synthetic workloads have the distributions and limits that their settings ask for.

use gridloom_batch::generate::generate;
use gridloom_jobs::Job;
use gridloom_schema::scenario::{Generator, Lublin, Simple};

fn jobs(generator: Generator, seed: u64) -> Vec<Job> {
    generate(&generator, seed).records().map(|record| record.job).collect()
}

fn mean(jobs: &[Job], value: impl Fn(&Job) -> f64) -> f64 {
    jobs.iter().map(value).sum::<f64>() / jobs.len() as f64
}

#[test]
fn simple_jobs_have_the_chosen_means() {
    let jobs = jobs(Generator::Simple(Simple { jobs: 50_000, ..Simple::default() }), 3);
    let near =
        |found: f64, expected: f64| assert!((found / expected - 1.0).abs() < 0.02, "{found}");
    near(jobs[49_999].submit.secs() / 49_999.0, 600.0);
    near(mean(&jobs, |job| job.run.secs()), 1_800.0);
    near(mean(&jobs, |job| job.estimate.secs()), 2_700.0);
    near(mean(&jobs, |job| job.width.into()), 8.5);
}

#[test]
fn simple_priorities_cover_their_range() {
    let model = Simple { priority: "uniform:1:3".parse().unwrap(), ..Simple::default() };
    let workload = generate(&Generator::Simple(model), 0);
    let found: std::collections::BTreeSet<i32> =
        workload.records().map(|record| record.priority).collect();
    assert_eq!(found, [1, 2, 3].into());
}

#[test]
fn lublin_jobs_fit_their_machine_and_their_estimates() {
    for processors in [1, 2, 5, 100, 4_096] {
        for job in jobs(Generator::Lublin(Lublin { processors, ..Lublin::default() }), 1) {
            assert!((1..=processors).contains(&job.width));
            assert!(job.estimate >= job.run && job.estimate.millis() % 60_000 == 0, "{job:?}");
        }
    }
}

#[test]
fn the_arrival_rate_changes_arrivals_alone() {
    let at_rate = |arrival_rate| {
        jobs(Generator::Lublin(Lublin { jobs: 20_000, arrival_rate, ..Lublin::default() }), 1)
    };
    let usual = at_rate(1.0);
    let doubled = at_rate(2.0);
    assert!(usual.iter().zip(&doubled).all(|(a, b)| (a.width, a.run) == (b.width, b.run)));
    let ratio = usual[19_999].submit.secs() / doubled[19_999].submit.secs();
    assert!((ratio - 2.0).abs() < 0.02, "{ratio}");
}
