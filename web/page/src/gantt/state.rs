//! What the user has chosen to see of a schedule.

use std::rc::Rc;

use gridloom_charts::gantt::Camera;
use gridloom_schema::view::{Colouring, JobDetails, Moment};
use yew::prelude::*;

use super::Gesture;

#[derive(Clone, PartialEq)]
pub struct Sight {
    pub camera: Camera,
    pub colouring: Colouring,
    /// The row of a second run.
    pub beside: Option<usize>,
    /// With its row.
    pub picked: Option<(usize, Rc<JobDetails>)>,
    pub asks_why: bool,
    pub selection: Option<(f64, f64)>,
    /// The event that playback has asked for.
    pub step: Option<usize>,
    pub moment: Option<Rc<Moment>>,
}

impl Sight {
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
        self.camera = gesture.apply(self.camera, self.picked.as_ref().map(|(_, job)| &**job));
    }

    /// The view follows a playback that leaves it.
    pub fn show(&mut self, moment: Rc<Moment>) {
        let time = self.camera.time;
        if !(time.from..=time.to).contains(&moment.time) {
            self.camera.time = time.panned(time.share_of(moment.time) - 0.2);
        }
        self.moment = Some(moment);
    }
}

impl Reducible for Sight {
    type Action = Box<dyn FnOnce(&mut Self)>;

    fn reduce(self: Rc<Self>, edit: Self::Action) -> Rc<Self> {
        let mut sight = Rc::unwrap_or_clone(self);
        edit(&mut sight);
        sight.into()
    }
}

pub fn on<T: 'static>(
    sight: &UseReducerHandle<Sight>,
    edit: impl Fn(&mut Sight, T) + Copy + 'static,
) -> Callback<T> {
    let dispatcher = sight.dispatcher();
    Callback::from(move |value| dispatcher.dispatch(Box::new(move |sight| edit(sight, value))))
}
