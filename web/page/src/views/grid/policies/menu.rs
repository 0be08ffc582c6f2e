//! The menu of local policies, in groups.

use gridloom_schema::scenario::Reservations;
use gridloom_schema::{LocalPolicy, Named, PolicyName, Scenario};
use yew::prelude::*;

use crate::parts::form::{Look, MenuOption, Select};

const OWN: &str = "Your own";
const BY_ARRIVAL: &str = "Backfilling, by arrival";
const BY_FORMULA: &str = "Backfilling, in another order";
const BLOCKING: &str = "No backfilling";

fn group_of(policy: PolicyName, scenario: &Scenario) -> &'static str {
    let parts = match policy {
        PolicyName::Own(_) | PolicyName::BuiltIn(LocalPolicy::Formula) => return OWN,
        PolicyName::BuiltIn(preset) => preset.parts(&scenario.formulas),
    };
    match parts.order {
        _ if parts.reservations == Reservations::NONE => BLOCKING,
        None => BY_ARRIVAL,
        Some(_) => BY_FORMULA,
    }
}

fn summary(policy: PolicyName, scenario: &Scenario) -> String {
    match policy {
        PolicyName::BuiltIn(preset) => preset.summary().into(),
        PolicyName::Own(_) => {
            scenario.parts(policy).map(|parts| parts.summary()).unwrap_or_default()
        }
    }
}

/// Lists every policy that the scenario knows, with its option, in the order of the menu.
pub(super) fn in_groups(scenario: &Scenario) -> Vec<(PolicyName, MenuOption)> {
    let policies = scenario.policy_names();
    let mut entries = Vec::new();
    for group in [BY_ARRIVAL, BY_FORMULA, BLOCKING, OWN] {
        for &policy in policies.iter().filter(|&&policy| group_of(policy, scenario) == group) {
            let option = MenuOption::new(policy.to_string(), summary(policy, scenario));
            entries.push((policy, option.in_group(group)));
        }
    }
    entries
}

pub fn policy_menu(
    label: String,
    look: Look,
    scenario: &Scenario,
    value: PolicyName,
    set: Callback<PolicyName>,
) -> Html {
    let (mut policies, mut options): (Vec<_>, Vec<_>) = in_groups(scenario).into_iter().unzip();
    let is_chosen = |policy: &PolicyName| match (*policy, value) {
        (PolicyName::Own(listed), PolicyName::Own(chosen)) => listed.matches(chosen.as_str()),
        (listed, chosen) => listed == chosen,
    };
    // A name that was typed, or came in a file, may not be defined. The menu must not show another in its place.
    let chosen = policies.iter().position(is_chosen).unwrap_or(policies.len());
    if chosen == policies.len() {
        policies.push(value);
        options.push(MenuOption::plain(value.to_string()).in_group("Not defined"));
    }
    let onchoose = set.reform(move |index: usize| policies[index]);
    html! { <Select {label} {look} {options} {chosen} {onchoose} /> }
}
