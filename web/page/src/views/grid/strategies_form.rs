//! The list of strategies to compare, and the metrics that rank them.

use gridloom_schema::{Broker, LocalPolicy, Metric, MetricScope, Named, PolicyName, Strategy};
use yew::prelude::*;

use super::policies::{NumericColumns, policy_menu};
use crate::parts::form::{
    Check, Look, More, Section, TextField, choice, mistake_line, part, typing, use_editor,
};

#[derive(PartialEq, Properties)]
pub struct StrategiesFormProps {
    /// Whether the log has a recorded schedule to compare with.
    pub has_starts: bool,
    pub columns: NumericColumns,
}

#[component]
pub fn StrategiesForm(props: &StrategiesFormProps) -> Html {
    let editor = use_editor();
    let strategies = &editor.scenario.strategies;
    let set = editor.on(|scenario, strategies: Vec<Strategy>| scenario.strategies = strategies);

    let row = |(index, &strategy): (usize, &Strategy)| {
        let replace = part(strategies, &set, move |all, strategy| all[index] = strategy);
        let remove = part(strategies, &set, move |all, _| _ = all.remove(index));
        let label = |part: &str| format!("{part} of strategy {}", index + 1);
        let set_broker = replace.reform(move |broker| strategy.with_broker(broker));
        let set_planner = replace.reform(move |planner: PolicyName| strategy.with_planner(planner));
        let set_local = replace.reform(move |local: PolicyName| strategy.with_local(local));
        let remove_button = html! {
            <button class="quiet" aria-label={format!("Remove strategy {}", index + 1)}
                disabled={strategies.len() == 1} onclick={remove}>{ "✕" }</button>
        };
        if strategy.is_recorded() {
            return html! {
                <div class="row strategy">
                    <span class="recorded">{ "Recorded: the schedule as it ran" }</span>{ remove_button }
                </div>
            };
        }
        html! {
            <div class="row strategy">
                { choice(label("Broker"), Look::Bare, strategy.broker(), set_broker) }
                if strategy.broker().plans() {
                    { policy_menu(label("Planner"), Look::Bare, &editor.scenario, strategy.planner(), set_planner) }
                } else {
                    <select disabled=true aria-label={label("Planner")} title="This broker makes no plan.">
                        <option>{ "–" }</option>
                    </select>
                }
                { policy_menu(label("Local policy"), Look::Bare, &editor.scenario, strategy.local(), set_local) }
                { remove_button }
            </div>
        }
    };
    let metric_check = |metric: Metric| {
        let ontoggle = editor.on(move |scenario, is_on: bool| {
            scenario.compare.retain(|&other| other != metric);
            if is_on {
                scenario.compare.push(metric);
            }
        });
        html! {
            <div data-explain={metric.summary()}>
                <Check label={metric.label()} checked={editor.scenario.compare.contains(&metric)} {ontoggle} />
            </div>
        }
    };
    let is_offered = |metric: &Metric| {
        editor.scenario.grid.energy.gives(*metric) || editor.scenario.compare.contains(metric)
    };
    let of_energy = Metric::with_scope(MetricScope::WithWatts).filter(is_offered);
    let ranked = Metric::with_scope(MetricScope::EveryRun).chain(of_energy);
    let add = part(strategies, &set, |all, _| all.push(unused(all)));
    let add_recorded = part(strategies, &set, |all, _| all.insert(0, Strategy::RECORDED));
    let offers_recorded = props.has_starts && !strategies.contains(&Strategy::RECORDED);
    let first = editor.scenario.first_simulated();
    // Without carbon, Green and Min_CO2 would only repeat other rows.
    let has_carbon = !editor.scenario.grid.energy.carbon.is_empty();
    let each_local = editor.on(move |scenario, _| {
        let mut policies = scenario.policy_names();
        policies.retain(|&policy| has_carbon || policy != LocalPolicy::Green);
        scenario.strategies = policies.into_iter().map(|local| first.with_local(local)).collect();
    });
    let each_broker = set.reform(move |_| {
        let brokers = Broker::ALL.iter().filter(|&&broker| has_carbon || broker != Broker::MinCo2);
        brokers.map(|&broker| first.with_broker(broker)).collect()
    });
    let names = strategies.iter().map(Strategy::to_string).collect::<Vec<_>>().join(", ");
    let parse_names = |text: &str| {
        text.split([',', ' ']).filter(|name| !name.is_empty()).map(str::parse).collect()
    };
    html! {
        <Section title="Strategies">
            <p class="hint">
                { "The broker sends each job to a site, and the local policy orders that site's queue. \
                   Some brokers look ahead with a planner." }
            </p>
            <div class="rows">
                <div class="row strategy heads" aria-hidden="true">
                    <span>{ "Broker" }</span><span>{ "Planner" }</span><span>{ "Local" }</span>
                </div>
                { for strategies.iter().enumerate().map(row) }
                { mistake_line(editor.mistake("strategies")) }
                { mistake_line(editor.mistake("compare")) }
            </div>
            <div class="buttons">
                <button aria-label="Add a strategy" onclick={add}>{ "Add" }</button>
                <button title="The first strategy under every local policy" onclick={each_local}>
                    { "All policies" }
                </button>
                <button title="The first strategy under every broker" onclick={each_broker}>{ "All brokers" }</button>
                if offers_recorded {
                    <button title={Strategy::RECORDED.explanation()} onclick={add_recorded}>{ "Add Recorded" }</button>
                }
            </div>
            { super::formulas_form::formulas(&editor, &props.columns) }
            <More title="Names and ranking">
                <TextField look={Look::Above} label="Strategies by name" value={names}
                    hint="Such as FCFS, Min_CT+FCFS-EASY." ontype={typing(parse_names, set.clone())} />
                <p class="hint">{ "\"From best\" is the mean distance from the best value over these metrics:" }</p>
                <div class="checks">{ for ranked.map(metric_check) }</div>
            </More>
        </Section>
    }
}

fn simulated(listed: &[Strategy]) -> impl DoubleEndedIterator<Item = Strategy> {
    listed.iter().copied().filter(|strategy| !strategy.is_recorded())
}

/// Returns a variation on the last strategy that is not listed yet.
fn unused(listed: &[Strategy]) -> Strategy {
    let last = simulated(listed).next_back().unwrap_or(Strategy::EASY);
    let locals = LocalPolicy::ALL.iter().map(|&local| last.with_local(local));
    let brokers = Broker::ALL.iter().map(|&broker| last.with_broker(broker));
    locals.chain(brokers).find(|strategy| !listed.contains(strategy)).unwrap_or(last)
}
