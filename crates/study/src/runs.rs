//! The one mechanism for many runs: a study expands into runs, each advances in steps, and their
//! outputs fold into a result. Runs are independent, so any driver gives the same result.

use gridloom_base::errands::{Errand, Errands};

use crate::StudyError;

/// Work that its driver can pause between steps of a few milliseconds.
pub trait Stepped {
    type Output;

    /// Says whether the work has ended. After an error, the work must be dropped.
    fn step(&mut self) -> Result<bool, StudyError>;
    /// The share of the work that is done, from 0 to 1.
    fn progress(&self) -> f64;
    /// The parts of the work that other threads or workers can help with, if it has any.
    fn errands(&mut self) -> Option<&mut Errands> {
        None
    }
    fn finish(self) -> Self::Output;
}

/// Work that improves its result as it goes, and so can be stopped early.
pub trait Search: Stepped + 'static {
    /// What a progress report says of the work.
    fn label(&self) -> String;
    fn best_so_far(&self) -> Option<Self::Output>;
    /// Makes the work end soon, with its best result so far.
    fn stop(&mut self);
}

/// The output of a run that gives only a few numbers. Its study says what each means.
pub type Figures = Vec<f64>;

/// Independent runs, and the way to fold their outputs into one result.
pub trait Study: Sync + 'static {
    type Run: Stepped<Output: Send> + 'static;
    type Result;

    fn run_count(&self) -> usize;
    /// What a progress report says of this run.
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
pub struct Condensed<S: Stepped> {
    pub run: S,
    pub figures_of: fn(S::Output) -> Figures,
}

impl<S: Stepped> Stepped for Condensed<S> {
    type Output = Figures;

    fn step(&mut self) -> Result<bool, StudyError> {
        self.run.step()
    }

    fn progress(&self) -> f64 {
        self.run.progress()
    }

    fn errands(&mut self) -> Option<&mut Errands> {
        self.run.errands()
    }

    fn finish(self) -> Figures {
        (self.figures_of)(self.run.finish())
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

/// An errand of another thread's or worker's run.
pub struct Helping {
    errand: Box<dyn Errand>,
    outcome: Option<String>,
}

impl Helping {
    pub fn new(errand: Box<dyn Errand>) -> Self {
        Self { errand, outcome: None }
    }
}

impl Stepped for Helping {
    type Output = String;

    fn step(&mut self) -> Result<bool, StudyError> {
        self.outcome = self.errand.step();
        Ok(self.outcome.is_some())
    }

    fn progress(&self) -> f64 {
        self.errand.progress()
    }

    fn finish(self) -> String {
        self.outcome.expect("the errand has ended")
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

    /// The index of the run that is under way, or of the last.
    pub fn index(&self) -> usize {
        self.outputs.len().min(self.study.run_count() - 1)
    }

    pub fn label(&self) -> String {
        self.study.label(self.index())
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

    fn errands(&mut self) -> Option<&mut Errands> {
        self.current.as_mut()?.errands()
    }

    fn finish(self) -> S::Result {
        self.study.fold(self.outputs)
    }
}

/// Seconds since any fixed moment. Only a limit on time reads it.
pub type Clock = fn() -> f64;
