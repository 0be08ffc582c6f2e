//! A local policy that is made of parts, without TOML.

use std::time::Duration;

use gridloom_schema::scenario::{self, Correct, Reservations};
use gridloom_schema::{Named, Span};

use super::Error;

/// A local policy that is made of parts. With none, it is EASY.
///
/// ```
/// use gridloom::{PolicyParts, Scenario};
///
/// let smallest_area = PolicyParts::new().order("estimate * width");
/// let report = Scenario::new()
///     .with_generated_jobs(300, 32)
///     .with_policy_parts("mine", smallest_area)?
///     .with_strategies(["mine", "SAF"])?
///     .run()?;
/// assert_eq!(report.run("mine")?.metric("mean_wait"), report.run("SAF")?.metric("mean_wait"));
/// # Ok::<(), gridloom::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct PolicyParts {
    parts: scenario::PolicyParts,
    // These two are parsed when the policy gets its name, which an error then gives.
    predict: Option<String>,
    correct: Option<String>,
}

impl PolicyParts {
    /// The parts of EASY.
    pub fn new() -> Self {
        Self::default()
    }

    /// The job with the lowest value of this formula goes first. Ties go by arrival.
    pub fn order(mut self, formula: impl Into<String>) -> Self {
        self.parts.order = Some(formula.into());
        self
    }

    /// The order in which jobs are tried for backfilling, where that is not [`PolicyParts::order`].
    pub fn backfill_order(mut self, formula: impl Into<String>) -> Self {
        self.parts.backfill_order = Some(formula.into());
        self
    }

    /// How many blocked jobs get a reservation in each pass. With 0, no job is backfilled.
    pub fn reservations(mut self, count: u32) -> Self {
        self.parts.reservations = Reservations::First(count);
        self
    }

    /// Every blocked job gets a reservation.
    pub fn all_reservations(mut self) -> Self {
        self.parts.reservations = Reservations::All;
        self
    }

    /// Jobs that have waited this long go first, by arrival.
    pub fn starve_after(mut self, wait: Duration) -> Self {
        self.parts.starve_after = Some(Span::from_secs(wait.as_secs_f64()));
        self
    }

    /// What the scheduler believes of a job's length: `estimate`, `last-two`, `exact`, or a column's name.
    pub fn predict(mut self, source: impl Into<String>) -> Self {
        self.predict = Some(source.into());
        self
    }

    /// What it believes when a prediction runs out: `steps`, `double` or `estimate`.
    pub fn correct(mut self, rule: impl Into<String>) -> Self {
        self.correct = Some(rule.into());
        self
    }

    /// The time in which a formula's `user_usage` decays by half.
    pub fn half_life(mut self, time: Duration) -> Self {
        self.parts.half_life = Span::from_secs(time.as_secs_f64());
        self
    }

    /// A job may be kept out of the queue for this long after its submit, if it would then run on cleaner power.
    pub fn hold(mut self, longest: Duration) -> Self {
        self.parts.hold = Some(Span::from_secs(longest.as_secs_f64()));
        self
    }

    pub(super) fn parsed(self, name: &str) -> Result<scenario::PolicyParts, Error> {
        let refuse = |cause: String| Error::of_settings(format!("policies.{name}: {cause}"));
        let Self { mut parts, predict, correct } = self;
        if let Some(source) = predict {
            parts.predict = source.parse().map_err(refuse)?;
        }
        if let Some(rule) = correct {
            parts.correct = Correct::parse(&rule).map_err(refuse)?;
        }
        Ok(parts)
    }
}
