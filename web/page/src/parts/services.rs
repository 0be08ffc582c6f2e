//! How a component reaches the worker and the state.

use gridloom_messages::{Reply, Request};
use yew::prelude::*;

use crate::engine::Engine;
use crate::parts::file_handles::FileHandles;
use crate::state::{Action, Work};

/// What any component can use to send requests to the worker, and actions to its view.
#[derive(Clone, PartialEq)]
pub struct Services {
    pub engine: Engine,
    pub files: FileHandles,
    pub dispatch: Callback<Action>,
}

impl Services {
    /// Sends a request to the worker. A failure is shown as a notice, and does not reach `on_reply`.
    pub fn ask(&self, request: Request, on_reply: impl Fn(Reply) + 'static) {
        let dispatch = self.dispatch.clone();
        let listener = Callback::from(move |reply| match reply {
            Reply::Failed(message) => dispatch.emit(Action::ShowError(message)),
            reply => on_reply(reply),
        });
        self.engine.send_detached(request, Vec::new(), listener);
    }

    /// Sends a request that the worker answers with a scenario, and opens that scenario.
    pub fn open_scenario(&self, request: Request) {
        let dispatch = self.dispatch.clone();
        self.ask(request, move |reply| {
            if let Reply::Scenario(scenario) = reply {
                dispatch.emit(Action::Open(Work::of(*scenario).into()));
            }
        });
    }
}

#[hook]
pub fn use_services() -> Services {
    use_context().expect("the app provides its services")
}
