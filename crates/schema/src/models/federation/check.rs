//! Checks a federation's schedulers, links and rules.

use gridloom_base::text::counted;

use crate::Scenario;
use crate::limits::{MAX_SITES, MAX_STRATEGIES};
use crate::models::grid::site_count;
use crate::scenario::{Check, Federation};

pub(super) fn check(check: &mut Check, scenario: &Scenario) {
    check.jobs_on_sites(scenario);
    check.nothing_that_only_simulate_has(scenario);
    check.outages(&scenario.grid.outages, site_count(scenario));
    check.federation(&scenario.federation, site_count(scenario));
    check.policies(scenario);
    check.optimize(&scenario.optimize);
}

impl Check {
    fn federation(&mut self, federation: &Federation, sites: usize) {
        self.require(
            !federation.forward.is_empty(),
            "federation.forward",
            "Choose at least one rule of forwarding.",
        );
        self.within(
            "federation.central",
            "The number of runs",
            (federation.forward.len() + federation.central.len()) as f64,
            0.0,
            MAX_STRATEGIES as f64,
        );
        self.require(
            !federation.central.iter().any(|strategy| strategy.is_recorded()),
            "federation.central",
            "Recorded is no broker. Compare with it on a grid.",
        );
        let owned: u64 = federation.clusters.iter().map(|&count| u64::from(count)).sum();
        self.require(
            !federation.clusters.contains(&0),
            "federation.clusters",
            "A scheduler needs at least 1 cluster.",
        );
        self.require(
            owned <= sites as u64,
            "federation.clusters",
            &format!(
                "The schedulers own {}, and the grid has only {sites}.",
                counted(owned, "cluster")
            ),
        );
        self.within(
            "federation.arity",
            "The number of children",
            federation.arity.into(),
            1.0,
            MAX_SITES as f64,
        );
        self.within("federation.delay", "The delay in seconds", federation.delay.secs(), 0.0, 1e7);
        self.within(
            "federation.max_forwards",
            "The number of forwards",
            federation.max_forwards.into(),
            0.0,
            100.0,
        );
        self.within(
            "federation.priority_levels",
            "The number of priorities",
            federation.priority_levels.unwrap_or(1).into(),
            1.0,
            1_000.0,
        );
        let schedulers = federation.groups(sites).len();
        for (index, link) in federation.links.iter().enumerate() {
            let key = |key: &str| format!("federation.links[{index}].{key}");
            self.one_of(&key("a"), "scheduler", link.a, schedulers);
            self.one_of(&key("b"), "scheduler", link.b, schedulers);
            self.require(link.a != link.b, &key("b"), "A link joins two different schedulers.");
            self.within(
                &key("delay"),
                "The delay in seconds",
                link.delay.unwrap_or_default().secs(),
                0.0,
                1e7,
            );
        }
    }
}
