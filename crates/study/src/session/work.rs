//! Every kind of run behind one face, so that a session can hold any of them.

use std::sync::Arc;

use gridloom_formats::Trace;
use gridloom_schema::Scenario;
use gridloom_schema::message::{Part, Portion, Progress, Reply};
use gridloom_schema::scenario::Command;

use crate::{
    CalibrationStudy, Clock, GridStudy, InTurn, Optimizing, Outcome, Stepped, Study, StudyError,
};

/// What is to happen after a step.
pub(super) enum Next {
    Continue(Box<dyn Work>),
    /// Report it, and keep it for questions.
    Keep(Outcome),
    Reply(Reply),
}

pub(super) trait Work {
    fn advance(self: Box<Self>) -> Result<Next, StudyError>;
    fn status(&self) -> Progress;
    fn interim(&self) -> Option<Outcome> {
        None
    }
    fn end_early(&mut self) {}
}

pub(super) fn begin(
    scenario: Scenario,
    trace: Arc<Trace>,
    portion: Portion,
    clock: Clock,
) -> Result<Next, StudyError> {
    Ok(match scenario.command {
        Command::Simulate => whole(GridStudy::new(scenario, trace)?),
        Command::Optimize => Next::Continue(Box::new(Optimizing::new(scenario, trace, clock)?)),
        Command::Calibrate => in_portions(CalibrationStudy::new(scenario, trace)?, portion),
    })
}

fn whole<S: Study<Result: Into<Outcome>> + 'static>(study: S) -> Next {
    Next::Continue(Box::new(InTurn::new(study)))
}

fn in_portions<S>(study: S, portion: Portion) -> Next
where
    S: Study<Result: Into<Outcome>, Run: Stepped<Output = Part>> + 'static,
{
    match portion {
        Portion::All => Next::Reply(Reply::Count(study.run_count())),
        Portion::One(index) => Next::Continue(Box::new(OneOfMany {
            run: study.start(index),
            stage: study.label(index),
        })),
        Portion::Fold(parts) => Next::Keep(study.fold(parts).into()),
    }
}

impl<S: Study<Result: Into<Outcome>> + 'static> Work for InTurn<S> {
    fn advance(mut self: Box<Self>) -> Result<Next, StudyError> {
        Ok(if self.step() { Next::Keep(self.finish().into()) } else { Next::Continue(self) })
    }

    fn status(&self) -> Progress {
        Progress { stage: self.label(), done: self.progress() }
    }
}

impl Work for Optimizing {
    fn advance(mut self: Box<Self>) -> Result<Next, StudyError> {
        Ok(if self.step() { Next::Keep(self.finish().into()) } else { Next::Continue(self) })
    }

    fn status(&self) -> Progress {
        Progress { stage: self.label(), done: self.progress() }
    }

    fn interim(&self) -> Option<Outcome> {
        self.best_so_far().map(Into::into)
    }

    fn end_early(&mut self) {
        self.stop();
    }
}

struct OneOfMany<R> {
    run: R,
    stage: String,
}

impl<R: Stepped<Output = Part> + 'static> Work for OneOfMany<R> {
    fn advance(mut self: Box<Self>) -> Result<Next, StudyError> {
        Ok(if self.run.step() {
            Next::Reply(Reply::Part(self.run.finish()))
        } else {
            Next::Continue(self)
        })
    }

    fn status(&self) -> Progress {
        Progress { stage: self.stage.clone(), done: self.run.progress() }
    }
}
