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
    /// Whether a job's values stay the same for as long as it is queued.
    pub(super) are_fixed: bool,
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
            are_fixed: !reads(parts, |value| {
                matches!(value, JobValue::Wait | JobValue::Carbon) || value.is_of_the_user()
            }),
            knowledge: Rc::clone(knowledge),
            stack: Vec::new(),
        }
    }

    /// When a job begins to starve, if jobs can.
    pub(super) fn starves_at(&self, job: &Waiting) -> Option<Time> {
        Some(self.knowledge.submit(job.job) + self.starve_after?)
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
