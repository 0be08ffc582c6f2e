//! The scenario on which the page opens.

use gridloom_schema::Scenario;
use gridloom_schema::scenario::{Generator, Lublin, Site};

/// It is built in code and not read from a file, so that the page and its first worker need no TOML parser.
pub fn first_scenario() -> Scenario {
    let names = ["Min_LB-EASY", "Min_LB-FCFS", "Min_ST+EASY-EASY", "Random-EASY"];
    let strategies = names.iter().flat_map(|name| name.parse()).collect();
    let jobs = Lublin { jobs: 500, processors: 32, arrival_rate: 3.0, ..Lublin::default() };
    let site = |name: &str, processors| Site { name: name.into(), processors };

    let mut scenario = Scenario { strategies, ..Scenario::default() };
    scenario.workload.generator = Some(Generator::Lublin(jobs));
    scenario.grid.sites = vec![site("North", 48), site("East", 32), site("West", 16)];
    scenario
}
