//! Several strategies on one workload and one grid.

mod allocations;
mod answers;
mod commands;
mod comparison;
mod grid_run;
mod grouping;
mod groups;
mod metering;
mod node_engine;
mod outage_limits;
mod own_code;
mod prepared;
mod profile;
mod recorded;
mod result;
mod strategy_run;
mod telling;
mod tuned;
mod variant;
mod warnings;

use std::sync::Arc;

pub use allocations::Allocations;
pub use answers::answer_about_chart;
pub use commands::Simulate;
pub(crate) use comparison::{add_distances, irms};
pub(crate) use grid_run::GridRun;
use gridloom_batch::Setup;
use gridloom_batch::bounds::{WidthClass, width_classes};
use gridloom_formats::Trace;
use gridloom_jobs::Job;
use gridloom_schedule::{Schedule, agreement};
use gridloom_schema::report::{Optimization, Report, Run, Warning, WorkloadSummary};
use gridloom_schema::scenario::{Grouping, Site};
use gridloom_schema::{Metric, RunName, Scenario, Strategy};
pub(crate) use grouping::JobGroups;
pub(crate) use metering::Dates;
pub(crate) use node_engine::NodeEngine;
pub(crate) use outage_limits::check_so_far;
pub use own_code::{CodedRun, OwnCode, Retelling};
pub(crate) use prepared::{MeasuredSchedule, Origin, PreparedWorkload};
pub(crate) use profile::accuracy;
pub use result::GridResult;
pub(crate) use strategy_run::StrategyRun;
pub(crate) use tuned::TunedGrid;
use variant::{Variant, variants};
pub(crate) use warnings::of_energy;

use crate::{Selection, Study, StudyError};

/// So many simple events take a few milliseconds.
pub(crate) const EFFORT_PER_STEP: u64 = 20_000;

pub struct GridStudy {
    pub(crate) scenario: Scenario,
    pub(crate) workload: PreparedWorkload,
    pub(crate) summary: WorkloadSummary,
    /// The scenario's sites or, if it names none, the workload's own machines.
    pub(crate) sites: Vec<Site>,
    /// The processors of each of those sites.
    pub(crate) sizes: Vec<u32>,
    variants: Vec<Variant>,
    allocations: Allocations,
    code: Option<Arc<dyn OwnCode>>,
}

/// The work of a class of jobs, over what its sites can do between the first and the last submit.
struct OfferedLoad {
    class: WidthClass,
    share: f64,
}

impl GridStudy {
    pub fn new(scenario: Scenario, traces: &[Arc<Trace>]) -> Result<Self, StudyError> {
        Self::with_code(scenario, traces, None)
    }

    /// Its strategies may name the policies and brokers of `code`.
    pub fn with_code(
        scenario: Scenario,
        traces: &[Arc<Trace>],
        code: Option<Arc<dyn OwnCode>>,
    ) -> Result<Self, StudyError> {
        StudyError::check(&scenario)?;
        let selection = Selection::new(traces, &scenario)?;
        let jobs = selection.jobs(&scenario)?;
        let summary = selection.summary();

        // Settings that name a site can be checked only once the sites are known.
        let mut baseline = scenario.clone();
        if baseline.grid.sites.is_empty() {
            baseline.grid.sites = summary.own_sites();
        }
        StudyError::check(&baseline)?;
        let sizes: Vec<u32> = baseline.grid.sites.iter().map(|site| site.processors).collect();
        outage_limits::check_expected(&baseline.grid, &jobs)?;
        if scenario.by == Some(Grouping::Hour) && selection.trace.clock.is_none() {
            return Err(StudyError::Unsuited(
                "Groups by the hour of the week need a log with dates.".into(),
            ));
        }
        let meter = Arc::new(Dates::new(&selection.trace, &jobs).meter(&scenario.grid.energy));
        let variants = variants(&scenario, &baseline.grid, &selection.trace, &meter, &summary)?;
        for variant in &variants {
            own_code::check_given(scenario.coded(variant.setup.strategy), code.as_deref())?;
        }
        if variants.iter().any(|variant| variant.name.is_recorded()) {
            recorded::check_starts(&selection)?;
        }
        Ok(Self {
            variants,
            workload: PreparedWorkload {
                selection,
                jobs,
                meter,
                by: scenario.by,
                slowdown_bound: scenario.slowdown_bound.into(),
            },
            summary,
            sites: baseline.grid.sites,
            sizes,
            scenario,
            allocations: Allocations::default(),
            code,
        })
    }

    /// Takes allocations from, and adds its own to, those that other studies have made.
    pub fn sharing(self, allocations: &Allocations) -> Self {
        Self { allocations: allocations.clone(), ..self }
    }

