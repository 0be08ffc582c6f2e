//! Keeps a result in step with the settings.

mod answer;
mod launch;
mod side;

use std::rc::Rc;

pub use answer::use_answer;
use gloo::timers::callback::Timeout;
use gridloom_schema::message::{Portion, Progress, Query, Remedy, Reply, Request};
use gridloom_schema::report::{AnyReport, Report};
use gridloom_schema::scenario::Site;
use launch::{Held, Launch};
pub use side::SideRun;
use yew::prelude::*;

use crate::app::use_services;
use crate::engine::Ticket;
use crate::form::{Editor, use_editor};
use crate::view_state::{Action, Input};

/// Lets a number be typed whole before it runs.
const TYPING_MILLIS: u32 = 120;

/// A result on screen. The worker holds its schedules for as long as this lives.
pub struct Shown {
    pub report: AnyReport,
    /// False for a best so far.
    pub is_final: bool,
    pub input: Input,
    restarts: u32,
    ticket: Rc<Ticket>,
}

impl Shown {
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

fn obstacle(editor: &Editor) -> Option<String> {
    let missing = editor
        .input
        .missing_file()
        .map(|name| format!("This scenario runs on {name}. Drop that file on the page."));
    editor.mistakes.first().map(|mistake| mistake.message.clone()).or(missing)
}

/// Runs the view's settings whenever they change.
#[hook]
pub fn use_run() -> Run {
    let (services, editor) = (use_services(), use_editor());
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
    let under_way = use_mut_ref(|| None::<(Rc<Launch>, Timeout)>);
    let is_current = shown
        .as_ref()
        .is_some_and(|shown| Some(&shown.input) == input.as_ref() && shown.restarts == *restarts);

    let end = {
        let (under_way, progress) = (under_way.clone(), progress.setter());
        move || {
            under_way.take();
            progress.set(None);
        }
    };
    let on_reply = {
        let (end, progress, offer, dispatch) =
            (end.clone(), progress.setter(), mendable.setter(), dispatch.clone());
        Callback::from(move |reply| {
            match reply {
                Reply::Progress(latest) => return progress.set(Some(latest)),
                Reply::Mendable(message, remedy) => offer.set(Some((message, remedy))),
                Reply::Failed(message) => dispatch.emit(Action::Abandoned(Some(message))),
                _ => dispatch.emit(Action::Succeeded),
            }
            end();
        })
    };
    use_effect_with((input, *restarts), {
        let (end, under_way, shown, offer) =
            (end.clone(), under_way.clone(), shown.setter(), mendable.setter());
        move |&(ref input, restarts): &(Option<Input>, u32)| {
            offer.set(None);
            if let Some(input) = input.clone().filter(|_| !is_current) {
                on_reply.emit(Reply::Progress(Progress { stage: "Starting".into(), done: 0.0 }));
                let on_result = Callback::from(move |result: Shown| shown.set(Some(result.into())));
                let launch = Rc::new(Launch {
                    engine,
                    input,
                    restarts,
                    on_result,
                    on_reply,
                    held: Held::default(),
                });
                let waiting = Rc::downgrade(&launch);
                let timer = Timeout::new(TYPING_MILLIS, move || {
                    waiting.upgrade().map_or((), |launch| launch.send(Portion::All))
                });
                under_way.replace(Some((launch, timer)));
            }
            end
        }
    });
    Run {
        shown: (*shown).clone(),
        is_current,
        progress: (*progress).clone(),
        obstacle: None,
        mendable: (*mendable).clone(),
        cancel: Callback::from({
            let under_way = under_way.clone();
            move |()| {
                let launch = under_way.borrow().as_ref().map(|(launch, _)| Rc::clone(launch));
                if !launch.is_some_and(|launch| launch.cut_short()) {
                    end();
                    dispatch.emit(Action::Abandoned(None));
                }
            }
        }),
        stop_and_keep: Callback::from(move |()| {
            under_way.borrow().iter().for_each(|(launch, _)| launch.stop_and_keep())
        }),
        restart: Callback::from(move |()| restarts.set(*restarts + 1)),
    }
}
