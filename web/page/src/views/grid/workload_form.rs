//! The settings of a workload: where its jobs come from, and which of them are used.

use gridloom_schema::scenario::Workload;
use yew::prelude::*;

use super::generator_form::GeneratorForm;
use super::reading_form::reading_fields;
use crate::parts::files::drop_zone;
use crate::parts::form::{
    Editor, ExampleMenu, More, Section, TextArea, bind, mistake_line, use_editor,
};
use crate::state::{Action, Work};

pub const TRACE_FORMATS: &str = "Slurm, PBS, LSF, Grid Engine, SWF, CSV, Parquet, Excel and more.";

/// The table of typed jobs starts with this text.
const FIRST_TABLE: &str = "submit, runtime, procs\n0, 60, 2\n10, 30, 4\n20, 20, 1\n";

#[component]
pub fn WorkloadForm() -> Html {
    let editor = use_editor();
    let workload = &editor.scenario.workload;
    // Typed jobs are other work, so a log and its settings stay kept.
    let with_table = editor.input.clone().edited(|scenario| {
        scenario.workload = Workload { table: Some(FIRST_TABLE.into()), ..Workload::default() };
        scenario.grid.sites.clear();
    });
    let start_typing = editor.dispatch.reform(move |_| {
        Action::Open(Work { input: with_table.clone(), is_own: true, ..Work::default() }.into())
    });
    let set_table = editor.on(|scenario, text| scenario.workload.table = Some(text));
    let clear_columns = editor.on(|scenario, _| scenario.workload.columns.clear());
    let has_picked_columns = workload.columns.iter().any(|name| !name.contains('='));
    html! {
        <Section title="Workload">
            { drop_zone(&workload.traces, "trace", TRACE_FORMATS) }
            <div class="row source">
                <ExampleMenu />
                <button disabled={workload.table.is_some()} onclick={start_typing}>{ "Type jobs" }</button>
            </div>
            if let Some(table) = &workload.table {
                <TextArea label="Table of jobs" value={table.clone()} set={set_table} />
                { mistake_line(editor.mistake("workload.table")) }
                <p class="hint">
                    { "Type, or paste from a spreadsheet. Further columns: id, estimate, user, priority, site." }
                </p>
            }
            if workload.traces.len() > 1 { { bind!(editor, workload.align).menu("Align") } }
            if has_picked_columns {
                <div class="buttons"><button onclick={clear_columns}>{ "Pick the columns again" }</button></div>
            }
            if let Some(generator) = workload.generator {
                <More title="Generated jobs"><GeneratorForm {generator} /></More>
            }
            { reading_fields(&editor) }
            { selection_fields(&editor) }
        </Section>
    }
}

/// Shows the settings that select, shift or scale the jobs, whatever their source.
fn selection_fields(editor: &Editor) -> Html {
    let workload = &editor.scenario.workload;
    let has_warm_up_or_repeats = !workload.measure.is_whole()
        || workload.shake.is_some()
        || workload.resample
        || workload.random_window.is_some();
    html! {
        <>
            { window_fields(editor) }
            <More title="Warm-up and repeats" in_use={has_warm_up_or_repeats}>
                { bind!(editor, workload.measure.from)
                    .field_or("the start", "Measure from", "", "Earlier jobs run, but stay out of the metrics.") }
                { bind!(editor, workload.measure.to).field_or("the end", "Measure to", "", "So do later ones.") }
                { random_window_field(editor) }
                { bind!(editor, workload.shake)
                    .field_or("none", "Shake", "", "Each submit moves by up to this much, so that seeds differ.") }
                { bind!(editor, workload.resample)
                    .check("Resample users", "Each user's jobs move by a random number of weeks.") }
            </More>
            <More title="Filters and load" in_use={workload.filter != Default::default() || workload.load != 1.0}>
                { bind!(editor, workload.load).field("Load", "×", "The gaps between arrivals are divided by this.") }
                { filter_fields(editor) }
            </More>
        </>
    }
}

pub fn random_window_field(editor: &Editor) -> Html {
    let hint = "Keep this many consecutive jobs. Each seed draws another place.";
    bind!(editor, workload.random_window).field_or("none", "Random window", "jobs", hint)
}

pub fn window_fields(editor: &Editor) -> Html {
    html! {
        <More title="Use only a window of it" in_use={!editor.scenario.workload.window.is_whole()}>
            { bind!(editor, workload.window.from)
                .field_or("the start", "From", "", "A time after the first submit, such as 12h or 30d.") }
            { bind!(editor, workload.window.to)
                .field_or("the end", "To", "", "Jobs submitted from then on are left out.") }
            { bind!(editor, workload.window.first)
                .field_or("all", "First", "jobs", "Keep only this many jobs of that span.") }
        </More>
    }
}

pub fn filter_fields(editor: &Editor) -> Html {
    html! {
        <>
            { bind!(editor, workload.filter.min_width).field_or("any", "Narrowest", "processors", "") }
            { bind!(editor, workload.filter.max_width).field_or("any", "Widest", "processors", "") }
            { bind!(editor, workload.filter.users).field_or("all", "Only users", "", "With commas between them.") }
            { bind!(editor, workload.filter.without_users).field_or("none", "Without users", "", "") }
            { bind!(editor, workload.filter.partitions).field_or("all", "Only partitions", "", "") }
            { bind!(editor, workload.filter.accounts).field_or("all", "Only accounts", "", "") }
            { bind!(editor, workload.filter.qos).field_or("all", "Only QOS", "", "") }
            { bind!(editor, workload.filter.statuses)
                .field_or("all", "Only statuses", "", "Such as completed, failed, timeout or cancelled.") }
            { bind!(editor, workload.filter.hours)
                .field_or("all", "Only hours", "of the week", "Hour 0 begins on Monday at midnight.") }
        </>
    }
}
