//! What names mean, for text that holds a name but not its type, such as a row of a study.

use gridloom_base::Named;
use gridloom_schema::scenario::{MarketStrategy, Method, Operator, WorkflowStrategy};
use gridloom_schema::{Metric, OwnName, RunName, Scenario};

use crate::{Cell, Table};

/// Explains a strategy of any model, a genetic operator, or the label of a metric.
pub fn explain(name: &str) -> Option<String> {
    let metric = Metric::ALL.iter().find(|metric| metric.label() == name);
    let operator = Operator::all()
        .into_iter()
        .map(Operator::name_and_summary)
        .find_map(|(operator, summary)| (operator == name).then_some(summary));
    // Parsing forgives other spellings, by which ordinary words would pass for names.
    let run = name.parse().ok().filter(|run: &RunName| run.to_string() == name);
    // Any word could be the name of a policy, and only a scenario can tell. See `explain_own_policies`.
    let run = run.filter(|&run| own_policy(run).is_none());
    let summary = metric
        .map(|metric| metric.summary())
        .or(operator)
        .or_else(|| summary_of::<WorkflowStrategy>(name))
        .or_else(|| summary_of::<MarketStrategy>(name))
        .or_else(|| summary_of::<Method>(name));
    run.map(RunName::explanation).or(summary.map(String::from))
}

fn own_policy(run: RunName) -> Option<OwnName> {
    match run {
        RunName::Brokered(strategy) => strategy.local().own(),
        RunName::WhatIf(change) => change.policy?.local().own(),
        RunName::Federated(_) | RunName::Other(_) | RunName::Replay(_) => None,
    }
}

/// Explains the name of each row that has a strategy with one of the scenario's own policies in it.
pub fn explain_own_policies(mut table: Table, scenario: &Scenario) -> Table {
    let is_defined = |name: OwnName| scenario.parts(name.into()).is_some();
    for row in table.rows.iter_mut().filter(|row| row.name.summary.is_empty()) {
        let mut runs = row.name.text.split([' ', ',']).filter_map(|word| word.parse().ok());
        if let Some(run) = runs.find(|&run| own_policy(run).is_some_and(is_defined)) {
            row.name.summary = scenario.explain(run);
        }
    }
    table
}

fn summary_of<T: Named>(name: &str) -> Option<&'static str> {
    T::ALL.iter().find(|choice| choice.name() == name).map(|choice| choice.summary())
}

/// A cell with this text, which explains the name that `label` begins with.
pub fn cell(text: impl Into<String>, label: &str) -> Cell {
    let name = label.split(' ').next().unwrap_or(label).trim_end_matches(',');
    Cell::term(text, explain(name).unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_of_every_model_are_explained() {
        for (name, part) in [
            ("Min_LB-EASY", "least remaining work"),
            ("Min_LB-EASY", "jump the queue"),
            ("Min_CT+FCFS-EASY", "plans with FCFS"),
            ("policy=SJBF", "shortest estimates first"),
            ("ftsa", "finish first"),
            ("cost-time", "Cheapest first"),
            ("job-random", "nearest schedulers"),
            ("OBXM", "masked columns"),
            ("OWA", "weighted mean"),
        ] {
            assert!(explain(name).unwrap().contains(part), "{name}");
        }
    }

    #[test]
    fn a_policy_of_the_scenario_is_explained_by_its_parts() {
        let mut scenario = Scenario::default();
        scenario.policies.entry("wide".into()).or_default().order = Some("-width".into());
        let mut table = Table::new(["Strategy"]);
        for name in ["2. Min_ST-wide", "wide, load 2", "load 2"] {
            table.push(cell(name, name), Vec::<Cell>::new());
        }
        let rows = explain_own_policies(table, &scenario).rows;
        let is_explained = rows.iter().map(|row| row.name.summary.contains("lowest -width"));
        assert_eq!(is_explained.collect::<Vec<_>>(), [true, true, false]);
    }

    #[test]
    fn ordinary_words_are_not_names() {
        assert_eq!(["easy", "None", "user", ""].map(explain), [None, None, None, None]);
    }
}
