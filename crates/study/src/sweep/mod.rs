//! Studies: a scenario run at many settings and seeds, with each run cut down to its figures.

mod comparison;
mod labels;
mod plan;
mod record;
mod result;
mod rivals;
mod roles;
mod summary;

use gridloom_schema::message::Portion;
use gridloom_schema::report::RunRecord;
use gridloom_schema::scenario::Command;
pub use plan::Plan;
pub use result::StudyResult;

use crate::session::{Next, Work};
use crate::{Clock, Inputs, Stepped, Study, StudyError, dispatch};

pub struct SweepStudy {
    pub plan: Plan,
    pub inputs: Inputs,
    pub clock: Clock,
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
        let (place, began) = (self.plan.place(run), (self.clock)());
        let sweep = &self.plan.sweeps[place.sweep];
        let portion = if sweep.command == Command::Calibrate {
            Portion::One(place.variant)
        } else {
            Portion::All
        };
        let next = self
            .plan
            .scenario_of(run)
            .and_then(|scenario| dispatch(scenario, &self.inputs, self.clock, portion));
        let mut run = SweepRun {
            work: None,
            record: RunRecord { run, ..RunRecord::default() },
            name: sweep.variants[place.variant].name.clone(),
            clock: self.clock,
            began,
        };
        run.follow(next);
        run
    }

    /// Any of the runs will do, so a study can be looked at before it ends.
    fn fold(&self, records: Vec<RunRecord>) -> StudyResult {
        StudyResult::new(self.plan.clone(), self.inputs.hashes.clone(), records)
    }
}

pub struct SweepRun {
    work: Option<Box<dyn Work>>,
    record: RunRecord,
    name: String,
    clock: Clock,
    began: f64,
}

impl SweepRun {
    fn follow(&mut self, next: Result<Next, StudyError>) {
        match next {
            Ok(Next::Continue(work)) => self.work = Some(work),
            Ok(Next::Keep(outcome)) => {
                (self.record.rows, self.record.warnings) =
                    (record::rows(&outcome), outcome.warnings().into())
            }
            Ok(Next::Reply(reply)) => {
                self.record.rows = vec![(self.name.clone(), record::of_genetic_run(reply))]
            }
            Err(error) => self.record.error = Some(error.to_string()),
        }
    }
}

impl Stepped for SweepRun {
    type Output = RunRecord;

    /// It never fails, as an error belongs in the run's own record.
    fn step(&mut self) -> Result<bool, StudyError> {
        if let Some(work) = self.work.take() {
            self.follow(work.advance());
        }
        Ok(self.work.is_none())
    }

    fn progress(&self) -> f64 {
        self.work.as_ref().map_or(1.0, |work| work.status().done)
    }

    fn finish(self) -> RunRecord {
        RunRecord { seconds: (self.clock)() - self.began, ..self.record }
    }
}
