//! Runs native work so that Python's other threads go on, and Ctrl-C stops it.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use gridloom::{Error, RunOptions};
use pyo3::prelude::*;

use crate::errors::exception;

/// Python gets a turn this often.
const TURN: Duration = Duration::from_millis(50);

/// Gives Python its turns: it handles signals, and hears of progress.
pub struct Watch {
    on_progress: Option<Py<PyAny>>,
    /// The bits of the share that is done.
    done: AtomicU64,
    is_cancelled: AtomicBool,
    /// What a signal's handler or the listener raised.
    raised: Mutex<Option<PyErr>>,
}

impl Watch {
    pub fn new(on_progress: Option<Py<PyAny>>) -> Self {
        Self { on_progress, done: 0.into(), is_cancelled: false.into(), raised: Mutex::default() }
    }

    fn note(&self, done: f64) {
        self.done.store(done.to_bits(), Ordering::Relaxed);
    }

    fn signal_and_tell(&self, py: Python<'_>) -> PyResult<()> {
        py.check_signals()?;
        if let Some(listener) = &self.on_progress {
            listener.call1(py, (f64::from_bits(self.done.load(Ordering::Relaxed)),))?;
        }
        Ok(())
    }

    fn give_turn(&self, py: Python<'_>) {
        if self.is_cancelled.load(Ordering::Relaxed) {
            return;
        }
        if let Err(raised) = self.signal_and_tell(py) {
            *self.raised.lock().unwrap_or_else(PoisonError::into_inner) = Some(raised);
            self.is_cancelled.store(true, Ordering::Relaxed);
        }
    }

    fn end<T>(self, py: Python<'_>, outcome: Result<T, Error>) -> PyResult<T> {
        if outcome.is_ok() {
            self.give_turn(py);
        }
        match self.raised.into_inner().unwrap_or_else(PoisonError::into_inner) {
            Some(raised) => Err(raised),
            None => outcome.map_err(exception),
        }
    }

    /// Does work that calls no Python on other threads, without the GIL. `threads` is 0 for one on each core.
    ///
    /// The threads are the run's own, as a shared pool would not survive the fork of `multiprocessing`.
    pub fn in_background<T: Send>(
        self,
        py: Python<'_>,
        threads: usize,
        work: impl FnOnce(&RunOptions<'_>) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let note = |done| self.note(done);
        let options =
            RunOptions::new().threads(threads).on_progress(&note).cancel_on(&self.is_cancelled);
        let outcome = py.detach(|| {
            thread::scope(|scope| {
                // Nothing is sent. The wait ends when the worker drops its end, which a panic does too.
                let (is_working, wait) = mpsc::channel::<()>();
                let worker = scope.spawn(move || {
                    let _is_working = is_working;
                    work(&options)
                });
                while wait.recv_timeout(TURN) == Err(mpsc::RecvTimeoutError::Timeout) {
                    Python::attach(|py| self.give_turn(py));
                }
                worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        });
        self.end(py, outcome)
    }

    /// Does work that calls Python on this thread, where debuggers and signals reach it.
    ///
    /// The GIL is let go only at each turn. To take it back for every decision would cost 5 ms each time that another
    /// thread is busy.
    pub fn in_foreground<T>(
        self,
        py: Python<'_>,
        work: impl FnOnce(&RunOptions<'_>) -> Result<T, Error>,
    ) -> PyResult<T> {
        let last_turn = Mutex::new(Instant::now());
        let on_progress = |done| {
            self.note(done);
            let mut last_turn = last_turn.lock().unwrap_or_else(PoisonError::into_inner);
            if last_turn.elapsed() >= TURN {
                Python::attach(|py| {
                    py.detach(thread::yield_now);
                    self.give_turn(py);
                });
                *last_turn = Instant::now();
            }
        };
        let options = RunOptions::new().threads(1).on_progress(&on_progress);
        let outcome = work(&options.cancel_on(&self.is_cancelled));
        self.end(py, outcome)
    }
}
