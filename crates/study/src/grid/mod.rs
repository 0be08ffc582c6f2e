//! Several strategies on one workload and one grid.

mod allocations;
mod comparison;
mod ground;
mod groups;
mod profile;
mod questions;
mod result;
mod search;
mod variant;
mod warnings;

use std::sync::Arc;

use allocations::Question;
use gridloom_base::text;
use gridloom_batch::bounds::{WidthClass, width_classes};
use gridloom_batch::{Ending, Job, Schedule, Setup, Simulation};
use gridloom_formats::Trace;
use gridloom_schema::limits::MAX_OUTAGES;
use gridloom_schema::report::{Optimization, Report, Run, Warning, WorkloadSummary};
use gridloom_schema::scenario::{Grid, Outages, Site};
use gridloom_schema::{Metric, RunName, Scenario, Strategy};
use variant::{Variant, variants};

use crate::{Selection, Stepped, Study, StudyError};

pub use allocations::Allocations;
pub(crate) use comparison::irms;
pub(crate) use ground::{Ground, Row};
pub use result::GridResult;

pub(crate) const EFFORT_PER_STEP: u64 = 20_000;

pub struct GridStudy {
    pub(crate) scenario: Scenario,
    pub(crate) ground: Ground,
    pub(crate) summary: WorkloadSummary,
    pub(crate) sites: Vec<Site>,
    variants: Vec<Variant>,
    allocations: Allocations,
}

impl GridStudy {
    pub fn new(scenario: Scenario, traces: &[Arc<Trace>]) -> Result<Self, StudyError> {
        StudyError::check(&scenario)?;
        let selection = Selection::new(traces, &scenario)?;
        let (jobs, summary) = (selection.jobs(&scenario)?, selection.summary());
        let sites = if scenario.grid.sites.is_empty() {
            summary.own_sites()
        } else {
            scenario.grid.sites.clone()
        };
        let baseline = Scenario {
            grid: Grid { sites: sites.clone(), ..scenario.grid.clone() },
            ..scenario.clone()
        };
        StudyError::check(&baseline)?;
        let sizes: Vec<u32> = sites.iter().map(|site| site.processors).collect();
        check_outages(&scenario.grid.outages, &jobs, &sizes)?;
        let variants = variants(&scenario, &baseline.grid, &selection.trace.workload)?;
        Ok(Self {
            ground: Ground { selection, jobs, sizes, by: scenario.by },
            summary,
            sites,
            variants,
            scenario,
            allocations: Allocations::default(),
        })
    }

    pub fn sharing(self, allocations: &Allocations) -> Self {
        Self { allocations: allocations.clone(), ..self }
    }

    pub fn jobs(&self) -> &Arc<Vec<Job>> {
        &self.ground.jobs
    }

    pub fn setup(&self, strategy: Strategy) -> Setup {
        Setup { strategy, ..self.variants[0].setup.clone() }
    }

    pub(crate) fn run(&self, name: RunName, setup: &Setup) -> StrategyRun {
        let question = Question::of(self.jobs(), setup);
        StrategyRun {
            simulation: Simulation::new(Arc::clone(self.jobs()), setup).with_allocation(
                question.as_ref().and_then(|question| self.allocations.find(question)),
            ),
            question,
            allocations: self.allocations.clone(),
            setup: setup.clone(),
            name,
            ground: Ground { sizes: setup.sizes.clone(), ..self.ground.clone() },
        }
    }

    /// The last `rows` are the points of the optimization's front.
    pub(crate) fn result(&self, rows: Vec<Row>, optimization: Option<Optimization>) -> GridResult {
        let compared = rows.len() - optimization.as_ref().map_or(0, |found| found.front.len());
        let mut runs: Vec<Run> = rows[..compared].iter().map(|row| row.run.clone()).collect();
        comparison::add_distances(&mut runs, &self.scenario.compare);
        let report = Report {
            gridloom: crate::VERSION.into(),
            offered_load: self.offered_loads().first().map(|&(_, load)| load),
            warnings: self
                .warnings(&runs, &rows[0].schedule)
                .into_iter()
                .chain(warnings::of_single_runs(self, &rows))
                .collect(),
            scenario: self.scenario.clone(),
            workload: self.summary.clone(),
            sites: self.sites.clone(),
            runs,
            optimization,
        };
        GridResult::new(report, self.ground.clone(), rows)
    }

