//! A worker's share of a search for better settings: one trial, or the report on the trials so far.

use gridloom_messages::{FileId, Part, Reply, WhichRuns};
use gridloom_schema::Scenario;
use gridloom_study::{Inputs, Outcome, StudyError, Trials, Tuning};

use crate::driver::of_another_scenario;
use crate::work::{Next, OneRun};

/// The search that this worker last served. It is kept, as to split and shake a log costs more than a trial.
#[derive(Default)]
pub struct LastTuning(Option<(Tuning, Vec<FileId>)>);

impl LastTuning {
    pub fn start(
        &mut self,
        scenario: Scenario,
        files: Vec<FileId>,
        inputs: &Inputs,
        which_runs: WhichRuns,
    ) -> Result<Next<Box<dyn Outcome>>, StudyError> {
        let known = self.0.take().filter(|(tuning, ids)| *ids == files && tuning.is_of(&scenario));
        let (tuning, _) = self.0.insert(match known {
            Some(known) => known,
            None => (Tuning::new(scenario, inputs)?, files),
        });
        let parts = match which_runs {
            WhichRuns::Trial(trial) => {
                let run = tuning.start(&trial)?;
                let to_reply = |record| Reply::Part(Part::Trial(record));
                let work = OneRun { run, stage: "Tuning".into(), to_reply };
                return Ok(Next::Continue(Box::new(work)));
            }
            WhichRuns::One(_) | WhichRuns::Errand { .. } => return Err(of_another_scenario()),
            WhichRuns::All => Vec::new(),
            WhichRuns::Fold(parts) => parts,
        };
        let mut trials = Trials::default();
        for part in parts {
            if let Part::Trial(record) = part {
                trials.add(&record);
            }
        }
        Ok(Next::Keep(Box::new(tuning.report(&trials)?)))
    }
}
