//! A queue in the order of the user's formula, which each pass works out afresh.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use gridloom_base::{JobId, Time};
use gridloom_formula::Formula;
use gridloom_jobs::Job;
use gridloom_schedule::story::{Obstacle, Reason};
use gridloom_schema::formula::JobValue;
use gridloom_schema::scenario::Formulas;

use super::hole::Hole;
use crate::{Pass, Policy, Waiting};

/// The user's order, with what it needs to be worked out. All the queues of a run share one.
#[derive(Clone)]
pub(crate) struct FormulaOrder {
    formula: Arc<Formula<JobValue>>,
    backfills: bool,
    /// The formula can read these jobs' submit times.
    jobs: Arc<Vec<Job>>,
    /// The jobs for which the formula has had no value.
    undefined: Arc<Mutex<BTreeSet<JobId>>>,
}

impl FormulaOrder {
    pub fn new(formulas: &Formulas, jobs: &Arc<Vec<Job>>) -> Self {
        let formula =
            Formula::parse(&formulas.order).expect("a scenario is checked before it runs");
        Self {
            formula: formula.into(),
            backfills: formulas.backfill,
            jobs: Arc::clone(jobs),
            undefined: Arc::default(),
        }
    }

    pub fn undefined(&self) -> BTreeSet<JobId> {
        self.undefined.lock().map(|jobs| jobs.clone()).unwrap_or_default()
    }

    /// Gives the places of `queue`, lowest value first, with ties in the queue's own order.
    pub fn order(
        &self,
        queue: &[Waiting],
        now: Time,
        size: u32,
    ) -> impl Iterator<Item = usize> + use<> {
        let mut stack = Vec::new();
        let values = queue.iter().map(|job| self.value(job, now, size, &mut stack));
        let mut ranked: Vec<(usize, f64)> = values.enumerate().collect();
        ranked.sort_by(|(_, a), (_, b)| a.total_cmp(b));
        ranked.into_iter().map(|(place, _)| place)
    }

    fn value(&self, job: &Waiting, now: Time, size: u32, stack: &mut Vec<f64>) -> f64 {
        let submit = self.jobs[job.job.index()].submit;
        let evaluation = self.formula.evaluate(stack, |name| match name {
            JobValue::Wait => (now - submit).secs(),
            JobValue::Estimate => job.estimate.secs(),
            JobValue::Width => job.width.into(),
            JobValue::Submit => submit.secs(),
            JobValue::Size => size.into(),
        });
        if !evaluation.is_defined
            && let Ok(mut undefined) = self.undefined.lock()
        {
            undefined.insert(job.job);
        }
        evaluation.value
    }
}

pub(super) struct ByFormula {
    order: FormulaOrder,
    /// The jobs are in order of arrival.
    queue: Vec<Waiting>,
}

impl ByFormula {
    pub fn new(order: FormulaOrder) -> Self {
        Self { order, queue: Vec::new() }
    }
}

impl Policy for ByFormula {
    fn push(&mut self, job: Waiting) {
        self.queue.push(job);
    }

    fn pass(&mut self, pass: &mut Pass<'_>) {
        pass.add_effort(self.queue.len() as u64);
        // Sorting is the costly part, and is of no use when no job fits.
        if !self.queue.iter().any(|job| pass.fits(job)) && !pass.is_observed() {
            return;
        }
        let mut has_started = vec![false; self.queue.len()];
        let mut places = self.order.order(&self.queue, pass.now(), pass.size());
        let mut blocked_head = None;
        for place in places.by_ref() {
            let job = self.queue[place];
            if !pass.fits(&job) {
                blocked_head = Some(job);
                break;
            }
            pass.start(job, Reason::FirstInLine);
            has_started[place] = true;
        }
        if let Some(head) = blocked_head
            && self.order.backfills
        {
            let mut hole = Hole::beside(&head, pass);
            for place in places {
                if hole.fits(&self.queue[place]) {
                    hole.fill(self.queue[place], pass);
                    has_started[place] = true;
                }
            }
        }
        let mut has_started = has_started.into_iter();
        self.queue.retain(|_| has_started.next() == Some(false));
    }

    fn obstacle(&self, _: &Waiting) -> Option<Obstacle> {
        Some(if self.order.backfills { Obstacle::ShadowTime } else { Obstacle::NoBackfilling })
    }

    fn list(&self, into: &mut Vec<Waiting>) {
        into.extend(&self.queue);
    }

    fn clear(&mut self) {
        self.queue.clear();
    }
}
