//! The settings of the Cluster view: the files, the what-ifs, the forecast and the corrections.

use gridloom_present::cluster::moment;
use gridloom_schema::report::{AnyReport, Report, Starter};
use gridloom_schema::scenario::Forecast;
use yew::prelude::*;

use super::files::{GatherScript, site_files};
use super::lines::lines;
use crate::parts::form::{
    Bound, Check, Editor, ExampleMenu, Look, More, Section, TextField, Typed, bind, mistake_line,
    typing,
};
use crate::parts::run::{Interruption, Run};

pub fn sections(editor: &Editor, run: &Run) -> Html {
    let report = run.shown.as_ref().and_then(|shown| match &shown.report {
        AnyReport::Grid(report) => Some(&**report),
        _ => None,
    });
    let failure = match &run.interruption {
        Some(Interruption::Failed(message)) => Some(message.as_str()),
        _ => None,
    };
    html! {
        <>
            <Section title="Files">
                { site_files(editor) }
                <ExampleMenu />
                <More title="How to gather them"><GatherScript /></More>
            </Section>
            if editor.scenario.tune.is_none() { { what_ifs(editor, report, failure) }{ forecast(editor, report) } }
            { crate::views::tuning::tune_section(editor) }
            { baseline(editor, report, failure) }
        </>
    }
}

fn what_ifs(editor: &Editor, report: Option<&Report>, failure: Option<&str>) -> Html {
    let list = bind!(editor, cluster.what_if);
    let analysis = report.and_then(|report| report.cluster.as_ref());
    let starters = analysis.map_or(&[][..], |analysis| &analysis.starters);
    let button = |Starter { label, edits }: &Starter| {
        let what_if = edits.clone();
        let onclick = list.on_click(move |what_ifs| what_ifs.push(what_if.clone()));
        html! { <button title={edits.clone()} disabled={list.value.contains(edits)} {onclick}>{ label }</button> }
    };
    html! {
        <Section title="What if">
            { lines(&list, "What-if", "such as PriorityWeightAge=5000", failure) }
            { mistake_line(editor.mistake("cluster.what_if")) }
            <p class="hint">{ "In Slurm's words, with ; between several edits. Or start from one of these:" }</p>
            <div class="buttons starters">{ for starters.iter().map(button) }</div>
        </Section>
    }
}

fn forecast(editor: &Editor, report: Option<&Report>) -> Html {
    let analysis = report.and_then(|report| Some((report, report.cluster.as_ref()?)));
    // A finished dump has nothing pending at its end, so the forecast begins where it has something to say.
    let first_moment =
        analysis.and_then(|(report, analysis)| Some(moment(report, analysis.busiest_moment?)));
    let ontoggle = editor.on(move |scenario, is_on: bool| {
        let forecast = Forecast { at: first_moment.clone(), ..Forecast::default() };
        scenario.cluster.forecast = is_on.then_some(forecast);
    });
    let span_hint = analysis.map_or(String::new(), |(report, analysis)| {
        let [from, to] = <[f64; 2]>::from(analysis.span).map(|time| moment(report, time));
        format!("The dump runs from {from} to {to}. Nothing after the moment is used.")
    });
    let fields = editor.scenario.cluster.forecast.clone().map(|value| {
        let set = editor.on(|scenario, forecast| scenario.cluster.forecast = Some(forecast));
        forecast_fields(&Bound { value, setting: "cluster.forecast".into(), set }, span_hint)
    });
    html! {
        <Section title="When will my job start?">
            <Check label="Forecast the pending jobs" checked={fields.is_some()} {ontoggle} />
            { fields }
        </Section>
    }
}

fn forecast_fields(forecast: &Bound<Forecast>, span_hint: String) -> Html {
    let at = forecast.part(".at", |forecast| &mut forecast.at);
    let users = forecast.part(".users", |forecast| &mut forecast.users);
    let jobs = forecast.part(".jobs", |forecast| &mut forecast.jobs);
    let samples = forecast.part(".samples", |forecast| &mut forecast.samples);
    html! {
        <>
            <TextField look={Look::Above} label="Look ahead from" value={at.value.show()} setting={at.setting}
                placeholder="the end of the dump" hint={span_hint} ontype={typing(Typed::read, at.set)} />
            { users.field_or("all", "Only users", "", "") }
            { jobs.field_or("all", "Only jobs", "", "With commas between them. An array's id means all its tasks.") }
            { samples.field_or("automatic", "Futures", "", "Each draws other run times and arrivals.") }
        </>
    }
}

fn baseline(editor: &Editor, report: Option<&Report>, failure: Option<&str>) -> Html {
    let workload = &editor.scenario.workload;
    let analysis = report.and_then(|report| report.cluster.as_ref());
    let repeats = analysis.map_or(String::new(), |analysis| analysis.repeats.to_string());
    let in_use = workload.load != 1.0 || workload.shake.is_some() || workload.zone.is_some();
    html! {
        <Section title="Baseline">
            { lines(&bind!(editor, cluster.set), "Correction", "such as bf_window=2880", failure) }
            { mistake_line(editor.mistake("cluster.set")) }
            <p class="hint">{ "A correction overrides the files and the guesses, in every run." }</p>
            { bind!(editor, cluster.repeats)
                .field_or(repeats, "Repeats", "", "Each has other timing. More make the intervals narrower.") }
            { crate::views::grid::slowdown_bound_field(editor) }
            <More title="Load, shake and time zone" {in_use}>
                { bind!(editor, workload.load).field("Load", "×", "Jobs arrive this many times as fast.") }
                { bind!(editor, workload.shake)
                    .field_or("slight", "Shake", "", "Each submit moves by up to this much, in every repeat.") }
                { bind!(editor, workload.zone)
                    .field_or("the dump's", "Time zone", "", "The zone of the dump's dates, such as Europe/Berlin.") }
            </More>
        </Section>
    }
}
