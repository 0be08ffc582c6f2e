//! What every view has: its examples, its seed, and saving and opening.

use gridloom_base::text::parse_whole;
use gridloom_messages::Request;
use gridloom_schema::Named;
use gridloom_schema::limits::MAX_SEED;
use gridloom_schema::scenario::Example;
use yew::prelude::*;

use super::draft::typing;
use super::editor::use_editor;
use super::fields::{Look, MenuOption, Select, TextField};
use super::kept;
use super::section::Section;
use super::share::CopyLink;
use crate::parts::download::Download;
use crate::parts::files::FileButton;
use crate::parts::services::use_services;
use crate::state::{Action, View};

#[component]
pub fn ExampleMenu() -> Html {
    let services = use_services();
    let editor = use_editor();
    let view = View::of_scenario(&editor.scenario);
    let examples: Vec<Example> =
        Example::ALL.iter().copied().filter(|example| View::of_example(*example) == view).collect();
    let mut options = vec![MenuOption::plain("Or open an example…")];
    for example in &examples {
        options.push(MenuOption::plain(example.summary()));
    }
    let onchoose = move |index: usize| {
        // The first option is only the prompt.
        if let Some(index) = index.checked_sub(1) {
            services.open_scenario(Request::Example(examples[index]));
        }
    };
    html! { <Select label="Example" look={Look::Bare} {options} chosen=0 {onchoose} /> }
}

/// Draws a seed that is short enough to read out to a class.
fn fresh_seed() -> u64 {
    getrandom::u64().map_or(0, |bits| bits % 1_000_000)
}

#[component]
pub fn ScenarioForm() -> Html {
    let editor = use_editor();
    let set_seed = editor.on(|scenario, seed| scenario.seed = seed);
    let save = Request::WriteScenario(Box::new((*editor.scenario).clone()));
    let sweep = editor.dispatch.reform(|_| Action::Sweep);
    html! {
        <>
            <Section title="Scenario">
                <TextField label="Seed" value={editor.scenario.seed.to_string()} setting="seed"
                    hint="The same settings and seed always give the same result."
                    ontype={typing(parse_whole, set_seed.clone())} />
                <div class="buttons">
                    <button onclick={set_seed.reform(|_| fresh_seed())}>{ "New seed" }</button>
                    <Download label="Save" name="scenario.toml" request={save}
                        disabled={editor.scenario.seed > MAX_SEED} />
                    <FileButton class={classes!("button")} accept=".toml">{ "Open" }</FileButton>
                    <CopyLink />
                </div>
                if editor.scenario.study.is_none() {
                    <div class="buttons"><button onclick={sweep}>{ "Sweep these settings" }</button></div>
                }
                if editor.work.parked_study.is_some() {
                    <p class="hint">{ "It takes them back to the study that they came from." }</p>
                }
                <p class="hint">
                    { "A saved scenario also runs on the command line. \
                       A link, like the page's address, holds every setting but no file." }
                </p>
            </Section>
            { kept::section(&editor) }
        </>
    }
}
