use std::sync::Arc;

use gridloom_base::Time;
use gridloom_schema::LocalPolicy;
use gridloom_schema::formula::{Formula, JobValue};
use gridloom_schema::scenario::Formulas;

use super::{Candidates, Easy, Queue, conservative, fcfs, formula, sorted};
use crate::Job;
use crate::job::Waiting;

/// A local policy, with what the user's formula needs.
#[derive(Clone)]
pub(crate) struct Policy {
    pub kind: LocalPolicy,
    formula: Arc<Formula<JobValue>>,
    backfills: bool,
    jobs: Arc<Vec<Job>>,
}

impl Policy {
    pub fn new(kind: LocalPolicy, formulas: &Formulas, jobs: &Arc<Vec<Job>>) -> Self {
        Self {
            kind,
            formula: Formula::parse(&formulas.order)
                .expect("a scenario is checked before it runs")
                .into(),
            backfills: formulas.backfill,
            jobs: Arc::clone(jobs),
        }
    }

    pub fn queue(&self) -> Box<dyn Queue> {
        match self.kind {
            LocalPolicy::Fcfs => Box::new(fcfs::Fcfs::default()),
            LocalPolicy::Lsf => Box::new(sorted::Sorted::widest_first()),
            LocalPolicy::Sjf => Box::new(sorted::Sorted::shortest_first()),
            LocalPolicy::Easy => Box::new(Easy::new(Candidates::ByArrival)),
            LocalPolicy::Sjbf => Box::new(Easy::new(Candidates::ShortestFirst)),
            LocalPolicy::Conservative => Box::new(conservative::Conservative::default()),
            LocalPolicy::Formula => {
                Box::new(formula::ByFormula { policy: self.clone(), queue: Vec::new() })
            }
        }
    }

    /// Whether a blocked head has a shadow time, around which other jobs may start.
    pub fn reserves(&self) -> bool {
        matches!(self.kind, LocalPolicy::Easy | LocalPolicy::Sjbf)
            || (self.kind == LocalPolicy::Formula && self.backfills)
    }

    /// The places of jobs that are in order of arrival, first in line first.
    pub fn order(
        &self,
        queue: &[Waiting],
        now: Time,
        size: u32,
    ) -> impl Iterator<Item = usize> + use<> {
        let mut stack = Vec::new();
        let rank = |job: &Waiting| match self.kind {
            LocalPolicy::Lsf => -f64::from(job.width),
            LocalPolicy::Sjf => job.estimate.millis() as f64,
            LocalPolicy::Formula => self.formula.evaluate(&mut stack, |name| match name {
                JobValue::Wait => (now - self.jobs[job.job.index()].submit).secs(),
                JobValue::Estimate => job.estimate.secs(),
                JobValue::Width => job.width.into(),
                JobValue::Submit => self.jobs[job.job.index()].submit.secs(),
                JobValue::Size => size.into(),
            }),
            _ => 0.0,
        };
        let mut ranked: Vec<(usize, f64)> = queue.iter().map(rank).enumerate().collect();
        ranked.sort_by(|a, b| a.1.total_cmp(&b.1));
        ranked.into_iter().map(|(place, _)| place)
    }
}
