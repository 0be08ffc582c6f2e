//! A worker's help with a run that is under way in another worker.

use gridloom_base::errands::Starter;
use gridloom_messages::{FileId, Reply};
use gridloom_schema::Scenario;
use gridloom_study::{
    Clock, Driver, Helping, Inputs, Outcome, Search, Stepped, Study, StudyError, dispatch,
};

use crate::driver::of_another_scenario;
use crate::work::{Next, OneRun};

/// Names the run that an errand belongs to.
#[derive(PartialEq)]
pub struct HelpedRun {
    pub scenario: Scenario,
    pub files: Vec<FileId>,
    pub index: usize,
}

/// The run that this worker last helped. It is kept, as to prepare a run can cost more than an errand.
#[derive(Default)]
pub struct LastHelped(Option<(HelpedRun, Starter)>);

impl LastHelped {
    pub fn start<K>(
        &mut self,
        run: HelpedRun,
        order: &str,
        inputs: &Inputs,
        clock: Clock,
    ) -> Result<Next<K>, StudyError> {
        let starter = match self.0.take() {
            Some((known, starter)) if known == run => starter,
            _ => dispatch(run.scenario.clone(), inputs, StarterOf { run: run.index, clock })?,
        };
        let errand = Helping::new(starter(order));
        self.0 = Some((run, starter));
        Ok(Next::Continue(Box::new(OneRun {
            run: errand,
            stage: "Helping".into(),
            to_reply: Reply::Outcome,
        })))
    }
}

/// Prepares one of a command's runs, and keeps only the means to start its errands.
struct StarterOf {
    run: usize,
    clock: Clock,
}

fn starter_of(mut run: impl Stepped) -> Result<Starter, StudyError> {
    run.errands().map(|errands| errands.starter()).ok_or_else(of_another_scenario)
}

impl Driver for StarterOf {
    type Output<R> = Starter;

    fn clock(&self) -> Clock {
        self.clock
    }

    fn together<S: Study>(self, study: S) -> Result<Starter, StudyError> {
        starter_of(study.start(self.run))
    }

    /// The pool shares out such runs whole.
    fn apart<S: Study>(self, _: S, _: &'static [&'static str]) -> Result<Starter, StudyError> {
        Err(of_another_scenario())
    }

    fn search<S: Search>(self, search: S) -> Result<Starter, StudyError> {
        starter_of(search)
    }

    fn boxed<R: Outcome>(starter: Starter) -> Starter {
        starter
    }
}
