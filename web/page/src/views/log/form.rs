//! The settings of the Log view: how the log is read, which of its jobs count, and the size of its machine.

use gridloom_schema::scenario::{Filter, Site};
use yew::prelude::*;

use crate::parts::files::drop_zone;
use crate::parts::form::{Bound, Editor, ExampleMenu, More, Section, bind, use_editor};
use crate::views::grid::{TRACE_FORMATS, filter_fields, reading_fields, window_fields};

#[derive(PartialEq, Properties)]
pub struct LogFormProps {
    /// The log's own machine, once a run has found it.
    pub own: Vec<Site>,
}

#[component]
pub fn LogForm(props: &LogFormProps) -> Html {
    let editor = use_editor();
    let workload = &editor.scenario.workload;
    html! {
        <Section title="Workload">
            { drop_zone(&workload.traces, "log", TRACE_FORMATS) }
            <ExampleMenu />
            if let [machine] = props.own.as_slice() { { machine_field(&editor, machine) } }
            if props.own.len() > 1 { { bind!(editor, workload.align).menu("Align") } }
            { reading_fields(&editor) }
            { window_fields(&editor) }
            <More title="Measure only a span" in_use={!workload.measure.is_whole()}>
                { bind!(editor, workload.measure.from)
                    .field_or("the start", "Measure from", "", "Earlier jobs are drawn, but stay out of the figures.") }
                { bind!(editor, workload.measure.to).field_or("the end", "Measure to", "", "So do later ones.") }
            </More>
            <More title="Filters" in_use={workload.filter != Filter::default()}>{ filter_fields(&editor) }</More>
        </Section>
    }
}

fn machine_field(editor: &Editor, own: &Site) -> Html {
    let processors = Bound {
        value: editor.scenario.grid.sites.first().map(|site| site.processors),
        setting: "grid.sites[0].processors".into(),
        set: editor.on(|scenario, processors: Option<u32>| {
            scenario.grid.sites = Vec::from_iter(processors.map(Site::unnamed));
        }),
    };
    let hint = "Few logs say how large their machine is. Utilization and idle spans depend on it.";
    processors.field_or(own.processors.to_string(), "Machine", "processors", hint)
}
