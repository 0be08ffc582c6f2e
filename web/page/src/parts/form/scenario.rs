//! What every view has: its examples, its seed, and saving and opening.

use gridloom_base::text::parse_whole;
use gridloom_messages::Request;
use gridloom_schema::Named;
use gridloom_schema::limits::MAX_SEED;
use gridloom_schema::scenario::Example;
use yew::prelude::*;

use super::{Look, MenuOption, Section, Select, TextField, typing, use_editor};
use crate::parts::download::Download;
use crate::parts::files::FileButton;
use crate::parts::services::use_services;
use crate::shell::memory;
use crate::state::Action;
use crate::state::View;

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
    let services = use_services();
    let copied = use_state(|| None);
    let input = editor.input.clone();
    let start_sweep = services
        .dispatch
        .reform(move |_| Action::Adopt(input.clone().edited(crate::views::studies::add_sweep)));
    let scenario = editor.scenario.clone();
    let is_copied = copied.as_ref() == Some(&scenario);
    let copy_link = move |_| {
        // Only a secure page has a clipboard. The address bar has the link in any case.
        if let Some(link) = memory::link_to(&scenario)
            && gloo::utils::window().is_secure_context()
        {
            _ = gloo::utils::window().navigator().clipboard().write_text(&link);
            copied.set(Some(scenario.clone()));
        }
    };
    let set_seed = editor.on(|scenario, seed| scenario.seed = seed);
    let save = Request::WriteScenario(Box::new((*editor.scenario).clone()));
    html! {
        <Section title="Scenario">
            <TextField label="Seed" value={editor.scenario.seed.to_string()} setting="seed"
                hint="The same settings and seed always give the same result."
                ontype={typing(parse_whole, set_seed.clone())} />
            <div class="buttons">
                <button onclick={set_seed.reform(|_| fresh_seed())}>{ "New seed" }</button>
                <Download label="Save" name="scenario.toml" request={save}
                    disabled={editor.scenario.seed > MAX_SEED} />
                <FileButton class={classes!("button")} accept=".toml">{ "Open" }</FileButton>
                <button onclick={copy_link}>{ if is_copied { "Copied" } else { "Copy link" } }</button>
            </div>
            if editor.scenario.study.is_none() {
                <div class="buttons"><button onclick={start_sweep}>{ "Sweep these settings" }</button></div>
            }
            <p class="hint">
                { "A saved scenario also runs on the command line. \
                   A link, like the page's address, holds every setting but no file." }
            </p>
        </Section>
    }
}
