//! The interactive Gantt chart: one run or two on one time axis, and the ways to look closer.

mod belief;
mod details;
mod gesture;
mod minimap;
mod panels;
mod playback;
mod plot;
mod reasons;
mod save;
mod state;
mod throttle;
mod toolbar;

use std::rc::Rc;

pub use details::{TooltipText, tooltip};
pub use gesture::{Gesture, zoom_buttons};
use gridloom_charts::gantt::Camera;
use gridloom_messages::{Query, Reply};
use gridloom_present::cluster::telling_grouping;
use gridloom_schema::report::{Report, Run};
use gridloom_schema::scenario::Grouping;
use gridloom_schema::view::{Colouring, JobDetails};
use minimap::Minimap;
use panels::{Movers, Selection, Why};
use playback::Playback;
use plot::Plot;
use state::{GanttState, PickedJob, edit_state};
use toolbar::Toolbar;
use yew::prelude::*;

use crate::parts::card::Card;
use crate::parts::download::{Download, Picture};
use crate::parts::run::ShownGrid;
use crate::parts::services::use_services;

/// A press that moves less than this many pixels is a click.
pub const CLICK_SLACK: f64 = 4.0;

/// The x and y of a point on a canvas, in CSS pixels from its top left corner.
pub type Point = (f64, f64);

pub fn position(event: &MouseEvent) -> Point {
    (event.offset_x().into(), event.offset_y().into())
}

#[derive(Clone, PartialEq, Properties)]
pub struct GanttProps {
    pub shown: Rc<ShownGrid>,
    pub row: usize,
}

impl GanttProps {
    /// Returns the period that covers this run, and the run in the row `beside` too.
    fn period(&self, beside: Option<usize>) -> (f64, f64) {
        let period_of = |row: usize| self.shown.report.rows().nth(row).map(Run::charted_period);
        match (period_of(self.row), beside.and_then(period_of)) {
            (Some((from, to)), Some((other_from, other_to))) => {
                (from.min(other_from), to.max(other_to))
            }
            (own, other) => own.or(other).unwrap_or_default(),
        }
    }

    /// Says whether both runs are of the same jobs on the same sites, and begin at the same time.
    fn is_comparable_to(&self, other: &Self) -> bool {
        let report = &self.shown.report;
        let other_report = &other.shown.report;
        let (start, _) = self.period(None);
        let (other_start, _) = other.period(None);
        report.workload == other_report.workload
            && report.sites == other_report.sites
            && start == other_start
    }
}

/// A cluster's chart opens in the colours of the first grouping that tells its jobs apart.
fn first_colouring(report: &Report) -> Colouring {
    match report.cluster.as_deref().map(telling_grouping) {
        Some(Grouping::Partition) => Colouring::Partition,
        Some(Grouping::Account) => Colouring::Account,
        Some(_) => Colouring::User,
        None => Colouring::default(),
    }
}

/// Returns the handle of the stored state, and that state as it must be for these props.
///
/// Another run keeps the view, if it is of the same jobs and sites. The stored state catches up after the render.
#[hook]
fn use_gantt_state(props: &GanttProps) -> (UseReducerHandle<GanttState>, GanttState) {
    let handle = use_reducer_eq(|| {
        let mut state = GanttState::whole(props.period(None));
        state.colouring = first_colouring(&props.shown.report);
        state
    });
    let last_props = use_mut_ref(|| props.clone());
    let old_props = last_props.replace(props.clone());
    let is_another_run = old_props != *props;

    let mut state = GanttState::clone(&handle);
    if state.beside.is_some_and(|row| row == props.row || row >= props.shown.report.runs.len()) {
        state.set_beside(None);
    }
    let period = props.period(state.beside);
    state.camera = state.camera.carried_to(period);
    if is_another_run {
        if !old_props.is_comparable_to(props) {
            state.camera = Camera::whole(period);
            state.selection = None;
        }
        state.pick(None);
        state.moment = None;
        if state.step.is_some() {
            state.step = Some(0);
        }
    }

    let must_store = is_another_run || state.camera.time.bounds() != handle.camera.time.bounds();
    let to_store = must_store.then(|| state.clone());
    let store = edit_state(&handle, |stored, state| *stored = state);
    use_effect(move || {
        if let Some(state) = to_store {
            store.emit(state);
        }
    });
    (handle, state)
}

