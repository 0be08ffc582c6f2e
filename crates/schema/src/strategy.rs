//! A grid's strategies, such as `Min_CT+FCFS-EASY`, and the names of its runs.

use std::fmt;
use std::str::FromStr;

use crate::scenario::{Change, Formulas, Forwarding, Policies, PolicyParts};
use crate::{Broker, LocalPolicy, Named, OwnName, PolicyName};

/// A strategy is written `Broker+Planner-Local`. The broker picks a job's site, the planner is the policy by which
/// it forecasts each site's schedule, and the local policy starts the jobs.
///
/// Parts that were left out have defaults, and stay left out of the strategy's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Strategy {
    broker: Option<Broker>,
    planner: Option<PolicyName>,
    local: PolicyName,
    /// Whether this stands for the schedule in the log, so that nothing is simulated.
    is_recorded: bool,
}

const RECORDED_NAME: &str = "Recorded";

impl Strategy {
    pub const EASY: Self = Self {
        broker: None,
        planner: None,
        local: PolicyName::BuiltIn(LocalPolicy::Easy),
        is_recorded: false,
    };
    pub const RECORDED: Self = Self { is_recorded: true, ..Self::EASY };

    /// A strategy that names only its local policy.
    pub fn bare(local: impl Into<PolicyName>) -> Self {
        Self::EASY.with_local(local)
    }

    /// A broker that reads no tentative schedule drops the planner.
    pub fn new(broker: Broker, planner: Option<LocalPolicy>, local: impl Into<PolicyName>) -> Self {
        Self { planner: planner.map(PolicyName::BuiltIn), ..Self::bare(local) }.with_broker(broker)
    }

    pub fn is_recorded(self) -> bool {
        self.is_recorded
    }

    pub fn broker(self) -> Broker {
        self.broker.unwrap_or(Broker::MinLb)
    }

    pub fn planner(self) -> PolicyName {
        self.planner.unwrap_or(self.local)
    }

    pub fn local(self) -> PolicyName {
        self.local
    }

    pub fn with_broker(self, broker: Broker) -> Self {
        let planner = self.planner.filter(|_| broker.plans());
        Self { broker: Some(broker), planner, local: self.local, is_recorded: false }
    }

    pub fn with_planner(self, planner: impl Into<PolicyName>) -> Self {
        Self { planner: Some(planner.into()), ..self }.with_broker(self.broker())
    }

    pub fn orders_by_formula(self) -> bool {
        self.local() == LocalPolicy::Formula || self.planner() == LocalPolicy::Formula
    }

    pub fn with_local(self, local: impl Into<PolicyName>) -> Self {
        Self { local: local.into(), is_recorded: false, ..self }
    }

    /// Explains each part of the name, on a line of its own.
    pub fn explanation(self) -> String {
        self.explanation_with(&Policies::new())
    }

    fn explanation_with(self, policies: &Policies) -> String {
        if self.is_recorded {
            return "The schedule as it ran: each job starts when its log says that it did.".into();
        }
        let summary = match self.local {
            PolicyName::BuiltIn(policy) => policy.summary().into(),
            own => PolicyParts::of(own, policies, &Formulas::default())
                .map_or_else(|| "A policy of your own.".into(), |parts| parts.summary()),
        };
        let local = format!("{}: {summary}", self.local);
        let Some(broker) = self.broker else { return local };
        let planning = if broker.plans() {
            format!(" It plans with {}.", self.planner())
        } else {
            String::new()
        };
        format!("{broker}: {}{planning}\n{local}", broker.summary())
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.broker, self.planner) {
            _ if self.is_recorded => f.write_str(RECORDED_NAME),
            (Some(broker), Some(planner)) => {
                // The first hyphen ends the planner's name, and an underscore stands for the same.
                let planner = planner.to_string().replace('-', "_");
                write!(f, "{broker}+{planner}-{}", self.local)
            }
            (Some(broker), None) => write!(f, "{broker}-{}", self.local),
            (None, _) => write!(f, "{}", self.local),
        }
    }
}

impl FromStr for Strategy {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.trim().eq_ignore_ascii_case(RECORDED_NAME) {
            return Ok(Self::RECORDED);
        }
        if let Some(local) = LocalPolicy::find(text) {
            return Ok(Self::bare(local));
        }
        if let Some(broker) = Broker::find(text) {
            return Err(format!("{broker} is a broker. Add a local policy, as in {broker}-EASY."));
        }
        let Some((brokering, local)) = text.split_once('-') else {
            return text.parse::<PolicyName>().map(Self::bare).map_err(|why| {
                format!("{why} A full strategy reads Broker+Planner-Local, as in Min_CT+FCFS-EASY.")
            });
        };
        // A name of the user's own may have hyphens.
        if Broker::find(brokering).is_none()
            && let Some(own) = OwnName::of_strategy(text)
        {
            return Ok(Self::bare(own));
        }
        let (broker, planner) = match brokering.split_once('+') {
            Some((broker, planner)) => (Broker::parse(broker)?, Some(planner.parse()?)),
            None => (Broker::parse(brokering)?, None),
        };
        let strategy = Self { planner, local: local.parse()?, ..Self::EASY }.with_broker(broker);
        if planner.is_some() && !broker.plans() {
            return Err(format!(
                "{broker} makes no plan, so it takes no planner. Write {strategy}."
            ));
        }
        Ok(strategy)
    }
}

