//! Several strategies on one workload and one grid.

mod comparison;
mod result;
mod warnings;

use std::sync::Arc;

use gridloom_batch::bounds::{WidthClass, width_classes};
use gridloom_batch::metrics::measure;
use gridloom_batch::{Job, Outcome, Schedule, Setup, Simulation};
use gridloom_formats::Trace;
use gridloom_schema::report::{Report, Run, RunCounts, SiteRun, WorkloadSummary};
use gridloom_schema::scenario::Site;
use gridloom_schema::{Metrics, Scenario, Strategy};

pub use result::GridResult;

use crate::{Selection, Stepped, Study, StudyError};

const EFFORT_PER_STEP: u64 = 20_000;

pub struct GridStudy {
    scenario: Scenario,
    selection: Selection,
    summary: WorkloadSummary,
    jobs: Arc<[Job]>,
    sites: Vec<Site>,
    sizes: Vec<u32>,
}

impl GridStudy {
    pub fn new(scenario: Scenario, trace: Arc<Trace>) -> Result<Self, StudyError> {
        StudyError::check(&scenario)?;
        let sites = match scenario.grid.sites.as_slice() {
            [] => vec![Site::unnamed(trace.machine.processors)],
            given => given.to_vec(),
        };
        let selection = Selection::new(trace, scenario.workload.window)?;
        Ok(Self {
            jobs: selection.jobs(&scenario)?,
            summary: selection.summary(),
            sizes: sites.iter().map(|site| site.processors).collect(),
            sites,
            selection,
            scenario,
        })
    }

    pub fn jobs(&self) -> &Arc<[Job]> {
        &self.jobs
    }

    pub fn setup(&self, strategy: Strategy) -> Setup {
        let Scenario { seed, ref grid, .. } = self.scenario;
        Setup { sizes: self.sizes.clone(), strategy, overrun: grid.overrun, seed }
    }

    /// The whole grid comes first. Empty when all jobs arrive at once.
    fn offered_loads(&self) -> Vec<(WidthClass, f64)> {
        let span = (self.jobs[self.jobs.len() - 1].submit - self.jobs[0].submit).secs();
        let classes = width_classes(&self.jobs, &self.sizes, self.scenario.grid.overrun);
        classes
            .into_iter()
            .filter(|_| span > 0.0)
            .map(|class| (class, class.seconds() / span))
            .collect()
    }
}

impl Study for GridStudy {
    type Run = StrategyRun;
    type Result = GridResult;

    fn run_count(&self) -> usize {
        self.scenario.strategies.len()
    }

    fn label(&self, index: usize) -> String {
        format!("Simulating {}", self.scenario.strategies[index])
    }

    fn start(&self, index: usize) -> StrategyRun {
        let setup = self.setup(self.scenario.strategies[index]);
        StrategyRun {
            simulation: Simulation::new(Arc::clone(&self.jobs), &setup),
            jobs: Arc::clone(&self.jobs),
            read: self.summary.counts.read,
            setup,
        }
    }

    fn fold(self, outputs: Vec<(Run, Schedule)>) -> GridResult {
        let (mut runs, schedules): (Vec<Run>, Vec<Schedule>) = outputs.into_iter().unzip();
        comparison::add_distances(&mut runs, &self.scenario.compare);
        let report = Report {
            gridloom: env!("CARGO_PKG_VERSION").into(),
            offered_load: self.offered_loads().first().map(|&(_, load)| load),
            warnings: warnings::find(&self, &runs, &schedules[0]),
            scenario: self.scenario,
            workload: self.summary,
            sites: self.sites,
            runs,
        };
        GridResult::new(report, self.selection, self.jobs, schedules)
    }
}

pub struct StrategyRun {
    simulation: Simulation,
    jobs: Arc<[Job]>,
    setup: Setup,
    read: u32,
}

impl Stepped for StrategyRun {
    type Output = (Run, Schedule);

    fn step(&mut self) -> bool {
        self.simulation.advance(EFFORT_PER_STEP, &mut ())
    }

    fn progress(&self) -> f64 {
        self.simulation.progress()
    }

    fn finish(self) -> (Run, Schedule) {
        let schedule = self.simulation.into_schedule();
        let measured = measure(&self.jobs, &self.setup.sizes, &schedule);
        let sites = (0..).zip(measured.sites).map(|(site, (jobs, metrics))| SiteRun {
            site,
            jobs,
            metrics,
        });
        let run = Run {
            strategy: self.setup.strategy,
            counts: RunCounts {
                read: self.read,
                skipped: self.read - self.jobs.len() as u32,
                rejected: schedule.rejected.len() as u32,
                completed: schedule.count(Outcome::Completed),
                killed: schedule.count(Outcome::Killed),
                failed: 0,
            },
            metrics: measured.grid,
            irms: Metrics::new(),
            mean_irms: None,
            sites: sites.collect(),
            period: measured.period.map(|(first, last)| (first.secs(), last.secs())),
        };
        (run, schedule)
    }
}
