//! The headed parts of a form, which fold away.

use yew::prelude::*;

use crate::parts::help;

#[derive(PartialEq, Properties)]
pub struct SectionProps {
    pub title: AttrValue,
    pub children: Html,
}

#[component]
pub fn Section(props: &SectionProps) -> Html {
    html! {
        <details class="section" open=true>
            <summary><h2>{ &props.title }</h2></summary>
            { help::link(&props.title) }
            <div class="section-body">{ props.children.clone() }</div>
        </details>
    }
}

#[derive(PartialEq, Properties)]
pub struct MoreProps {
    pub title: AttrValue,
    /// Whether a setting inside is in force, in which case it must not be hidden.
    #[prop_or_default]
    pub in_use: bool,
    pub children: Html,
}

/// Settings that most people can leave folded away.
#[component]
pub fn More(props: &MoreProps) -> Html {
    // Once opened it stays open, or it would fold while its last field is being cleared.
    let was_in_use = use_mut_ref(|| false);
    *was_in_use.borrow_mut() |= props.in_use;
    let open = *was_in_use.borrow();
    html! {
        <details class="more" {open}>
            <summary>{ &props.title }</summary>
            <div>{ props.children.clone() }</div>
        </details>
    }
}
