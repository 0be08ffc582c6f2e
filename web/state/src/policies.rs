//! Adds, renames and removes a scenario's own policies, and keeps all that names them right.

use gridloom_schema::scenario::{Axis, Command, PolicyParts, Study, Value};
use gridloom_schema::{LocalPolicy, OwnName, Scenario, Strategy};

const TAKEN: &str = "Another policy has this name.";

/// Reads the name that a policy is to get in place of `old`.
pub fn read_name(scenario: &Scenario, old: &str, typed: &str) -> Result<OwnName, String> {
    let name: OwnName = typed.parse()?;
    if scenario.policies.keys().any(|other| other != old && name.matches(other)) {
        return Err(TAKEN.into());
    }
    // Only the scenario's checks know which names mean something else, such as a broker.
    let mut trial = Scenario::default();
    trial.policies.insert(name.to_string(), PolicyParts::default());
    match trial.mistakes().into_iter().find(|mistake| mistake.setting.starts_with("policies")) {
        Some(mistake) => Err(mistake.message),
        None => Ok(name),
    }
}

/// Defines a policy under a free name that is like `wanted`, and compares it with the other strategies.
pub fn add(scenario: &mut Scenario, wanted: &str, parts: PolicyParts) {
    let name = free_name(scenario, wanted);
    scenario.policies.insert(name.to_string(), parts);
    compare(scenario, name);
}

/// Adds a strategy that has this policy, and the broker of the first strategy. A federation has one policy for
/// all its schedulers, so there it takes that one's place.
pub fn compare(scenario: &mut Scenario, name: OwnName) {
    if scenario.command == Command::Federate {
        scenario.federation.local = name.into();
        return;
    }
    let strategy = scenario.first_simulated().with_local(name);
    scenario.strategies.push(strategy);
}

fn free_name(scenario: &Scenario, wanted: &str) -> OwnName {
    /// A stem this short leaves room for a number, in any alphabet.
    const MOST_STEM_BYTES: usize = 32;
    let wanted = wanted.replace('+', "p");
    let unnumbered = match wanted.rsplit_once('_') {
        Some((stem, number)) if number.parse::<u32>().is_ok() => stem,
        _ => &wanted,
    };
    let stem = &unnumbered[..unnumbered.floor_char_boundary(MOST_STEM_BYTES)];
    let stem = if read_name(&Scenario::default(), "", stem).is_ok() { stem } else { "mine" };
    let mut candidate = stem.to_owned();
    let mut number = 1;
    loop {
        if let Ok(name) = read_name(scenario, "", &candidate) {
            return name;
        }
        number += 1;
        candidate = format!("{stem}_{number}");
    }
}

fn renamed(mut strategy: Strategy, old: &str, new: OwnName) -> Strategy {
    if strategy.local().is_own_named(old) {
        strategy = strategy.with_local(new);
    }
    // A planner that was left out has followed the local policy by now.
    if strategy.planner().is_own_named(old) {
        strategy = strategy.with_planner(new);
    }
    strategy
}

pub(crate) fn rename(scenario: &mut Scenario, old: &str, new: OwnName) {
    let Some(parts) = scenario.policies.remove(old) else { return };
    scenario.policies.insert(new.to_string(), parts);
    let of_what_ifs = scenario.what_if.iter_mut().filter_map(|change| change.policy.as_mut());
    let listed = scenario.strategies.iter_mut().chain(&mut scenario.federation.central);
    for strategy in listed.chain(of_what_ifs) {
        *strategy = renamed(*strategy, old, new);
    }
    if scenario.federation.local.is_own_named(old) {
        scenario.federation.local = new.into();
    }
    if let Some(tune) = &mut scenario.tune {
        rename_in_axes(&mut tune.vary, old, new);
    }
}

/// Removes the policy, and the strategies and what-ifs that cannot run without it.
pub(crate) fn remove(scenario: &mut Scenario, name: &str) {
    scenario.policies.remove(name);
    scenario.strategies.retain(|&strategy| !strategy.uses(name));
    if scenario.strategies.is_empty() {
        scenario.strategies.push(Strategy::EASY);
    }
    scenario.federation.central.retain(|&strategy| !strategy.uses(name));
    if scenario.federation.local.is_own_named(name) {
        scenario.federation.local = LocalPolicy::Fcfs.into();
    }
    scenario.what_if.retain(|change| !change.policy.is_some_and(|strategy| strategy.uses(name)));
    if let Some(tune) = &mut scenario.tune {
        remove_from_axes(&mut tune.vary, name);
    }
}

/// Returns the part of the policy that an axis varies, such as `reservations`, if it varies one.
fn varied_part<'a>(axis: &'a Axis, name: &str) -> Option<&'a str> {
    axis.key.strip_prefix("policies.")?.strip_prefix(name)?.strip_prefix('.')
}

/// Returns the strategy that a value of this axis stands for, if the axis varies the strategy.
fn varied_strategy(key: &str, value: &Value) -> Option<Strategy> {
    match value {
        Value::Text(text) if key == "strategies" => text.parse().ok(),
        _ => None,
    }
}

pub(crate) fn rename_in_axes(axes: &mut [Axis], old: &str, new: OwnName) {
    for axis in axes {
        if let Some(part) = varied_part(axis, old) {
            axis.key = format!("policies.{new}.{part}");
        }
        for value in &mut axis.values {
            if let Some(strategy) = varied_strategy(&axis.key, value) {
                *value = Value::Text(renamed(strategy, old, new).to_string());
            }
        }
    }
}

pub(crate) fn remove_from_axes(axes: &mut Vec<Axis>, name: &str) {
    axes.retain(|axis| varied_part(axis, name).is_none());
    for Axis { key, values, .. } in axes {
        values.retain(|value| !varied_strategy(key, value).is_some_and(|used| used.uses(name)));
    }
}

/// Lists the axes of each sweep of a study, if there is one.
pub(crate) fn axes_of(study: &mut Option<Study>) -> impl Iterator<Item = &mut Vec<Axis>> {
    study.iter_mut().flat_map(|study| &mut study.sweeps).map(|sweep| &mut sweep.vary)
}

/// Gives new settings the policies of `old`, and compares those that `old` compared.
pub(crate) fn carry_over(old: &Scenario, new: &mut Scenario) {
    new.policies.clone_from(&old.policies);
    for name in old.policies.keys() {
        if old.uses_policy(name)
            && let Ok(name) = name.parse()
        {
            compare(new, name);
        }
    }
}
