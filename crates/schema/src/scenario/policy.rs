//! A local policy that is made of parts.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use gridloom_base::text;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Command, Formulas, Scenario, is_default};
use crate::{LocalPolicy, Named, PolicyName, RunName, Span, Strategy};

/// A scenario's own policies, by name.
pub type Policies = BTreeMap<String, PolicyParts>;

const USUAL_HALF_LIFE: Span = Span::from_secs(7.0 * 86_400.0);

/// A policy whose parts are all left out is EASY.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct PolicyParts {
    /// The job with the lowest value of this formula goes first. Without one, jobs go by arrival.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<String>,
    /// The order in which jobs are tried for backfilling. Without one, it is `order`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub backfill_order: Option<String>,
    /// How many blocked jobs are given a reservation in each pass. With 0, no job is backfilled.
    #[serde(skip_serializing_if = "is_default")]
    pub reservations: Reservations,
    /// Jobs that have waited this long go first, by arrival.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub starve_after: Option<Span>,
    /// What the scheduler believes about a job's length. The estimate stays the limit.
    #[serde(skip_serializing_if = "is_default")]
    pub predict: Predict,
    /// What it believes when a running job outlasts its prediction.
    #[serde(skip_serializing_if = "is_default")]
    pub correct: Correct,
    /// The time in which `user_usage` decays by half.
    #[serde(skip_serializing_if = "is_usual_half_life")]
    pub half_life: Span,
    /// A job may be kept out of the queue for this long after its submit, if it would then run on cleaner power.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hold: Option<Span>,
}

fn is_usual_half_life(half_life: &Span) -> bool {
    *half_life == USUAL_HALF_LIFE
}

impl Default for PolicyParts {
    fn default() -> Self {
        Self {
            order: None,
            backfill_order: None,
            reservations: Reservations::default(),
            starve_after: None,
            predict: Predict::default(),
            correct: Correct::default(),
            half_life: USUAL_HALF_LIFE,
            hold: None,
        }
    }
}

impl PolicyParts {
    /// The parts of the policy with this name. There are none if the name is not defined.
    pub fn of(name: PolicyName, policies: &Policies, formulas: &Formulas) -> Option<Self> {
        match name {
            PolicyName::BuiltIn(policy) => Some(policy.parts(formulas)),
            PolicyName::Own(own) => {
                policies.iter().find(|(name, _)| own.matches(name)).map(|(_, parts)| parts.clone())
            }
        }
    }

    /// Describes the policy in a sentence or a few.
    pub fn summary(&self) -> String {
        let mut sentences = vec![match &self.order {
            Some(order) => format!("The lowest {order} goes first."),
            None => "Jobs go in order of arrival.".into(),
        }];
        if let Some(threshold) = self.starve_after {
            sentences.push(format!("Jobs that have waited {threshold} go before all others."));
        }
        let candidates = match &self.backfill_order {
            Some(order) => format!(", the lowest {order} first"),
            None => String::new(),
        };
        sentences.push(match self.reservations {
            Reservations::First(0) => "No backfilling.".into(),
            Reservations::First(count) => {
                format!("It backfills around {}{candidates}.", text::counted(count, "reservation"))
            }
            Reservations::All => "Every blocked job has a reservation.".into(),
        });
        if self.predict != Predict::Estimate {
            let Self { predict, correct, .. } = self;
            sentences.push(format!("It predicts by {predict}, and corrects by {correct}."));
        }
        if let Some(hold) = self.hold {
            sentences.push(format!("It holds a job back for up to {hold}, for a cleaner hour."));
        }
        sentences.join(" ")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reservations {
    /// So many of the blocked jobs, from the first in line on.
    First(u32),
    All,
}

impl Reservations {
    pub const NONE: Self = Self::First(0);

    pub fn count(self) -> u32 {
        match self {
            Self::First(count) => count,
            Self::All => u32::MAX,
        }
    }
}

impl Default for Reservations {
    fn default() -> Self {
        Self::First(1)
    }
}

impl fmt::Display for Reservations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::First(count) => count.fmt(f),
            Self::All => f.write_str("all"),
        }
    }
}

