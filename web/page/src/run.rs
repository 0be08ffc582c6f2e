//! Keeps a result in step with the settings.

use std::rc::Rc;

use gloo::timers::callback::Timeout;
use gridloom_schema::message::{Progress, Query, Reply, Request};
use gridloom_schema::report::Report;
use yew::prelude::*;

use crate::draft::{Action, Input};
use crate::engine::{Engine, Ticket};

/// Lets a number be typed whole before it runs.
const TYPING_MILLIS: u32 = 120;

/// A result on screen. The worker holds its schedules for as long as this lives.
pub struct Shown {
    pub report: Report,
    input: Input,
    ticket: Rc<Ticket>,
}

impl Shown {
    pub fn question(&self, query: Query) -> Request {
        Request::About(self.ticket.id, query)
    }
}

impl PartialEq for Shown {
    fn eq(&self, other: &Self) -> bool {
        self.ticket.id == other.ticket.id
    }
}

#[derive(Clone, PartialEq)]
pub struct Run {
    pub shown: Option<Rc<Shown>>,
    /// Whether `shown` is the result of the present settings.
    pub is_current: bool,
    pub progress: Option<Progress>,
    pub cancel: Callback<()>,
    pub restart: Callback<()>,
}

/// Runs `input` whenever it changes. `None` stands for settings that cannot run.
#[hook]
pub fn use_run(engine: &Engine, input: Option<Input>, dispatch: Callback<Action>) -> Run {
    let shown = use_state(|| None::<Rc<Shown>>);
    let progress = use_state_eq(|| None::<Progress>);
    let under_way = use_mut_ref(|| None::<Rc<Ticket>>);
    let restarts = use_state(|| 0_u32);
    let is_current = shown.as_ref().is_some_and(|shown| Some(&shown.input) == input.as_ref());

    let start = {
        let (engine, under_way, dispatch) = (engine.clone(), under_way.clone(), dispatch.clone());
        let (shown, progress) = (shown.setter(), progress.setter());
        move |input: Input| {
            let (file_id, file) = input.file.clone().unzip();
            let request =
                Request::Start { scenario: Box::new((*input.scenario).clone()), file: file_id };
            let slot = under_way.clone();
            let listener = Callback::from(move |reply| {
                if let Reply::Progress(latest) = reply {
                    return progress.set(Some(latest));
                }
                progress.set(None);
                match (reply, slot.take()) {
                    (Reply::Report(report), Some(ticket)) => {
                        shown.set(Some(
                            Shown { report: *report, input: input.clone(), ticket }.into(),
                        ));
                        dispatch.emit(Action::Succeeded);
                    }
                    (Reply::Failed(message), _) => dispatch.emit(Action::Abandoned(Some(message))),
                    _ => {}
                }
            });
            under_way.replace(Some(engine.send(request, file, listener).into()));
        }
    };

    let timer = use_mut_ref(|| None::<Timeout>);
    let stop = {
        let (timer, under_way, progress) = (timer.clone(), under_way.clone(), progress.setter());
        move || {
            timer.take();
            under_way.take();
            progress.set(None);
        }
    };
    use_effect_with((input, *restarts), {
        let (stop, progress) = (stop.clone(), progress.setter());
        move |(input, _): &(Option<Input>, u32)| {
            if let Some(input) = input.clone().filter(|_| !is_current) {
                progress.set(Some(Progress { stage: "Starting".into(), done: 0.0 }));
                timer.replace(Some(Timeout::new(TYPING_MILLIS, move || start(input))));
            }
            stop
        }
    });

    Run {
        shown: (*shown).clone(),
        is_current,
        progress: (*progress).clone(),
        cancel: Callback::from(move |()| {
            stop();
            dispatch.emit(Action::Abandoned(None));
        }),
        restart: Callback::from(move |()| restarts.set(*restarts + 1)),
    }
}
