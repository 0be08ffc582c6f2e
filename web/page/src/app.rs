//! The frame around the views, and what they all share.

use std::rc::Rc;

use gridloom_schema::message::{Reply, Request};
use gridloom_schema::scenario::Example;
use yew::prelude::*;

use crate::draft::{Action, Draft};
use crate::engine::Engine;
use crate::files::DropAnywhere;
use crate::form::Editor;
use crate::grid::GridView;

/// The ways to the worker and to the draft.
#[derive(Clone, PartialEq)]
pub struct Services {
    pub engine: Engine,
    pub dispatch: Callback<Action>,
}

impl Services {
    /// A failure goes to the page's error notice.
    pub fn ask(&self, request: Request, on_reply: impl Fn(Reply) + 'static) {
        let dispatch = self.dispatch.clone();
        let listener = Callback::from(move |reply| match reply {
            Reply::Failed(message) => dispatch.emit(Action::Error(Some(message))),
            reply => on_reply(reply),
        });
        self.engine.send_detached(request, listener);
    }

    /// `request` is one that a scenario answers.
    pub fn open_scenario(&self, request: Request) {
        let dispatch = self.dispatch.clone();
        self.ask(request, move |reply| {
            if let Reply::Scenario(scenario) = reply {
                dispatch.emit(Action::OpenScenario(scenario));
            }
        });
    }
}

#[hook]
pub fn use_services() -> Services {
    use_context().expect("the app provides its services")
}

#[component]
pub fn App() -> Html {
    let draft = use_reducer_eq(Draft::default);
    let services = use_memo((), |()| {
        let dispatcher = draft.dispatcher();
        Services {
            engine: Engine::default(),
            dispatch: Callback::from(move |action| dispatcher.dispatch(action)),
        }
    });
    use_effect_with(Rc::clone(&services), |services| {
        services.open_scenario(Request::Example(Example::default()))
    });

    let view = match (&draft.input, &draft.error) {
        (Some(input), error) => html! {
            <ContextProvider<Editor> context={Editor::new(input, &services.dispatch)}>
                <GridView input={input.clone()} error={error.clone()} />
            </ContextProvider<Editor>>
        },
        (None, Some(error)) => {
            html! { <main class="results"><p class="notice error" role="alert">{ error }</p></main> }
        }
        (None, None) => {
            html! { <main class="results"><p class="faint">{ "Loading the simulator…" }</p></main> }
        }
    };
    html! {
        <ContextProvider<Services> context={(*services).clone()}>
            <header class="masthead">
                <h1><img src="icon.svg" alt="" width="26" height="26" />{ "Gridloom" }</h1>
                <nav aria-label="Views"><a href="#/grid" aria-current="page">{ "Grid" }</a></nav>
                <p class="privacy"><span>{ "Everything runs in this browser. " }</span>{ "Nothing is uploaded." }</p>
            </header>
            { view }
            <DropAnywhere />
        </ContextProvider<Services>>
    }
}
