//! The two orders of a policy that is made of parts.

use std::rc::Rc;

use gridloom_base::Time;
use gridloom_formula::Formula;
use gridloom_schema::formula::{Columns, JobValue, OrderValue, parse_order};
use gridloom_schema::scenario::PolicyParts;

use crate::Waiting;
use crate::knowledge::Knowledge;
use crate::policy::Occasion;

/// A formula's value, as a number that sorts in the same way. The lowest goes first, with ties by arrival.
pub(crate) type Rank = u64;

/// It is below the rank of any value.
pub(super) const STARVING: Rank = 0;
/// All jobs have this rank where there is no formula.
const BY_ARRIVAL: Rank = 1;

/// No job waits for this many seconds.
const LONGEST_WAIT: f64 = 1e15;
/// The shape of a formula is first judged with this for each value but the wait.
const TYPICAL_VALUE: f64 = 100.0;

/// How the ranks of a queued job can change.
pub(super) enum Change {
    None,
    /// They depend on the wait, and those of a typical job never worsen.
    ImproveWithWait,
    Any,
}

const WAIT: OrderValue = OrderValue::Job(JobValue::Wait);

fn rank_of(value: f64) -> Rank {
    const SIGN: u64 = 1 << 63;
    let bits = value.to_bits();
    if bits & SIGN == 0 { bits | SIGN } else { !bits }
}

fn parse(typed: &str, columns: Columns<'_>) -> Formula<OrderValue> {
    parse_order(typed, columns).expect("a scenario is checked before it runs")
}

/// Whether either order of a policy reads a value that passes `test`.
fn reads(parts: &PolicyParts, test: fn(JobValue) -> bool) -> bool {
    let mut formulas = parts.order.iter().chain(&parts.backfill_order);
    formulas.any(|typed| {
        let formula = parse(typed, Columns::Unknown);
        formula.variables().any(|name| matches!(name, OrderValue::Job(value) if test(value)))
    })
}

pub fn reads_users(parts: &PolicyParts) -> bool {
    reads(parts, JobValue::is_of_the_user)
}

pub fn reads_carbon(parts: &PolicyParts) -> bool {
    reads(parts, |value| value == JobValue::Carbon)
}

#[derive(Clone)]
pub(crate) struct Orders {
    line: Option<Formula<OrderValue>>,
    /// Without it, jobs are backfilled in the order of the line.
    backfill: Option<Formula<OrderValue>>,
    starve_after: Option<Time>,
    knowledge: Rc<Knowledge>,
    stack: Vec<f64>,
}

impl Orders {
    pub fn new(parts: &PolicyParts, knowledge: &Rc<Knowledge>) -> Self {
        let compile = |typed: &str| parse(typed, Columns::These(knowledge.headings()));
        Self {
            line: parts.order.as_deref().map(compile),
            backfill: parts.backfill_order.as_deref().map(compile),
            starve_after: parts.starve_after.map(Time::from),
            knowledge: Rc::clone(knowledge),
            stack: Vec::new(),
        }
    }

    fn formulas(&self) -> impl Iterator<Item = &Formula<OrderValue>> {
        self.line.iter().chain(&self.backfill)
    }

    fn variables(&self) -> impl Iterator<Item = OrderValue> {
        self.formulas().flat_map(Formula::variables)
    }

    pub(super) fn change(&self) -> Change {
        let is_of_the_moment = |name| match name {
            OrderValue::Job(value) => value == JobValue::Carbon || value.is_of_the_user(),
            OrderValue::Column(_) => false,
        };
        if self.variables().any(is_of_the_moment) {
            Change::Any
        } else if self.variables().all(|name| name != WAIT) {
            Change::None
        } else if self.never_rise(|_| TYPICAL_VALUE) {
            Change::ImproveWithWait
        } else {
            Change::Any
        }
    }

    /// Whether both formulas are sure to have a value at any wait, and never to rise. `value` gives the other values.
    fn never_rise(&self, value: impl Fn(OrderValue) -> f64) -> bool {
        let ends =
            |name| if name == WAIT { (0.0, LONGEST_WAIT) } else { (value(name), value(name)) };
        self.formulas().all(|formula| formula.never_rises(ends))
    }

    /// Whether this job's ranks are sure never to worsen as it waits.
    pub(super) fn never_worsen(&self, job: &Waiting, occasion: Occasion) -> bool {
        self.never_rise(|name| self.knowledge.order_value(name, job, occasion))
    }

    /// The bits of the job's width and estimate, and of each value but the wait that the formulas read.
    pub(super) fn values_but_the_wait(
        &self,
        job: &Waiting,
        occasion: Occasion,
    ) -> impl Iterator<Item = u64> {
        let read = self.variables().filter(|&name| name != WAIT);
        let values =
            read.map(move |name| self.knowledge.order_value(name, job, occasion).to_bits());
        values.chain([job.width.into(), job.estimate.millis().cast_unsigned()])
    }

    pub(super) fn submit(&self, job: &Waiting) -> Time {
        self.knowledge.submit(job.job)
    }

    /// When a job begins to starve, if jobs can.
    pub(super) fn starves_at(&self, job: &Waiting) -> Option<Time> {
        Some(self.submit(job) + self.starve_after?)
    }

    pub(crate) fn line_rank(&mut self, job: &Waiting, occasion: Occasion) -> Rank {
        if self.starves_at(job).is_some_and(|time| time <= occasion.now) {
            return STARVING;
        }
        let Some(formula) = &self.line else { return BY_ARRIVAL };
        rank_of(self.knowledge.evaluate(formula, job, occasion, &mut self.stack))
    }

    /// A job's rank among the candidates for backfilling, given its rank in the line.
    pub(super) fn backfill_rank(
        &mut self,
        job: &Waiting,
        line_rank: Rank,
        occasion: Occasion,
    ) -> Rank {
        let Some(formula) = &self.backfill else { return line_rank };
        rank_of(self.knowledge.evaluate(formula, job, occasion, &mut self.stack))
    }

    /// The job that begins to starve first has the lowest of these ranks.
    pub(super) fn starvation_rank(&self, job: &Waiting) -> Rank {
        self.starves_at(job).map_or(BY_ARRIVAL, |time| rank_of(time.secs()))
    }
}
