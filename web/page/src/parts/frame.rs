//! The frame that every view has: its settings, the status of its run, and its results.

use yew::prelude::*;

use crate::parts::run::Run;
use crate::parts::status::RunStatus;

/// Lays a view out, with its settings on the left and its results on the right.
pub fn frame(run: &Run, settings: Html, results: Option<Html>) -> Html {
    html! {
        <>
            <aside class="settings" aria-label="Settings">{ settings }</aside>
            <main class="results" aria-busy={run.progress.is_some().to_string()}>
                <RunStatus run={run.clone()} />
                if let Some(results) = results {
                    <div class={classes!("outcome", (!run.is_current).then_some("stale"))}>{ results }</div>
                }
            </main>
        </>
    }
}
