//! The interactive Gantt chart: one run or two on one time axis, and the ways to look closer.

mod asker;
mod details;
mod gesture;
mod minimap;
mod panels;
mod playback;
mod plot;
mod state;
mod toolbar;

use std::rc::Rc;

pub use details::tooltip;
pub use gesture::{Gesture, zoom_buttons};
use gridloom_charts::gantt::{Camera, Figure};
use gridloom_schema::message::{Query, Reply};
use gridloom_schema::view::JobDetails;
use minimap::Minimap;
use panels::{Movers, Selection, Why};
use playback::Playback;
use plot::Plot;
use state::{Sight, on};
use toolbar::Toolbar;
use yew::prelude::*;

use crate::app::use_services;
use crate::download::{Download, Picture};
use crate::parts::Card;
use crate::run::Shown;

/// A press that moves less than this many pixels is a click.
pub const CLICK_SLACK: f64 = 4.0;

pub type Point = (f64, f64);

pub fn position(event: &MouseEvent) -> Point {
    (event.offset_x().into(), event.offset_y().into())
}

#[derive(Clone, PartialEq, Properties)]
pub struct GanttProps {
    pub shown: Rc<Shown>,
    pub row: usize,
}

impl GanttProps {
    fn period(&self, beside: Option<usize>) -> (f64, f64) {
        let periods = [self.row]
            .into_iter()
            .chain(beside)
            .filter_map(|row| self.shown.grid().rows().nth(row)?.period);
        periods.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default()
    }
}

/// Another run keeps the view, if it is of the same jobs and sites.
#[hook]
fn use_sight(props: &GanttProps) -> (UseReducerHandle<Sight>, Sight) {
    let handle = use_reducer_eq(|| Sight::whole(props.period(None)));
    let seen = use_mut_ref(|| props.clone());
    let (old, mut sight) = (seen.replace(props.clone()), Sight::clone(&handle));
    sight.beside.take_if(|&mut row| row == props.row || row >= props.shown.grid().runs.len());
    let (was, now, period) = (old.shown.grid(), props.shown.grid(), props.period(sight.beside));
    sight.camera = sight.camera.carried_to(period);
    if old != *props {
        if was.workload != now.workload
            || was.sites != now.sites
            || old.period(None).0 != props.period(None).0
        {
            (sight.camera, sight.selection) = (Camera::whole(period), None);
        }
        (sight.picked, sight.moment, sight.step) = (None, None, sight.step.map(|_| 0));
    }
    let settled = (old != *props || sight.camera.time.bounds() != handle.camera.time.bounds())
        .then(|| sight.clone());
    let store = on(&handle, |sight, settled| *sight = settled);
    use_effect(move || settled.into_iter().for_each(|settled| store.emit(settled)));
    (handle, sight)
}

#[component]
pub fn Gantt(props: &GanttProps) -> Html {
    let ((handle, sight), services) = (use_sight(props), use_services());
    let (GanttProps { shown, row }, report) = (props.clone(), props.shown.grid());
    let (strategy, ongesture) = (report.row(row).strategy, on(&handle, Sight::perform));
    let pick = on(&handle, |sight, (row, job): (usize, Option<Box<JobDetails>>)| {
        sight.picked = job.map(|job| (row, job.into()))
    });
    let (held, camera, colouring) = (Rc::clone(&shown), sight.camera, sight.colouring);
    let save = Callback::from(move |picture: Picture| {
        let figure = Figure::new(held.grid(), row, camera).coloured(colouring);
        services.ask(
            held.question(Query::View { row, viewport: figure.viewport() }),
            move |reply| {
                if let Reply::View(view) = reply {
                    picture.save(&format!("gantt.{strategy}"), &figure.to_svg(&view));
                }
            },
        );
    });
    let actions = html! {
        <>
            { zoom_buttons(camera.is_whole(), &ongesture) }
            { Picture::buttons("gantt", &save) }
            <Download label="Jobs CSV" name={format!("jobs.{strategy}.csv")} request={shown.question(Query::JobsCsv { row })} />
        </>
    };
    let plot = |of: usize| {
        html! {
            <Plot shown={Rc::clone(&shown)} row={of} {camera} {colouring} selection={sight.selection}
                picked={sight.picked.clone().filter(|&(row, _)| row == of).map(|(_, job)| job)} moment={sight.moment.clone().filter(|_| of == row)}
                ongesture={&ongesture} onpick={pick.reform(move |job| (of, job))} onselect={on(&handle, |sight, span| sight.selection = span)} />
        }
    };
    let onstep = on(&handle, |sight, step| sight.step = Some(step));
    html! {
        <>
            <Card title="Schedule" subtitle={strategy.to_string()} {actions}>
                <Toolbar shown={Rc::clone(&shown)} {row} sight={handle.clone()} />
                { plot(row) }
                if let Some(other) = sight.beside {
                    <p class="beside">{ report.row(other).strategy.to_string() }</p>
                    { plot(other) }
                }
                <Minimap shown={Rc::clone(&shown)} {row} time={camera.time} ongesture={&ongesture} />
                if let Some(step) = sight.step {
                    <Playback shown={Rc::clone(&shown)} {row} {step} moment={sight.moment.clone()} onstep={&onstep} onmoment={on(&handle, Sight::show)} />
                }
                <div class="chart-footer" aria-live="polite">
                    if let Some((_, job)) = &sight.picked {
                        { details::details(job, &report.sites, camera.time.origin()) }
                        <div class="buttons">
                            <button aria-pressed={sight.asks_why.to_string()} onclick={on(&handle, |sight, _| sight.asks_why ^= true)}>{ "Why did it wait?" }</button>
                            <button title="Or press F" onclick={ongesture.reform(|_| Gesture::Focus)}>{ "Zoom to it" }</button>
                            <button class="quiet" aria-label="Close the details" onclick={pick.reform(|_| (0, None))}>{ "✕" }</button>
                        </div>
                    } else {
                        { details::help() }
                    }
                </div>
                if let Some((of, job)) = sight.picked.as_ref().filter(|_| sight.asks_why) {
                    <Why question={shown.question(Query::Why { row: *of, attempt: job.attempt })} onstep={(*of == row).then_some(onstep)} />
                }
            </Card>
            if let Some(span) = sight.selection {
                <Selection shown={Rc::clone(&shown)} {row} {span} onclose={on(&handle, |sight, _| sight.selection = None)} />
            }
            if let Some(other) = sight.beside { <Movers shown={Rc::clone(&shown)} rows={[row, other]} /> }
        </>
    }
}
