//! The manual, in a drawer over the page. `cargo xtask` renders it from `docs/`, and it loads when it is first opened.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::{document, window};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlDialogElement, HtmlElement, Response};
use yew::platform::spawn_local;
use yew::prelude::*;

use crate::parts::help;

const NOT_LOADED: &str =
    "The manual could not be loaded. Check the network, and open the manual again.";

#[derive(Clone, PartialEq)]
enum Text {
    Loading,
    Failed,
    Loaded(AttrValue),
}

/// Any link to a `help::address` opens the manual there, and leaves the page's own address alone.
///
/// The drawer is a modal dialog, so the browser closes it on Escape and gives the focus back to the link.
#[component]
pub fn Manual() -> Html {
    let dialog = use_node_ref();
    let text = use_state_eq(|| Text::Loading);
    // This is the last link that was followed, and how many have been, so that following it again counts as a change.
    let visit = use_state(|| None::<(String, u32)>);

    use_effect_with((dialog.clone(), visit.setter()), |(dialog, set_visit)| {
        let dialog = dialog.clone();
        let set_visit = set_visit.clone();
        let mut count = 0;
        let options = EventListenerOptions::enable_prevent_default();
        let listener =
            EventListener::new_with_options(&document(), "click", options, move |click| {
                let Some(link) = clicked_link(click) else { return };
                click.prevent_default();
                open(&dialog, &link);
                count += 1;
                set_visit.set(link.get_attribute("href").map(|address| (address, count)));
            });
        move || drop(listener)
    });
    let is_loaded = matches!(*text, Text::Loaded(_));
    let set_text = text.setter();
    use_effect_with(((*visit).clone(), is_loaded), move |(visit, is_loaded)| match visit {
        Some((address, _)) if *is_loaded => _ = show_part(address),
        Some(_) => {
            set_text.set(Text::Loading);
            spawn_local(
                async move { set_text.set(load().await.map_or(Text::Failed, Text::Loaded)) },
            );
        }
        None => {}
    });

    // The dialog's children fill it, so a press on the dialog itself is one on its backdrop.
    let close_from_backdrop = |press: PointerEvent| {
        if let Some(dialog) = press.target_dyn_into::<HtmlDialogElement>() {
            dialog.close();
        }
    };
    html! {
        <dialog ref={dialog} class="manual" aria-label="Manual" onpointerdown={close_from_backdrop}>
            if visit.is_some() {
                <header>
                    <h2>{ "Manual" }</h2>
                    <a href={help::address("contents")}>{ "Contents" }</a>
                    <form method="dialog"><button class="quiet" aria-label="Close the manual">{ "✕" }</button></form>
                </header>
                <div class="manual-body">{ body(&text) }</div>
            }
        </dialog>
    }
}

fn body(text: &Text) -> Html {
    match text {
        Text::Loading => html! { <p class="faint">{ "Loading the manual…" }</p> },
        Text::Failed => html! { <p class="mistake" role="alert">{ NOT_LOADED }</p> },
        // This HTML comes from the build, and holds nothing of the user's.
        Text::Loaded(html) => Html::from_html_unchecked(html.clone()),
    }
}

fn clicked_link(click: &Event) -> Option<HtmlElement> {
    let selector = format!("a[href^='{}']", help::address(""));
    click.target_dyn_into::<Element>()?.closest(&selector).ok()??.dyn_into().ok()
}

fn open(dialog: &NodeRef, link: &HtmlElement) {
    if let Some(dialog) = dialog.cast::<HtmlDialogElement>()
        && !dialog.open()
    {
        // Safari does not focus a link that is clicked, and the dialog would have nowhere to return the focus to.
        _ = link.focus();
        _ = dialog.show_modal();
    }
}

async fn load() -> Option<AttrValue> {
    let meta_tag = document().query_selector("meta[name=gridloom-manual]").ok()??;
    let request = window().fetch_with_str(&meta_tag.get_attribute("content")?);
    let response: Response = request.await.ok()?.dyn_into().ok()?;
    if !response.ok() {
        return None;
    }
    Some(response.text().ok()?.await.ok()?.as_string()?.into())
}

/// Turns to the chapter that holds the part at `address`, and moves the view and the focus to that part.
fn show_part(address: &str) -> Option<()> {
    let part: HtmlElement =
        document().get_element_by_id(address.strip_prefix('#')?)?.dyn_into().ok()?;
    if let Some(chapter) = part.closest("article").ok()? {
        turn_to(&chapter);
    }
    _ = part.focus();
    part.scroll_into_view();
    Some(())
}

fn turn_to(chapter: &Element) {
    let find = |selector: &str| document().query_selector(selector).ok().flatten();
    if let Some(old_chapter) = find(".manual article:not([hidden])") {
        _ = old_chapter.set_attribute("hidden", "");
    }
    if let Some(old_entry) = find(".manual nav [aria-current]") {
        _ = old_entry.remove_attribute("aria-current");
    }
    _ = chapter.remove_attribute("hidden");
    if let Some(entry) = find(&format!(".manual nav [href='#{}']", chapter.id())) {
        _ = entry.set_attribute("aria-current", "page");
    }
}