serde_as_text!(Strategy);

/// The name of a run, which says what made its schedule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RunName {
    WhatIf(Change),
    Brokered(Strategy),
    Federated(Forwarding),
    Other(Scheduler),
    /// The replay of a Slurm cluster. Number 0 is the baseline, and the what-ifs count from 1.
    Replay(u32),
}

const BASELINE_NAME: &str = "Baseline";
const WHAT_IF_NAME: &str = "What-if";

named_enum! {
    /// A way to schedule a grid other than through a broker.
    Scheduler, "scheduler" {
        Search = "search": "Gridloom's own annealing search, with EASY at each site.",
        CalibGa = "Calib_GA": "The genetic algorithm with the settings of Yaurima et al., and EASY at each site.",
        Ga = "GA": "The genetic algorithm with your settings, and EASY at each site.",
    }
}

impl RunName {
    pub fn is_recorded(self) -> bool {
        self == Self::Brokered(Strategy::RECORDED)
    }

    pub fn explanation(self) -> String {
        self.explanation_with(&Policies::new())
    }

    pub(crate) fn explanation_with(self, policies: &Policies) -> String {
        match self {
            Self::Brokered(strategy) => strategy.explanation_with(policies),
            Self::Other(scheduler) => scheduler.summary().into(),
            Self::Federated(rule) => rule.summary().into(),
            Self::WhatIf(Change { policy: Some(strategy), .. }) => {
                format!("The first run, with this change.\n{}", strategy.explanation_with(policies))
            }
            Self::WhatIf(_) => "The first strategy, with this change.".into(),
            Self::Replay(0) => "The cluster as its files describe it.".into(),
            Self::Replay(_) => "The baseline, with some edits.".into(),
        }
    }
}

impl fmt::Display for RunName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Brokered(strategy) => strategy.fmt(f),
            Self::Other(scheduler) => scheduler.fmt(f),
            Self::Federated(rule) => rule.fmt(f),
            Self::WhatIf(change) => change.fmt(f),
            Self::Replay(0) => f.write_str(BASELINE_NAME),
            Self::Replay(number) => write!(f, "{WHAT_IF_NAME} {number}"),
        }
    }
}

impl FromStr for RunName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text == BASELINE_NAME {
            return Ok(Self::Replay(0));
        }
        if let Some(Ok(number)) = text.strip_prefix(WHAT_IF_NAME).map(|rest| rest.trim().parse()) {
            return Ok(Self::Replay(number));
        }
        text.parse()
            .map(Self::Other)
            .or_else(|_| text.parse().map(Self::Federated))
            .or_else(|_| text.parse().map(Self::WhatIf))
            .or_else(|_| text.parse().map(Self::Brokered))
    }
}

serde_as_text!(RunName);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scenario;

    #[test]
    fn reads_every_spelling() {
        for (typed, name) in [
            ("easy", "EASY"),
            ("BEFF", "EASY"),
            ("recorded", "Recorded"),
            ("EASY-SJBF", "SJBF"),
            ("min_ct+fcfs-beff", "Min_CT+FCFS-EASY"),
            ("MIN_LP - lsf", "Min_Lp-LSF"),
            ("Min_ST-EASY-SJBF", "Min_ST-SJBF"),
            ("Min_ST+EASY-SJBF", "Min_ST+EASY-SJBF"),
            ("min_st+easy++-easy++", "Min_ST+EASY++-EASY++"),
            ("small-first", "small-first"),
            ("min_ct+mine-small-first", "Min_CT+mine-small-first"),
        ] {
            assert_eq!(typed.parse::<Strategy>().unwrap().to_string(), name);
        }
    }

    #[test]
    fn parts_left_out_have_defaults() {
        assert_eq!(Strategy::EASY.broker(), Broker::MinLb);
        assert_eq!("Min_CT-LSF".parse::<Strategy>().unwrap().planner(), LocalPolicy::Lsf);
    }

    #[test]
    fn mistakes_name_the_cause() {
        for (typed, cause) in [
            ("ESAY", "Did you mean EASY?"),
            ("Min_CTT+FCFS-EASY", "Did you mean Min_CT?"),
            ("Min_CTT-EASY", "Did you mean Min_CT?"),
            ("Min_CT+FCSF-EASY", "Did you mean FCFS?"),
            ("Min_CT", "Add a local policy"),
            ("Min_LB+FCFS-EASY", "Write Min_LB-EASY"),
            ("", "Unknown local policy"),
        ] {
            let message = match typed.parse() {
                Ok(strategy) => {
                    let scenario =
                        Scenario { strategies: vec![strategy], ..Scenario::for_trace("log") };
                    scenario.mistakes().remove(0).message
                }
                Err(message) => message,
            };
            assert!(message.contains(cause), "{message}");
        }
    }
}
