//! The part of a trace that a scenario uses.

use std::sync::Arc;

use gridloom_base::random::{self, Stream};
use gridloom_base::{Time, Work};
use gridloom_batch::generate::generate;
use gridloom_batch::{Job, Record};
use gridloom_formats::{Ledger, Trace};
use gridloom_schema::report::{Machine, MachineSource, RecordCounts, SkipReason, WorkloadSummary};
use gridloom_schema::scenario::{Fluctuation, Generator, Window};
use gridloom_schema::{Estimates, Scenario, Span, text};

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
    }
}

/// At least one job.
#[derive(Clone)]
pub struct Selection {
    pub trace: Arc<Trace>,
}

impl Selection {
    pub fn new(trace: Arc<Trace>, window: Window) -> Result<Self, StudyError> {
        let (workload, jobs) = (&trace.workload, &trace.workload.jobs);
        let index_at =
            |span: Span| jobs.partition_point(|job| job.submit < jobs[0].submit + span.into());
        let start = window.from.map_or(0, index_at);
        let end = window.to.map_or(jobs.len(), index_at);
        let end = window.first.map_or(end, |count| end.min(start.saturating_add(count as usize)));
        if start >= end {
            return Err(StudyError::EmptyWindow {
                span: text::duration((jobs[jobs.len() - 1].submit - jobs[0].submit).secs()),
            });
        }
        if end - start == jobs.len() {
            return Ok(Self { trace });
        }
        let mut ledger = trace.ledger.clone();
        (0..start)
            .chain(end..jobs.len())
            .for_each(|index| ledger.skip(SkipReason::OutsideWindow, workload.record(index).line));
        let workload = (start..end).map(|index| workload.record(index)).collect();
        Ok(Self { trace: Arc::new(Trace { name: trace.name.clone(), workload, ledger, ..*trace }) })
    }

    pub fn record(&self, job: usize) -> Record<'_> {
        self.trace.workload.record(job)
    }

    pub fn records(&self) -> impl ExactSizeIterator<Item = Record<'_>> {
        self.trace.workload.records()
    }

    pub fn jobs_by_user(&self) -> Vec<(&str, u32)> {
        self.trace
            .workload
            .count_by(|labels| labels.user)
            .into_iter()
            .filter(|(user, _)| !user.is_empty())
            .collect()
    }

    /// The jobs as the engine gets them. Every strategy meets the same fluctuation.
    pub fn jobs(&self, scenario: &Scenario) -> Result<Arc<Vec<Job>>, StudyError> {
        let mut jobs = Arc::clone(&self.trace.workload.jobs);
        if scenario.grid.offline {
            Arc::make_mut(&mut jobs).iter_mut().for_each(|job| job.submit = Time::ZERO);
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

    pub fn summary(&self) -> WorkloadSummary {
        let Trace { name, format, workload, machine, ledger } = self.trace.as_ref();
        let (ledger, usable) = (ledger.clone(), workload.len());
        let (mut widest_job, mut work, mut waits, mut waits_known) = (0, 0 as Work, 0, 0_u32);
        for (index, job) in workload.jobs.iter().enumerate() {
            let recorded_wait = workload.recorded_wait(index);
            widest_job = widest_job.max(job.width);
            work += job.work();
            waits += recorded_wait.map_or(0, Time::wide);
            waits_known += u32::from(recorded_wait.is_some());
        }
        WorkloadSummary {
            name: name.clone(),
            format: (*format).into(),
            counts: RecordCounts {
                read: ledger.read,
                usable: usable as u32,
                skipped: ledger.skipped_count(),
            },
            skipped: ledger.skipped,
            repairs: ledger.repairs,
            machine: *machine,
            first_submit: self.record(0).job.submit.secs(),
            last_submit: self.record(usable - 1).job.submit.secs(),
            widest_job,
            work: work as f64 / 1000.0,
            users: self.jobs_by_user().len() as u32,
            recorded_mean_wait: (waits_known > 0)
                .then(|| waits as f64 / (1000.0 * f64::from(waits_known))),
        }
    }
}