/// Has the picked job found in the other of two runs, whenever either changes.
#[hook]
fn use_counterpart(props: &GanttProps, handle: &UseReducerHandle<GanttState>, state: &GanttState) {
    let engine = use_services().engine;
    let store = edit_state(handle, GanttState::set_counterpart);
    let wanted = state.picked.as_ref().zip(state.beside).map(|(picked, beside)| {
        let other_row = if picked.row == beside { props.row } else { beside };
        (other_row, picked.job.job)
    });
    let missing = wanted.filter(|_| state.counterpart.is_none());
    use_effect_with((Rc::clone(&props.shown), missing), move |(shown, missing)| {
        let ticket = missing.map(|(row, job)| {
            let question = shown.question(Query::JobNumbered { row, job });
            let shown = Rc::clone(shown);
            let listener = Callback::from(move |reply| {
                if let Reply::Job(Some(job)) = reply {
                    store.emit(PickedJob::new(&shown.report, row, *job));
                }
            });
            engine.send(question, Vec::new(), listener)
        });
        move || drop(ticket)
    });
}

#[component]
pub fn Gantt(props: &GanttProps) -> Html {
    let (handle, state) = use_gantt_state(props);
    use_counterpart(props, &handle, &state);
    let services = use_services();
    let GanttProps { shown, row } = props.clone();
    let report = &props.shown.report;
    let camera = state.camera;
    let colouring = state.colouring;

    let ongesture = edit_state(&handle, GanttState::perform);
    let onpick = edit_state(&handle, GanttState::pick);
    let onstep = edit_state(&handle, |state, step| state.step = Some(step));
    let toggle_why = edit_state(&handle, |state, _| state.asks_why = !state.asks_why);
    let save_picture = Callback::from({
        let shown = Rc::clone(&shown);
        let state = state.clone();
        move |picture| save::save(picture, &services, &shown, row, &state)
    });

    let actions = html! {
        <>
            { zoom_buttons(camera.is_whole(), &ongesture) }
            { Picture::buttons("gantt", &save_picture) }
            <Download label="Jobs CSV" name={format!("jobs.{}.csv", save::file_stem(&shown, row))}
                request={shown.question(Query::JobsCsv { row })} />
        </>
    };
    let plot = |plot_row: usize| {
        let picked = state.job_in(plot_row).cloned();
        let plotted = Rc::clone(&shown);
        let moment = if plot_row == row { state.moment.clone() } else { None };
        let onpick = onpick.reform(move |job: Option<Box<JobDetails>>| {
            job.map(|job| PickedJob::new(&plotted.report, plot_row, *job))
        });
        let onselect = edit_state(&handle, |state, span| state.selection = span);
        html! {
            <Plot shown={Rc::clone(&shown)} row={plot_row} {camera} {colouring} selection={state.selection}
                {picked} {moment} ongesture={&ongesture} {onpick} {onselect} />
        }
    };
    html! {
        <>
            <Card title="Schedule" subtitle={report.row_name(row)} {actions}>
                <Toolbar shown={Rc::clone(&shown)} {row} state={handle.clone()} />
                { plot(row) }
                if let Some(other) = state.beside {
                    <p class="beside">{ report.row_name(other) }</p>
                    { plot(other) }
                }
                <Minimap shown={Rc::clone(&shown)} {row} time={camera.time} ongesture={&ongesture} />
                if let Some(step) = state.step {
                    <Playback shown={Rc::clone(&shown)} {row} {step} moment={state.moment.clone()}
                        onstep={&onstep} onmoment={edit_state(&handle, GanttState::show)} />
                }
                <div class="chart-footer" aria-live="polite">
                    if let Some(picked) = &state.picked {
                        { details::details(picked, state.counterpart.as_ref(), report, camera.time.origin()) }
                        <div class="buttons">
                            <button aria-pressed={state.asks_why.to_string()} onclick={toggle_why}>
                                { "Why did it wait?" }
                            </button>
                            <button title="Or press F" onclick={ongesture.reform(|_| Gesture::Focus)}>
                                { "Zoom to it" }
                            </button>
                            <button class="quiet" aria-label="Close the details" onclick={onpick.reform(|_| None)}>
                                { "✕" }
                            </button>
                        </div>
                    } else {
                        { details::help() }
                    }
                </div>
                if let Some(picked) = state.job_to_explain() {
                    <Why question={shown.question(Query::Why { row: picked.row, attempt: picked.job.attempt })}
                        onstep={(picked.row == row).then_some(onstep)} />
                }
            </Card>
            if let Some(span) = state.selection {
                <Selection shown={Rc::clone(&shown)} {row} {span}
                    onclose={edit_state(&handle, |state, _| state.selection = None)} />
            }
            if let Some(other) = state.beside { <Movers shown={Rc::clone(&shown)} rows={[row, other]} /> }
        </>
    }
}
