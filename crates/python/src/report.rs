//! What a scenario gave, as plain Python values.

use gridloom::{Cell, Error, GanttOptions};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::errors::exception;

#[pyclass(frozen, module = "gridloom._native")]
pub struct Report(pub gridloom::Report);

/// A column's name and its cells.
type Column = (String, Vec<Py<PyAny>>);

fn value_of(py: Python<'_>, cell: &Cell) -> PyResult<Py<PyAny>> {
    match cell.text() {
        Some(text) => text.into_py_any(py),
        None => cell.number().into_py_any(py),
    }
}

#[pymethods]
impl Report {
    fn summary(&self) -> String {
        self.0.summary()
    }

    fn strategies(&self) -> Vec<String> {
        self.0.runs().map(|run| run.strategy()).collect()
    }

    fn warnings(&self) -> Vec<&str> {
        self.0.warnings().collect()
    }

    fn table_names(&self) -> Vec<String> {
        self.0.table_names()
    }

    fn table(&self, py: Python<'_>, name: &str) -> PyResult<Vec<Column>> {
        let table = py.detach(|| self.0.table(name)).map_err(exception)?;
        let column = |(place, name): (usize, &String)| {
            let cells = table.rows().iter().map(|row| value_of(py, &row[place]));
            Ok((name.clone(), cells.collect::<PyResult<_>>()?))
        };
        table.columns().iter().enumerate().map(column).collect()
    }

    fn metric(&self, strategy: &str, key: &str) -> PyResult<Option<f64>> {
        Ok(self.0.run(strategy).map_err(exception)?.metric(key))
    }

    fn jobs_csv(&self, py: Python<'_>, strategy: &str) -> PyResult<Vec<u8>> {
        let run = self.0.run(strategy).map_err(exception)?;
        let mut bytes = Vec::new();
        py.detach(|| run.write_jobs_csv(&mut bytes))?;
        Ok(bytes)
    }

    fn explain(&self, py: Python<'_>, strategy: &str, job: &str) -> PyResult<String> {
        py.detach(|| self.0.run(strategy)?.explain(job)).map_err(exception)
    }

    fn gantt(
        &self,
        py: Python<'_>,
        strategy: &str,
        colour: &str,
        start: Option<f64>,
        end: Option<f64>,
    ) -> PyResult<String> {
        let draw = || -> Result<String, Error> {
            let mut options = GanttOptions::new().colour_by(colour)?;
            if let Some(start) = start {
                options = options.from(start);
            }
            if let Some(end) = end {
                options = options.to(end);
            }
            Ok(self.0.run(strategy)?.gantt_svg_with(&options))
        };
        py.detach(draw).map_err(exception)
    }

    fn chart_names(&self) -> Vec<String> {
        self.0.chart_names()
    }

    fn chart(&self, py: Python<'_>, name: &str) -> PyResult<String> {
        py.detach(|| self.0.chart(name)).map_err(exception)
    }

    fn html(&self, py: Python<'_>) -> Option<String> {
        py.detach(|| self.0.html())
    }

    fn to_json(&self) -> String {
        self.0.to_json()
    }
}
