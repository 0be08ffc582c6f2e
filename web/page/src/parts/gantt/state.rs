//! What the user has chosen to see of a schedule.

use std::rc::Rc;

use gridloom_charts::gantt::Camera;
use gridloom_schema::view::{Colouring, JobDetails, Moment};
use yew::prelude::*;

use super::Gesture;

/// When playback leaves the view, the view moves to put it at this share of the plot's width.
const PLAYBACK_ANCHOR: f64 = 0.2;

#[derive(Clone, PartialEq)]
pub struct PickedJob {
    /// The row of the run in whose chart the job was picked.
    pub row: usize,
    pub job: Rc<JobDetails>,
}

#[derive(Clone, PartialEq)]
pub struct GanttState {
    pub camera: Camera,
    pub colouring: Colouring,
    /// The row of a second run, which is charted under the first.
    pub beside: Option<usize>,
    pub picked: Option<PickedJob>,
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
            asks_why: false,
            selection: None,
            step: None,
            moment: None,
        }
    }

    pub fn perform(&mut self, gesture: Gesture) {
        let picked = self.picked.as_ref().map(|picked| &*picked.job);
        self.camera = gesture.apply(self.camera, picked);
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
