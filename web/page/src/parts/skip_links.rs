//! Links that take the keyboard past the settings. Each shows only while it has the focus.

use gloo::utils::document;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

const RESULTS: &str = ".view:not([hidden]) main";

#[derive(Clone, Copy, PartialEq)]
enum Landmark {
    Results,
    Schedule,
    Playback,
}

impl Landmark {
    const ALL: [Self; 3] = [Self::Results, Self::Schedule, Self::Playback];

    fn label(self) -> &'static str {
        match self {
            Self::Results => "Skip to the results",
            Self::Schedule => "Skip to the schedule",
            Self::Playback => "Skip to Playback",
        }
    }

    /// Returns the landmark's element in the view in front, if that view has one.
    fn find(self) -> Option<Element> {
        let results = document().query_selector(RESULTS).ok()??;
        let schedule = || results.query_selector(".card[aria-label=Schedule]").ok()?;
        match self {
            Self::Results => Some(results),
            Self::Schedule => schedule(),
            Self::Playback => button_named("Playback", &schedule()?),
        }
    }

    fn take_focus(self) {
        let Some(element) = self.find() else { return };
        let element: HtmlElement = element.unchecked_into();
        // A region can take the focus only once it has a tab index. At -1 it adds no stop for Tab.
        if element.tab_index() < 0 {
            element.set_tab_index(-1);
        }
        _ = element.focus();
        element.scroll_into_view();
    }
}

fn button_named(name: &str, parent: &Element) -> Option<Element> {
    let buttons = parent.query_selector_all("button").ok()?;
    let mut buttons = (0..buttons.length()).filter_map(|index| buttons.get(index));
    buttons.find(|button| button.text_content().as_deref() == Some(name))?.dyn_into().ok()
}

#[component]
pub fn SkipLinks() -> Html {
    // Which landmarks there are depends on the view and its result, so they are looked for when the focus arrives.
    let landmarks = use_state_eq(|| vec![Landmark::Results]);
    let set_landmarks = landmarks.setter();
    let onfocusin = move |_| {
        let is_there = |landmark: &Landmark| landmark.find().is_some();
        set_landmarks.set(Landmark::ALL.into_iter().filter(is_there).collect());
    };
    let link = |landmark: Landmark| {
        // The link is not followed, as the page's address holds the settings.
        let onclick = move |click: MouseEvent| {
            click.prevent_default();
            landmark.take_focus();
        };
        html! { <a href="#" hidden={!landmarks.contains(&landmark)} {onclick}>{ landmark.label() }</a> }
    };
    html! { <div class="skip-links" {onfocusin}>{ for Landmark::ALL.map(link) }</div> }
}
