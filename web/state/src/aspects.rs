//! Names the parts of a scenario in which it differs from another, in the words of the page's forms.

use gridloom_schema::Scenario;
use gridloom_schema::scenario::Workload;

/// Lists the differences that a new file can make or keep. Which file is read is not among them.
pub(crate) fn differences(one: &Scenario, other: &Scenario) -> Vec<&'static str> {
    let mut aspects = workload_aspects(&one.workload, &other.workload);
    let limits = |scenario: &Scenario| (scenario.grid.wall_limit, scenario.grid.user_limit);
    let rules = |scenario: &Scenario| (scenario.grid.offline, scenario.grid.overrun);
    aspects.extend([
        ("strategies", one.strategies == other.strategies),
        ("ranking", one.compare == other.compare),
        ("grouping", one.by == other.by),
        ("formulas", one.formulas == other.formulas),
        ("sites", one.grid.sites == other.grid.sites),
        ("outages", one.grid.outages == other.grid.outages),
        ("what-ifs", one.what_if == other.what_if),
        ("limits", limits(one) == limits(other)),
        ("rules", rules(one) == rules(other)),
        ("optimiser", one.optimize == other.optimize),
        ("schedulers", one.federation == other.federation),
        ("platform", one.workflow.platform == other.workflow.platform),
        ("target", one.workflow.reliability == other.workflow.reliability),
        ("typed tasks", one.market.tasks == other.market.tasks),
        ("resources", one.market.resources == other.market.resources),
        ("deadline", one.market.deadline == other.market.deadline),
        ("budget", one.market.budget == other.market.budget),
        ("deadlines of the heat map", one.market.deadlines == other.market.deadlines),
        ("budgets of the heat map", one.market.budgets == other.market.budgets),
        ("seed", one.seed == other.seed),
    ]);
    aspects.into_iter().filter(|(_, is_same)| !is_same).map(|(name, _)| name).collect()
}

fn workload_aspects(one: &Workload, other: &Workload) -> Vec<(&'static str, bool)> {
    // Every field is named, so that a new setting does not compile until it is given a word.
    let Workload {
        traces: _,
        generator: _,
        table,
        columns,
        align,
        load,
        shake,
        resample,
        cut_overruns,
        estimates,
        fluctuation,
        window,
        measure,
        filter,
    } = one;
    vec![
        ("typed jobs", *table == other.table),
        ("columns", *columns == other.columns),
        ("alignment", *align == other.align),
        ("window", *window == other.window),
        ("warm-up", *measure == other.measure),
        ("filters", *filter == other.filter),
        ("load", *load == other.load),
        ("shake", *shake == other.shake),
        ("resampling", *resample == other.resample),
        ("cut run times", *cut_overruns == other.cut_overruns),
        ("estimates", *estimates == other.estimates),
        ("fluctuation", *fluctuation == other.fluctuation),
    ]
}
