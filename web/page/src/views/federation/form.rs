//! The Federation view's settings: the forwarding policies, and the network of schedulers.

use gridloom_schema::scenario::{SchedulerLink, Topology};
use yew::prelude::*;

use crate::parts::form::{Bound, Editor, Look, More, Section, bind, cells, mistake_line};
use crate::views::grid::policy_menu;

pub fn forwarding(editor: &Editor) -> Html {
    let settings = &editor.scenario.federation;
    let has_limits = settings.radius.is_some() || settings.priority_levels.is_some();
    html! {
        <Section title="Forwarding">
            { bind!(editor, federation.forward).checks() }
            { mistake_line(editor.mistake("federation.forward")) }
            { bind!(editor, federation.central)
                .field_or("none", "Central brokers", "", "Strategies to set beside them, such as Min_LB-FCFS.") }
            <More title="Limits and priorities" in_use={has_limits}>
                { bind!(editor, federation.radius).field_or("any", "Radius", "hops", "How far a scheduler looks.") }
                { bind!(editor, federation.max_forwards)
                    .field("Most forwards", "", "After these, a job stays where it is.") }
                { bind!(editor, federation.priority_levels).field_or(
                    "as logged", "Priorities", "",
                    "Draw each job's priority from this many. Higher goes first.",
                ) }
                { bind!(editor, federation.entry).menu("Entry") }
            </More>
        </Section>
    }
}

pub fn schedulers(editor: &Editor) -> Html {
    let topology = bind!(editor, federation.topology);
    let local = bind!(editor, federation.local);
    let links = bind!(editor, federation.links);
    html! {
        <Section title="Schedulers">
            { policy_menu("Local policy".into(), Look::Beside, &editor.scenario, local.value, local.set) }
            { mistake_line(editor.mistake("federation.local")) }
            { topology.clone().menu("Topology") }
            if topology.value == Topology::Tree || editor.is_wrong("federation.arity") {
                { bind!(editor, federation.arity).field("Children", "", "Of each scheduler.") }
            }
            if topology.value == Topology::Links || !links.value.is_empty() {
                { links.rows("link", &["From", "To", "Own delay"], link_cells) }
                <div class="buttons">
                    { links.add_button("Add a link", SchedulerLink { a: 0, b: 1, delay: None }) }
                    <span class="hint">{ "Schedulers count from 0." }</span>
                </div>
            }
            { bind!(editor, federation.delay).field("Delay", "", "For each hop, such as 10s.") }
            { bind!(editor, federation.clusters).field_or(
                "one each", "Clusters", "",
                "How many of the sites below each scheduler owns, such as 2, 1, 3.",
            ) }
        </Section>
    }
}

fn link_cells(link: Bound<SchedulerLink>, index: usize) -> Html {
    cells!(link, index, a: "One end of link", b: "The other end of link", delay: "Delay of link")
}
