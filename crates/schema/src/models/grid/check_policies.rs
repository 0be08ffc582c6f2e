//! Checks a scenario's own policies, and that each strategy names a policy that exists.

use gridloom_base::calendar::SECONDS_IN_A_DAY;
use gridloom_base::named::folded;
use gridloom_base::text::did_you_mean;
use gridloom_formula::Formula;

use crate::formula::{Columns, SiteValue, parse_order};
use crate::limits::{MAX_SECONDS, MAX_STRATEGIES};
use crate::scenario::{Check, Code, Mistake, PolicyParts, Predict, Value};
use crate::{Broker, Named, OwnName, RunName, Scenario, Strategy};

const LONGEST_HOLD_DAYS: f64 = 30.0;

impl Scenario {
    /// The mistakes in its policies and formulas, for a workload whose numeric columns have these headings.
    pub fn mistakes_with_columns(&self, headings: &[String]) -> Vec<Mistake> {
        let mut check = Check::default();
        check.formulas_and_parts(self, Columns::These(headings));
        check.mistakes
    }

    /// The first strategy that names a policy or a broker which the scenario does not define.
    pub fn undefined_name(&self) -> Option<Mistake> {
        let mut check = Check::default();
        check.names_are_defined(self);
        check.mistakes.into_iter().next()
    }

    /// The strategies that its study varies. One that also sets policies may define any name, so it gives none.
    fn varied_strategies(&self) -> Vec<Strategy> {
        let mut settings = Vec::new();
        for sweep in self.study.iter().flat_map(|study| &study.sweeps) {
            settings.extend(sweep.set.clone());
            for axis in &sweep.vary {
                settings.extend(axis.values.iter().map(|value| (axis.key.clone(), value.clone())));
                settings.extend(axis.cases.iter().flat_map(|case| case.set.clone()));
            }
        }
        if settings.iter().any(|(key, _)| key.starts_with("policies")) {
            return Vec::new();
        }
        let names = settings.into_iter().filter(|(key, _)| key == "strategies");
        let listed = names.flat_map(|(_, value)| match value {
            Value::List(items) => items,
            one => vec![one],
        });
        listed.filter_map(|name| name.to_string().parse().ok()).collect()
    }
}

impl Check {
    pub(crate) fn policies(&mut self, scenario: &Scenario) {
        // A log may have a column of any name, so a name in a formula can be judged only once the log is read.
        let has_log = scenario.workload.generator.is_none();
        self.formulas_and_parts(
            scenario,
            if has_log { Columns::Unknown } else { Columns::These(&[]) },
        );
        let Code { policies, brokers } = &scenario.code;
        let count = (scenario.policies.len() + policies.len() + brokers.len()) as f64;
        self.within("policies", "The number of policies", count, 0.0, MAX_STRATEGIES as f64);
        if count <= MAX_STRATEGIES as f64 {
            self.policy_names(scenario);
        }
        self.names_are_defined(scenario);
    }

    fn names_are_defined(&mut self, scenario: &Scenario) {
        for &strategy in &scenario.strategies {
            self.is_defined("strategies", strategy, scenario);
        }
        for strategy in scenario.what_if.iter().filter_map(|change| change.policy) {
            self.is_defined("what_if", strategy, scenario);
        }
        let local = ("federation.local", Strategy::bare(scenario.federation.local));
        let central = scenario.federation.central.iter().map(|&one| ("federation.central", one));
        for (setting, strategy) in central.chain([local]) {
            self.is_defined(setting, strategy, scenario);
            let is_built_in = !scenario.coded(strategy).has_code();
            self.require(
                is_built_in,
                setting,
                "A federation cannot run code. Compare with it on a grid.",
            );
        }
        for strategy in scenario.varied_strategies() {
            self.is_defined("study", strategy, scenario);
        }
    }

    fn policy_names(&mut self, scenario: &Scenario) {
        let mut earlier = Vec::new();
        let Code { policies, brokers } = &scenario.code;
        for name in scenario.policies.keys().chain(policies).chain(brokers) {
            let setting = format!("policies.{name}");
            match name.parse::<OwnName>() {
                Err(cause) => self.refuse(&setting, &cause),
                Ok(own) if name.parse() != Ok(RunName::Brokered(Strategy::bare(own))) => {
                    let message = format!("The name {name} means something else. Choose another.");
                    self.refuse(&setting, &message);
                }
                Ok(_) => self.require(
                    !earlier.contains(&folded(name)),
                    &setting,
                    "Another policy has this name. Letter case, - and _ do not tell names apart.",
                ),
            }
            earlier.push(folded(name));
        }
    }

