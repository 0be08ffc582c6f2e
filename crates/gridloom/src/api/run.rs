//! One schedule of a report.

use std::{fmt, io};

use gridloom_schema::Named;
use gridloom_study::GridResult;

use super::{Error, ErrorKind, GanttOptions, JobResult};

/// One strategy's schedule and figures.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    result: &'a GridResult,
    row: usize,
}

impl fmt::Debug for Run<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run").field("strategy", &self.strategy()).finish_non_exhaustive()
    }
}

impl<'a> Run<'a> {
    pub(super) fn all_of(result: &'a GridResult) -> impl Iterator<Item = Self> {
        (0..result.report.runs.len()).map(move |row| Self { result, row })
    }

    /// Such as `Min_CT+FCFS-EASY`. A Slurm cluster's runs are `Baseline`, `What-if 1` and so on.
    pub fn strategy(&self) -> String {
        self.result.report.runs[self.row].strategy.to_string()
    }

    /// By its JSON key, such as `mean_wait`. `None` if the key is unknown or the figure undefined.
    pub fn metric(&self, key: &str) -> Option<f64> {
        self.result.report.runs[self.row].metric(key.parse().ok()?)
    }

    /// Every metric's key and figure, as the JSON has them.
    pub fn metrics(&self) -> impl Iterator<Item = (&'static str, Option<f64>)> + use<'a> {
        let metrics = &self.result.report.runs[self.row].metrics;
        metrics.iter().map(|(metric, &value)| (metric.name(), value))
    }

    /// What became of each job, in order of submit time.
    pub fn jobs(&self) -> impl ExactSizeIterator<Item = JobResult<'a>> + use<'a> {
        JobResult::all_of(&self.result.trace().workload, self.result.schedule(self.row))
    }

    /// Says why the job with this id waited, in a sentence to each line. Of several with the id 7, `7#2` is the second.
    pub fn explain(&self, id: &str) -> Result<String, Error> {
        match self.result.explain_named(self.row, id) {
            Ok(explanation) => Ok(explanation.sentences.join("\n")),
            Err(cause) => Err(Error::new(ErrorKind::NotFound, cause)),
        }
    }

    /// One row for each job, in Batsim's columns.
    pub fn write_jobs_csv(&self, out: impl io::Write) -> io::Result<()> {
        self.result.write_jobs_csv(self.row, out)
    }

    /// A Gantt chart of the whole schedule.
    pub fn gantt_svg(&self) -> String {
        self.gantt_svg_with(&GanttOptions::new())
    }

    /// A Gantt chart of a part of the schedule, or in other colours.
    pub fn gantt_svg_with(&self, options: &GanttOptions) -> String {
        options.draw(self.result, self.row)
    }
}
