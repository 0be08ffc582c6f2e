//! The frame that every view has: its settings, the status of its run, and its results.

use web_sys::Element;
use yew::prelude::*;

use crate::parts::run::Run;
use crate::parts::skip_links::SkipLinks;
use crate::parts::status::RunStatus;

/// Lays a view out, with its settings on the left and its results on the right.
pub fn frame(run: &Run, settings: Html, results: Option<Html>) -> Html {
    html! {
        <>
            <Settings>{ settings }</Settings>
            <main class="results" aria-busy={run.progress.is_some().to_string()}>
                <RunStatus run={run.clone()} />
                if let Some(results) = results {
                    <div class={classes!("outcome", (!run.is_current).then_some("stale"))}>{ results }</div>
                }
            </main>
        </>
    }
}

#[derive(PartialEq, Properties)]
struct SettingsProps {
    children: Html,
}

/// On a narrow screen the settings are a sheet over its lower half, so that a setting and its effect show together.
#[component]
fn Settings(props: &SettingsProps) -> Html {
    let sheet = use_node_ref();
    let is_raised = use_state(|| false);
    use_effect_with((sheet.clone(), *is_raised), |(sheet, is_raised)| {
        if *is_raised && let Some(sheet) = sheet.cast() {
            bring_results_up(&sheet);
        }
    });
    let toggle = {
        let is_raised = is_raised.clone();
        move |_| is_raised.set(!*is_raised)
    };
    html! {
        <aside ref={sheet} class={classes!("settings", is_raised.then_some("raised"))} aria-label="Settings">
            <SkipLinks />
            <button class="sheet-handle" aria-expanded={is_raised.to_string()} onclick={toggle}>{ "Settings" }</button>
            <div class="sections">{ props.children.clone() }</div>
        </aside>
    }
}

/// The masthead and a lesson can fill all that the sheet leaves of the screen, so they are scrolled away.
fn bring_results_up(sheet: &Element) {
    if let Some(results) = sheet.next_element_sibling()
        && results.get_bounding_client_rect().top() > 0.0
    {
        results.scroll_into_view();
    }
}
