//! Rules of forwarding, beside central brokers, on one workload and one set of clusters.

use std::sync::Arc;

use gridloom_base::random::{self, Stream};
use gridloom_base::text::counted;
use gridloom_batch::Setup;
use gridloom_batch::federation::{Entrant, Federating};
use gridloom_formats::Trace;
use gridloom_schema::report::{Warning, WarningKind};
use gridloom_schema::scenario::{Entry, Forwarding};
use gridloom_schema::{LocalPolicy, RunName, Scenario, Strategy};
use rand::RngExt;

use crate::grid::{EFFORT_PER_STEP, Ground, Row, StrategyRun};
use crate::{GridResult, GridStudy, Stepped, Study, StudyError};

pub struct FederationStudy {
    grid: GridStudy,
    entrants: Arc<[Entrant]>,
    /// Jobs whose log names a site that the grid lacks.
    strays: u32,
    names: Vec<String>,
}

impl FederationStudy {
    pub fn new(scenario: Scenario, traces: &[Arc<Trace>]) -> Result<Self, StudyError> {
        let grid = GridStudy::new(scenario, traces)?;
        let groups = grid.scenario.federation.groups(grid.sites.len());
        let names = groups.iter().map(|sites| match sites.len() {
            1 => grid.sites[sites.start].label(sites.start),
            clusters => format!("{} +{}", grid.sites[sites.start].label(sites.start), clusters - 1),
        });
        let (entrants, strays) = entrants(&grid);
        Ok(Self { names: names.collect(), entrants, strays, grid })
    }
}

/// Every rule meets the same entries and priorities.
fn entrants(grid: &GridStudy) -> (Arc<[Entrant]>, u32) {
    let (settings, workload) = (&grid.scenario.federation, &grid.ground.selection.trace.workload);
    let groups = settings.groups(grid.sites.len());
    let scheduler_of = |origin: &str| {
        let by_name = (0..grid.sites.len())
            .find(|&site| grid.sites[site].label(site).eq_ignore_ascii_case(origin));
        let site = by_name.or(origin.parse().ok())?;
        groups.iter().position(|sites| sites.contains(&site))
    };
    let (origins, origin_of) =
        workload.groups(|labels| if settings.entry == Entry::Logged { labels.origin } else { "" });
    let homes: Vec<Option<usize>> = origins.iter().map(|origin| scheduler_of(origin)).collect();
    let [mut entries, mut priorities] = [Stream::Entry, Stream::Priorities]
        .map(|stream| random::stream(grid.scenario.seed, stream));
    let mut strays = 0;
    let entrant = |job: usize| {
        let (drawn, origin) = (entries.random_range(0..groups.len() as u32), origin_of(job));
        strays += u32::from(homes[origin].is_none() && !origins[origin].is_empty());
        Entrant {
            scheduler: homes[origin].map_or(drawn, |home| home as u32),
            priority: settings.priority_levels.map_or_else(
                || workload.record(job).priority,
                |levels| priorities.random_range(0..levels as i32),
            ),
        }
    };
    ((0..workload.len()).map(entrant).collect(), strays)
}

impl Study for FederationStudy {
    type Run = FederationRun;
    type Result = GridResult;

    fn run_count(&self) -> usize {
        self.grid.scenario.federation.forward.len() + self.grid.scenario.federation.central.len()
    }

    fn label(&self, index: usize) -> String {
        format!("Simulating run {} of {}", index + 1, self.run_count())
    }

    fn start(&self, index: usize) -> FederationRun {
        let settings = &self.grid.scenario.federation;
        let Some(&rule) = settings.forward.get(index) else {
            let strategy = settings.central[index - settings.forward.len()];
            return FederationRun::Central(
                self.grid.run(RunName::Brokered(strategy), &self.grid.setup(strategy)).into(),
            );
        };
        let setup = self.grid.setup(Strategy::bare(LocalPolicy::Fcfs));
        let federating = Federating::new(
            Arc::clone(self.grid.jobs()),
            Arc::clone(&self.entrants),
            &setup,
            settings,
            rule,
        );
        FederationRun::Federated(federating.into(), rule, setup.into(), self.grid.ground.clone())
    }

    fn fold(&self, mut rows: Vec<Row>) -> GridResult {
        for monitoring in rows.iter_mut().flat_map(|row| &mut row.run.federation) {
            monitoring
                .schedulers
                .iter_mut()
                .zip(&self.names)
                .for_each(|(load, name)| load.name.clone_from(name));
        }
        let mut result = self.grid.result(rows, None);
        result.entrants = Arc::clone(&self.entrants);
        if self.strays > 0 {
            let message = format!(
                "For {}, the log names a site that this grid lacks. They entered at random schedulers.",
                counted(self.strays, "job")
            );
            result.report.warnings.push(Warning { kind: WarningKind::UnknownOrigins, message });
        }
        result
    }
}

pub enum FederationRun {
    Federated(Box<Federating>, Forwarding, Box<Setup>, Ground),
    Central(Box<StrategyRun>),
}

impl Stepped for FederationRun {
    type Output = Row;

    fn step(&mut self) -> Result<bool, StudyError> {
        match self {
            Self::Federated(federating, ..) => Ok(federating.advance(EFFORT_PER_STEP)),
            Self::Central(run) => run.step(),
        }
    }

    fn progress(&self) -> f64 {
        match self {
            Self::Federated(federating, ..) => federating.progress(),
            Self::Central(run) => run.progress(),
        }
    }

    fn finish(self) -> Row {
        match self {
            Self::Central(run) => run.finish(),
            Self::Federated(federating, rule, setup, ground) => {
                let monitoring = federating.monitoring(ground.selection.measured.clone());
                let mut row = ground.row(RunName::Federated(rule), federating.into_schedule());
                row.run.federation = Some(monitoring);
                Row { setup: Some(*setup), ..row }
            }
        }
    }
}