    pub(crate) fn warnings(&self, runs: &[Run], any_schedule: &Schedule) -> Vec<Warning> {
        warnings::find(self, runs, any_schedule)
    }

    /// The whole grid comes first. Empty when all jobs arrive at once.
    fn offered_loads(&self) -> Vec<(WidthClass, f64)> {
        let Ground { jobs, sizes, .. } = &self.ground;
        let span = (jobs[jobs.len() - 1].submit - jobs[0].submit).secs();
        let classes = width_classes(jobs, sizes, self.scenario.grid.overrun);
        classes
            .into_iter()
            .filter(|_| span > 0.0)
            .map(|class| (class, class.seconds() / span))
            .collect()
    }
}

/// Refuses failures so frequent that a run would do little but count them.
fn check_outages(outages: &Outages, jobs: &[Job], sizes: &[u32]) -> Result<(), StudyError> {
    if !outages.can_occur() {
        return Ok(());
    }
    let busy = jobs.iter().map(|job| job.run.secs() * f64::from(job.width)).sum::<f64>()
        / f64::from(sizes.iter().sum::<u32>());
    let listed = outages.windows.iter().map(|window| window.to.secs()).fold(0.0, f64::max);
    let span = (jobs[jobs.len() - 1].submit - jobs[0].submit).secs().max(listed) + busy;
    let expected: f64 = (0..sizes.len())
        .filter_map(|site| outages.means(site))
        .map(|(up, down)| span / (up.secs() + down.secs()))
        .sum();
    if expected <= MAX_OUTAGES.into() {
        return Ok(());
    }
    Err(StudyError::Unsuited(format!(
        "The sites would fail about {} times, and the limit is {}. Lengthen the mean time between failures.",
        text::number(expected),
        text::count(MAX_OUTAGES)
    )))
}

impl Study for GridStudy {
    type Run = StrategyRun;
    type Result = GridResult;

    fn run_count(&self) -> usize {
        self.variants.len()
    }

    fn label(&self, index: usize) -> String {
        format!("Simulating {}", self.variants[index].name)
    }

    fn start(&self, index: usize) -> StrategyRun {
        self.run(self.variants[index].name, &self.variants[index].setup)
    }

    fn fold(&self, mut rows: Vec<Row>) -> GridResult {
        let has_wall_limit = self.variants.iter().any(|variant| variant.grid.wall_limit.is_some());
        for (Row { run, schedule, .. }, Variant { grid, .. }) in rows.iter_mut().zip(&self.variants)
        {
            run.resized = Some(grid.sites.clone()).filter(|sites| *sites != self.sites);
            let killed = schedule
                .attempts
                .iter()
                .filter(|attempt| attempt.ending == Ending::Killed)
                .filter(|attempt| self.ground.selection.measured.contains(&attempt.job.index()))
                .map(|attempt| attempt.length().on(self.jobs()[attempt.job.index()].width));
            run.metrics.extend(
                has_wall_limit
                    .then(|| (Metric::KilledWork, Some(killed.sum::<u128>() as f64 / 1000.0))),
            );
        }
        self.result(rows, None)
    }
}

pub struct StrategyRun {
    simulation: Simulation,
    name: RunName,
    ground: Ground,
    setup: Setup,
    question: Option<Question>,
    allocations: Allocations,
}

impl Stepped for StrategyRun {
    type Output = Row;

    fn step(&mut self) -> Result<bool, StudyError> {
        Ok(self.simulation.advance(EFFORT_PER_STEP, &mut ()))
    }

    fn progress(&self) -> f64 {
        self.simulation.progress()
    }

    fn finish(self) -> Row {
        let undefined = self.simulation.undefined();
        let schedule = self.simulation.into_schedule();
        self.question.into_iter().for_each(|question| self.allocations.keep(question, &schedule));
        Row { setup: Some(self.setup), undefined, ..self.ground.row(self.name, schedule) }
    }
}
