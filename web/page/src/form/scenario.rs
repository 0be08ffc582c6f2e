//! What every view has: its examples, its seed, and saving and opening.

use gridloom_schema::Named;
use gridloom_schema::limits::MAX_SEED;
use gridloom_schema::message::Request;
use gridloom_schema::scenario::Example;
use gridloom_schema::text::parse_whole;
use yew::prelude::*;

use super::{Look, Section, Select, TextField, typing, use_editor};
use crate::app::use_services;
use crate::download::Download;
use crate::files::FileButton;
use crate::view::View;

#[component]
pub fn ExampleMenu() -> Html {
    let (services, view) = (use_services(), View::of(use_editor().scenario.command));
    let examples: Vec<Example> = Example::ALL
        .iter()
        .copied()
        .filter(|example| View::of(example.command()) == view)
        .collect();
    let labels =
        ["Or open an example…"].into_iter().chain(examples.iter().map(|example| example.summary()));
    let options: Vec<_> = labels.map(|label| (label.into(), AttrValue::default())).collect();
    let onchoose = move |index: usize| {
        if let Some(index) = index.checked_sub(1) {
            services.open_scenario(Request::Example(examples[index]));
        }
    };
    html! { <Select label="Example" look={Look::Bare} {options} chosen=0 {onchoose} /> }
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
