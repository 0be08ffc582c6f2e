//! Every kind of run behind one face, so that a session can hold any of them.

use gridloom_schema::message::{Part, Portion, Progress, Reply};

use crate::{Driver, InTurn, Optimizing, Outcome, Stepped, Study, StudyError};

/// What is to happen after a step.
pub enum Next {
    Continue(Box<dyn Work>),
    /// Report it, and keep it for questions.
    Keep(Outcome),
    Reply(Reply),
}

pub trait Work {
    fn advance(self: Box<Self>) -> Result<Next, StudyError>;
    fn status(&self) -> Progress;
    fn interim(&self) -> Option<Outcome> {
        None
    }
    fn end_early(&mut self) {}
}

impl Driver for Portion {
    type Output = Next;

    fn together<S: Study<Result: Into<Outcome>>>(self, study: S) -> Next {
        Next::Continue(Box::new(InTurn::new(study)))
    }

    fn apart<S: Study<Result: Into<Outcome>, Run: Stepped<Output: Into<Part> + From<Part>>>>(
        self,
        study: S,
    ) -> Next {
        match self {
            Self::All => Next::Reply(Reply::Count(study.run_count())),
            Self::One(index) => Next::Continue(Box::new(OneOfMany {
                run: study.start(index),
                stage: study.label(index),
            })),
            Self::Fold(parts) => {
                Next::Keep(study.fold(parts.into_iter().map(Into::into).collect()).into())
            }
        }
    }

    fn optimizing(self, run: Optimizing) -> Next {
        Next::Continue(Box::new(run))
    }
}

impl<S: Study<Result: Into<Outcome>>> Work for InTurn<S> {
    fn advance(mut self: Box<Self>) -> Result<Next, StudyError> {
        Ok(if self.step()? { Next::Keep(self.finish().into()) } else { Next::Continue(self) })
    }

    fn status(&self) -> Progress {
        Progress { stage: self.label(), done: self.progress() }
    }
}

impl Work for Optimizing {
    fn advance(mut self: Box<Self>) -> Result<Next, StudyError> {
        Ok(if self.step()? { Next::Keep(self.finish().into()) } else { Next::Continue(self) })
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

impl<R: Stepped<Output: Into<Part>> + 'static> Work for OneOfMany<R> {
    fn advance(mut self: Box<Self>) -> Result<Next, StudyError> {
        Ok(if self.run.step()? {
            Next::Reply(Reply::Part(self.run.finish().into()))
        } else {
            Next::Continue(self)
        })
    }

    fn status(&self) -> Progress {
        Progress { stage: self.stage.clone(), done: self.run.progress() }
    }
}
