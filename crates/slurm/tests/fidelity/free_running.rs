//! Whole schedules, from dumps that tell nothing of what Slurm decided.

use std::sync::Arc;

use gridloom_base::Time;
use gridloom_cluster::{Replay, ReplayOptions, Replayed, shaken};
use gridloom_slurm::Site;

use crate::recording::{
    FIRST_EIGHT, FRESH, PREEMPTING, Recording, Starts, UNSEEN, mean, recorded_starts,
};

const REPEATS: u64 = 20;

fn replays(site: &Site) -> impl Iterator<Item = Replayed> {
    (0..REPEATS).map(|seed| {
        let jobs = Arc::new(shaken(&site.jobs, Time::from_secs(1), seed));
        let options = ReplayOptions { seed, passes_from: site.passes_from };
        Replay::new(Arc::clone(&site.cluster), jobs, options).finish()
    })
}

fn simulated_starts(site: &Site) -> Vec<Starts> {
    let starts_of = |replayed: Replayed| {
        let mut starts = Starts::new();
        for attempt in &replayed.schedule.attempts {
            let id = site.logged[attempt.job.index()].id.to_string();
            starts.entry(id).or_insert((replayed.schedule.job(attempt.job).submit, attempt.start));
        }
        starts
    };
    replays(site).map(starts_of).collect()
}

fn mean_wait(starts: &Starts) -> f64 {
    mean(starts.values().map(|&(submit, start)| (start - submit).secs()))
}

/// Jobs are matched by their places in the order of submission, as Slurm gives out other ids on each run.
fn mean_start_error(a: &Starts, b: &Starts) -> f64 {
    let in_order = |starts: &Starts| {
        let numbers =
            |id: &str| id.split('_').map(|part| part.parse().unwrap()).collect::<Vec<u32>>();
        let mut list: Vec<_> =
            starts.iter().map(|(id, &(_, start))| (numbers(id), start)).collect();
        list.sort();
        list
    };
    assert_eq!(a.len(), b.len());
    mean(in_order(a).iter().zip(&in_order(b)).map(|(a, b)| (a.1 - b.1).secs().abs()))
}

/// The repeat whose starts are nearest to those of the others, which is the one that users are shown.
fn typical(repeats: &[Starts]) -> &Starts {
    let distance = |one: &Starts, other: &Starts| {
        one.values().zip(other.values()).map(|(a, b)| (a.1 - b.1).millis().abs()).sum::<i64>()
    };
    let distance_to_all =
        |one: &&Starts| repeats.iter().map(|other| distance(one, other)).sum::<i64>();
    repeats.iter().min_by_key(distance_to_all).unwrap()
}

/// Gives the mean relative error of the mean wait, and the typical repeat's start error as a multiple of Slurm's own.
fn errors_on(scenarios: &[&str]) -> (f64, f64) {
    let mut wait_errors = Vec::new();
    let mut slurms_start_error = 0.0;
    let mut own_start_error = 0.0;
    let mut any_repeats_error = 0.0;
    for scenario in scenarios {
        let recordings = Recording::pair(scenario);
        let recorded = recordings.each_ref().map(|one| recorded_starts(&one.site()));
        let simulated = simulated_starts(&recordings[0].stripped_site());

        let waits = recorded.each_ref().map(mean_wait);
        let wait = mean(simulated.iter().map(mean_wait));
        let wait_error = wait / mean(waits) - 1.0;
        let slurms = mean_start_error(&recorded[0], &recorded[1]);
        let against_both = |own| mean(recorded.iter().map(|one| mean_start_error(own, one)));
        let own = against_both(typical(&simulated));
        any_repeats_error += mean(simulated.iter().map(against_both));
        println!(
            "{scenario:18} waits {waits:4.0?}, model {wait:4.0} ({:+.1}%); start errors {slurms:3.0}, model {own:3.0}",
            100.0 * wait_error
        );
        wait_errors.push(wait_error.abs());
        slurms_start_error += slurms;
        own_start_error += own;
    }
    let errors = (mean(wait_errors), own_start_error / slurms_start_error);
    println!(
        "The wait is off by {:.1}%, and starts by {:.2} times Slurm's own",
        100.0 * errors.0,
        errors.1
    );
    println!("The average repeat's are off by {:.2} times", any_repeats_error / slurms_start_error);
    errors
}

#[test]
fn schedules_are_as_near_to_slurms_as_those_are_to_each_other() {
    let (wait_error, start_error) = errors_on(&FIRST_EIGHT);
    assert!(wait_error <= 0.07);
    assert!(start_error <= 1.1);
}

#[test]
fn schedules_are_as_near_on_fresh_recordings() {
    for (wait_error, start_error) in [errors_on(&FRESH), errors_on(&UNSEEN)] {
        assert!(wait_error <= 0.07);
        assert!(start_error <= 1.1);
    }
}

#[test]
fn schedules_with_preemption_are_near_slurms() {
    for scenario in PREEMPTING {
        let recordings = Recording::pair(scenario);
        let count_in = |one: &Recording| one.unpacked("sacct.txt").matches("|PREEMPTED|").count();
        let recorded = recordings.each_ref().map(|one| count_in(one) as f64);
        let preemptions_in = |replayed: Replayed| {
            replayed.allocations.iter().filter(|one| one.preempted_by.is_some()).count() as f64
        };
        let simulated = mean(replays(&recordings[0].stripped_site()).map(preemptions_in));
        println!("{scenario}: preemptions {recorded:?}, model {simulated:.1}");
        assert!((simulated / mean(recorded) - 1.0).abs() <= 0.35);
    }
    let (wait_error, _) = errors_on(&PREEMPTING);
    assert!(wait_error <= 0.07);
}

#[test]
fn two_more_nodes_change_the_wait_as_they_did_for_slurm() {
    let recorded_waits = |scenario: &str| {
        let wait_of =
            |end| mean_wait(&recorded_starts(&Recording::new(&format!("{scenario}{end}")).site()));
        ["", "-again", "-third"].map(wait_of)
    };
    let before = recorded_waits("whatif-base");
    let after = recorded_waits("whatif-nodes");
    let changes = after.iter().flat_map(|after| before.map(|before| after - before));
    let least = changes.clone().fold(f64::INFINITY, f64::min);
    let most = changes.fold(f64::NEG_INFINITY, f64::max);

    let baseline = Recording::new("whatif-base").stripped_site();
    let changed = baseline.changed(&["NodeName=n[9-10]".parse().unwrap()]).unwrap();
    let simulated_wait = |site| mean(simulated_starts(site).iter().map(mean_wait));
    let predicted = simulated_wait(&changed) - simulated_wait(&baseline);
    println!(
        "Slurm went from {before:.0?} to {after:.0?}: {least:.0} to {most:.0} s. Predicted: {predicted:.0} s"
    );
    assert!((least..=most).contains(&predicted));
}
