//! What the user has chosen to see of a schedule.

use std::rc::Rc;

use gridloom_charts::gantt::{Camera, Focus, Marks};
use gridloom_schema::report::Report;
use gridloom_schema::view::{Colouring, JobDetails, Moment};
use yew::prelude::*;

use super::Gesture;

/// When playback leaves the view, the view moves to put it at this share of the plot's width.
const PLAYBACK_ANCHOR: f64 = 0.2;

/// A job as it fared in one run.
#[derive(Clone, PartialEq)]
pub struct PickedJob {
    pub row: usize,
    pub job: Rc<JobDetails>,
    focus: Focus,
}

impl PickedJob {
    pub fn new(report: &Report, row: usize, job: JobDetails) -> Self {
        Self { row, focus: Focus::of(&job, report.lanes_of(row)), job: job.into() }
    }
}

#[derive(Clone, PartialEq)]
pub struct GanttState {
    pub camera: Camera,
    pub colouring: Colouring,
    /// The row of a second run, which is charted under the first.
    pub beside: Option<usize>,
    pub picked: Option<PickedJob>,
    /// The picked job in the other of two runs.
    pub counterpart: Option<PickedJob>,
    /// Whether the view was last moved to show the picked job. If so, it widens to show the counterpart too.
    is_focused: bool,
    /// Whether the panel that explains the picked job's wait is open.
    pub asks_why: bool,
    /// The span of time that is being measured.
    pub selection: Option<(f64, f64)>,
    /// The event that playback has asked for. It is None while playback is closed.
    pub step: Option<usize>,
    /// The event that playback shows, which lags behind `step` until the worker replies.
    pub moment: Option<Rc<Moment>>,
}

impl GanttState {
    pub fn whole(period: (f64, f64)) -> Self {
        Self {
            camera: Camera::whole(period),
            colouring: Colouring::default(),
            beside: None,
            picked: None,
            counterpart: None,
            is_focused: false,
            asks_why: false,
            selection: None,
            step: None,
            moment: None,
        }
    }

    pub fn perform(&mut self, gesture: Gesture) {
        let focus = self.marked_jobs().map(|marked| marked.focus).reduce(Focus::and);
        self.camera = gesture.apply(self.camera, focus);
        self.is_focused = matches!(gesture, Gesture::Focus);
    }

    pub fn pick(&mut self, picked: Option<PickedJob>) {
        if picked != self.picked {
            self.picked = picked;
            self.counterpart = None;
            self.is_focused = false;
        }
    }

    pub fn set_beside(&mut self, row: Option<usize>) {
        // A job that was picked in the second run goes with that run.
        if self.picked.as_ref().is_some_and(|picked| Some(picked.row) == self.beside) {
            self.pick(None);
        }
        self.beside = row;
        self.counterpart = None;
    }

    /// Takes the worker's answer, unless another job has been picked since it was asked for.
    pub fn set_counterpart(&mut self, counterpart: PickedJob) {
        if self.picked.as_ref().is_some_and(|picked| picked.job.job == counterpart.job.job) {
            self.counterpart = Some(counterpart);
            if self.is_focused {
                self.perform(Gesture::Focus);
            }
        }
    }

    fn marked_jobs(&self) -> impl Iterator<Item = &PickedJob> {
        self.picked.iter().chain(&self.counterpart)
    }

    /// The job that is outlined in the chart of this row.
    pub fn job_in(&self, row: usize) -> Option<&Rc<JobDetails>> {
        self.marked_jobs().find(|marked| marked.row == row).map(|marked| &marked.job)
    }

    /// What is pointed out in the chart of this row. The second run has no playback.
    pub fn marks(&self, row: usize) -> Marks<'_> {
        Marks {
            jobs: self.job_in(row).map(Rc::as_ref).into_iter().collect(),
            selection: self.selection,
            moment: if self.beside == Some(row) { None } else { self.moment.as_deref() },
        }
    }

    pub fn job_to_explain(&self) -> Option<&PickedJob> {
        if self.asks_why { self.picked.as_ref() } else { None }
    }

    /// Selects the span of time in view, or clears the selection if there is one.
    pub fn toggle_selection(&mut self) {
        let time = self.camera.time;
        self.selection = if self.selection.is_some() { None } else { Some((time.from, time.to)) };
    }

    pub fn toggle_playback(&mut self) {
        self.step = if self.step.is_some() { None } else { Some(0) };
        self.moment = None;
    }

    /// Shows an event of the playback, and moves the view if the event lies outside it.
    pub fn show(&mut self, moment: Rc<Moment>) {
        let time = self.camera.time;
        if !(time.from..=time.to).contains(&moment.time) {
            self.camera.time = time.panned(time.share_of(moment.time) - PLAYBACK_ANCHOR);
        }
        self.moment = Some(moment);
    }
}

impl Reducible for GanttState {
    type Action = Box<dyn FnOnce(&mut Self)>;

    fn reduce(self: Rc<Self>, edit: Self::Action) -> Rc<Self> {
        let mut state = Rc::unwrap_or_clone(self);
        edit(&mut state);
        state.into()
    }
}

/// Returns a callback that edits the state with the value that it is given.
pub fn edit_state<T: 'static>(
    handle: &UseReducerHandle<GanttState>,
    edit: impl Fn(&mut GanttState, T) + Copy + 'static,
) -> Callback<T> {
    let dispatcher = handle.dispatcher();
    Callback::from(move |value| dispatcher.dispatch(Box::new(move |state| edit(state, value))))
}
