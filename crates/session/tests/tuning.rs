//! Drives a search for better settings as the page does: one worker reports, and another runs the trials.

use gridloom_messages::{Part, Query, Reply, Request, RunId, WhichRuns, first_scenario};
use gridloom_schema::Scenario;
use gridloom_schema::report::{AnyReport, TuningReport};
use gridloom_schema::scenario::Tune;
use gridloom_session::Session;
use gridloom_study::{Inputs, Trials, Tuning, run_to_end};

fn scenario(seed: u64) -> Scenario {
    Scenario { seed, tune: Some(Tune { evaluations: 100, ..Tune::default() }), ..first_scenario() }
}

fn start(scenario: &Scenario, which_runs: WhichRuns) -> Request {
    Request::Start { scenario: scenario.clone().into(), files: Vec::new(), which_runs }
}

fn ask(session: &mut Session, request: Request) -> Reply {
    session.handle(RunId(1), request, Vec::new());
    while session.step() {}
    session.take_replies().remove(0).1
}

fn pooled(scenario: &Scenario, main: &mut Session, worker: &mut Session) -> TuningReport {
    let mut parts: Vec<Part> = Vec::new();
    loop {
        let reply = ask(main, start(scenario, WhichRuns::Fold(parts.clone())));
        let Reply::Report(AnyReport::Tuning(report)) = reply else { panic!("{reply:?}") };
        if report.is_final() {
            return *report;
        }
        for trial in report.next {
            let reply = ask(worker, start(scenario, WhichRuns::Trial(trial)));
            let Reply::Part(part) = reply else { panic!("{reply:?}") };
            parts.push(part);
        }
    }
}

fn alone(scenario: Scenario) -> TuningReport {
    let tuning = Tuning::new(scenario, &Inputs::default()).unwrap();
    let mut trials = Trials::default();
    loop {
        let report = tuning.report(&trials).unwrap();
        if report.is_final() {
            return report;
        }
        for trial in &report.next {
            trials.add(&run_to_end(tuning.start(trial).unwrap()).unwrap());
        }
    }
}

#[test]
fn workers_find_what_the_library_does_whatever_they_served_before() {
    let mut main = Session::new(|| 0.0);
    let mut worker = Session::new(|| 0.0);
    for seed in [0, 1] {
        assert_eq!(pooled(&scenario(seed), &mut main, &mut worker), alone(scenario(seed)));
    }
    let Reply::File(page) = ask(&mut main, Request::About(RunId(1), Query::LogReport)) else {
        panic!("there is no page");
    };
    assert!(String::from_utf8(page).unwrap().contains("were held out"));
}

#[test]
fn the_light_worker_does_not_tune() {
    assert!(start(&first_scenario(), WhichRuns::All).is_light());
    assert!(!start(&scenario(0), WhichRuns::All).is_light());
}
