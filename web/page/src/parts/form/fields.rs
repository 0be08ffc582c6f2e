//! The basic controls of a form: a text field, a menu and a check box.

use gridloom_schema::Named;
use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use super::{Typing, mistake_line, use_editor};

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
fn field(look: Look, label: &AttrValue, unit: &AttrValue, control: Html, below: Html) -> Html {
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

fn hint_line(hint: &str) -> Html {
    html! { if !hint.is_empty() { <p class="hint">{ hint }</p> } }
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
}

/// Text that is being typed, which the scenario's own spelling of the value must not overwrite.
#[derive(Clone, PartialEq)]
struct TypedText {
    text: AttrValue,
    /// Why the text could not be read, if it could not.
    error: Option<String>,
}

#[component]
pub fn TextField(props: &TextFieldProps) -> Html {
    let typed = use_state_eq(|| None::<TypedText>);
    let node = use_node_ref();
    use_effect_with(props.value.clone(), {
        let typed = typed.setter();
        let node = node.clone();
        move |_| {
            let has_focus = gloo::utils::document().active_element() == node.cast();
            if !has_focus {
                typed.set(None);
            }
        }
    });
    let TypedText { text, error } =
        (*typed).clone().unwrap_or_else(|| TypedText { text: props.value.clone(), error: None });
    let oninput = {
        let typed = typed.setter();
        let ontype = props.ontype.clone();
        move |event: InputEvent| {
            let text = event.target_unchecked_into::<HtmlInputElement>().value();
            let error = ontype.emit(text.clone()).err();
            typed.set(Some(TypedText { text: text.into(), error }));
        }
    };
    // Text that cannot be read stays in the field when the focus leaves, so that it can be mended.
    let onblur = error.is_none().then(|| Callback::from(move |_| typed.set(None)));
    let out_of_range = use_editor().mistake(&props.setting);
    let mistake = error.or(out_of_range);
    let control = html! {
        <input type="text" ref={node} value={text} placeholder={&props.placeholder} spellcheck="false"
            aria-invalid={mistake.is_some().to_string()} {oninput} {onblur} />
    };
    let below = if mistake.is_some() { mistake_line(mistake) } else { hint_line(&props.hint) };
    field(props.look, &props.label, &props.unit, control, below)
}

#[derive(PartialEq)]
pub struct MenuOption {
    name: AttrValue,
    /// This is the option's tooltip, and the menu's hint while the option is chosen.
    explanation: AttrValue,
}

impl MenuOption {
    pub fn new(name: impl Into<AttrValue>, explanation: impl Into<AttrValue>) -> Self {
        Self { name: name.into(), explanation: explanation.into() }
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
    let control = html! {
        <select ref={node} title={explanation} aria-label={&props.label} {onchange}>
            for option in &props.options { <option title={&option.explanation}>{ &option.name }</option> }
        </select>
    };
    let below = hint_line(if props.look == Look::Bare { "" } else { explanation });
    field(props.look, &props.label, &AttrValue::default(), control, below)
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
