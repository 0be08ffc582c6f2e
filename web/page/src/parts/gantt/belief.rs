//! How a correction has changed the scheduler's belief about a running job.

use gridloom_base::text::exact_duration;
use gridloom_schema::view::Correction;
use yew::prelude::*;

/// Shows the old and the new prediction as parts of a bar, which is as long as the job's limit.
pub fn belief(correction: &Correction) -> Html {
    let Correction { id, start, old_end, new_end, limit_end, .. } = correction;
    let width = |from: &f64, to: &f64| format!("flex-grow:{}", (to - from) / (limit_end - start));
    let entry = |class: &'static str, label: &'static str, end: &f64| {
        html! {
            <li>
                <span class={classes!("key", class)} />{ label }<strong>{ exact_duration(end - start) }</strong>
            </li>
        }
    };
    html! {
        <div class="belief" role="group" aria-label={format!("The prediction for job {id}")}>
            <div class="belief-bar" aria-hidden="true">
                <span class="old" style={width(start, old_end)} />
                <span class="new" style={width(old_end, new_end)} />
                if new_end < limit_end { <span class="limit" style={width(new_end, limit_end)} /> }
            </div>
            <ul>
                { entry("old", "Was predicted: ", old_end) }
                { entry("new", "Now predicted: ", new_end) }
                { entry("limit", "Asked for: ", limit_end) }
            </ul>
        </div>
    }
}
