//! Running a scenario: on which threads, and who hears of its progress or stops it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::{fmt, io};

use gridloom_study::Inputs;

use super::code::{Failure, Host};
use super::{Error, Report, Scenario};
use crate::driver::{OnProgress, Threads, run_any};

/// How [`Scenario::run_with`] goes about a run. Nothing here changes a result.
///
/// ```
/// use std::sync::atomic::{AtomicBool, Ordering};
/// use gridloom::{ErrorKind, RunOptions, Scenario};
///
/// let cancel = AtomicBool::new(false);
/// let stop_half_way = |done: f64| cancel.store(done > 0.5, Ordering::Relaxed);
/// let options = RunOptions::new().on_progress(&stop_half_way).cancel_on(&cancel);
/// let outcome = Scenario::new().with_generated_jobs(50_000, 64).run_with(&options);
/// assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Cancelled);
/// ```
#[derive(Clone, Copy, Default)]
#[must_use]
pub struct RunOptions<'a> {
    threads: Option<usize>,
    on_progress: Option<OnProgress<'a>>,
    cancel: Option<&'a AtomicBool>,
}

impl fmt::Debug for RunOptions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RunOptions").field("threads", &self.threads).finish_non_exhaustive()
    }
}

impl<'a> RunOptions<'a> {
    /// The run goes to its end, on the threads of rayon's current pool.
    pub fn new() -> Self {
        Self::default()
    }

    /// Runs on so many threads of its own, or with 0 on one for each core. With 1, everything happens on the calling
    /// thread.
    pub fn threads(self, count: usize) -> Self {
        Self { threads: Some(count), ..self }
    }

    /// `listener` hears the share that is done, from 0 to 1, every few milliseconds. It hears 0 while files are read.
    /// It may be called from any of the run's threads, but from one at a time.
    pub fn on_progress(self, listener: &'a (dyn Fn(f64) + Sync)) -> Self {
        Self { on_progress: Some(listener), ..self }
    }

    /// Once `flag` is set, the run ends at its next report of progress, with
    /// [`Cancelled`](crate::ErrorKind::Cancelled).
    pub fn cancel_on(self, flag: &'a AtomicBool) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// Does `work` on the threads that were asked for, until it is cancelled or the user's own code fails.
    fn drive<T: Send>(
        &self,
        failure: &Failure,
        work: impl FnOnce(Threads<'_>) -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        let done = Mutex::new(0.0);
        let on_progress = |gain: f64| {
            if let Some(listener) = self.on_progress {
                let mut done = done.lock().unwrap_or_else(PoisonError::into_inner);
                *done = f64::min(*done + gain, 1.0);
                listener(*done);
            }
        };
        let is_cancelled = || self.cancel.is_some_and(|flag| flag.load(Ordering::Relaxed));
        let threads = Threads {
            should_stop: &|| is_cancelled() || failure.has_happened(),
            is_serial: self.threads == Some(1),
            ..Threads::new(&on_progress)
        };
        let outcome = match self.threads {
            None | Some(1) => work(threads),
            Some(count) => own_pool(count)?.install(|| work(threads)),
        };
        failure.take().map_or(outcome, Err)
    }

    pub(super) fn load(&self, scenario: &Scenario) -> Result<Inputs, Error> {
        self.drive(&Failure::default(), |threads| {
            scenario.sources.load(&scenario.settings, threads)
        })
    }

    /// Runs a scenario whose files have been read.
    pub(super) fn run(&self, scenario: &Scenario, mut inputs: Inputs) -> Result<Report, Error> {
        let failure = Arc::new(Failure::default());
        inputs.code = Some(Arc::new(Host::new(&scenario.code, &failure)));
        let outcome = self.drive(&failure, |threads| {
            run_any(scenario.settings.clone(), &inputs, threads).map_err(Error::of_study)
        })?;
        // The gains add up to 1 only within rounding.
        if let Some(listener) = self.on_progress {
            listener(1.0);
        }
        Ok(Report::new(outcome))
    }
}

fn own_pool(threads: usize) -> Result<rayon::ThreadPool, Error> {
    let built = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    built.map_err(|cause| {
        Error::of_io(format!("cannot start {threads} threads"), &io::Error::other(cause))
    })
}

impl Scenario {
    /// Runs it on all cores.
    pub fn run(&self) -> Result<Report, Error> {
        self.run_with(&RunOptions::new())
    }

    /// Runs it on chosen threads, with reports of its progress, or so that it can be cancelled.
    pub fn run_with(&self, options: &RunOptions<'_>) -> Result<Report, Error> {
        options.run(self, options.load(self)?)
    }
}
