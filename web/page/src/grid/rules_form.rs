use gridloom_schema::limits::MAX_SEED;
use gridloom_schema::message::Request;
use gridloom_schema::scenario::Fluctuation;
use gridloom_schema::text::{parse_number, parse_whole};
use yew::prelude::*;

use crate::download::Download;
use crate::files::FileButton;
use crate::form::{Check, Look, Section, TextField, choice, part, typing, use_editor};

#[component]
pub fn RulesForm() -> Html {
    let editor = use_editor();
    let (grid, workload) = (&editor.scenario.grid, &editor.scenario.workload);
    let set_fluctuation = editor.on(|s, fluctuation| s.workload.fluctuation = fluctuation);
    let set = set_fluctuation.reform(Some);
    html! {
        <Section title="Rules">
            <Check label="Offline" checked={grid.offline} hint="Every job is submitted at time 0, in its original order."
                ontoggle={editor.on(|s, offline| s.grid.offline = offline)} />
            { choice("Estimates", Look::Beside, workload.estimates, editor.on(|s, kind| s.workload.estimates = kind)) }
            { choice("Overrun", Look::Beside, grid.overrun, editor.on(|s, rule| s.grid.overrun = rule)) }
            <Check label="Run times fluctuate" checked={workload.fluctuation.is_some()}
                hint="Each run time becomes its estimate times a random factor."
                ontoggle={set_fluctuation.reform(|is_on: bool| is_on.then_some(Fluctuation::PAPER))} />
            if let Some(given) = workload.fluctuation {
                <TextField label="Centre" unit="×" value={given.centre.to_string()} hint="The factor's mean."
                    ontype={typing(parse_number, part(&given, &set, |given, centre| given.centre = centre))} />
                <TextField label="Range" unit="±" value={given.range.to_string()} setting="workload.fluctuation"
                    hint="How far the factor strays either way."
                    ontype={typing(parse_number, part(&given, &set, |given, range| given.range = range))} />
            }
        </Section>
    }
}

/// Short enough to read out to a class.
fn fresh_seed() -> u64 {
    getrandom::u64().map_or(0, |bits| bits % 1_000_000)
}

#[component]
pub fn ScenarioForm() -> Html {
    let editor = use_editor();
    let set_seed = editor.on(|scenario, seed| scenario.seed = seed);
    let save = Request::WriteScenario(Box::new((*editor.scenario).clone()));
    html! {
        <Section title="Scenario">
            <TextField label="Seed" value={editor.scenario.seed.to_string()} setting="seed"
                hint="The same settings and seed always give the same result."
                ontype={typing(parse_whole, set_seed.clone())} />
            <div class="buttons">
                <button onclick={set_seed.reform(|_| fresh_seed())}>{ "New seed" }</button>
                <Download label="Save" name="scenario.toml" request={save} disabled={editor.scenario.seed > MAX_SEED} />
                <FileButton class={classes!("button")} accept=".toml">{ "Open" }</FileButton>
            </div>
            <p class="hint">{ "A saved scenario also runs on the command line." }</p>
        </Section>
    }
}
