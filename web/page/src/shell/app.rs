//! The whole page: the masthead, the lesson, the views that have been opened, and the notice.

use yew::prelude::*;

use super::masthead::Masthead;
use super::store::use_store;
use super::workspace::Workspace;
use super::{lessons, notice};
use crate::parts::files::DropAnywhere;
use crate::parts::services::Services;
use crate::state::Action;

#[component]
pub fn App() -> Html {
    let store = use_store();
    let state = store.state();
    let services = store.services(state.front);
    let lesson = state.work(state.front).and_then(|work| work.lesson);
    let close_lesson = services.dispatch.reform(|_| Action::CloseLesson);
    html! {
        <ContextProvider<Services> context={services.clone()}>
            <Masthead front={state.front} />
            if let Some(lesson) = lesson { { lessons::card(lesson, close_lesson) } }
            <>
                for &view in state.views.keys() {
                    <Workspace key={view.hash()} {view} state={state.clone()} services={store.services(view)} />
                }
            </>
            { notice::toast(state.notice.as_ref(), &services.dispatch) }
            <DropAnywhere />
        </ContextProvider<Services>>
    }
}
