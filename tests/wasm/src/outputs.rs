//! Results that pass through every model and every use of floating point.

use gridloom_messages::{Query, Reply, Request, RunId, WhichRuns};
use gridloom_schema::scenario::{Command, Example, Fluctuation, Forecast, Method};
use gridloom_schema::{Broker, LocalPolicy, Named, Overrun, Scenario, Strategy};
use gridloom_session::Session;
use gridloom_study::example;

const RUN: RunId = RunId(1);

fn answer(session: &mut Session, id: RunId, request: Request) -> Reply {
    session.handle(id, request, Vec::new());
    while session.step() {}
    let (_, reply) = session.take_replies().remove(0);
    reply
}

/// JSON writes each float with enough digits to give back its bits.
fn output(scenario: Scenario) -> String {
    let mut session = Session::new(|| 0.0);
    let mut run = |which_runs| {
        answer(
            &mut session,
            RUN,
            Request::Start { scenario: scenario.clone().into(), files: Vec::new(), which_runs },
        )
    };
    if let Reply::Count(count) = run(WhichRuns::All) {
        let part = |index| {
            if let Reply::Part(part) = run(WhichRuns::One(index)) {
                part
            } else {
                panic!("no part")
            }
        };
        let parts = (0..count).map(part).collect();
        run(WhichRuns::Fold(parts));
    }
    let mut file = |query| match answer(&mut session, RunId(2), Request::About(RUN, query)) {
        Reply::File(bytes) => String::from_utf8(bytes).ok(),
        _ => None,
    };
    file(Query::ReportJson).expect("every scenario has a report")
        + &file(Query::JobsCsv { row: 0 }).unwrap_or_default()
}

fn every_strategy() -> Scenario {
    let mut scenario = example(Example::ThreeSites);
    let with_each_local =
        |&broker| LocalPolicy::ALL.iter().map(move |&local| Strategy::new(broker, None, local));
    scenario.strategies = Broker::ALL.iter().flat_map(with_each_local).collect();
    scenario.workload.fluctuation = Some(Fluctuation::PAPER);
    scenario.workload.window.first = Some(150);
    scenario.grid.overrun = Overrun::Kill;
    scenario.seed = gridloom_schema::limits::MAX_SEED;
    scenario
}

fn genetic(command: Command) -> Scenario {
    let mut scenario = Scenario { command, ..example(Example::SmallBatch) };
    let settings = &mut scenario.optimize;
    settings.method = Method::CalibGa;
    settings.repeats = 2;
    settings.genetic.population = 10;
    scenario
}

fn questions_to_a_cluster() -> Scenario {
    let mut scenario = example(Example::Cluster);
    let settings = &mut scenario.cluster;
    settings.repeats = Some(3);
    settings.what_if = vec!["PriorityWeightAge=50000; PriorityDecayHalfLife=30; load=1.2".into()];
    let at = Some("2026-01-05T00:30".into());
    settings.forecast = Some(Forecast { at, samples: Some(10), ..Forecast::default() });
    scenario
}

fn short_example(&name: &Example) -> Scenario {
    let mut scenario = example(name);
    scenario.optimize.evaluations = Some(200);
    scenario.workflow.effort = 0.1;
    scenario.cluster.repeats = Some(2);
    scenario
}

pub fn all() -> String {
    let others = [
        every_strategy(),
        genetic(Command::Optimize),
        genetic(Command::Calibrate),
        questions_to_a_cluster(),
    ];
    Example::ALL.iter().map(short_example).chain(others).map(output).collect()
}
