//! Brokers that are given as code.

use gridloom::{Arrival, BoxError, ErrorKind, PolicyParts, Report, Scenario};
use gridloom_testkit::{data, seeded};
use proptest::prelude::*;

use crate::own_code::{Easy, LeastWork, broker};
use crate::{any_grid, assert_refused, placements, three_jobs};

/// Min_Lp: the fewest jobs per processor.
fn fewest_jobs(arrival: &Arrival<'_>) -> Result<usize, BoxError> {
    let load = |site: &gridloom::SiteView<'_>| {
        (site.queue_length() + site.running_count()) as f64 / f64::from(site.size())
    };
    Ok(arrival.candidates().min_by(|a, b| load(a).total_cmp(&load(b))).unwrap().index())
}

fn with_twins(scenario: Scenario, strategies: &[&str]) -> Result<Report, gridloom::Error> {
    scenario
        .with_broker("least-work", || LeastWork)?
        .with_broker("fewest", || broker(fewest_jobs))?
        .with_policy("my-easy", || Easy)?
        .with_policy_parts("widest", PolicyParts::new().order("-width"))?
        .with_strategies(strategies)?
        .run()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn brokers_as_code_equal_the_built_in_ones(scenario in any_grid()) {
        let pairs = [
            ["Min_LB-SJBF", "least-work-SJBF"],
            ["Min_LB-EASY", "least-work-my-easy"],
            ["Min_LB-widest", "least-work-widest"],
            ["Min_Lp-EASY++", "fewest-EASY++"],
        ];
        let report = with_twins(scenario, pairs.as_flattened()).unwrap();
        for [built_in, own] in pairs {
            prop_assert_eq!(placements(&report, own), placements(&report, built_in), "{}", own);
        }
        let [built_in, own] = pairs[0].map(|name| report.run(name).unwrap());
        if let Some(job) = own.jobs().filter(|job| job.start().is_some()).last() {
            let [expected, told] = [built_in, own].map(|run| run.explain(&job.id()).unwrap());
            prop_assert_eq!(told.lines().last(), expected.lines().last());
        }
    }
}

#[test]
#[ignore = "needs GRIDLOOM_DATA"]
fn real_kth_sites_under_code_are_the_built_in_ones() {
    let log = Scenario::new().with_trace(data("swf/KTH-SP2-1996-2.1-cln.swf.gz"));
    let report =
        with_twins(log.with_sites([100, 32, 16]), &["Min_LB-EASY", "least-work-my-easy"]).unwrap();
    assert_eq!(placements(&report, "least-work-my-easy"), placements(&report, "Min_LB-EASY"));
}

fn run_alone(
    choose: fn(&Arrival<'_>) -> Result<usize, BoxError>,
) -> Result<Report, gridloom::Error> {
    let scenario = three_jobs().with_sites([3, 4]).with_broker("mine", move || broker(choose))?;
    scenario.with_strategies(["mine-FCFS"])?.run()
}

#[test]
fn it_sees_the_work_that_is_left() {
    let report = run_alone(|arrival| {
        let work = arrival.sites().map(|site| site.remaining_work()).collect::<Vec<_>>();
        // By 2 s, `first` has 8 s left on 3 processors, and `wide` is still queued with 10 s on 4.
        if arrival.job().id() == "narrow" {
            assert_eq!(work, [0.0, 64.0]);
        }
        Ok(1)
    });
    let sites: Vec<_> =
        placements(&report.unwrap(), "mine-FCFS").iter().map(|placed| placed.1).collect();
    assert_eq!(sites, [Some(1); 3]);
}

#[test]
fn a_wrong_choice_is_an_error_that_names_the_job() {
    let too_narrow = "Job wide cannot go to site 0: it needs 4 processors, and Site 0 has 3.";
    assert_refused(run_alone(|_| Ok(0)), ErrorKind::Policy, too_narrow);
    assert_refused(run_alone(|_| Ok(2)), ErrorKind::Policy, "Job first cannot go to site 2");
    assert_refused(
        run_alone(|_| Err("no map".into())),
        ErrorKind::Policy,
        "Under mine-FCFS: no map",
    );
}

#[test]
fn a_broker_alone_is_no_strategy() {
    assert_refused(with_twins(three_jobs(), &["fewest"]), ErrorKind::Settings, "as in fewest-EASY");
    assert_refused(
        with_twins(three_jobs(), &["fewest-ESAY"]),
        ErrorKind::Settings,
        "Did you mean EASY?",
    );
}
