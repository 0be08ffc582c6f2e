use gridloom_schema::Named;
use gridloom_schema::scenario::Lever;
use yew::prelude::*;

use crate::form::{Editor, More, Section, bind, mistake_line};

const OFFERS: [(Lever, &str, &str); 4] = [
    (Lever::Processors, "More processors", "+25%"),
    (Lever::Policy, "Another policy", "SJBF"),
    (Lever::WallLimit, "Cap wall time", "24h"),
    (Lever::UserLimit, "Limit each user", "recorded"),
];

pub fn what_if(editor: &Editor) -> Html {
    let (changes, grid) = (bind!(editor, what_if), &editor.scenario.grid);
    let offer = |(lever, label, value): (Lever, &'static str, &str)| {
        let change = format!("{lever}={value}").parse().expect("each offer is a change");
        html! { <button title={lever.summary()} onclick={changes.on_click(move |changes| changes.push(change))}>{ label }</button> }
    };
    html! {
        <Section title="What if">
            { changes.rows("change", &["Change to the first strategy"], |change, index| change.cell(format!("Change {index}"))) }
            { mistake_line(editor.mistake("what_if")) }
            <div class="buttons">{ for OFFERS.map(offer) }</div>
            <p class="hint">{ "Each is a row beside the baseline. Join several in one with &." }</p>
            <More title="Limits of the baseline" in_use={grid.wall_limit.is_some() || grid.user_limit.is_some()}>
                { bind!(editor, grid.wall_limit).field_or("none", "Wall time", "", "Any job is killed after this long.") }
                { bind!(editor, grid.user_limit).field_or("none", "Jobs per user", "", "Queued or running. Type recorded for each user's own peak in the log.") }
            </More>
        </Section>
    }
}
