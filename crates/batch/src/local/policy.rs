use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use gridloom_base::{JobId, Time};
use gridloom_formula::Formula;
use gridloom_schema::LocalPolicy;
use gridloom_schema::formula::JobValue;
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
    /// The jobs for which the formula has had no value. Every queue of a run adds to the same set.
    undefined: Arc<Mutex<BTreeSet<JobId>>>,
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
            undefined: Arc::default(),
        }
    }

    pub fn with_kind(&self, kind: LocalPolicy) -> Self {
        Self { kind, ..self.clone() }
    }

    pub fn undefined(&self) -> BTreeSet<JobId> {
        self.undefined.lock().map(|jobs| jobs.clone()).unwrap_or_default()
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
            LocalPolicy::Formula => self.rank_by_formula(job, now, size, &mut stack),
            _ => 0.0,
        };
        let mut ranked: Vec<(usize, f64)> = queue.iter().map(rank).enumerate().collect();
        ranked.sort_by(|a, b| a.1.total_cmp(&b.1));
        ranked.into_iter().map(|(place, _)| place)
    }

    fn rank_by_formula(&self, job: &Waiting, now: Time, size: u32, stack: &mut Vec<f64>) -> f64 {
        let submit = self.jobs[job.job.index()].submit;
        let rank = self.formula.evaluate(stack, |name| match name {
            JobValue::Wait => (now - submit).secs(),
            JobValue::Estimate => job.estimate.secs(),
            JobValue::Width => job.width.into(),
            JobValue::Submit => submit.secs(),
            JobValue::Size => size.into(),
        });
        if !rank.is_defined
            && let Ok(mut undefined) = self.undefined.lock()
        {
            undefined.insert(job.job);
        }
        rank.value
    }
}
