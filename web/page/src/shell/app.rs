//! The frame around the views, and what they all share.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use gridloom_messages::Request;
use gridloom_schema::Scenario;
use gridloom_schema::scenario::Example;
use yew::prelude::*;

use crate::engine::Engine;
use crate::parts::files::DropAnywhere;
use crate::parts::form::Editor;
use crate::parts::services::Services;
use crate::shell::lessons;
use crate::shell::masthead::Masthead;
use crate::shell::memory::{self, Address};
use crate::state::View;
use crate::state::{Action, ViewState};
use crate::state::{AppAction, AppState};
use crate::views;

/// Changes closer together than this are one step in the history.
const SETTLING_MILLIS: u32 = 400;

/// Tells the app when the address changes, as it does after Back or a click on a link.
#[hook]
fn use_address_listener(app: &UseReducerHandle<AppState>) {
    use_effect_with(app.dispatcher(), |dispatcher| {
        let dispatcher = dispatcher.clone();
        let listener = EventListener::new(&gloo::utils::window(), "hashchange", move |_| {
            dispatcher.dispatch(AppAction::Go(Address::present()))
        });
        move || drop(listener)
    });
}

/// Writes the settings of the view in front to the browser's storage and to the address, whenever they change.
#[hook]
fn use_saved_settings(app: &UseReducerHandle<AppState>) {
    let has_warned = use_mut_ref(|| false);
    let is_editing = use_mut_ref(|| false);
    let dispatcher = app.dispatcher();
    use_effect_with(app.scenario(), move |scenario| {
        if let Some(scenario) = scenario
            && let Err(message) = memory::store(scenario)
            && !*has_warned.borrow()
        {
            has_warned.replace(true);
            dispatcher.dispatch(AppAction::Notify(Some(message)));
        }
        let timer = scenario.clone().map(|scenario| update_address(scenario, is_editing));
        move || drop(timer)
    });
}

/// Puts the settings in the address, and returns the timer that ends the burst of edits that they belong to.
///
/// `is_editing` is true during such a burst, whose changes share one entry in the history.
fn update_address(scenario: Rc<Scenario>, is_editing: Rc<RefCell<bool>>) -> Timeout {
    let amend = *is_editing.borrow();
    let has_replaced_settings = memory::show_in_address(&scenario, amend);
    is_editing.replace(has_replaced_settings);
    let hash = memory::hash();
    Timeout::new(SETTLING_MILLIS, move || {
        is_editing.replace(false);
        // Browsers drop changes of address that come too fast, as from a slider, so the last is made again,
        // unless the user has gone elsewhere.
        if memory::hash() == hash {
            memory::show_in_address(&scenario, true);
        }
    })
}

#[component]
pub fn App() -> Html {
    let app = use_reducer_eq(|| AppState::at(Address::present()));
    let engine = use_memo((), |()| Engine::default());
    use_address_listener(&app);
    use_saved_settings(&app);

    let on_click = |action: fn() -> AppAction| {
        let dispatcher = app.dispatcher();
        Callback::from(move |_: MouseEvent| dispatcher.dispatch(action()))
    };
    let front_services = Services {
        engine: (*engine).clone(),
        dispatch: use_callback((app.front, app.dispatcher()), |action, (front, dispatcher)| {
            dispatcher.dispatch(AppAction::In(*front, action))
        }),
    };
    let dismiss_notice = on_click(|| AppAction::Notify(None));
    let close_lesson = on_click(|| AppAction::CloseLesson);
    let lesson_in = |view| app.lesson.filter(|lesson| View::of_example(lesson.example()) == view);
    html! {
        <>
            <ContextProvider<Services> context={front_services}>
                <Masthead front={app.front} />
            </ContextProvider<Services>>
            if let Some(notice) = &app.notice {
                <div class="notice error banner" role="alert">
                    <p>{ notice }</p>
                    <button class="quiet" aria-label="Dismiss" onclick={dismiss_notice}>{ "✕" }</button>
                </div>
            }
            if let Some(lesson) = lesson_in(app.front) { { lessons::card(lesson, close_lesson) } }
            for (&view, state) in &app.views {
                <Workspace key={view.hash()} {view} state={state.clone()} is_in_front={view == app.front}
                    example={lesson_in(view).map_or(view.first_example(), |lesson| lesson.example())}
                    engine={(*engine).clone()} dispatcher={app.dispatcher()} />
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct WorkspaceProps {
    view: View,
    state: ViewState,
    is_in_front: bool,
    /// The example to open if the view has no settings yet.
    example: Example,
    engine: Engine,
    dispatcher: UseReducerDispatcher<AppState>,
}

/// Holds one view. A view that is left is only hidden, so that its result is there on return.
#[component]
fn Workspace(props: &WorkspaceProps) -> Html {
    let view = props.view;
    let state = &props.state;
    let services = use_memo((), |()| {
        let dispatcher = props.dispatcher.clone();
        let dispatch =
            Callback::from(move |action| dispatcher.dispatch(AppAction::In(view, action)));
        Services { engine: props.engine.clone(), dispatch }
    });
    let wanted_example = state.input.is_none().then_some(props.example);
    use_effect_with(wanted_example, {
        let services = Rc::clone(&services);
        move |&wanted_example| {
            if let Some(example) = wanted_example {
                services.open_scenario(Request::Example(example));
            }
        }
    });
    html! {
        <ContextProvider<Services> context={(*services).clone()}>
            <div class="view" hidden={!props.is_in_front}>
                if let Some(input) = &state.input {
                    <ContextProvider<Editor> context={Editor::new(input, &state.error, &services.dispatch)}>
                        { views::render(view) }
                    </ContextProvider<Editor>>
                } else if let Some(error) = &state.error {
                    <main class="results alone"><p class="notice error" role="alert">{ error }</p></main>
                } else {
                    <main class="results alone"><p class="faint">{ "Loading the simulator…" }</p></main>
                }
            </div>
            if props.is_in_front { <DropAnywhere /> }
        </ContextProvider<Services>>
    }
}
