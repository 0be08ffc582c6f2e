//! The jobs that a scenario uses: its traces mixed, cut, filtered and sped up.

mod cut;
mod mix;
mod redraw;
mod summary;

use std::ops::Range;
use std::sync::Arc;

use gridloom_base::Time;
use gridloom_base::random::{self, Stream};
use gridloom_batch::generate::generate;
use gridloom_batch::{Job, Record};
use gridloom_formats::{Ledger, Trace};
use gridloom_schema::report::{Machine, MachineSource, WorkloadSummary};
use gridloom_schema::scenario::{Fluctuation, Generator, Window};
use gridloom_schema::{Estimates, Scenario};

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

/// At least one job.
#[derive(Clone)]
pub struct Selection {
    pub trace: Arc<Trace>,
    /// The jobs that metrics cover. At least one.
    pub measured: Range<usize>,
    /// Those of a mix.
    logs: Arc<[WorkloadSummary]>,
}

impl Selection {
    pub fn new(traces: &[Arc<Trace>], scenario: &Scenario) -> Result<Self, StudyError> {
        let (trace, logs) = match traces {
            [only] => (Arc::clone(only), Vec::new()),
            several => mix::mix(several, scenario.workload.align)
                .map(|(trace, logs)| (trace.into(), logs))?,
        };
        let trace = redraw::redraw(cut::cut(trace, scenario)?, scenario)?;
        Ok(Self {
            measured: measured(&trace.workload.jobs, scenario.workload.measure)?,
            trace,
            logs: logs.into(),
        })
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
        // Each log lists its own, with line numbers that mean something.
        if !self.logs.is_empty() {
            summary.skipped.iter_mut().for_each(|tally| tally.lines.clear());
        }
        summary
    }

    /// The jobs as the engine gets them. Every strategy meets the same fluctuation.
    pub fn jobs(&self, scenario: &Scenario) -> Result<Arc<Vec<Job>>, StudyError> {
        let mut jobs = Arc::clone(&self.trace.workload.jobs);
        if scenario.grid.offline {
            Arc::make_mut(&mut jobs).iter_mut().for_each(|job| job.submit = Time::ZERO);
        }
        if scenario.workload.cut_overruns {
            Arc::make_mut(&mut jobs).iter_mut().for_each(|job| job.run = job.run.min(job.estimate));
        }
        if scenario.workload.estimates == Estimates::Exact {
            Arc::make_mut(&mut jobs).iter_mut().for_each(|job| job.estimate = job.run);
        }
        if let Some(Fluctuation { centre, range }) = scenario.workload.fluctuation {
            let mut random = random::stream(scenario.seed, Stream::Fluctuation);
            Arc::make_mut(&mut jobs).iter_mut().for_each(|job| {
                job.run = job.estimate.scaled(random::uniform(
                    &mut random,
                    centre - range,
                    centre + range,
                ))
            });
        }
        let in_a_row: u128 = jobs.iter().map(|job| job.run.max(job.estimate).wide()).sum();
        if jobs[jobs.len() - 1].submit.wide() + in_a_row > MAX_TOTAL_MILLIS {
            Err(StudyError::TooLong)
        } else {
            Ok(jobs)
        }
    }
}

fn measured(jobs: &[Job], Window { from, to, first }: Window) -> Result<Range<usize>, StudyError> {
    let before = |span| jobs.partition_point(|job| job.submit - jobs[0].submit < Time::from(span));
    let start = from.map_or(0, before);
    let range = start
        ..to.map_or(jobs.len(), before)
            .min(first.map_or(usize::MAX, |first| start.saturating_add(first as usize)));
    if range.is_empty() {
        Err(StudyError::Unsuited("No job is submitted within the measured span.".into()))
    } else {
        Ok(range)
    }
}
