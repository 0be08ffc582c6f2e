//! A field for a formula, which marks a mistake at its place as the user types.

use gridloom_formula::FormulaError;
use yew::prelude::*;

use super::draft::{typing, use_field};
use super::editor::use_editor;
use super::fields::{Look, field, hint_or_mistake};

/// Finds the first mistake in a formula.
pub type Proofreader = Callback<String, Option<FormulaError>>;

#[derive(PartialEq, Properties)]
pub struct FormulaFieldProps {
    pub label: AttrValue,
    pub value: AttrValue,
    /// The setting's path in the scenario, which tells the field which mistakes are its own.
    pub setting: AttrValue,
    pub set: Callback<String>,
    pub proofread: Proofreader,
    /// What an empty field stands for. Without it, the field needs a formula.
    #[prop_or_default]
    pub placeholder: AttrValue,
    #[prop_or_default]
    pub hint: AttrValue,
}

#[component]
pub fn FormulaField(props: &FormulaFieldProps) -> Html {
    let may_be_empty = !props.placeholder.is_empty();
    let proofread = props.proofread.clone();
    let find_error = move |text: &str| match text.trim() {
        "" if may_be_empty => None,
        _ => proofread.emit(text.into()),
    };
    let read = {
        let find_error = find_error.clone();
        move |text: &str| match find_error(text) {
            Some(error) => Err(error.message),
            // A formula that is pasted from a paper may run over several lines.
            None => Ok(text.split_whitespace().collect::<Vec<_>>().join(" ")),
        }
    };
    let node = use_node_ref();
    let this_field = use_field(&node, &props.value, &typing(read, props.set.clone()));
    let other_mistake = use_editor().mistake(&props.setting);
    let text = this_field.draft.clone().map_or(props.value.clone(), |draft| draft.text.into());
    let error = find_error(&text);
    let marked = marked(&text, error.as_ref());
    let other_mistake = other_mistake.filter(|_| this_field.draft.is_none());
    let mistake = error.map(|error| error.to_string()).or(other_mistake);
    let control = html! {
        <span class="formula">
            <span class="underlay" aria-hidden="true">{ marked }</span>
            <textarea ref={node} rows="1" value={text} placeholder={&props.placeholder} aria-label={&props.label}
                spellcheck="false" autocapitalize="off" aria-invalid={mistake.is_some().to_string()}
                oninput={this_field.on_input()} onkeydown={this_field.on_enter()} onblur={this_field.on_leave()} />
        </span>
    };
    let below = hint_or_mistake(&props.hint, mistake);
    field(Look::Above, &props.label, &AttrValue::default(), control, below)
}

/// Copies the text for the layer under the field, which gives the field its height and carries the mark.
fn marked(text: &str, error: Option<&FormulaError>) -> Html {
    let Some(FormulaError { place, .. }) = error else { return html! { <>{ text }{ " " }</> } };
    // What is missing at the end is marked on a blank.
    let at_fault = if place.is_empty() { "\u{a0}" } else { &text[place.clone()] };
    html! { <>{ &text[..place.start] }<mark>{ at_fault }</mark>{ &text[place.end..] }{ " " }</> }
}
