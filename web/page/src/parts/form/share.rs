//! Copies a link, or shows it where the browser will not copy.

use gloo::utils::window;
use gridloom_schema::Scenario;
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::editor::use_editor;
use crate::parts::snippet::{NOT_COPIED, copy};
use crate::parts::token;
use crate::state::{View, Work};

/// How the last press of the button ended.
#[derive(PartialEq)]
struct Attempt {
    work: Work,
    link: String,
    was_copied: bool,
}

#[derive(PartialEq, Properties)]
pub struct CopyLinkProps {
    /// The link opens these settings. Without them, it is the page's address.
    #[prop_or_default]
    pub scenario: Option<Scenario>,
}

fn link_to(scenario: Option<&Scenario>) -> Option<String> {
    let address = window().location().href().ok()?;
    let Some(scenario) = scenario else { return Some(address) };
    let page = address.split('#').next()?;
    Some(format!("{page}{}/{}", View::of_scenario(scenario).hash(), token::write(scenario)?))
}

#[component]
pub fn CopyLink(props: &CopyLinkProps) -> Html {
    let on_screen = use_editor().work;
    let scenario = props.scenario.clone();
    let work = scenario.clone().map_or(on_screen, Work::of);
    let last_attempt = use_state(|| None::<Attempt>);
    let field = use_node_ref();
    let attempt = last_attempt.as_ref().filter(|attempt| attempt.work == work);
    let uncopied =
        attempt.filter(|attempt| !attempt.was_copied).map(|attempt| attempt.link.clone());
    let label =
        if attempt.is_some_and(|attempt| attempt.was_copied) { "Copied" } else { "Copy link" };
    use_effect_with(uncopied.clone(), {
        let field = field.clone();
        move |_| {
            if let Some(field) = field.cast::<HtmlInputElement>() {
                _ = field.focus();
                field.select();
            }
        }
    });
    let set_attempt = last_attempt.setter();
    let onclick = move |_| {
        let work = work.clone();
        let set_attempt = set_attempt.clone();
        let link = link_to(scenario.as_ref()).unwrap_or_default();
        spawn_local(async move {
            let was_copied = copy(&link).await;
            set_attempt.set(Some(Attempt { work, link, was_copied }));
        });
    };
    html! {
        <>
            <button {onclick}>{ label }</button>
            if let Some(link) = uncopied {
                <input type="text" ref={field} readonly=true aria-label="Link" value={link} />
                <p class="hint" role="alert">{ NOT_COPIED }</p>
            }
        </>
    }
}
