//! A Slurm cluster replayed: as it is, with each what-if, and ahead from one moment.

mod analysis;
mod effects;
mod figures;
mod forecast;
mod recordings;
mod repeats;
mod result;
mod shown;
mod starters;
mod trust;
mod tuned;
mod variant;

pub(crate) use effects::paired_effect;
pub use figures::GROUPINGS;
use forecast::Outlooks;
use gridloom_base::Time;
use gridloom_cluster::forecast::Future;
use gridloom_schema::Scenario;
use gridloom_schema::scenario::Command;
pub use gridloom_slurm::GATHER_SCRIPT;
use gridloom_slurm::SiteFile;
pub(crate) use recordings::recorded_files;
use repeats::{Repeat, RepeatPlan, RepeatRun};
pub(crate) use tuned::TunedCluster;
use variant::Variant;

use crate::{Driver, GridResult, Inputs, Runnable, Stepped, Study, StudyError};

/// So many of the engine's instants take a few milliseconds, even with a backfill pass among them.
const INSTANTS_PER_STEP: u32 = 100;

/// Replays a Slurm cluster.
pub struct ReplayCluster;

impl Runnable for ReplayCluster {
    const COMMAND: Command = Command::Cluster;
    type Result = GridResult;

    fn run<D: Driver>(
        scenario: Scenario,
        inputs: &Inputs,
        driver: D,
    ) -> Result<D::Output<GridResult>, StudyError> {
        let files = inputs.site_files(&scenario)?;
        driver.together(ClusterStudy::new(scenario, &files)?)
    }
}

/// Its runs are the baseline's repeats, then those of each what-if, and then the forecast's futures.
pub struct ClusterStudy {
    scenario: Scenario,
    /// The baseline comes first.
    variants: Vec<Variant>,
    plan: RepeatPlan,
    outlooks: Option<Outlooks>,
}

impl ClusterStudy {
    pub fn new(scenario: Scenario, files: &[SiteFile]) -> Result<Self, StudyError> {
        StudyError::check(&scenario)?;
        let variants = Variant::all_of(&scenario, files)?;
        let site = &variants[0].site;
        let plan = RepeatPlan::new(&scenario, site.jobs.len())?;
        let outlooks = match &scenario.cluster.forecast {
            Some(settings) => Some(Outlooks::new(settings, &scenario, site)?),
            None => None,
        };
        Ok(Self { scenario, variants, plan, outlooks })
    }

    fn repeat_count(&self) -> usize {
        self.variants.len() * self.plan.count
    }

    /// Gives the forecast and the number of its future, if this run is one.
    fn future_of(&self, run: usize) -> Option<(&Outlooks, usize)> {
        self.outlooks.as_ref().zip(run.checked_sub(self.repeat_count()))
    }
}

impl Study for ClusterStudy {
    type Run = ClusterRun;
    type Result = GridResult;

    fn run_count(&self) -> usize {
        self.repeat_count() + self.outlooks.as_ref().map_or(0, |outlooks| outlooks.samples)
    }

    fn label(&self, index: usize) -> String {
        if let Some((outlooks, future)) = self.future_of(index) {
            return format!("Future {} of {}", future + 1, outlooks.samples);
        }
        let name = self.variants[index / self.plan.count].name;
        format!("{name}, repeat {} of {}", index % self.plan.count + 1, self.plan.count)
    }

    fn start(&self, index: usize) -> ClusterRun {
        if let Some((outlooks, future)) = self.future_of(index) {
            return ClusterRun(Work::Future(outlooks.future(self.scenario.seed, future).into()));
        }
        let variant = &self.variants[index / self.plan.count];
        ClusterRun(Work::Repeat(self.plan.start(variant, index % self.plan.count).into()))
    }

    fn fold(&self, outputs: Vec<ClusterOutput>) -> GridResult {
        let mut repeats = Vec::new();
        let mut futures = Vec::new();
        for ClusterOutput(output) in outputs {
            match output {
                Output::Repeat(repeat) => repeats.push(*repeat),
                Output::Starts(starts) => futures.push(starts),
            }
        }
        result::result(self, &repeats, &futures)
    }
}

pub struct ClusterRun(Work);

enum Work {
    Repeat(Box<RepeatRun>),
    Future(Box<Future>),
}

pub struct ClusterOutput(Output);

enum Output {
    Repeat(Box<Repeat>),
    /// The start of each listed job, in one future.
    Starts(Vec<Option<Time>>),
}

impl Stepped for ClusterRun {
    type Output = ClusterOutput;

    fn step(&mut self) -> Result<bool, StudyError> {
        Ok(match &mut self.0 {
            Work::Repeat(run) => run.replay.advance(INSTANTS_PER_STEP),
            Work::Future(future) => future.advance(INSTANTS_PER_STEP),
        })
    }

    fn progress(&self) -> f64 {
        match &self.0 {
            Work::Repeat(run) => run.replay.progress(),
            Work::Future(future) => future.progress(),
        }
    }

    fn finish(self) -> ClusterOutput {
        ClusterOutput(match self.0 {
            Work::Repeat(run) => Output::Repeat(run.finish().into()),
            Work::Future(future) => Output::Starts(future.starts()),
        })
    }
}
