//! Checks a grid's sites, limits, formulas and outages.

use gridloom_base::text::count;

use crate::limits::{MAX_PROCESSORS, MAX_RETRIES, MAX_SITES, MAX_STRATEGIES};
use crate::scenario::{Check, Outages, Site};
use crate::{Scenario, Span, Strategy};

/// Times are counted in milliseconds, so a shorter duration would be none.
const LEAST_SECONDS: f64 = 0.001;

pub(super) fn check(check: &mut Check, scenario: &Scenario) {
    check.jobs_on_sites(scenario);
    check.outages(&scenario.grid.outages, site_count(scenario));
    check.policies(scenario);
    check.optimize(&scenario.optimize);
    if scenario.strategies.contains(&Strategy::RECORDED) {
        check.keeps_recorded_times("strategies", scenario);
    }
    let mut what_if_policies = scenario.what_if.iter().filter_map(|change| change.policy);
    check.require(
        !what_if_policies.any(Strategy::is_recorded),
        "what_if",
        "Recorded is what happened, so it is no what-if. List it among the strategies.",
    );
}

/// Unless sites are listed, each log brings its own machine.
pub(crate) fn site_count(scenario: &Scenario) -> usize {
    if scenario.grid.sites.is_empty() {
        scenario.workload.traces.len().max(1)
    } else {
        scenario.grid.sites.len()
    }
}

impl Check {
    /// Checks what every model that runs jobs on a grid reads.
    pub(crate) fn jobs_on_sites(&mut self, scenario: &Scenario) {
        self.strategies("strategies", scenario.strategies.len());
        self.workload(&scenario.workload);
        self.sites(&scenario.grid.sites);
        self.one_for_each_site("grid.speeds", scenario.grid.speeds.len(), site_count(scenario));
        self.energy(scenario, site_count(scenario));
        self.slowdown_bound(scenario.slowdown_bound);
        for change in &scenario.what_if {
            self.wall_limit("what_if", change.wall_limit);
        }
        self.wall_limit("grid.wall_limit", scenario.grid.wall_limit);
        let changes = scenario.what_if.len() as f64;
        self.within("what_if", "The number of changes", changes, 0.0, MAX_STRATEGIES as f64);
    }

    /// Refuses the settings that move arrivals, after which the log's starts no longer fit its jobs.
    pub(crate) fn keeps_recorded_times(&mut self, setting: &str, scenario: &Scenario) {
        let workload = &scenario.workload;
        self.require(
            workload.generator.is_none(),
            setting,
            "Generated jobs have no recorded schedule. Open a log that has starts.",
        );
        let moves_arrivals = scenario.grid.offline
            || workload.load != 1.0
            || workload.shake.is_some()
            || workload.resample;
        self.require(
            !moves_arrivals,
            setting,
            "The recorded schedule needs the log's own arrivals, so it cannot go with offline, a load factor, \
             a shake or resampling.",
        );
    }

    /// Refuses the settings of a grid that its other models would ignore.
    pub(crate) fn nothing_that_only_simulate_has(&mut self, scenario: &Scenario) {
        let grid = &scenario.grid;
        let has_limits = grid.wall_limit.is_some() || grid.user_limit.is_some();
        if has_limits || !scenario.what_if.is_empty() {
            self.refuse("grid", "Only simulate has what-ifs, and limits on wall time and users.");
        }
    }

    pub(crate) fn no_outages(&mut self, scenario: &Scenario) {
        if scenario.grid.outages != Outages::default() {
            self.refuse("grid.outages", "Only simulate and federate model outages.");
        }
    }

    pub(crate) fn slowdown_bound(&mut self, bound: Span) {
        self.require(
            bound.secs() >= LEAST_SECONDS,
            "slowdown_bound",
            "The slowdown bound must be at least 0.001 s, as a job can take no time.",
        );
    }

    fn wall_limit(&mut self, setting: &str, limit: Option<Span>) {
        let is_positive = limit.is_none_or(|limit| limit.secs() >= LEAST_SECONDS);
        self.require(is_positive, setting, "The limit on wall time must be above 0.");
    }

    fn sites(&mut self, sites: &[Site]) {
        let too_many = format!("A grid has at most {} sites.", count(MAX_SITES as u64));
        self.require(sites.len() <= MAX_SITES, "grid.sites", &too_many);
        let total: u64 = sites.iter().map(|site| u64::from(site.processors)).sum();
        let too_large = format!("A grid has at most {} processors.", count(MAX_PROCESSORS));
        self.require(total <= MAX_PROCESSORS.into(), "grid.sites", &too_large);
        for (index, site) in sites.iter().enumerate() {
            self.require(
                site.processors > 0,
                &format!("grid.sites[{index}].processors"),
                &format!("{} has 0 processors. A site needs at least 1.", site.label(index)),
            );
        }
    }

    /// Checks that `index` is that of one of `count` things.
    pub(crate) fn one_of(&mut self, setting: &str, noun: &str, index: u32, count: usize) {
        let message = format!(
            "There is no {noun} {index}. They are numbered from 0 to {}.",
            count.saturating_sub(1)
        );
        self.require((index as usize) < count, setting, &message);
    }

    fn failure_times(&mut self, path: &str, mtbf: Option<Span>, mttr: Span) {
        if let Some(mtbf) = mtbf {
            self.positive(&format!("{path}.mtbf"), "The mean time between failures", mtbf.secs());
        }
        self.within(
            &format!("{path}.mttr"),
            "The mean time to repair, in seconds,",
            mttr.secs(),
            0.0,
            1e9,
        );
    }

    pub(crate) fn outages(&mut self, outages: &Outages, sites: usize) {
        self.failure_times("grid.outages", outages.mtbf, outages.mttr);
        self.within("grid.outages.shape", "The shape", outages.shape, 0.2, 20.0);
        self.within(
            "grid.outages.retries",
            "The number of retries",
            outages.retries.into(),
            0.0,
            MAX_RETRIES.into(),
        );
        let interval = outages.checkpoint_interval.map(Span::secs);
        let cost = outages.checkpoint_cost.secs();
        self.require(
            interval.is_none_or(|interval| interval >= LEAST_SECONDS),
            "grid.outages.checkpoint_interval",
            "The interval must be above 0.",
        );
        self.require(
            cost <= 10.0 * interval.unwrap_or(0.0),
            "grid.outages.checkpoint_cost",
            "A checkpoint's cost needs an interval, of at least a tenth of that cost.",
        );
        for (index, own) in outages.sites.iter().enumerate() {
            self.one_of(&format!("grid.outages.sites[{index}].site"), "site", own.site, sites);
            self.failure_times(&format!("grid.outages.sites[{index}]"), Some(own.mtbf), own.mttr);
        }
        for (index, window) in outages.windows.iter().enumerate() {
            self.one_of(&format!("grid.outages.windows[{index}].site"), "site", window.site, sites);
            self.require(
                window.to > window.from,
                &format!("grid.outages.windows[{index}].to"),
                "An outage must end after it starts.",
            );
        }
    }
}
