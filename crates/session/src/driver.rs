//! Turns a scenario into the work that the page asked this worker for.

use gridloom_messages::{Part, Reply, WhichRuns};
use gridloom_schema::Scenario;
use gridloom_study::{
    Clock, Comparison, Driver, Figures, InTurn, Inputs, Outcome, Search, Stepped, Study,
    StudyError, SweepStudy, dispatch,
};

use crate::work::{AllRuns, Next, OneRun, Searching};

type Started = Next<Box<dyn Outcome>>;

/// What one of the runs of `S` gives.
type RunOutput<S> = <<S as Study>::Run as Stepped>::Output;

pub struct WorkerDriver {
    pub which_runs: WhichRuns,
    pub clock: Clock,
}

impl WorkerDriver {
    pub fn start(self, scenario: Scenario, inputs: &Inputs) -> Result<Started, StudyError> {
        if scenario.study.is_none() {
            return dispatch(scenario, inputs, self);
        }
        let study = SweepStudy::new(scenario, inputs, self.clock)?;
        self.share_of(study, |record| Reply::Part(Part::Record(record)), Part::into_record)
    }

    /// Takes this worker's part of the runs that a pool shares out.
    fn share_of<S: Study<Result: Outcome>>(
        self,
        study: S,
        to_reply: fn(RunOutput<S>) -> Reply,
        from_part: fn(Part) -> Option<RunOutput<S>>,
    ) -> Result<Started, StudyError> {
        match self.which_runs {
            WhichRuns::All => Ok(Next::Reply(Reply::Count(study.run_count()))),
            WhichRuns::One(index) => {
                let work = OneRun { run: study.start(index), stage: study.label(index), to_reply };
                Ok(Next::Continue(Box::new(work)))
            }
            WhichRuns::Fold(parts) => {
                let outputs: Option<_> = parts.into_iter().map(from_part).collect();
                Ok(Next::Keep(Box::new(study.fold(outputs.ok_or_else(of_another_scenario)?))))
            }
            WhichRuns::Trial(_) | WhichRuns::Errand { .. } => Err(of_another_scenario()),
        }
    }
}

pub fn of_another_scenario() -> StudyError {
    StudyError::Unsuited("These runs are of another scenario.".into())
}

impl Driver for WorkerDriver {
    type Output<R> = Started;

    fn clock(&self) -> Clock {
        self.clock
    }

    fn together<S>(self, study: S) -> Result<Started, StudyError>
    where
        S: Study<Result: Comparison>,
    {
        let keep = |result| -> Box<dyn Outcome> { Box::new(result) };
        Ok(Next::Continue(Box::new(AllRuns { runs: InTurn::new(study), keep })))
    }

    fn apart<S>(self, study: S, _: &'static [&'static str]) -> Result<Started, StudyError>
    where
        S: Study<Result: Outcome, Run: Stepped<Output = Figures>>,
    {
        self.share_of(study, |figures| Reply::Part(Part::Figures(figures)), Part::into_figures)
    }

    fn search<S>(self, search: S) -> Result<Started, StudyError>
    where
        S: Search<Output: Comparison>,
    {
        Ok(Next::Continue(Box::new(Searching { search })))
    }

    fn boxed<R: Outcome>(output: Started) -> Started {
        output
    }
}
