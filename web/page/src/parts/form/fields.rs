//! The basic controls of a form: a text field, a slider, a menu and a check box.

use gridloom_base::text::parse_number;
use gridloom_schema::Named;
use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use super::draft::{Typing, typing, use_field};
use super::editor::use_editor;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Look {
    /// The label stands beside the control.
    #[default]
    Beside,
    /// The label stands above a control of full width.
    Above,
    /// A column heading stands for the label, which only screen readers get.
    Bare,
}

/// Lays out a control with its label, and with a hint or a mistake `below`.
pub(super) fn field(
    look: Look,
    label: &AttrValue,
    unit: &AttrValue,
    control: Html,
    below: Html,
) -> Html {
    let (class, label_class) = match look {
        Look::Beside => ("field", None),
        Look::Above => ("field wide", None),
        Look::Bare => ("field bare", Some("hidden-label")),
    };
    html! {
        <div {class}>
            <label>
                <span class={label_class}>
                    { label }
                    if !unit.is_empty() { <span class="unit">{ format!(" ({unit})") }</span> }
                </span>
                { control }
            </label>
            { below }
        </div>
    }
}

pub fn mistake_line(message: Option<String>) -> Html {
    html! { if let Some(message) = message { <p class="mistake" role="alert">{ message }</p> } }
}

fn hint_line(hint: &str) -> Html {
    html! { if !hint.is_empty() { <p class="hint">{ hint }</p> } }
}

pub(super) fn hint_or_mistake(hint: &str, mistake: Option<String>) -> Html {
    if mistake.is_some() { mistake_line(mistake) } else { hint_line(hint) }
}

#[derive(PartialEq, Properties)]
pub struct TextFieldProps {
    pub label: AttrValue,
    pub value: AttrValue,
    pub ontype: Typing,
    /// The setting's path in the scenario, which tells the field which mistakes are its own.
    #[prop_or_default]
    pub setting: AttrValue,
    #[prop_or_default]
    pub unit: AttrValue,
    #[prop_or_default]
    pub hint: AttrValue,
    #[prop_or_default]
    pub placeholder: AttrValue,
    #[prop_or_default]
    pub look: Look,
    /// Whether long text wraps onto more rows. It is still one line, which Enter commits.
    #[prop_or_default]
    pub wraps: bool,
    /// Why a run refused the value, where only a run can tell.
    #[prop_or_default]
    pub refusal: Option<String>,
}

#[component]
pub fn TextField(props: &TextFieldProps) -> Html {
    let node = use_node_ref();
    let this_field = use_field(&node, &props.value, &props.ontype);
    let out_of_range = use_editor().mistake(&props.setting).or_else(|| props.refusal.clone());
    let (text, mistake) = match this_field.draft.clone() {
        Some(draft) if draft.is_committed => (draft.text.into(), out_of_range),
        Some(draft) => (draft.text.into(), draft.mistake),
        None => (props.value.clone(), out_of_range),
    };
    let (tag, kind) = if props.wraps { ("textarea", None) } else { ("input", Some("text")) };
    let control = html! {
        <@{tag} type={kind} class={props.wraps.then_some("wraps")} ref={node} value={text} spellcheck="false"
            placeholder={&props.placeholder} aria-invalid={mistake.is_some().to_string()}
            oninput={this_field.on_input()} onkeydown={this_field.on_enter()} onblur={this_field.on_leave()} />
    };
    let below = hint_or_mistake(&props.hint, mistake);
    field(props.look, &props.label, &props.unit, control, below)
}

#[derive(PartialEq, Properties)]
pub struct TextAreaProps {
    pub label: AttrValue,
    pub value: AttrValue,
    pub set: Callback<String>,
}

#[component]
pub fn TextArea(props: &TextAreaProps) -> Html {
    let node = use_node_ref();
    let this_field =
        use_field(&node, &props.value, &typing(|text| Ok(text.into()), props.set.clone()));
    let text = this_field.draft.clone().map_or(props.value.clone(), |draft| draft.text.into());
    let oninput = this_field.on_input();
    html! {
        <textarea ref={node} aria-label={&props.label} rows="8" wrap="off" spellcheck="false" value={text} {oninput}
            onblur={this_field.on_leave()} />
    }
}

#[derive(PartialEq, Properties)]
struct SliderProps {
    label: AttrValue,
    stops: Vec<f64>,
    value: f64,
    set: Callback<f64>,
}

/// Shows a slider that moves between `stops`, and stands at the one nearest to `value`.
pub fn slider(label: &'static str, stops: Vec<f64>, value: f64, set: Callback<f64>) -> Html {
    html! { <Slider {label} {stops} {value} {set} /> }
}

