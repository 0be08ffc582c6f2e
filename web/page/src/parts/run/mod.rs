//! Keeps a result in step with the settings.

mod active_run;
mod answer;
mod side;

use std::rc::Rc;

use active_run::ActiveRun;
pub use answer::{Answer, use_answer};
use gloo::timers::callback::Timeout;
use gridloom_messages::{Portion, Progress, Query, Remedy, Reply, Request};
use gridloom_schema::report::{AnyReport, Report};
use gridloom_schema::scenario::Site;
pub use side::SideRun;
use yew::prelude::*;

use crate::engine::Ticket;
use crate::parts::form::{Editor, use_editor};
use crate::parts::services::use_services;
use crate::state::{Action, Input};

/// A run waits this long after a change, so that a number can be typed whole.
const TYPING_MILLIS: u32 = 120;

/// A result on screen. The worker holds its schedules for as long as this lives.
pub struct Shown {
    pub report: AnyReport,
    /// This is false for a best result so far, and for a study's results so far.
    pub is_final: bool,
    pub input: Input,
    /// How often the user had asked to run again when this run began.
    restarts: u32,
    ticket: Rc<Ticket>,
}

impl Shown {
    /// Returns the request that asks the worker about this result.
    pub fn question(&self, query: Query) -> Request {
        Request::About(self.ticket.id, query)
    }

    pub fn is_of_run(&self, other: &Self) -> bool {
        self.ticket.id == other.ticket.id
    }

    pub fn grid(&self) -> &Report {
        let AnyReport::Grid(report) = &self.report else {
            unreachable!("only a grid's report is shown as one")
        };
        report
    }
}

impl PartialEq for Shown {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// What a view knows of its run, and the ways to control that.
#[derive(Clone, PartialEq)]
pub struct Run {
    pub shown: Option<Rc<Shown>>,
    /// Whether `shown` is the result of the present settings.
    pub is_current: bool,
    pub progress: Option<Progress>,
    /// Why the settings cannot run.
    pub obstacle: Option<String>,
    /// Why the run was refused, and what would mend that.
    pub mendable: Option<(String, Remedy)>,
    pub cancel: Callback<()>,
    pub stop_and_keep: Callback<()>,
    pub restart: Callback<()>,
}

impl Run {
    /// The workload's own machines, once a run has found them.
    pub fn own_sites(&self) -> Vec<Site> {
        match self.shown.as_ref().map(|shown| &shown.report) {
            Some(AnyReport::Grid(report)) => report.workload.own_sites(),
            Some(AnyReport::Calibration(report)) => report.workload.own_sites(),
            _ => Vec::new(),
        }
    }
}

/// Says why the settings cannot run, if they cannot.
fn obstacle(editor: &Editor) -> Option<String> {
    if let Some(mistake) = editor.mistakes.first() {
        return Some(mistake.message.clone());
    }
    let name = editor.input.missing_file()?;
    Some(format!("This scenario runs on {name}. Drop that file on the page."))
}

/// A run, with the timer that starts it. Dropping this ends both.
struct TimedRun {
    run: Rc<ActiveRun>,
    _timer: Timeout,
}

impl TimedRun {
    fn start_soon(run: Rc<ActiveRun>) -> Self {
        let waiting = Rc::downgrade(&run);
        let timer = Timeout::new(TYPING_MILLIS, move || {
            if let Some(run) = waiting.upgrade() {
                run.send(Portion::All);
            }
        });
        Self { run, _timer: timer }
    }
}

/// Runs the view's settings whenever they change.
#[hook]
pub fn use_run() -> Run {
    let services = use_services();
    let editor = use_editor();
    let obstacle = obstacle(&editor);
    let run = use_run_of(obstacle.is_none().then_some(editor.input), services.dispatch);
    Run { obstacle, ..run }
}

/// Runs `input` whenever it changes. `dispatch` hears how each run ends.
#[hook]
pub fn use_run_of(input: Option<Input>, dispatch: Callback<Action>) -> Run {
    let engine = use_services().engine;
    let shown = use_state(|| None::<Rc<Shown>>);
    let progress = use_state_eq(|| None::<Progress>);
    let mendable = use_state_eq(|| None);
    let restarts = use_state(|| 0_u32);
    let under_way = use_mut_ref(|| None::<TimedRun>);
    let is_current = shown
        .as_ref()
        .is_some_and(|shown| Some(&shown.input) == input.as_ref() && shown.restarts == *restarts);

    let end = {
        let under_way = under_way.clone();
        let progress = progress.setter();
        move || {
            under_way.take();
            progress.set(None);
        }
    };
    let on_reply = {
        let end = end.clone();
        let progress = progress.setter();
        let mendable = mendable.setter();
        let dispatch = dispatch.clone();
        Callback::from(move |reply| {
            match reply {
                Reply::Progress(latest) => return progress.set(Some(latest)),
                Reply::Mendable(message, remedy) => mendable.set(Some((message, remedy))),
                Reply::Failed(message) => dispatch.emit(Action::Abandoned(Some(message))),
                _ => dispatch.emit(Action::Succeeded),
            }
            end();
        })
    };
    use_effect_with((input, *restarts), {
        let end = end.clone();
        let under_way = under_way.clone();
        let shown = shown.setter();
        let mendable = mendable.setter();
        move |&(ref input, restarts): &(Option<Input>, u32)| {
            mendable.set(None);
            if !is_current && let Some(input) = input {
                on_reply.emit(Reply::Progress(Progress { stage: "Starting".into(), done: 0.0 }));
                let on_result = Callback::from(move |result: Shown| shown.set(Some(result.into())));
                let run = ActiveRun::new(engine, input.clone(), restarts, on_result, on_reply);
                under_way.replace(Some(TimedRun::start_soon(run)));
            }
            // Yew calls this when the input changes again, which ends the run of the old one.
            end
        }
    });
    let cancel = {
        let under_way = under_way.clone();
        Callback::from(move |()| {
            let run = under_way.borrow().as_ref().map(|timed| Rc::clone(&timed.run));
            let will_report = run.is_some_and(|run| run.cut_short());
            if !will_report {
                end();
                dispatch.emit(Action::Abandoned(None));
            }
        })
    };
    let stop_and_keep = Callback::from(move |()| {
        if let Some(timed) = &*under_way.borrow() {
            timed.run.stop_and_keep();
        }
    });
    Run {
        shown: (*shown).clone(),
        is_current,
        progress: (*progress).clone(),
        obstacle: None,
        mendable: (*mendable).clone(),
        cancel,
        stop_and_keep,
        restart: Callback::from(move |()| restarts.set(*restarts + 1)),
    }
}
