//! Runs an input whenever it changes, and lets the user cancel, stop and continue that run.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::timers::callback::Timeout;
use gridloom_messages::{Progress, Remedy, Reply};
use gridloom_schema::report::AnyReport;
use gridloom_schema::scenario::Site;
use yew::prelude::*;

use super::active_run::ActiveRun;
use super::last_search::LastSearch;
use super::shown::Shown;
use crate::engine::Parts;
use crate::parts::form::use_editor;
use crate::parts::services::use_services;
use crate::state::{Action, Ending, Input};

/// A run waits this long after a change, so that a slider does not start one at each stop.
const SLIDING_MILLIS: u32 = 120;

/// What a view knows of its run, and the ways to control that.
#[derive(Clone, PartialEq)]
pub struct Run {
    pub shown: Option<Rc<Shown>>,
    /// Whether `shown` is the result of the settings on screen.
    pub is_current: bool,
    pub progress: Option<Progress>,
    /// Why the run of the present settings ended without its whole result.
    pub interruption: Option<Interruption>,
    pub cancel: Callback<()>,
    pub stop_and_keep: Callback<()>,
    /// Runs the settings again. Of many runs that were cancelled, it does only those that had not ended.
    pub restart: Callback<()>,
}

#[derive(Clone, PartialEq)]
pub enum Interruption {
    /// The user cancelled it. Of many separate runs, these had ended.
    Cancelled(Rc<Parts>),
    Failed(String),
    /// An input cannot be read.
    Unreadable(String),
    /// It was refused for this reason, and the remedy would mend that.
    Mendable(String, Remedy),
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

    /// Whether a run has found that the workload records when its jobs started.
    pub fn has_starts(&self) -> bool {
        match self.shown.as_ref().map(|shown| &shown.report) {
            Some(AnyReport::Grid(report)) => report.workload.recorded_mean_wait.is_some(),
            _ => false,
        }
    }
}

/// Runs the view's settings whenever they change.
#[hook]
pub fn use_run() -> Run {
    let editor = use_editor();
    let can_run = editor.mistakes.is_empty() && editor.input.missing_file().is_none();
    let on_end = editor.dispatch.reform(|(input, ending)| Action::RunEnded(input, ending));
    let mut run = use_run_of(can_run.then(|| editor.input.clone()), on_end);
    let on_screen = editor.state.input_on_screen(editor.view);
    run.is_current &= run.shown.as_ref().map(|shown| &shown.input) == on_screen.as_ref();
    // The page is busy, too, while text waits to commit and while the browser looks for its files.
    let is_typing = editor.view_state().has_pending_text();
    let awaits_files = editor.input.missing_file().is_some() && !editor.state.files.are_listed;
    if run.progress.is_none() && (is_typing || awaits_files) {
        run.progress = Some(starting());
    }
    run
}

fn starting() -> Progress {
    Progress { stage: "Starting".into(), done: 0.0 }
}

/// A run, with the timer that starts it. Dropping this ends both.
struct TimedRun {
    run: Rc<ActiveRun>,
    _timer: Timeout,
}

impl TimedRun {
    fn start_soon(run: Rc<ActiveRun>) -> Self {
        let waiting = Rc::downgrade(&run);
        let timer = Timeout::new(SLIDING_MILLIS, move || {
            if let Some(run) = waiting.upgrade() {
                run.start();
            }
        });
        Self { run, _timer: timer }
    }
}

/// The parts of `use_run_of` that its callbacks share.
#[derive(Clone)]
struct Controls {
    under_way: Rc<RefCell<Option<TimedRun>>>,
    last_search: Rc<RefCell<LastSearch>>,
    set_progress: UseStateSetter<Option<Progress>>,
    /// An interruption is stored with its input, so that it is never shown for other settings.
    set_interruption: UseStateSetter<Option<(Input, Interruption)>>,
    on_end: Callback<(Input, Ending)>,
}

impl Controls {
    fn active_run(&self) -> Option<Rc<ActiveRun>> {
        self.under_way.borrow().as_ref().map(|timed| Rc::clone(&timed.run))
    }

