//! The card that holds each result, and the short texts that stand around cards.

use gridloom_present::glossary;
use gridloom_schema::report::Warning;
use web_sys::Element;
use yew::prelude::*;

use crate::parts::help;

#[derive(PartialEq, Properties)]
pub struct CardProps {
    pub title: AttrValue,
    #[prop_or_default]
    pub subtitle: AttrValue,
    #[prop_or_default]
    pub actions: Html,
    pub children: Html,
}

/// What the contents of a card know of its header.
#[derive(Clone, PartialEq)]
pub struct CardHeader {
    pub title: AttrValue,
    /// The place for the contents' own buttons. It is None until the card is in the page.
    buttons: Option<Element>,
}

#[component]
pub fn Card(props: &CardProps) -> Html {
    let node = use_node_ref();
    let buttons = use_state_eq(|| None);
    use_effect_with((), {
        let node = node.clone();
        let buttons = buttons.setter();
        move |()| buttons.set(node.cast::<Element>())
    });
    let header = CardHeader { title: props.title.clone(), buttons: (*buttons).clone() };
    html! {
        <section class="card" aria-label={&props.title}>
            <header>
                <h3>{ &props.title }</h3>
                { help::link(&props.title) }
                <span class="faint" data-explain={glossary::explain(&props.subtitle)}>{ &props.subtitle }</span>
                <span class="spacer" />
                <div class="buttons">
                    { props.actions.clone() }
                    <div ref={node} class="own-buttons" />
                </div>
            </header>
            <ContextProvider<CardHeader> context={header}>{ props.children.clone() }</ContextProvider<CardHeader>>
        </section>
    }
}

#[derive(PartialEq, Properties)]
pub struct CardButtonsProps {
    pub children: Html,
}

/// Shows its children in the header of the card that it is in.
#[component]
pub fn CardButtons(props: &CardButtonsProps) -> Html {
    let place = use_context::<CardHeader>().and_then(|header| header.buttons);
    place.map(|place| create_portal(props.children.clone(), place)).unwrap_or_default()
}

/// Shows a list of labels, each with its value.
pub fn facts<'a>(facts: impl IntoIterator<Item = (&'a str, String)>) -> Html {
    html! {
        <dl class="facts">
            for (label, value) in facts { <div><dt>{ label }</dt><dd>{ value }</dd></div> }
        </dl>
    }
}

pub fn warnings(warnings: &[Warning]) -> Html {
    html! {
        if !warnings.is_empty() {
            <ul class="warnings" aria-label="Warnings">
                for warning in warnings { <li>{ &warning.message }</li> }
            </ul>
        }
    }
}

pub fn headline(title: &str, summary: &str) -> Html {
    html! { <div class="headline"><h2>{ title }</h2><p class="faint">{ summary }</p></div> }
}

/// Shows a button for each of a few choices, with the chosen one pressed.
pub fn switch<T: Copy + PartialEq + 'static>(
    choices: impl IntoIterator<Item = (T, &'static str)>,
    chosen: T,
    set: &Callback<T>,
) -> Html {
    let button = |(choice, label): (T, &'static str)| {
        let is_pressed = (choice == chosen).to_string();
        html! {
            <button aria-pressed={is_pressed} data-explain={glossary::explain(label)}
                onclick={set.reform(move |_| choice)}>{ label }</button>
        }
    };
    choices.into_iter().map(button).collect()
}
