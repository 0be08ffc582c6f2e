//! The names of the policies and brokers that a program gives as code.

use gridloom_base::named::folded;
use serde::{Deserialize, Serialize};

use crate::{LocalPolicy, PolicyName, Strategy};

/// A scenario holds only the names. The Rust or Python program that runs it has the code.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Code {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub policies: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub brokers: Vec<String>,
}

/// A strategy, with the parts that are code set apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CodedStrategy<'a> {
    pub broker: Option<&'a str>,
    pub policy: Option<&'a str>,
    /// It has the default broker in place of one that is code, and FCFS in place of such a policy.
    pub rest: Strategy,
}

impl CodedStrategy<'_> {
    pub fn has_code(&self) -> bool {
        self.broker.is_some() || self.policy.is_some()
    }
}

impl Code {
    pub fn policy_named(&self, name: PolicyName) -> Option<&str> {
        let own = name.own()?;
        self.policies.iter().find(|policy| own.matches(policy)).map(String::as_str)
    }

    pub fn broker_named(&self, name: &str) -> Option<&str> {
        self.brokers.iter().find(|broker| folded(broker) == folded(name)).map(String::as_str)
    }

    /// To the parser, a strategy such as `nearest-EASY` is the name of one policy, as that may have hyphens. Only
    /// the list of brokers tells otherwise. `has_parts` says whether a policy is built in or made of parts.
    fn split(
        &self,
        strategy: Strategy,
        has_parts: &dyn Fn(PolicyName) -> bool,
    ) -> CodedStrategy<'_> {
        let is_policy = |name| has_parts(name) || self.policy_named(name).is_some();
        let mut coded = CodedStrategy { broker: None, policy: None, rest: strategy };
        let local = strategy.local();
        if strategy == Strategy::bare(local) && !is_policy(local) {
            let name = local.to_string();
            for (place, _) in name.match_indices('-') {
                if let Some(broker) = self.broker_named(&name[..place])
                    && let Ok(policy) = name[place + 1..].parse::<PolicyName>()
                    && is_policy(policy)
                {
                    coded.broker = Some(broker);
                    coded.rest = Strategy::bare(policy);
                }
            }
        }
        coded.policy = self.policy_named(coded.rest.local());
        if coded.policy.is_some() {
            coded.rest = coded.rest.with_local(LocalPolicy::Fcfs);
        }
        coded
    }
}

impl super::Scenario {
    pub fn coded(&self, strategy: Strategy) -> CodedStrategy<'_> {
        self.code.split(strategy, &|name| self.parts(name).is_some())
    }
}
