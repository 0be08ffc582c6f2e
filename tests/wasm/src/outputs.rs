//! Results that pass through every generator, policy, broker and use of floating point.

use gridloom_schema::scenario::{Example, Fluctuation};
use gridloom_schema::{Broker, LocalPolicy, Named, Overrun, Scenario, Strategy};
use gridloom_study::{GridStudy, InTurn, example, generated_trace, run_to_end, to_json};

/// JSON writes each float with enough digits to give back its bits.
fn output(scenario: Scenario) -> String {
    let trace = generated_trace(&scenario.workload.generator.unwrap(), scenario.seed);
    let result = run_to_end(InTurn::new(GridStudy::new(scenario, trace.into()).unwrap()));
    let mut jobs = Vec::new();
    result.write_jobs_csv(0, &mut jobs).unwrap();
    to_json(&result.report) + &String::from_utf8(jobs).unwrap()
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

pub fn all() -> String {
    Example::ALL.iter().map(|&name| example(name)).chain([every_strategy()]).map(output).collect()
}
