use gridloom_schema::text::parse_whole;
use yew::prelude::*;

use super::generator_form::GeneratorForm;

use crate::files::drop_zone;
use crate::form::{
    ExampleMenu, More, Section, TextField, optional, parsed, shown, typing, use_editor,
};

#[component]
pub fn WorkloadForm() -> Html {
    let editor = use_editor();
    let workload = &editor.scenario.workload;
    let window = workload.window;

    html! {
        <Section title="Workload">
            { drop_zone(&workload.traces, "trace", "An SWF log, plain or gzipped") }
            <ExampleMenu />
            if let Some(generator) = workload.generator {
                <More title="Generated jobs"><GeneratorForm {generator} /></More>
            }
            <More title="Use only a window of it" in_use={!window.is_whole()}>
                <TextField label="From" placeholder="the start" value={shown(window.from)}
                    hint="A time after the first submit, such as 12h or 30d."
                    ontype={typing(optional(parsed), editor.on(|s, from| s.workload.window.from = from))} />
                <TextField label="To" placeholder="the end" value={shown(window.to)} setting="workload.window.to"
                    hint="Jobs submitted from then on are left out."
                    ontype={typing(optional(parsed), editor.on(|s, to| s.workload.window.to = to))} />
                <TextField label="First" unit="jobs" placeholder="all" value={shown(window.first)}
                    setting="workload.window.first" hint="Keep only this many jobs of that span."
                    ontype={typing(optional(parse_whole), editor.on(|s, first| s.workload.window.first = first))} />
            </More>
        </Section>
    }
}
