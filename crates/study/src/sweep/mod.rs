//! Studies: a scenario run at many settings and seeds, with each run cut down to its figures.

mod claims;
mod comparison;
mod labels;
mod plan;
mod result;
mod rivals;
mod run;
mod summary;

use gridloom_messages::{Query, Reply};
use gridloom_schema::Scenario;
use gridloom_schema::report::{AnyReport, RunRecord, Warning};
pub use plan::Plan;
pub use result::StudyResult;
use run::Recorder;
pub(crate) use run::SweepRun;

use crate::outcome::file_reply;
use crate::{Clock, Inputs, Outcome, Study, StudyError, dispatch, to_json};

pub struct SweepStudy {
    pub plan: Plan,
    pub inputs: Inputs,
    pub clock: Clock,
}

impl SweepStudy {
    /// Fails if none of the study's runs has settings that pass the checks.
    pub fn new(scenario: Scenario, inputs: &Inputs, clock: Clock) -> Result<Self, StudyError> {
        let plan = Plan::new(scenario)?;
        plan.check()?;
        Ok(Self { plan, inputs: inputs.clone(), clock })
    }
}

impl Study for SweepStudy {
    type Run = SweepRun;
    type Result = StudyResult;

    fn run_count(&self) -> usize {
        self.plan.run_count()
    }

    fn label(&self, index: usize) -> String {
        format!("Run {} of {}", index + 1, self.run_count())
    }

    fn start(&self, run: usize) -> SweepRun {
        let began = (self.clock)();
        let place = self.plan.place(run);
        let variant_name = self.plan.sweeps[place.sweep].variants[place.variant].name.clone();
        let recorder = Recorder { clock: self.clock, variant: place.variant, variant_name };
        let started = self
            .plan
            .scenario_of(run)
            .and_then(|scenario| dispatch(scenario, &self.inputs, recorder));
        let mut record = RunRecord { run, ..RunRecord::default() };
        let work = match started {
            Ok(work) => Some(work),
            Err(error) => {
                record.error = Some(error.to_string());
                None
            }
        };
        SweepRun { work, record, clock: self.clock, began }
    }

    /// Any of the runs will do, so a study can be looked at before it ends.
    fn fold(&self, records: Vec<RunRecord>) -> StudyResult {
        StudyResult::new(self.plan.clone(), self.inputs.hashes.clone(), records)
    }
}

impl Outcome for StudyResult {
    fn report(&self) -> AnyReport {
        AnyReport::Study(self.report.clone().into())
    }

    fn to_json(&self) -> String {
        to_json(&self.report)
    }

    fn warnings(&self) -> &[Warning] {
        &self.report.warnings
    }

    fn answer(&self, query: Query) -> Option<Reply> {
        match query {
            Query::Table(table) => Some(file_reply(|out| self.write(table, out))),
            Query::Run(run) => match self.plan.scenario_of(run) {
                Ok(scenario) => Some(Reply::Scenario(scenario.into())),
                Err(error) => Some(Reply::Failed(error.to_string())),
            },
            _ => None,
        }
    }
}
