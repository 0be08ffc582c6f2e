//! Asks the worker a question on behalf of a component.

use std::rc::Rc;

use gridloom_messages::{Reply, Request};
use yew::prelude::*;

use crate::parts::services::use_services;
use crate::state::Action;

/// The worker's reply to the latest question that it has answered.
#[derive(PartialEq)]
pub struct Answer {
    pub reply: Rc<Reply>,
    /// This is false while the question has changed, and the reply is still that to an earlier one.
    pub is_current: bool,
}

/// Sends the question whenever it changes. Returns None until the first reply comes.
#[hook]
pub fn use_answer(question: Request) -> Option<Answer> {
    let services = use_services();
    let last_answered = use_state(|| None::<(Rc<Reply>, Request)>);
    let set_last_answered = last_answered.setter();
    use_effect_with(question.clone(), move |question| {
        let asked = question.clone();
        let dispatch = services.dispatch;
        let listener = Callback::from(move |reply| match reply {
            Reply::Failed(message) => dispatch.emit(Action::ShowError(message)),
            reply => set_last_answered.set(Some((reply.into(), asked.clone()))),
        });
        let ticket = services.engine.send(question.clone(), Vec::new(), listener);
        move || drop(ticket)
    });
    let (reply, asked) = last_answered.as_ref()?;
    Some(Answer { reply: Rc::clone(reply), is_current: *asked == question })
}