    fn is_defined(&mut self, setting: &str, strategy: Strategy, scenario: &Scenario) {
        if let Some(cause) = misuse_of_code(strategy, &scenario.code) {
            return self.refuse(setting, &cause);
        }
        let strategy = scenario.coded(strategy).rest;
        let mut names = [strategy.local(), strategy.planner()].into_iter();
        let Some(unknown) = names.find(|&name| scenario.parts(name).is_none()) else { return };
        let unknown = unknown.to_string();
        // What follows a broker that is code must be a local policy.
        let after_broker = |(place, _)| {
            scenario.code.broker_named(&unknown[..place]).map(|_| &unknown[place + 1..])
        };
        let unknown = unknown.rmatch_indices('-').find_map(after_broker).unwrap_or(&unknown);
        // A mistyped broker makes a whole strategy look like the name of a policy.
        if let Some((broker, local)) = unknown.split_once('-')
            && local.parse().is_ok_and(|local| scenario.parts(local).is_some())
            && let Err(cause) = Broker::parse(broker)
        {
            return self.refuse(setting, &cause);
        }
        let mut known: Vec<String> =
            scenario.policy_names().iter().map(ToString::to_string).collect();
        known.extend_from_slice(&scenario.code.policies);
        let hint = did_you_mean(unknown, known.iter().map(String::as_str));
        let choices = known.join(", ");
        let message = format!(
            "Unknown local policy \"{unknown}\".{hint} The choices are {choices}. \
             A full strategy reads Broker+Planner-Local, as in Min_CT+FCFS-EASY."
        );
        self.refuse(setting, &message);
    }

    fn formulas_and_parts(&mut self, scenario: &Scenario, columns: Columns<'_>) {
        self.order("formulas.order", &scenario.formulas.order, columns);
        if let Err(cause) = Formula::<SiteValue>::parse(&scenario.formulas.score) {
            self.refuse("formulas.score", &cause.to_string());
        }
        for (name, parts) in &scenario.policies {
            self.parts(&format!("policies.{name}"), parts, columns);
        }
    }

    fn order(&mut self, setting: &str, formula: &str, columns: Columns<'_>) {
        if let Err(cause) = parse_order(formula, columns) {
            self.refuse(setting, &cause.to_string());
        }
    }

    fn parts(&mut self, path: &str, parts: &PolicyParts, columns: Columns<'_>) {
        if let Some(order) = &parts.order {
            self.order(&format!("{path}.order"), order, columns);
        }
        if let Some(order) = &parts.backfill_order {
            self.order(&format!("{path}.backfill_order"), order, columns);
        }
        let half_life = parts.half_life.secs();
        let setting = format!("{path}.half_life");
        self.within(&setting, "The half-life, in seconds,", half_life, 1.0, MAX_SECONDS);
        let hold = parts.hold.unwrap_or_default().secs() / SECONDS_IN_A_DAY;
        self.within(&format!("{path}.hold"), "The hold, in days,", hold, 0.0, LONGEST_HOLD_DAYS);
        if let Predict::Column(name) = &parts.predict
            && columns.find(name).is_none()
        {
            let built_in = Predict::BUILT_IN.map(|predict| predict.to_string());
            let cause = columns.unknown("prediction", name, built_in.into());
            self.refuse(&format!("{path}.predict"), &cause);
        }
    }
}

/// Says why a strategy cannot have code where it names some.
fn misuse_of_code(strategy: Strategy, code: &Code) -> Option<String> {
    let local = strategy.local();
    if let Some(broker) = code.broker_named(&local.to_string()) {
        return Some(format!("{broker} is a broker. Add a local policy, as in {broker}-EASY."));
    }
    let planner = code.policy_named(strategy.planner()).filter(|_| strategy.broker().plans())?;
    let broker = strategy.broker();
    Some(format!(
        "{broker} cannot plan with {planner}, which is code. Name a planner, as in {broker}+EASY-{local}."
    ))
}
