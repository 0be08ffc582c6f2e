//! A grid's sites, their outages and their federation.

use gridloom_base::text::{count, counted};

use super::Check;
use crate::limits::{MAX_PROCESSORS, MAX_RETRIES, MAX_SITES, MAX_STRATEGIES};
use crate::scenario::{Command, Federation, Grid, Outages, Site};
use crate::{Scenario, Span};

impl Check {
    pub(super) fn grid(
        &mut self,
        Scenario {
            command,
            grid: Grid { sites, outages, wall_limit, user_limit, .. },
            federation,
            what_if,
            workload,
            ..
        }: &Scenario,
    ) {
        self.sites(sites);
        let limits = what_if
            .iter()
            .map(|change| ("what_if", change.wall_limit))
            .chain([("grid.wall_limit", *wall_limit)]);
        limits.for_each(|(setting, limit)| {
            self.require(
                limit.is_none_or(|limit| limit.secs() >= 0.001),
                setting,
                "The limit on wall time must be above 0.",
            )
        });
        self.within(
            "what_if",
            "The number of changes",
            what_if.len() as f64,
            0.0,
            MAX_STRATEGIES as f64,
        );
        let has_limits = wall_limit.is_some() || user_limit.is_some() || !what_if.is_empty();
        self.require(
            *command == Command::Simulate || !has_limits,
            "grid",
            "Only simulate has what-ifs, and limits on wall time and users.",
        );
        // Unless sites are listed, each log brings its own machine.
        let site_count = if sites.is_empty() { workload.traces.len().max(1) } else { sites.len() };
        match command {
            Command::Simulate => self.outages(outages, site_count),
            _ => self.require(
                *outages == Outages::default(),
                "grid.outages",
                "Only simulate models outages.",
            ),
        }
        if *command == Command::Federate {
            self.federation(federation, site_count);
        }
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

    fn one_of(&mut self, setting: &str, noun: &str, index: u32, count: usize) {
        let message = format!(
            "There is no {noun} {index}. They are numbered from 0 to {}.",
            count.saturating_sub(1)
        );
        self.require((index as usize) < count, setting, &message);
    }

    fn means(&mut self, path: &str, mtbf: Option<Span>, mttr: Span) {
        mtbf.inspect(|mtbf| {
            self.positive(&format!("{path}.mtbf"), "The mean time between failures", mtbf.secs())
        });
        self.within(
            &format!("{path}.mttr"),
            "The mean time to repair, in seconds,",
            mttr.secs(),
            0.0,
            1e9,
        );
    }

    fn outages(&mut self, outages: &Outages, sites: usize) {
        self.means("grid.outages", outages.mtbf, outages.mttr);
        self.within("grid.outages.shape", "The shape", outages.shape, 0.2, 20.0);
        self.within(
            "grid.outages.retries",
            "The number of retries",
            outages.retries.into(),
            0.0,
            MAX_RETRIES.into(),
        );
        let (interval, cost) =
            (outages.checkpoint_interval.map(Span::secs), outages.checkpoint_cost.secs());
        self.require(
            interval.is_none_or(|interval| interval >= 0.001),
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
            self.means(&format!("grid.outages.sites[{index}]"), Some(own.mtbf), own.mttr);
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