    pub fn jobs(&self) -> &Arc<Vec<Job>> {
        &self.workload.jobs
    }

    /// The baseline's settings, under another strategy.
    pub fn setup(&self, strategy: Strategy) -> Setup {
        Setup { strategy, ..self.variants[0].setup.clone() }
    }

    pub(crate) fn run(&self, name: RunName, setup: &Setup) -> StrategyRun {
        StrategyRun::new(name, &self.workload, setup, &self.allocations)
    }

    /// With an optimization, the last `rows` are the points of its front, which are not compared.
    pub(crate) fn result(
        &self,
        rows: Vec<MeasuredSchedule>,
        optimization: Option<Optimization>,
    ) -> GridResult {
        let front_size = optimization.as_ref().map_or(0, |found| found.front.len());
        let compared = &rows[..rows.len() - front_size];
        let mut runs: Vec<Run> = compared.iter().map(|row| row.run.clone()).collect();
        add_distances(&mut runs, &self.scenario.compare);
        let mut warnings = match rows.iter().find(|row| !row.run.strategy.is_recorded()) {
            Some(simulated) => self.warnings(&runs, &simulated.schedule),
            None => warnings::of_the_log(self),
        };
        warnings.extend(warnings::of_single_runs(self, &rows));
        warnings.extend(of_energy(&self.workload, &runs));
        let report = Report {
            gridloom: crate::VERSION.into(),
            offered_load: self.offered_loads().first().map(|load| load.share),
            warnings,
            scenario: self.scenario.clone(),
            workload: self.summary.clone(),
            sites: self.sites.clone(),
            runs,
            optimization,
            analysis: None,
            cluster: None,
            forecast: None,
            calendar: recorded::calendar(&self.workload.selection.trace, &rows),
        };
        GridResult::new(report, self.workload.clone(), rows)
    }

    /// Gives the warnings that hold for every strategy.
    pub(crate) fn warnings(&self, runs: &[Run], any_schedule: &Schedule) -> Vec<Warning> {
        warnings::of_all_runs(self, runs, any_schedule)
    }

    /// The load of the whole grid comes first. There are none when all jobs arrive at once.
    fn offered_loads(&self) -> Vec<OfferedLoad> {
        self.offered_loads_on(&self.sizes)
    }

    fn offered_loads_on(&self, sizes: &[u32]) -> Vec<OfferedLoad> {
        let span = seconds_of_arrivals(self.jobs());
        if span == 0.0 {
            return Vec::new();
        }
        let grid = &self.scenario.grid;
        let classes = width_classes(self.jobs(), sizes, &grid.speeds, grid.overrun);
        classes
            .into_iter()
            .map(|class| OfferedLoad { class, share: class.seconds() / span })
            .collect()
    }
}

fn seconds_of_arrivals(jobs: &[Job]) -> f64 {
    (jobs[jobs.len() - 1].submit - jobs[0].submit).secs()
}

impl Study for GridStudy {
    type Run = GridRun;
    type Result = GridResult;

    fn run_count(&self) -> usize {
        self.variants.len()
    }

    fn label(&self, index: usize) -> String {
        match self.variants[index].name {
            name if name.is_recorded() => "Measuring the recorded schedule".into(),
            name => format!("Simulating {name}"),
        }
    }

    fn start(&self, index: usize) -> GridRun {
        let Variant { name, setup, .. } = &self.variants[index];
        if name.is_recorded() {
            GridRun::Recorded(recorded::run(&self.workload, &self.summary, &setup.sizes).into())
        } else {
            let coded = self.coded_run(&self.variants[index]);
            GridRun::Simulated(coded.unwrap_or_else(|| self.run(*name, setup)).into())
        }
    }

    fn fold(&self, mut rows: Vec<MeasuredSchedule>) -> GridResult {
        let has_wall_limit = self.variants.iter().any(|variant| variant.grid.wall_limit.is_some());
        for (row, variant) in rows.iter_mut().zip(&self.variants) {
            if variant.grid.sites != self.sites {
                row.run.resized = Some(variant.grid.sites.clone());
                row.run.offered_load =
                    self.offered_loads_on(&variant.setup.sizes).first().map(|load| load.share);
            }
            // Offline, all jobs arrive at once, so their waits have nothing to do with the log's.
            if !variant.name.is_recorded()
                && !variant.grid.offline
                && self.summary.recorded_mean_wait.is_some()
            {
                let measured = &self.workload.selection.measured;
                row.run.agreement = agreement(self.workload.records(), measured, &row.schedule);
            }
            if has_wall_limit {
                let killed_work = self.workload.scope(&row.schedule).killed_work();
                row.run.metrics.insert(Metric::KilledWork, Some(killed_work));
            }
        }
        self.result(rows, None)
    }
}
