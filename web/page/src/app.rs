//! The frame around the views, and what they all share.

use std::rc::Rc;

use gloo::events::EventListener;
use gridloom_schema::message::{Reply, Request};
use web_sys::File;
use yew::prelude::*;

use crate::desk::{Desk, DeskAction};
use crate::draft::{Action, Draft};
use crate::engine::Engine;
use crate::files::DropAnywhere;
use crate::form::Editor;
use crate::view::View;

/// The ways to the worker and to a view's draft.
#[derive(Clone, PartialEq)]
pub struct Services {
    pub engine: Engine,
    pub dispatch: Callback<Action>,
}

impl Services {
    /// A failure goes to the page's error notice.
    pub fn ask(&self, request: Request, on_reply: impl Fn(Reply) + 'static) {
        self.ask_about(Vec::new(), request, on_reply);
    }

    pub fn ask_about(
        &self,
        files: Vec<File>,
        request: Request,
        on_reply: impl Fn(Reply) + 'static,
    ) {
        let dispatch = self.dispatch.clone();
        let listener = Callback::from(move |reply| match reply {
            Reply::Failed(message) => dispatch.emit(Action::Error(Some(message))),
            reply => on_reply(reply),
        });
        self.engine.send_detached(request, files, listener);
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
    let desk = use_reducer_eq(|| Desk::showing(View::in_address()));
    let engine = use_memo((), |()| Engine::default());
    use_effect_with(desk.dispatcher(), |dispatcher| {
        let dispatcher = dispatcher.clone();
        let listener = EventListener::new(&gloo::utils::window(), "hashchange", move |_| {
            dispatcher.dispatch(DeskAction::Show(View::in_address()))
        });
        move || drop(listener)
    });
    use_effect_with(desk.front, |&front| {
        if View::in_address() != front {
            _ = gloo::utils::window().location().set_hash(front.hash());
        }
    });
    html! {
        <>
            <header class="masthead">
                <h1><img src="icon.svg" alt="" width="26" height="26" />{ "Gridloom" }</h1>
                <nav aria-label="Views">
                    for view in View::ALL {
                        <a href={view.hash()} aria-current={(view == desk.front).then_some("page")}>{ view.label() }</a>
                    }
                </nav>
                <p class="privacy"><span>{ "Everything runs in this browser. " }</span>{ "Nothing is uploaded." }</p>
            </header>
            for (&view, draft) in &desk.drafts {
                <Workspace key={view.hash()} {view} draft={draft.clone()} is_in_front={view == desk.front}
                    engine={(*engine).clone()} dispatcher={desk.dispatcher()} />
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct WorkspaceProps {
    view: View,
    draft: Draft,
    is_in_front: bool,
    engine: Engine,
    dispatcher: UseReducerDispatcher<Desk>,
}

/// A view that is left is only hidden, so that its result is there on return.
#[component]
fn Workspace(props: &WorkspaceProps) -> Html {
    let (view, draft) = (props.view, &props.draft);
    let services = use_memo((), |()| {
        let dispatcher = props.dispatcher.clone();
        let dispatch =
            Callback::from(move |action| dispatcher.dispatch(DeskAction::In(view, action)));
        Services { engine: props.engine.clone(), dispatch }
    });
    let is_blank = draft.input.is_none();
    use_effect_with(Rc::clone(&services), move |services| {
        if is_blank {
            services.open_scenario(Request::Example(view.first_example()));
        }
    });
    html! {
        <ContextProvider<Services> context={(*services).clone()}>
            <div class="view" hidden={!props.is_in_front}>
                if let Some(input) = &draft.input {
                    <ContextProvider<Editor> context={Editor::new(input, &draft.error, &services.dispatch)}>
                        { view.render() }
                    </ContextProvider<Editor>>
                } else if let Some(error) = &draft.error {
                    <main class="results alone"><p class="notice error" role="alert">{ error }</p></main>
                } else {
                    <main class="results alone"><p class="faint">{ "Loading the simulator…" }</p></main>
                }
            </div>
            if props.is_in_front { <DropAnywhere /> }
        </ContextProvider<Services>>
    }
}
