//! What the Gymnasium environment steps through.

use gridloom::learning::{self, FEATURES, Reward};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::errors::exception;
use crate::report::Report;
use crate::running::Watch;
use crate::scenario::Scenario;

const ROW_BYTES: usize = size_of::<[f32; FEATURES.len()]>();

#[pyclass(frozen, module = "gridloom._native")]
pub struct Episodes {
    inner: learning::Episodes,
    slots: usize,
    reward: Reward,
    calls_python: bool,
}

#[pymethods]
impl Episodes {
    #[new]
    fn new(
        py: Python<'_>,
        scenario: &Scenario,
        slots: usize,
        backfill: bool,
        reward: &str,
    ) -> PyResult<Self> {
        let reward = Reward::parse(reward).map_err(exception)?;
        let inner = Watch::new(None).in_background(py, 1, |options| {
            learning::Episodes::new(&scenario.inner, slots, backfill, reward, options)
        })?;
        Ok(Self { inner, slots, reward, calls_python: scenario.calls_python })
    }

    fn metric(&self) -> (&'static str, f64) {
        self.reward.metric()
    }

    fn scenario(&self) -> Scenario {
        Scenario { inner: self.inner.scenario().clone(), calls_python: self.calls_python }
    }

    fn start(&self, seed: u64) -> PyResult<Episode> {
        Ok(Episode { inner: self.inner.start(seed).map_err(exception)?, slots: self.slots })
    }
}

/// An engine under way belongs to the thread that started it.
#[pyclass(unsendable, module = "gridloom._native")]
pub struct Episode {
    inner: learning::Episode,
    slots: usize,
}

#[pymethods]
impl Episode {
    /// Gives the observation as the bytes of `float32` rows, and the number of slots that hold a job.
    fn observe<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyByteArray>, usize)> {
        let rows = PyByteArray::new_with(py, self.slots * ROW_BYTES, |bytes| {
            let mut cells = bytes.chunks_exact_mut(size_of::<f32>());
            self.inner.observe(|row| {
                for (value, cell) in row.into_iter().zip(&mut cells) {
                    cell.copy_from_slice(&value.to_ne_bytes());
                }
            });
            Ok(())
        })?;
        Ok((rows, self.inner.filled_slots()))
    }

    /// Gives the reward, and whether the episode is over.
    fn step(&mut self, slot: usize) -> (f64, bool) {
        let reward = self.inner.step(slot);
        (reward, self.inner.is_over())
    }

    fn report(&self) -> Option<Report> {
        self.inner.report().map(Report)
    }
}
