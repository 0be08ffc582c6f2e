//! Rules of forwarding, beside central brokers, on one workload and one set of clusters.

mod commands;

use std::ops::Range;
use std::sync::Arc;

pub use commands::Federate;
use gridloom_base::random::{self, Stream};
use gridloom_base::text::counted;
use gridloom_batch::federation::{Entrant, Federating};
use gridloom_formats::Trace;
use gridloom_schema::report::{Warning, WarningKind};
use gridloom_schema::scenario::{Entry, Site};
use gridloom_schema::{RunName, Scenario, Strategy};
use rand::RngExt;

use crate::models::grid::{
    EFFORT_PER_STEP, MeasuredSchedule, Origin, PreparedWorkload, StrategyRun, check_so_far,
};
use crate::{GridResult, GridStudy, Stepped, Study, StudyError};

pub struct FederationStudy {
    grid: GridStudy,
    /// Every rule meets the same entries and priorities.
    entrants: Arc<[Entrant]>,
    /// The number of jobs whose log names a site that the grid lacks.
    unknown_origins: u32,
    scheduler_names: Vec<String>,
}

impl FederationStudy {
    pub fn new(scenario: Scenario, traces: &[Arc<Trace>]) -> Result<Self, StudyError> {
        let grid = GridStudy::new(scenario, traces)?;
        let groups = grid.scenario.federation.groups(grid.sites.len());
        let scheduler_names = groups.iter().map(|own| scheduler_name(&grid.sites, own)).collect();
        let (entrants, unknown_origins) = draw_entrants(&grid, &groups);
        Ok(Self { grid, entrants: entrants.into(), unknown_origins, scheduler_names })
    }
}

/// A scheduler is named after the first of its `own` sites.
fn scheduler_name(sites: &[Site], own: &Range<usize>) -> String {
    let first = sites[own.start].label(own.start);
    if own.len() == 1 { first } else { format!("{first} +{}", own.len() - 1) }
}

/// Finds the scheduler of the site that a log names, by its label or by its number.
fn scheduler_of(origin: &str, sites: &[Site], groups: &[Range<usize>]) -> Option<u32> {
    let by_label =
        (0..sites.len()).find(|&site| sites[site].label(site).eq_ignore_ascii_case(origin));
    let site = by_label.or(origin.parse().ok())?;
    groups.iter().position(|own| own.contains(&site)).map(|scheduler| scheduler as u32)
}

/// Also counts the jobs whose logged site is unknown. `groups` has each scheduler's sites.
fn draw_entrants(grid: &GridStudy, groups: &[Range<usize>]) -> (Vec<Entrant>, u32) {
    let settings = &grid.scenario.federation;
    let records = grid.workload.records();
    let (origins, origin_of) =
        records.groups(|labels| if settings.entry == Entry::Logged { labels.origin } else { "" });
    let homes: Vec<Option<u32>> =
        origins.iter().map(|origin| scheduler_of(origin, &grid.sites, groups)).collect();
    let mut entry_draws = random::stream(grid.scenario.seed, Stream::Entry);
    let mut priority_draws = random::stream(grid.scenario.seed, Stream::Priorities);

    let mut entrants = Vec::with_capacity(records.len());
    let mut unknown_origins = 0;
    for job in 0..records.len() {
        // Every job takes a draw, so that one job's origin shifts no other's entry.
        let drawn = entry_draws.random_range(0..groups.len() as u32);
        let origin = origin_of(job);
        if homes[origin].is_none() && !origins[origin].is_empty() {
            unknown_origins += 1;
        }
        let priority = match settings.priority_levels {
            Some(levels) => priority_draws.random_range(0..levels as i32),
            None => records.record(job).priority,
        };
        entrants.push(Entrant { scheduler: homes[origin].unwrap_or(drawn), priority });
    }
    (entrants, unknown_origins)
}

impl Study for FederationStudy {
    type Run = FederationRun;
    type Result = GridResult;

    fn run_count(&self) -> usize {
        let settings = &self.grid.scenario.federation;
        settings.forward.len() + settings.central.len()
    }

    fn label(&self, index: usize) -> String {
        format!("Simulating run {} of {}", index + 1, self.run_count())
    }

    /// The rules of forwarding come first, and then the central brokers.
    fn start(&self, index: usize) -> FederationRun {
        let settings = &self.grid.scenario.federation;
        let Some(&rule) = settings.forward.get(index) else {
            let strategy = settings.central[index - settings.forward.len()];
            let run = self.grid.run(RunName::Brokered(strategy), &self.grid.setup(strategy));
            return FederationRun::Central(run.into());
        };
        let setup = self.grid.setup(Strategy::bare(settings.local));
        let jobs = Arc::clone(self.grid.jobs());
        let entrants = Arc::clone(&self.entrants);
        let run = FederatedRun {
            federating: Federating::new(jobs, Arc::clone(&entrants), &setup, settings, rule),
            name: RunName::Federated(rule),
            origin: Origin::Federation { setup, rule, entrants },
            workload: self.grid.workload.clone(),
        };
        FederationRun::Federated(run.into())
    }

    fn fold(&self, mut rows: Vec<MeasuredSchedule>) -> GridResult {
        for monitoring in rows.iter_mut().filter_map(|row| row.run.federation.as_mut()) {
            for (load, name) in monitoring.schedulers.iter_mut().zip(&self.scheduler_names) {
                load.name.clone_from(name);
            }
        }
        let mut result = self.grid.result(rows, None);
        if self.unknown_origins > 0 {
            let message = format!(
                "For {}, the log names a site that this grid lacks. They entered at random schedulers.",
                counted(self.unknown_origins, "job")
            );
            result.report.warnings.push(Warning { kind: WarningKind::UnknownOrigins, message });
        }
        result
    }
}

pub enum FederationRun {
    Federated(Box<FederatedRun>),
    Central(Box<StrategyRun>),
}

pub struct FederatedRun {
    federating: Federating,
    name: RunName,
    origin: Origin,
    workload: PreparedWorkload,
}

impl FederatedRun {
    fn finish(self) -> MeasuredSchedule {
        let monitoring = self.federating.monitoring(self.workload.selection.measured.clone());
        let undefined = self.federating.undefined();
        let mut measured =
            self.workload.measure(self.name, self.federating.into_schedule(), self.origin);
        measured.run.federation = Some(monitoring);
        measured.undefined = undefined;
        measured
    }
}

impl Stepped for FederationRun {
    type Output = MeasuredSchedule;

    fn step(&mut self) -> Result<bool, StudyError> {
        match self {
            Self::Federated(run) => {
                let has_ended = run.federating.advance(EFFORT_PER_STEP, &mut ());
                check_so_far(run.federating.outages_and_restarts())?;
                Ok(has_ended)
            }
            Self::Central(run) => run.step(),
        }
    }

    fn progress(&self) -> f64 {
        match self {
            Self::Federated(run) => run.federating.progress(),
            Self::Central(run) => run.progress(),
        }
    }

    fn finish(self) -> MeasuredSchedule {
        match self {
            Self::Federated(run) => run.finish(),
            Self::Central(run) => run.finish(),
        }
    }
}
