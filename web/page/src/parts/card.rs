//! The card that holds each result, and the short texts that stand around cards.

use gridloom_schema::report::Warning;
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

#[component]
pub fn Card(props: &CardProps) -> Html {
    let node = use_node_ref();
    let save = {
        let node = node.clone();
        let title = props.title.clone();
        move |_| {
            if let Some(card) = node.cast() {
                crate::parts::export::save_tables(&card, &title);
            }
        }
    };
    html! {
        <section ref={node} class="card" aria-label={&props.title}>
            <header>
                <h3>{ &props.title }</h3>
                { help::link(&props.title) }
                <span class="faint">{ &props.subtitle }</span>
                <span class="spacer" />
                <div class="buttons">
                    { props.actions.clone() }
                    <button class="save-table" title="Download this table" onclick={save}>{ "CSV" }</button>
                </div>
            </header>
            { props.children.clone() }
        </section>
    }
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
        html! { <button aria-pressed={is_pressed} onclick={set.reform(move |_| choice)}>{ label }</button> }
    };
    choices.into_iter().map(button).collect()
}