    fn end(&self) {
        if let Some(timed) = self.under_way.take() {
            self.last_search.borrow_mut().remember(&timed.run);
        }
        self.set_progress.set(None);
    }

    fn hear(&self, input: &Input, reply: Reply) {
        let interruption =
            |interruption| self.set_interruption.set(Some((input.clone(), interruption)));
        let tell = |ending| self.on_end.emit((input.clone(), ending));
        match reply {
            Reply::Progress(progress) => return self.set_progress.set(Some(progress)),
            Reply::Mendable(message, remedy) => {
                interruption(Interruption::Mendable(message, remedy))
            }
            Reply::Failed(message) => interruption(Interruption::Failed(message)),
            Reply::Unreadable(message) => {
                interruption(Interruption::Unreadable(message.clone()));
                tell(Ending::Unreadable(message));
            }
            Reply::Report(report) => {
                match self.active_run().and_then(|run| run.stopped_input(&report)) {
                    Some(repeatable) => tell(Ending::Stopped(repeatable)),
                    None => tell(Ending::Finished),
                }
            }
            _ => {}
        }
        self.end();
    }

    fn cancel(&self) {
        let Some(run) = self.active_run() else { return };
        self.set_interruption
            .set(Some((run.input.clone(), Interruption::Cancelled(run.parts().into()))));
        let will_report = run.cut_short();
        if !will_report {
            self.end();
        }
    }
}

/// Runs `input` whenever it changes. `on_end` hears how each run ends.
#[hook]
pub fn use_run_of(input: Option<Input>, on_end: Callback<(Input, Ending)>) -> Run {
    let services = use_services();
    let shown = use_state(|| None::<Rc<Shown>>);
    let progress = use_state_eq(|| None::<Progress>);
    let last_interruption = use_state(|| None::<(Input, Interruption)>);
    let restarts = use_state(|| 0_u32);
    let controls = Controls {
        under_way: use_mut_ref(|| None),
        last_search: use_mut_ref(LastSearch::default),
        set_progress: progress.setter(),
        set_interruption: last_interruption.setter(),
        on_end,
    };
    let is_of_input =
        |shown: &Shown| Some(&shown.input) == input.as_ref() && shown.restarts == *restarts;
    let is_current = shown.as_deref().is_some_and(is_of_input);
    let is_done = is_current && shown.as_ref().is_some_and(|shown| shown.is_final);
    let interruption = match &*last_interruption {
        Some((interrupted, interruption)) if Some(interrupted) == input.as_ref() => {
            Some(interruption.clone())
        }
        _ => None,
    };

    use_effect_with((input, *restarts), {
        let controls = controls.clone();
        let set_shown = shown.setter();
        let done_before_cancel = match &interruption {
            Some(Interruption::Cancelled(parts)) => Some(Rc::clone(parts)),
            _ => None,
        };
        move |&(ref input, restarts): &(Option<Input>, u32)| {
            if !is_done && let Some(input) = input {
                controls.set_interruption.set(None);
                controls.set_progress.set(Some(starting()));
                let on_result =
                    Callback::from(move |result: Shown| set_shown.set(Some(result.into())));
                let on_reply = {
                    let controls = controls.clone();
                    let input = input.clone();
                    Callback::from(move |reply| controls.hear(&input, reply))
                };
                let done = done_before_cancel
                    .unwrap_or_else(|| controls.last_search.borrow().trials_for(input));
                let run =
                    ActiveRun::new(&services, input.clone(), restarts, done, on_result, on_reply);
                controls.under_way.replace(Some(TimedRun::start_soon(run)));
            }
            // Yew calls this when the input changes again, which ends the run of the old one.
            move || controls.end()
        }
    });
    let stop_and_keep = Callback::from({
        let controls = controls.clone();
        move |()| {
            if let Some(run) = controls.active_run() {
                run.stop_and_keep();
            }
        }
    });
    Run {
        shown: (*shown).clone(),
        is_current,
        progress: (*progress).clone(),
        interruption,
        cancel: Callback::from(move |()| controls.cancel()),
        stop_and_keep,
        restart: Callback::from(move |()| restarts.set(*restarts + 1)),
    }
}
