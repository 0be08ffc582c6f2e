//! The jobs that a scenario uses: its traces joined, mixed, cut, filtered and sped up.

mod arrival;
mod cut;
mod join;
mod mix;
mod random_window;
mod redraw;
mod summary;

use std::ops::Range;
use std::sync::Arc;

use gridloom_base::random::{self, Stream};
use gridloom_base::{Speed, Time};
use gridloom_batch::generate::generate;
use gridloom_formats::{Ledger, Trace};
use gridloom_jobs::{Job, Record};
use gridloom_schema::report::{Machine, MachineSource, WorkloadSummary};
use gridloom_schema::scenario::{Fluctuation, Generator, Window};
use gridloom_schema::{Estimates, Scenario};

pub use random_window::random_window;

use crate::StudyError;

/// No schedule lasts longer than all its jobs in a row, and this keeps that within `Time`.
const MAX_TOTAL_MILLIS: u128 = 1 << 58;

pub fn generated_trace(generator: &Generator, seed: u64) -> Trace {
    let (name, processors) = match generator {
        Generator::Lublin(model) => ("lublin", model.processors),
        Generator::Simple(model) => ("simple", model.processors),
    };
    let workload = generate(generator, seed);
    Trace {
        name: name.into(),
        format: "generated",
        machine: Machine { processors, source: MachineSource::Generator },
        ledger: Ledger { read: workload.len() as u32, ..Ledger::default() },
        workload,
        clock: None,
    }
}

/// The jobs that a scenario uses. There is at least one.
#[derive(Clone)]
pub struct Selection {
    pub trace: Arc<Trace>,
    /// All the log's jobs, before any window or filter.
    pub(crate) whole: Arc<Trace>,
    /// The jobs that metrics cover, of which there is at least one.
    pub measured: Range<usize>,
    /// The summary of each log, if this is a mix.
    logs: Arc<[WorkloadSummary]>,
}

impl Selection {
    pub fn new(traces: &[Arc<Trace>], scenario: &Scenario) -> Result<Self, StudyError> {
        let mut traces = join::join(traces, scenario.workload.join)?;
        for trace in &mut traces {
            *trace = arrival::arriving(Arc::clone(trace), scenario.workload.arrival);
        }
        let (whole, logs) = match traces.as_slice() {
            [only] => (Arc::clone(only), Vec::new()),
            several => {
                let (mixed, logs) = mix::mix(several, scenario.workload.align)?;
                (Arc::new(mixed), logs)
            }
        };
        let trace = cut::cut(Arc::clone(&whole), scenario)?;
        let trace = random_window::keep_window(trace, scenario)?;
        let trace = redraw::redraw(trace, scenario)?;
        Ok(Self {
            measured: measured(&trace.workload.jobs, scenario.workload.measure)?,
            trace,
            whole,
            logs: logs.into(),
        })
    }

    /// All the jobs of one trace, as they are.
    pub(crate) fn whole(trace: Arc<Trace>, measured: Range<usize>) -> Self {
        Self { whole: Arc::clone(&trace), trace, measured, logs: Arc::default() }
    }

    pub fn record(&self, job: usize) -> Record<'_> {
        self.trace.workload.record(job)
    }

    pub fn records(&self) -> impl ExactSizeIterator<Item = Record<'_>> {
        self.trace.workload.records()
    }

    pub fn summary(&self) -> WorkloadSummary {
        let mut summary = summary::summarise(&self.trace, self.measured.clone());
        summary.logs = self.logs.to_vec();
        // Line numbers mean nothing in a mix, and each of its logs lists its own.
        if !self.logs.is_empty() {
            for tally in &mut summary.skipped {
                tally.lines.clear();
            }
        }
        summary
    }

    /// The jobs as the engine gets them. Every strategy meets the same fluctuation.
    pub fn jobs(&self, scenario: &Scenario) -> Result<Arc<Vec<Job>>, StudyError> {
        let settings = &scenario.workload;
        // The list is shared with the trace, and copied only if a setting changes it.
        let mut jobs = Arc::clone(&self.trace.workload.jobs);
        if scenario.grid.offline {
            for job in Arc::make_mut(&mut jobs) {
                job.submit = Time::ZERO;
            }
        }
        if settings.cut_overruns {
            for job in Arc::make_mut(&mut jobs) {
                job.run = job.run.min(job.estimate);
            }
        }
        if settings.estimates == Estimates::Exact {
            for job in Arc::make_mut(&mut jobs) {
                job.estimate = job.run;
            }
        }
        if let Some(Fluctuation { centre, range }) = settings.fluctuation {
            let mut random = random::stream(scenario.seed, Stream::Fluctuation);
            for job in Arc::make_mut(&mut jobs) {
                let factor = random::uniform(&mut random, centre - range, centre + range);
                job.run = job.estimate.scaled(factor);
            }
        }
        let in_a_row: u128 = jobs.iter().map(|job| job.run.max(job.estimate).wide()).sum();
        let slowest = scenario.grid.speeds.iter().copied().min().unwrap_or(Speed::ONE);
        let in_a_row = in_a_row * Speed::ONE.millionths() / slowest.millionths();
        if jobs[jobs.len() - 1].submit.wide() + in_a_row > MAX_TOTAL_MILLIS {
            return Err(StudyError::TooLong);
        }
        Ok(jobs)
    }
}

/// Finds the jobs that are submitted within a window.
fn measured(jobs: &[Job], Window { from, to, first }: Window) -> Result<Range<usize>, StudyError> {
    let before = |span| jobs.partition_point(|job| job.submit - jobs[0].submit < Time::from(span));
    let start = from.map_or(0, before);
    let mut end = to.map_or(jobs.len(), before);
    if let Some(count) = first {
        end = end.min(start.saturating_add(count as usize));
    }
    if start >= end {
        return Err(StudyError::Unsuited("No job is submitted within the measured span.".into()));
    }
    Ok(start..end)
}
