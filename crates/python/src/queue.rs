//! A site's queue as a Python sequence that never changes, and yet costs nothing to hand out.
//!
//! Successive queues are stretches of one list, which only grows. So an arrival, or the start of the first job, costs
//! O(1). Any other start makes a new list, which costs far less than the policy's own search for that job.

use std::ops::Range;

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PySlice};

use crate::jobs::Job;

/// The queued jobs at one moment, in order of arrival. A later start does not change it.
#[pyclass(frozen, sequence, module = "gridloom")]
pub struct Queue {
    list: Py<PyList>,
    places: Range<usize>,
}

impl Queue {
    pub fn empty(py: Python<'_>) -> Self {
        Self::of(PyList::empty(py))
    }

    fn of(list: Bound<'_, PyList>) -> Self {
        Self { places: 0..list.len(), list: list.unbind() }
    }

    pub fn share(&self, py: Python<'_>) -> Self {
        Self { list: self.list.clone_ref(py), places: self.places.clone() }
    }

    fn copy<'py>(&self, py: Python<'py>) -> Bound<'py, PyList> {
        self.list.bind(py).get_slice(self.places.start, self.places.end)
    }

    pub fn push(&mut self, job: &Bound<'_, Job>) -> PyResult<()> {
        let has_mostly_started = self.places.start > self.places.len();
        if has_mostly_started {
            *self = Self::of(self.copy(job.py()));
        }
        self.places.end += 1;
        self.list.bind(job.py()).append(job)
    }

    pub fn job_at(&self, py: Python<'_>, position: usize) -> PyResult<Job> {
        let job = self.list.bind(py).get_item(self.places.start + position)?;
        Ok(job.cast::<Job>()?.get().clone())
    }

    /// Finds the place of the job with this index, from the head of the queue.
    pub fn position(&self, py: Python<'_>, index: usize) -> PyResult<Option<usize>> {
        for (position, place) in self.places.clone().enumerate() {
            if self.list.bind(py).get_item(place)?.cast::<Job>()?.get().index == index {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }

    pub fn remove(&mut self, py: Python<'_>, position: usize) -> PyResult<()> {
        if position == 0 {
            self.places.start += 1;
        } else {
            let list = self.copy(py);
            list.del_item(position)?;
            *self = Self::of(list);
        }
        Ok(())
    }
}

#[pymethods]
impl Queue {
    pub fn __len__(&self) -> usize {
        self.places.len()
    }

    fn __getitem__<'py>(&self, key: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        if key.is_instance_of::<PySlice>() {
            return self.copy(key.py()).as_any().get_item(key);
        }
        let position: isize = key.extract()?;
        let origin = if position < 0 { self.places.end } else { self.places.start };
        match origin.checked_add_signed(position).filter(|place| self.places.contains(place)) {
            Some(place) => self.list.bind(key.py()).get_item(place),
            None => Err(PyIndexError::new_err("queue index out of range")),
        }
    }

    fn __iter__(&self, py: Python<'_>) -> QueueIterator {
        QueueIterator(self.share(py))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("Queue({})", self.copy(py).repr()?))
    }
}

/// It holds the jobs that are yet to come.
#[pyclass(module = "gridloom")]
struct QueueIterator(Queue);

#[pymethods]
impl QueueIterator {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let Queue { list, places } = &mut self.0;
        places.next().map(|place| list.bind(py).get_item(place)).transpose()
    }
}
