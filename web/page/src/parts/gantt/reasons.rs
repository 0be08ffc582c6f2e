//! Slurm's account of one job's wait: its reasons over time, and the parts of its priority.

use gridloom_base::text::{exact_duration, whole};
use gridloom_schema::view::{PriorityPart, WaitSpan};
use yew::prelude::*;

/// The style sheet has this many colours for reasons.
const COLOURS: usize = 6;

/// All the time that a job waited for one reason.
struct Total<'a> {
    first: &'a WaitSpan,
    seconds: f64,
}

/// The totals are in the order in which their reasons first held.
fn totals(spans: &[WaitSpan]) -> Vec<Total<'_>> {
    let mut totals: Vec<Total<'_>> = Vec::new();
    for span in spans {
        let seconds = span.to - span.from;
        match totals.iter_mut().find(|total| total.first.reason == span.reason) {
            Some(total) => total.seconds += seconds,
            None => totals.push(Total { first: span, seconds }),
        }
    }
    totals
}

/// Shows the wait as a bar that is coloured by reason, above a key with each reason's total.
pub fn reasons(spans: &[WaitSpan]) -> Html {
    let mut spans = spans.to_vec();
    spans.retain(|span| span.to > span.from);
    let (Some(first), Some(last)) = (spans.first(), spans.last()) else { return Html::default() };
    let wait = last.to - first.from;
    let totals = totals(&spans);
    let colour = |reason: &str| {
        let place = totals.iter().position(|total| total.first.reason == reason);
        format!("reason-{}", place.unwrap_or(0) % COLOURS)
    };
    let segment = |span: &WaitSpan| {
        let left = 100.0 * (span.from - first.from) / wait;
        let width = 100.0 * (span.to - span.from) / wait;
        let title = format!("{}, for {}", span.reason, exact_duration(span.to - span.from));
        html! { <span class={colour(&span.reason)} style={format!("left:{left}%;width:{width}%")} {title} /> }
    };
    let key = |Total { first, seconds }: &Total<'_>| {
        html! {
            <li title={format!("It waited because {}.", first.meaning)}>
                <span class={classes!("swatch", colour(&first.reason))} />
                <strong>{ &first.reason }</strong>
                <span>{ exact_duration(*seconds) }</span>
            </li>
        }
    };
    html! {
        <section class="reasons" aria-label="Reasons over time">
            <h4>{ "Reasons over time" }</h4>
            <div class="reason-bar" aria-hidden="true">{ for spans.iter().map(segment) }</div>
            <p class="hint ends"><span>{ "Queued" }</span><span>{ format!("After {}", exact_duration(wait)) }</span></p>
            <ul>{ for totals.iter().map(key) }</ul>
        </section>
    }
}

/// Lists the parts of a priority as `sprio` does, each with a bar for its size at the job's start.
pub fn priority(parts: &[PriorityPart]) -> Html {
    let largest = parts.iter().map(|part| part.at_start.abs()).fold(1.0, f64::max);
    let row = |part: &PriorityPart| {
        let style = format!("width:{}%", 100.0 * part.at_start.abs() / largest);
        html! {
            <tr>
                <th scope="row">{ &part.name }</th>
                <td>{ points(part.at_submit) }</td>
                <td>{ points(part.at_start) }</td>
                <td class="part-size"><span {style} /></td>
            </tr>
        }
    };
    html! {
        if !parts.is_empty() {
            <section class="priority" aria-label="Parts of its priority">
                <h4>{ "Parts of its priority" }</h4>
                <table>
                    <thead><tr>
                        <th scope="col">{ "Part" }</th>
                        <th scope="col">{ "At first" }</th>
                        <th scope="col">{ "When last pending" }</th>
                        <td />
                    </tr></thead>
                    <tbody>{ for parts.iter().map(row) }</tbody>
                    <tfoot><tr>
                        <th scope="row">{ "Sum" }</th>
                        <td>{ points(parts.iter().map(|part| part.at_submit).sum()) }</td>
                        <td>{ points(parts.iter().map(|part| part.at_start).sum()) }</td>
                        <td />
                    </tr></tfoot>
                </table>
            </section>
        }
    }
}

/// Nice is the one part that counts against a job.
fn points(value: f64) -> String {
    let size = whole(value.abs());
    if value.round() < 0.0 { format!("−{size}") } else { size }
}
