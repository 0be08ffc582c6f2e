//! The what-if changes, each of which is run beside the baseline.

use gridloom_schema::Named;
use gridloom_schema::scenario::Lever;
use yew::prelude::*;

use crate::parts::form::{Bound, Editor, More, Section, bind, mistake_line};

/// Each button adds a change, and is given by its lever, its label and the value that the change starts with.
const OFFERS: [(Lever, &str, &str); 4] = [
    (Lever::Processors, "More processors", "+25%"),
    (Lever::Policy, "Another policy", "SJBF"),
    (Lever::WallLimit, "Cap wall time", "24h"),
    (Lever::UserLimit, "Limit each user", "recorded"),
];

pub fn what_if(editor: &Editor) -> Html {
    let changes = bind!(editor, what_if);
    let grid = &editor.scenario.grid;
    let change_cell = |change: Bound<_>, index| change.cell(format!("Change {index}"));
    let offer = |(lever, label, value): (Lever, &'static str, &str)| {
        let change = format!("{lever}={value}").parse().expect("each offer is a change");
        let onclick = changes.on_click(move |changes| changes.push(change));
        html! { <button title={lever.summary()} {onclick}>{ label }</button> }
    };
    html! {
        <Section title="What if">
            { changes.rows("change", &["Change to the first strategy"], change_cell) }
            { mistake_line(editor.mistake("what_if")) }
            <div class="buttons">{ for OFFERS.map(offer) }</div>
            <p class="hint">{ "Each is a row beside the baseline. Join several in one with &." }</p>
            <More title="Limits of the baseline" in_use={grid.wall_limit.is_some() || grid.user_limit.is_some()}>
                { bind!(editor, grid.wall_limit)
                    .field_or("none", "Wall time", "", "Any job is killed after this long.") }
                { bind!(editor, grid.user_limit).field_or(
                    "none", "Jobs per user", "",
                    "Queued or running. Type recorded for each user's own peak in the log.",
                ) }
            </More>
        </Section>
    }
}
