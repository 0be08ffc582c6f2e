use std::rc::Rc;

use gridloom_schema::message::{Reply, Request};
use yew::prelude::*;

use crate::app::use_services;
use crate::view_state::Action;

/// The worker's reply to the latest question that it has answered, and whether that is this one.
#[hook]
pub fn use_answer(question: Request) -> Option<(Rc<Reply>, bool)> {
    let (services, answer) = (use_services(), use_state(|| None::<(Rc<Reply>, Request)>));
    let set = answer.setter();
    use_effect_with(question.clone(), move |question| {
        let (asked, dispatch) = (question.clone(), services.dispatch);
        let listener = Callback::from(move |reply| match reply {
            Reply::Failed(message) => dispatch.emit(Action::Error(Some(message))),
            reply => set.set(Some((reply.into(), asked.clone()))),
        });
        let ticket = services.engine.send(question.clone(), Vec::new(), listener);
        move || drop(ticket)
    });
    answer.as_ref().map(|(reply, asked)| (Rc::clone(reply), *asked == question))
}
