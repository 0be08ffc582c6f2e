//! Holds one view. A view that is left is only hidden, so that its result is there on return.

use std::rc::Rc;

use gridloom_messages::{Reply, Request};
use yew::prelude::*;

use crate::parts::form::Editor;
use crate::parts::services::Services;
use crate::state::{Action, State, View};
use crate::views;

#[derive(PartialEq, Properties)]
pub struct WorkspaceProps {
    pub view: View,
    pub state: Rc<State>,
    pub services: Services,
}

#[component]
pub fn Workspace(&WorkspaceProps { view, ref state, ref services }: &WorkspaceProps) -> Html {
    use_effect_with(state.views[&view].awaited_example(), {
        let services = services.clone();
        move |&awaited| {
            let Some(example) = awaited else { return };
            let dispatch = services.dispatch.clone();
            services.ask(Request::Example(example), move |reply| {
                if let Reply::Scenario(scenario) = reply {
                    dispatch.emit(Action::ExampleArrived(example, scenario));
                }
            });
        }
    });
    html! {
        <ContextProvider<Services> context={services.clone()}>
            <div class="view" hidden={view != state.front}>
                if let Some(editor) = Editor::new(state, view, &services.dispatch) {
                    <ContextProvider<Editor> context={editor}>{ views::render(view) }</ContextProvider<Editor>>
                } else {
                    <main class="results alone"><p class="faint">{ "Loading the simulator…" }</p></main>
                }
            </div>
        </ContextProvider<Services>>
    }
}
