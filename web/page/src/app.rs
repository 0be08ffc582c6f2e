//! The frame around the views, and what they all share.

use std::rc::Rc;

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use gridloom_schema::message::{Reply, Request};
use gridloom_schema::scenario::Example;
use web_sys::File;
use yew::prelude::*;

use crate::desk::{Desk, DeskAction};
use crate::draft::{Action, Draft};
use crate::engine::Engine;
use crate::files::DropAnywhere;
use crate::form::Editor;
use crate::lessons;
use crate::masthead::Masthead;
use crate::memory::{self, Address};
use crate::views::View;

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

/// Changes closer together than this are one step in the history.
const SETTLING_MILLIS: u32 = 400;

#[component]
pub fn App() -> Html {
    let desk = use_reducer_eq(|| Desk::at(Address::present()));
    let (engine, has_warned) = (use_memo((), |()| Engine::default()), use_mut_ref(|| false));
    use_effect_with(desk.dispatcher(), |dispatcher| {
        let dispatcher = dispatcher.clone();
        let listener = EventListener::new(&gloo::utils::window(), "hashchange", move |_| {
            dispatcher.dispatch(DeskAction::Go(Address::present()))
        });
        move || drop(listener)
    });
    let (dispatcher, is_editing) = (desk.dispatcher(), use_mut_ref(|| false));
    use_effect_with(desk.scenario(), move |scenario| {
        if let Some(Err(message)) = scenario.as_deref().map(memory::store)
            && !has_warned.replace(true)
        {
            dispatcher.dispatch(DeskAction::Notify(Some(message)));
        }
        let kept = scenario.clone().map(|scenario| {
            let amend = is_editing.replace(false);
            *is_editing.borrow_mut() = memory::show_in_address(&scenario, amend);
            let left_at = memory::hash();
            // Browsers drop changes of address that come too fast, as from a slider, so the last is made again,
            // unless the user has gone elsewhere.
            Timeout::new(SETTLING_MILLIS, move || {
                is_editing.replace(false);
                if memory::hash() == left_at {
                    memory::show_in_address(&scenario, true);
                }
            })
        });
        move || drop(kept)
    });
    let on = |action: fn() -> DeskAction| {
        let dispatcher = desk.dispatcher();
        Callback::from(move |_: MouseEvent| dispatcher.dispatch(action()))
    };
    let lesson_in = |view| desk.lesson.filter(|lesson| View::of_example(lesson.example) == view);
    html! {
        <>
            <Masthead front={desk.front} />
            if let Some(notice) = &desk.notice {
                <div class="notice error banner" role="alert">
                    <p>{ notice }</p>
                    <button class="quiet" aria-label="Dismiss" onclick={on(|| DeskAction::Notify(None))}>{ "✕" }</button>
                </div>
            }
            if let Some(lesson) = lesson_in(desk.front) { { lessons::card(lesson, on(|| DeskAction::CloseLesson)) } }
            for (&view, draft) in &desk.drafts {
                <Workspace key={view.hash()} {view} draft={draft.clone()} is_in_front={view == desk.front}
                    example={lesson_in(view).map_or(view.first_example(), |lesson| lesson.example)}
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
    /// For a blank draft.
    example: Example,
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
    let asker = Rc::clone(&services);
    use_effect_with(draft.input.is_none().then_some(props.example), move |wanted| {
        wanted.iter().for_each(|&example| asker.open_scenario(Request::Example(example)))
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
