//! `--policy`, which defines a local policy from its parts.

use std::str::FromStr;

use clap::Args;
use gridloom_formats::settings::explain;
use gridloom_schema::scenario::PolicyParts;
use gridloom_schema::{OwnName, Scenario};

const SHAPE: &str = "Write a policy as \"mine: order = estimate * width; reservations = 2\".";

#[derive(Args)]
pub struct PolicyFlag {
    /// Define a local policy, as in "mine: order = estimate * width; reservations = 2". Its parts are order,
    /// backfill_order, reservations, starve_after, predict, correct, half_life and hold. Repeat it for several
    #[arg(long = "policy", value_name = "NAME: PARTS")]
    definitions: Vec<Definition>,
}

impl PolicyFlag {
    /// A policy that was defined is meant to run. If no strategy names it, it runs beside them.
    pub fn apply(self, scenario: &mut Scenario) {
        let first = scenario.first_simulated();
        for name in self.define(scenario) {
            if !scenario.uses_policy(name.as_str()) {
                scenario.strategies.push(first.with_local(name));
            }
        }
    }

    /// Adds the policies to the scenario, and gives their names.
    pub fn define(self, scenario: &mut Scenario) -> Vec<OwnName> {
        let mut names = Vec::new();
        for Definition { name, parts } in self.definitions {
            scenario.policies.retain(|other, _| !name.matches(other));
            scenario.policies.insert(name.to_string(), parts);
            names.push(name);
        }
        names
    }
}

#[derive(Clone)]
struct Definition {
    name: OwnName,
    parts: PolicyParts,
}

impl FromStr for Definition {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let (name, list) = typed.split_once(':').ok_or(SHAPE)?;
        let mut given = serde_json::Map::new();
        for part in list.split(';').filter(|part| !part.trim().is_empty()) {
            let (key, value) = part.split_once('=').ok_or(SHAPE)?;
            let key = key.trim().to_lowercase().replace(['-', ' '], "_");
            if given.insert(key.clone(), value.trim().into()).is_some() {
                return Err(format!("{key} is given twice."));
            }
        }
        let parts =
            serde_json::from_value(given.into()).map_err(|cause| explain(&cause.to_string()))?;
        Ok(Self { name: name.trim().parse()?, parts })
    }
}