/// A drag is one edit, as typing is, and each stop on the way commits at once.
#[component]
fn Slider(SliderProps { label, stops, value, set }: &SliderProps) -> Html {
    let node = use_node_ref();
    let text = AttrValue::from(value.to_string());
    let this_field = use_field(&node, &text, &typing(parse_number, set.clone()));
    let distance = |stop: usize| (stops[stop] - value).abs();
    let nearest =
        (0..stops.len()).min_by(|&a, &b| distance(a).total_cmp(&distance(b))).unwrap_or(0);
    let max = (stops.len() - 1).to_string();
    let stops = stops.clone();
    let oninput = this_field.on(move |this_field, event: InputEvent| {
        let stop = event.target_unchecked_into::<HtmlInputElement>().value_as_number();
        this_field.type_text(stops[stop as usize].to_string());
        this_field.commit();
    });
    html! {
        <input type="range" ref={node} aria-label={label} aria-valuetext={text} min="0" {max}
            value={nearest.to_string()} {oninput} onchange={this_field.on_leave()} />
    }
}

#[derive(PartialEq)]
pub struct MenuOption {
    name: AttrValue,
    /// This is the option's tooltip, and the menu's hint while the option is chosen.
    explanation: AttrValue,
    /// Neighbours of the same group stand under its heading. An empty one has no heading.
    group: &'static str,
}

impl MenuOption {
    pub fn new(name: impl Into<AttrValue>, explanation: impl Into<AttrValue>) -> Self {
        Self { name: name.into(), explanation: explanation.into(), group: "" }
    }

    pub fn in_group(self, group: &'static str) -> Self {
        Self { group, ..self }
    }

    /// Makes an option that has no explanation.
    pub fn plain(name: impl Into<AttrValue>) -> Self {
        Self::new(name, AttrValue::default())
    }
}

#[derive(PartialEq, Properties)]
pub struct SelectProps {
    pub label: AttrValue,
    pub options: Vec<MenuOption>,
    pub chosen: usize,
    pub onchoose: Callback<usize>,
    #[prop_or_default]
    pub look: Look,
}

#[component]
pub fn Select(props: &SelectProps) -> Html {
    // Once the user has touched a menu, the browser ignores the `selected` attribute.
    let node = use_node_ref();
    let chosen = props.chosen;
    use_effect({
        let node = node.clone();
        move || {
            if let Some(menu) = node.cast::<HtmlSelectElement>() {
                menu.set_selected_index(chosen as i32);
            }
        }
    });
    let onchange = props.onchoose.reform(|event: Event| {
        event.target_unchecked_into::<HtmlSelectElement>().selected_index() as usize
    });
    let explanation = &props.options[chosen].explanation;
    // A bare menu has no hint below it, so it has a tooltip.
    let tooltip =
        (props.look == Look::Bare && !explanation.is_empty()).then(|| explanation.clone());
    let control = html! {
        <select ref={node} data-explain={tooltip} aria-label={&props.label} {onchange}>
            { for props.options.chunk_by(|one, next| one.group == next.group).map(option_group) }
        </select>
    };
    let below = hint_line(if props.look == Look::Bare { "" } else { explanation });
    field(props.look, &props.label, &AttrValue::default(), control, below)
}

fn option_group(options: &[MenuOption]) -> Html {
    let items = html! { for option in options { <option title={&option.explanation}>{ &option.name }</option> } };
    match options[0].group {
        "" => items,
        label => html! { <optgroup {label}>{ items }</optgroup> },
    }
}

/// Shows a menu of all the names of one kind.
pub fn choice<T: Named>(
    label: impl Into<AttrValue>,
    look: Look,
    value: T,
    set: Callback<T>,
) -> Html {
    let options: Vec<_> =
        T::ALL.iter().map(|choice| MenuOption::new(choice.name(), choice.summary())).collect();
    let chosen = T::ALL.iter().position(|&choice| choice == value).unwrap_or_default();
    html! { <Select label={label.into()} {look} {options} {chosen} onchoose={set.reform(|index| T::ALL[index])} /> }
}

#[derive(PartialEq, Properties)]
pub struct CheckProps {
    pub label: AttrValue,
    pub checked: bool,
    pub ontoggle: Callback<bool>,
    #[prop_or_default]
    pub hint: AttrValue,
}

#[component]
pub fn Check(props: &CheckProps) -> Html {
    let onchange = props
        .ontoggle
        .reform(|event: Event| event.target_unchecked_into::<HtmlInputElement>().checked());
    html! {
        <div class="field check">
            <label><input type="checkbox" checked={props.checked} {onchange} />{ &props.label }</label>
            { hint_line(&props.hint) }
        </div>
    }
}