impl FromStr for Reservations {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        match typed.trim().to_lowercase().as_str() {
            "all" => Ok(Self::All),
            "none" => Ok(Self::NONE),
            count => count.parse().map(Self::First).map_err(|_| {
                format!("\"{typed}\" is not a number of reservations. Give one from 0 up, or all.")
            }),
        }
    }
}

described_as!(Reservations, { "type": ["number", "string"] });

impl Serialize for Reservations {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::First(count) => serializer.serialize_u32(*count),
            Self::All => serializer.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for Reservations {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        text::from_number_or_text(deserializer)
    }
}

/// Where a prediction comes from. It is never more than the job's estimate.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Predict {
    #[default]
    Estimate,
    /// The mean run time of the user's two jobs that ended last.
    LastTwo,
    Exact,
    /// A numeric column of the workload, in seconds.
    Column(String),
}

impl Predict {
    pub const BUILT_IN: [Self; 3] = [Self::Estimate, Self::LastTwo, Self::Exact];

    pub fn name(&self) -> &str {
        match self {
            Self::Estimate => "estimate",
            Self::LastTwo => "last-two",
            Self::Exact => "exact",
            Self::Column(name) => name,
        }
    }
}

impl fmt::Display for Predict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Predict {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        use gridloom_base::named::folded;
        let mut built_in = Self::BUILT_IN.into_iter();
        let found = built_in.find(|predict| folded(predict.name()) == folded(typed));
        Ok(found.unwrap_or_else(|| Self::Column(typed.trim().into())))
    }
}

serde_as_text!(Predict);

named_enum! {
    /// What a scheduler believes when a running job outlasts its prediction. It is never more than the estimate.
    #[derive(Default)]
    Correct, "correction" {
        #[default]
        Steps = "steps": "The first prediction plus 1, 5, 15 or 30 minutes, then 1, 2, 5, 10, 20, 50 or 100 hours.",
        Double = "double": "Twice the prediction that ran out.",
        Estimate = "estimate": "The job's estimate.",
    }
}

impl PolicyName {
    /// Whether it is the scenario's own policy of this name, in any spelling.
    pub fn is_own_named(self, name: &str) -> bool {
        self.own().is_some_and(|own| own.matches(name))
    }
}

impl Strategy {
    /// Whether it has the scenario's own policy of this name at its sites, or plans with it.
    pub fn uses(self, name: &str) -> bool {
        self.local().is_own_named(name) || self.planner().is_own_named(name)
    }
}

impl Scenario {
    /// The built-in policies, and then the scenario's own.
    pub fn policy_names(&self) -> Vec<PolicyName> {
        let built_in = LocalPolicy::ALL.iter().map(|&policy| PolicyName::BuiltIn(policy));
        let own = self.policies.keys().filter_map(|name| name.parse().ok());
        built_in.chain(own.map(PolicyName::Own)).collect()
    }

    pub fn parts(&self, name: PolicyName) -> Option<PolicyParts> {
        PolicyParts::of(name, &self.policies, &self.formulas)
    }

    /// Its strategies, and then those of its what-ifs. A federation has its local policy and its central brokers.
    pub fn all_strategies(&self) -> impl Iterator<Item = Strategy> {
        let mut all = Vec::new();
        if self.command == Command::Federate {
            all.push(Strategy::bare(self.federation.local));
            all.extend(&self.federation.central);
        } else {
            all.extend(&self.strategies);
            all.extend(self.what_if.iter().filter_map(|change| change.policy));
        }
        all.into_iter()
    }

    /// The first of its strategies that is not the recorded schedule, or else EASY.
    pub fn first_simulated(&self) -> Strategy {
        let mut strategies = self.strategies.iter().copied();
        strategies.find(|strategy| !strategy.is_recorded()).unwrap_or(Strategy::EASY)
    }

    /// Whether any of its strategies or what-ifs uses the policy of this name.
    pub fn uses_policy(&self, name: &str) -> bool {
        self.all_strategies().any(|strategy| strategy.uses(name))
    }

    /// Explains a run's name, and gives the parts of an own policy in it.
    pub fn explain(&self, name: RunName) -> String {
        name.explanation_with(&self.policies)
    }
}
