//! Names the parts of a scenario in which it differs from another, in the words of the page's forms.

use gridloom_schema::Scenario;

/// Lists the differences that a new file can make or keep. Where the jobs come from is not among them.
pub(crate) fn differences(one: &Scenario, other: &Scenario) -> Vec<&'static str> {
    let mut names = Vec::new();
    // Each named difference is taken out of this copy, so that what is left at the end has no name.
    let mut rest = one.clone();
    macro_rules! compare {
        ($name:literal: $($($key:ident).+),+) => {
            if $(rest.$($key).+ != other.$($key).+)||+ {
                names.push($name);
                $(rest.$($key).+.clone_from(&other.$($key).+);)+
            }
        };
    }
    compare!("typed jobs": workload.table);
    compare!("columns": workload.columns);
    compare!("time zone": workload.zone);
    compare!("arrival": workload.arrival);
    compare!("joining": workload.join);
    compare!("window": workload.window);
    compare!("random window": workload.random_window);
    compare!("warm-up": workload.measure);
    compare!("filters": workload.filter);
    compare!("load": workload.load);
    compare!("shake": workload.shake);
    compare!("resampling": workload.resample);
    compare!("estimates": workload.estimates);
    compare!("fluctuation": workload.fluctuation);
    compare!("rules": grid.offline, grid.overrun, workload.cut_overruns);
    compare!("strategies": strategies, workflow.strategies, market.strategies);
    compare!("ranking": compare);
    compare!("slowdown bound": slowdown_bound);
    compare!("formulas": formulas);
    compare!("policies": policies);
    compare!("sites": grid.sites);
    compare!("speeds": grid.speeds);
    compare!("carbon intensities": grid.energy.carbon);
    compare!("prices": grid.energy.price);
    compare!("watts": grid.energy);
    compare!("outages": grid.outages);
    compare!("what-ifs": what_if, cluster.what_if);
    compare!("corrections": cluster.set);
    compare!("forecast": cluster.forecast);
    compare!("repeats": cluster.repeats);
    compare!("limits": grid.wall_limit, grid.user_limit);
    compare!("optimiser": optimize);
    compare!("schedulers": federation);
    compare!("platform": workflow.platform);
    compare!("target": workflow.reliability);
    compare!("typed tasks": market.tasks);
    compare!("resources": market.resources);
    compare!("deadline": market.deadline);
    compare!("budget": market.budget);
    compare!("axes of the heat map": market.deadlines, market.budgets);
    compare!("sweeps": study);
    compare!("tuning": tune);
    compare!("seed": seed);
    if without_source(rest) != without_source(other.clone()) {
        names.push("other settings");
    }
    names
}

fn without_source(mut scenario: Scenario) -> Scenario {
    scenario.command = Default::default();
    scenario.workload.traces.clear();
    scenario.workload.generator = None;
    scenario.cluster.files.clear();
    scenario.cluster.recording = Default::default();
    scenario.workflow.file = None;
    scenario.workflow.generator = Default::default();
    scenario.market.file = None;
    scenario.market.generator = Default::default();
    scenario
}
