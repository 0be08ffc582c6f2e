//! The editor of a scenario's own policies. It shows one at a time, under a row of their names.

mod menu;
mod parts_form;
mod vocabulary;

use std::rc::Rc;

use gridloom_schema::{LocalPolicy, Named, PolicyName};
pub use menu::policy_menu;
use parts_form::parts_fields;
pub use vocabulary::{NumericColumns, syntax_hint, values};
use yew::prelude::*;

use crate::parts::form::{
    Bound, Editor, Look, MenuOption, Section, Select, TextField, mistake_line, typing, use_editor,
};
use crate::state::{Action, policies};

#[derive(PartialEq, Properties)]
pub struct PoliciesFormProps {
    pub columns: NumericColumns,
}

/// Which policy is open.
#[derive(Default)]
struct Opened {
    name: String,
    known_names: Vec<String>,
    /// This changes when another policy opens, but not when the open one is renamed, so its fields keep the cursor.
    key: u32,
}

impl Opened {
    fn open(&mut self, name: String) {
        self.name = name;
        self.key += 1;
    }

    /// A name that was not there before opens, whether it comes of a new policy, of typing, or of Back.
    fn follow(&mut self, names: Vec<String>) {
        let new_name = names.iter().find(|name| !self.known_names.contains(name)).cloned();
        match new_name {
            Some(name) if names.len() == self.known_names.len() => self.name = name,
            Some(name) => self.open(name),
            None if names.is_empty() || names.contains(&self.name) => {}
            None => self.open(names[0].clone()),
        }
        self.known_names = names;
    }
}

#[component]
pub fn PoliciesForm(props: &PoliciesFormProps) -> Html {
    let editor = use_editor();
    let opened = use_mut_ref(Opened::default);
    let redraw = use_force_update();
    let all = &editor.scenario.policies;
    opened.borrow_mut().follow(all.keys().cloned().collect());
    let open_name = opened.borrow().name.clone();
    let key = opened.borrow().key;
    let name_button = |name: &String| {
        let opened = Rc::clone(&opened);
        let redraw = redraw.clone();
        let picked = name.clone();
        let onclick = move |_| {
            opened.borrow_mut().open(picked.clone());
            redraw.force_update();
        };
        let class = classes!(has_mistake(&editor, name).then_some("wrong"));
        html! { <button {class} aria-pressed={(*name == open_name).to_string()} {onclick}>{ name }</button> }
    };
    html! {
        <Section title="Your own policies">
            if all.is_empty() {
                <p class="hint">{ "Change a preset's order, reservations or prediction, and compare the two." }</p>
            } else {
                <div class="buttons policy-names" role="group" aria-label="The policy to edit">
                    { for all.keys().map(name_button) }
                </div>
            }
            <>
                if all.contains_key(&open_name) {
                    <div {key} class="policy">{ policy_fields(&editor, &open_name, &props.columns) }</div>
                }
            </>
            { mistake_line(editor.mistake("policies")) }
            { preset_menu(&editor) }
        </Section>
    }
}

fn has_mistake(editor: &Editor, name: &str) -> bool {
    let setting = format!("policies.{name}");
    editor.mistake(&setting).is_some() || editor.is_wrong(&format!("{setting}."))
}

fn preset_menu(editor: &Editor) -> Html {
    let mut presets = menu::in_groups(&editor.scenario);
    presets.retain(|(policy, _)| policy.own().is_none());
    let (policies, mut options): (Vec<_>, Vec<_>) = presets.into_iter().unzip();
    options.insert(0, MenuOption::plain("Start a new policy from…"));
    let onchoose = editor.on(move |scenario, index: usize| {
        // The first option is only the prompt.
        if let Some(PolicyName::BuiltIn(preset)) = index.checked_sub(1).map(|index| policies[index])
        {
            add_copy_of(scenario, preset);
        }
    });
    html! { <Select label="New policy" look={Look::Bare} {options} chosen=0 {onchoose} /> }
}

fn add_copy_of(scenario: &mut gridloom_schema::Scenario, preset: LocalPolicy) {
    let parts = preset.parts(&scenario.formulas);
    policies::add(scenario, &format!("my_{}", preset.name()), parts);
}

fn policy_fields(editor: &Editor, name: &str, columns: &NumericColumns) -> Html {
    let key = name.to_owned();
    let parts = Bound {
        value: editor.scenario.policies[name].clone(),
        setting: format!("policies.{name}"),
        set: editor.on(move |scenario, parts| _ = scenario.policies.insert(key.clone(), parts)),
    };
    html! {
        <>
            { name_field(editor, name) }
            { parts_fields(editor, &parts, columns) }
            { policy_buttons(editor, name) }
        </>
    }
}

fn name_field(editor: &Editor, name: &str) -> Html {
    let scenario = Rc::clone(&editor.scenario);
    let old = name.to_owned();
    let rename = editor.dispatch.reform({
        let old = old.clone();
        move |new| Action::RenamePolicy { old: old.clone(), new }
    });
    let read = move |typed: &str| policies::read_name(&scenario, &old, typed);
    html! {
        <TextField label="Name" value={name.to_owned()} setting={format!("policies.{name}")}
            ontype={typing(read, rename)} />
    }
}

fn policy_buttons(editor: &Editor, name: &str) -> Html {
    let is_used = editor.scenario.uses_policy(name);
    let unused_name = name.parse().ok().filter(|_| !is_used);
    let compare = unused_name
        .map(|name| editor.on(move |scenario, _: MouseEvent| policies::compare(scenario, name)));
    let name = name.to_owned();
    let duplicate = editor.on({
        let name = name.clone();
        move |scenario, _| {
            if let Some(parts) = scenario.policies.get(&name).cloned() {
                policies::add(scenario, &name, parts);
            }
        }
    });
    let remove = editor.dispatch.reform(move |_| Action::RemovePolicy(name.clone()));
    html! {
        <div class="buttons">
            <button onclick={duplicate}>{ "Duplicate" }</button>
            <button onclick={remove}>{ "Remove" }</button>
            if let Some(onclick) = compare { <button class="primary" {onclick}>{ "Compare it" }</button> }
        </div>
    }
}
