//! The one mechanism for many runs: a study expands into runs, each advances in steps, and their
//! outputs fold into a result. Runs are independent, so any driver gives the same result.

use gridloom_schema::message::Figures;

use crate::StudyError;

/// Work that its driver can pause between steps of a few milliseconds.
pub trait Stepped {
    type Output;

    /// Says whether the work has ended. After an error, the work must be dropped.
    fn step(&mut self) -> Result<bool, StudyError>;
    /// From 0 to 1.
    fn progress(&self) -> f64;
    fn finish(self) -> Self::Output;
}

pub trait Study: Sync + 'static {
    type Run: Stepped<Output: Send>;
    type Result;

    fn run_count(&self) -> usize;
    /// For progress reports.
    fn label(&self, index: usize) -> String;
    fn start(&self, index: usize) -> Self::Run;
    /// `outputs` are in the order of their indices.
    fn fold(&self, outputs: Vec<<Self::Run as Stepped>::Output>) -> Self::Result;
}

pub fn run_to_end<S: Stepped>(mut work: S) -> Result<S::Output, StudyError> {
    while !work.step()? {}
    Ok(work.finish())
}

/// Work whose output is cut down to a few figures.
pub struct Condensed<S: Stepped>(pub S, pub fn(S::Output) -> Figures);

impl<S: Stepped> Stepped for Condensed<S> {
    type Output = Figures;

    fn step(&mut self) -> Result<bool, StudyError> {
        self.0.step()
    }

    fn progress(&self) -> f64 {
        self.0.progress()
    }

    fn finish(self) -> Figures {
        (self.1)(self.0.finish())
    }
}

/// Work that is done in one step.
pub struct AtOnce<T>(pub Box<dyn FnOnce() -> T>);

impl<T> Stepped for AtOnce<T> {
    type Output = T;

    fn step(&mut self) -> Result<bool, StudyError> {
        Ok(true)
    }

    fn progress(&self) -> f64 {
        0.0
    }

    fn finish(self) -> T {
        self.0()
    }
}

/// Drives a study's runs one after another.
pub struct InTurn<S: Study> {
    study: S,
    current: Option<S::Run>,
    outputs: Vec<<S::Run as Stepped>::Output>,
}

impl<S: Study> InTurn<S> {
    pub fn new(study: S) -> Self {
        Self { study, current: None, outputs: Vec::new() }
    }

    pub fn label(&self) -> String {
        self.study.label(self.outputs.len().min(self.study.run_count() - 1))
    }
}

impl<S: Study> Stepped for InTurn<S> {
    type Output = S::Result;

    fn step(&mut self) -> Result<bool, StudyError> {
        let run = self.current.get_or_insert_with(|| self.study.start(self.outputs.len()));
        if run.step()?
            && let Some(ended) = self.current.take()
        {
            self.outputs.push(ended.finish());
        }
        Ok(self.outputs.len() == self.study.run_count())
    }

    fn progress(&self) -> f64 {
        let current = self.current.as_ref().map_or(0.0, Stepped::progress);
        (self.outputs.len() as f64 + current) / self.study.run_count() as f64
    }

    fn finish(self) -> S::Result {
        self.study.fold(self.outputs)
    }
}

/// Seconds since any fixed moment. Only a limit on time reads it.
pub type Clock = fn() -> f64;
