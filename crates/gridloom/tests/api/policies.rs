//! Local policies that are given as code.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{fmt, io};

use gridloom::{BoxError, ErrorKind, Job, Report, Scenario, Site};
use gridloom_testkit::{data, seeded};
use proptest::prelude::*;

use crate::own_code::{Easy, IndexedFcfs, policy};
use crate::{any_grid, assert_refused, placements, starts, three_jobs};

fn with_twins(scenario: Scenario, strategies: &[&str]) -> Result<Report, gridloom::Error> {
    let scenario = scenario.with_policy("my-easy", || Easy)?;
    scenario.with_policy("my-fcfs", IndexedFcfs::default)?.with_strategies(strategies)?.run()
}

fn run_alone(
    scenario: Scenario,
    schedule: fn(&mut Site<'_>) -> Result<(), BoxError>,
) -> Result<Report, gridloom::Error> {
    scenario.with_policy("mine", move || policy(schedule))?.with_strategies(["mine"])?.run()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn easy_and_fcfs_as_code_equal_the_built_in_ones(scenario in any_grid()) {
        let pairs = [
            ["EASY", "my-easy"],
            ["FCFS", "my-fcfs"],
            ["Random-EASY", "Random-my-easy"],
            ["Min_CT+FCFS-EASY", "Min_CT+FCFS-my-easy"],
            ["Min_ST+EASY-FCFS", "Min_ST+EASY-my-fcfs"],
        ];
        let report = with_twins(scenario, pairs.as_flattened()).unwrap();
        for [built_in, own] in pairs {
            prop_assert_eq!(placements(&report, own), placements(&report, built_in), "{}", own);
        }
    }

    #[test]
    fn a_start_by_code_is_explained_with_its_true_time(scenario in any_grid()) {
        let report = with_twins(scenario, &["Min_Lp-FCFS", "Min_Lp-my-fcfs"]).unwrap();
        let [built_in, own] = ["Min_Lp-FCFS", "Min_Lp-my-fcfs"].map(|name| report.run(name).unwrap());
        for job in own.jobs().filter(|job| job.start().is_some()).step_by(7) {
            let [expected, told] = [built_in, own].map(|run| run.explain(&job.id()).unwrap());
            prop_assert_eq!(told.lines().last(), expected.lines().last());
        }
    }
}

#[test]
#[ignore = "needs GRIDLOOM_DATA"]
fn real_kth_starts_under_code_are_the_built_in_ones() {
    let log = Scenario::new().with_trace(data("swf/KTH-SP2-1996-2.1-cln.swf.gz"));
    let report = with_twins(log, &["EASY", "my-easy", "FCFS", "my-fcfs"]).unwrap();
    assert!(starts(&report, "EASY").len() > 28_000);
    assert_eq!(starts(&report, "my-easy"), starts(&report, "EASY"));
    assert_eq!(starts(&report, "my-fcfs"), starts(&report, "FCFS"));
}

#[test]
fn its_jobs_csv_and_its_chart_are_those_of_any_strategy() {
    let report = with_twins(three_jobs(), &["EASY", "my-easy"]).unwrap();
    assert_eq!(starts(&report, "my-easy"), [0.0, 10.0, 2.0]);
    let [built_in, own] = ["EASY", "my-easy"].map(|name| {
        let mut csv = Vec::new();
        report.run(name).unwrap().write_jobs_csv(&mut csv).unwrap();
        csv
    });
    assert_eq!(own, built_in);
    assert!(report.chart("gantt/my-easy").unwrap().contains("my-easy"));
}

#[test]
fn it_runs_in_a_what_if_and_in_a_study() {
    let generated = Scenario::new().with_generated_jobs(200, 32);
    let what_if = generated.clone().with_setting("what_if", ["policy=my-easy"]).unwrap();
    let report = with_twins(what_if, &["FCFS", "EASY"]).unwrap();
    let waits: Vec<_> = report.runs().map(|run| run.metric("mean_wait")).collect();
    assert!(waits[2] == waits[1] && waits[2] != waits[0]);

    let study = generated.with_varied("workload.load", [1, 2]).unwrap().with_repeats(2);
    let results = with_twins(study, &["EASY", "my-easy"]).unwrap().table("results").unwrap();
    let waits_of = |strategy: &str| -> Vec<f64> {
        let rows = results.column("strategy").unwrap().zip(results.column("mean_wait").unwrap());
        let own = rows.filter(|(name, _)| name.text() == Some(strategy));
        own.map(|(_, wait)| wait.number().unwrap()).collect()
    };
    assert_eq!(waits_of("my-easy").len(), 4);
    assert_eq!(waits_of("my-easy"), waits_of("EASY"));
}

#[test]
fn it_is_woken_when_it_asks() {
    let report = run_alone(three_jobs(), |site| {
        let head = site.queue().next().unwrap();
        let due = head.submit() + Duration::from_secs(100);
        if site.now() < due {
            site.wake_at(due)?;
        } else if head.width() <= site.free() {
            site.start(head)?;
        }
        Ok(())
    });
    let report = report.unwrap();
    assert_eq!(starts(&report, "mine"), [100.0, 110.0, 120.0]);
    assert!(report.run("mine").unwrap().explain("first").unwrap().contains("first in line"));
}

#[test]
fn it_sees_each_jobs_own_values_and_each_end() {
    let jobs = [
        Job::new(0.0, 4.0, 2).id("a").estimate(9.0).user("ann").priority(-3).column("cost", 1.5),
        Job::new(1.0, 2.0, 2).id("b").column("risk", 7.0),
    ];
    let seen = Arc::new(Mutex::new(Vec::new()));
    let notes = Arc::clone(&seen);
    let make = move || {
        let notes = Arc::clone(&notes);
        policy(move |site| {
            let mut notes = notes.lock().unwrap();
            for ended in site.ended() {
                notes.push(format!("{} ran {:?}", ended.job().id(), ended.start()..ended.finish()));
            }
            for job in site.arrivals() {
                let columns: Vec<_> = job.columns().collect();
                let (id, user, priority) = (job.id(), job.user(), job.priority());
                notes.push(format!("{id} {user} {priority} {:?} {columns:?}", job.estimate()));
            }
            if site.free() == site.size() {
                site.start(site.queue().next().unwrap())?;
            }
            Ok(())
        })
    };
    let scenario = Scenario::new().with_jobs(jobs).unwrap().with_policy("mine", make).unwrap();
    scenario.with_strategies(["mine"]).unwrap().run().unwrap();
    let expected = ["a ann -3 9s [(\"cost\", 1.5)]", "b  0 2s [(\"risk\", 7.0)]", "a ran 0ns..4s"];
    assert_eq!(*seen.lock().unwrap(), expected);
}

#[test]
fn an_illegal_action_is_an_error_that_names_the_job() {
    let refused = |schedule, words| {
        assert_refused(run_alone(three_jobs(), schedule), ErrorKind::Policy, words);
    };
    refused(
        |site| Ok(site.queue().try_for_each(|job| site.start(job))?),
        "Under mine: Job wide cannot start at 1 s: it needs 4 processors, and Site 0 has 1 free.",
    );
    refused(
        |site| Ok([0, 0].into_iter().try_for_each(|index| site.start_by_index(index))?),
        "Job first cannot start at 0 s: it is not in the queue of Site 0.",
    );
    refused(|site| Ok(site.start_by_index(usize::MAX)?), "No job has the index");
    refused(|site| Ok(site.wake_at(site.now())?), "which is not later");
    refused(|site| Ok(site.wake_at(Duration::MAX)?), "which is out of range");
    refused(|_| Ok(()), "job first is never started");
    refused(
        |site| Ok(site.wake_at(site.now() + Duration::from_secs(1))?),
        "job first is never started",
    );
}

#[test]
fn a_start_that_is_refused_changes_nothing() {
    let report = run_alone(three_jobs(), |site| {
        for job in site.queue() {
            let fits = job.width() <= site.free();
            assert_eq!(site.start(job).is_ok(), fits);
        }
        Ok(())
    });
    assert_eq!(starts(&report.unwrap(), "mine"), [0.0, 10.0, 2.0]);
}

#[test]
fn its_own_error_stops_a_whole_study_and_comes_back() {
    static CALLS: AtomicUsize = AtomicUsize::new(0);
    let fail = |_: &mut Site<'_>| -> Result<(), BoxError> {
        CALLS.fetch_add(1, Ordering::Relaxed);
        Err(io::Error::other("no model").into())
    };
    let study = three_jobs().with_repeats(1_000).with_policy("mine", move || policy(fail)).unwrap();
    let options = gridloom::RunOptions::new().threads(1);
    let error = study.with_strategies(["mine"]).unwrap().run_with(&options).unwrap_err();
    assert_eq!(CALLS.load(Ordering::Relaxed), 1);
    assert_eq!(
        (error.kind(), error.to_string()),
        (ErrorKind::Policy, "Under mine: no model".into())
    );
    assert!(!error.own_error().unwrap().is::<fmt::Error>());
    assert!(error.into_own_error().unwrap().is::<io::Error>());
}

#[test]
fn a_name_that_cannot_work_is_refused() {
    let settings = ErrorKind::Settings;
    assert_refused(three_jobs().with_policy("easy", || Easy), settings, "built-in meaning");
    assert_refused(three_jobs().with_policy("my policy", || Easy), settings, "only letters");
    assert_refused(with_twins(three_jobs(), &["my-esay"]), settings, "Did you mean my-easy?");
    assert_refused(
        with_twins(three_jobs(), &["Min_CT-my-easy"]),
        settings,
        "as in Min_CT+EASY-my-easy",
    );
}

#[test]
fn a_saved_scenario_asks_for_its_code() {
    let generated = Scenario::new().with_generated_jobs(20, 8).with_strategies(["mine"]).unwrap();
    let saved = generated.with_policy("mine", || Easy).unwrap().to_toml().unwrap();
    let opened = Scenario::from_toml(&saved).unwrap();
    assert_refused(opened.run(), ErrorKind::Settings, "mine is code");
    assert_eq!(
        starts(&opened.with_policy("mine", || Easy).unwrap().run().unwrap(), "mine").len(),
        20
    );
}
