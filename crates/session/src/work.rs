//! Gives every kind of run one interface, so that a session can hold any of them.

use gridloom_base::errands::Errands;
use gridloom_messages::{Progress, Reply};
use gridloom_study::{InTurn, Outcome, Search, Stepped, Study, StudyError};

/// What is to happen after a step. `K` is the form in which the session keeps a result.
pub enum Next<K> {
    Continue(Box<dyn Work<K>>),
    /// The session reports the result, and keeps it for questions.
    Keep(K),
    /// The session sends this reply, and keeps nothing.
    Reply(Reply),
}

pub trait Work<K> {
    fn advance(self: Box<Self>) -> Result<Next<K>, StudyError>;
    fn status(&self) -> Progress;
    /// The best result so far, if the work has one.
    fn interim(&self) -> Option<K> {
        None
    }
    /// Asks the work to end with its best result so far.
    fn end_early(&mut self) {}
    /// The errands of the run that is under way, after that run's index.
    fn errands(&mut self) -> Option<(usize, &mut Errands)> {
        None
    }
}

/// All of a command's runs, one after another.
pub struct AllRuns<S: Study, K> {
    pub runs: InTurn<S>,
    pub keep: fn(S::Result) -> K,
}

impl<S: Study, K: 'static> Work<K> for AllRuns<S, K> {
    fn advance(mut self: Box<Self>) -> Result<Next<K>, StudyError> {
        if !self.runs.step()? {
            return Ok(Next::Continue(self));
        }
        Ok(Next::Keep((self.keep)(self.runs.finish())))
    }

    fn status(&self) -> Progress {
        Progress { stage: self.runs.label(), done: self.runs.progress() }
    }

    fn errands(&mut self) -> Option<(usize, &mut Errands)> {
        Some((self.runs.index(), self.runs.errands()?))
    }
}

/// One run or errand among many, which a pool of workers shares out.
pub struct OneRun<R: Stepped> {
    pub run: R,
    pub stage: String,
    pub to_reply: fn(R::Output) -> Reply,
}

impl<R: Stepped + 'static, K> Work<K> for OneRun<R> {
    fn advance(mut self: Box<Self>) -> Result<Next<K>, StudyError> {
        if !self.run.step()? {
            return Ok(Next::Continue(self));
        }
        Ok(Next::Reply((self.to_reply)(self.run.finish())))
    }

    fn status(&self) -> Progress {
        Progress { stage: self.stage.clone(), done: self.run.progress() }
    }
}

/// A search, which shows its best result so far.
pub struct Searching<S> {
    pub search: S,
}

impl<S: Search<Output: Outcome>> Work<Box<dyn Outcome>> for Searching<S> {
    fn advance(mut self: Box<Self>) -> Result<Next<Box<dyn Outcome>>, StudyError> {
        if !self.search.step()? {
            return Ok(Next::Continue(self));
        }
        Ok(Next::Keep(Box::new(self.search.finish())))
    }

    fn status(&self) -> Progress {
        Progress { stage: self.search.label(), done: self.search.progress() }
    }

    fn interim(&self) -> Option<Box<dyn Outcome>> {
        Some(Box::new(self.search.best_so_far()?))
    }

    fn end_early(&mut self) {
        self.search.stop();
    }

    fn errands(&mut self) -> Option<(usize, &mut Errands)> {
        Some((0, self.search.errands()?))
    }
}
