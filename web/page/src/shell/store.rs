//! Holds the state, and keeps the browser's history and storage in step with it.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use gloo::events::EventListener;
use gloo::utils::window;
use gridloom_messages::FileId;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::memory::{HistoryWriter, address, kept_files, kept_work};
use crate::engine::{Engine, WarmUp};
use crate::parts::file_handles::FileHandles;
use crate::parts::services::Services;
use crate::state::{Action, FileInfo, State, View};

const WORK_NOT_KEPT: &str = "This browser's storage is full or switched off. \
    Your settings are safe in the page's address, and Save puts them in a file.";

pub struct Store {
    state: RefCell<Rc<State>>,
    redraw: UseForceUpdateHandle,
    engine: Engine,
    files: FileHandles,
    history_writer: HistoryWriter,
    /// Each view's callback is made once, so that its components see no change in it.
    dispatchers: RefCell<BTreeMap<View, Callback<Action>>>,
    has_warned_of_storage: Cell<bool>,
}

/// Opens what the browser kept and what the address asks for, and follows both from then on.
#[hook]
pub fn use_store() -> Rc<Store> {
    let redraw = use_force_update();
    let store = use_memo((), |()| Store::new(redraw));
    use_effect_with((), {
        let store = Rc::clone(&store);
        move |()| {
            store.list_files();
            let listeners = [
                store.listen("popstate", |store| {
                    store.dispatch_in_front(Action::Go(address::present()))
                }),
                store.listen("storage", Store::take_in_other_tab),
                store.listen("focus", Store::list_files),
            ];
            let warm_up = WarmUp::once_idle(store.engine.clone());
            move || drop((listeners, warm_up))
        }
    });
    store
}

impl Store {
    fn new(redraw: UseForceUpdateHandle) -> Self {
        let (kept, problem) = kept_work::load();
        let mut state = State::new(kept);
        let history = state.apply(state.front, Action::Go(address::present()));
        if let Some(problem) = problem {
            _ = state.apply(state.front, Action::ShowError(problem));
        }
        let history_writer = HistoryWriter::default();
        history_writer.follow(history, state.work(state.front));
        Self {
            state: RefCell::new(state.into()),
            redraw,
            engine: Engine::default(),
            files: FileHandles::default(),
            history_writer,
            dispatchers: RefCell::default(),
            has_warned_of_storage: Cell::default(),
        }
    }

    pub fn state(&self) -> Rc<State> {
        Rc::clone(&self.state.borrow())
    }

    pub fn services(self: &Rc<Self>, view: View) -> Services {
        let store = Rc::clone(self);
        let new_dispatcher = || Callback::from(move |action| store.dispatch(view, action));
        let dispatch =
            self.dispatchers.borrow_mut().entry(view).or_insert_with(new_dispatcher).clone();
        Services { engine: self.engine.clone(), files: self.files.clone(), dispatch }
    }

    fn listen(self: &Rc<Self>, event: &'static str, handle: fn(&Rc<Self>)) -> EventListener {
        let store = Rc::clone(self);
        EventListener::new(&window(), event, move |_| handle(&store))
    }

    fn dispatch_in_front(self: &Rc<Self>, action: Action) {
        self.dispatch(self.state().front, action);
    }

    fn dispatch(self: &Rc<Self>, view: View, action: Action) {
        let is_from_storage = matches!(action, Action::KeptElsewhere(_));
        let new_files = action.new_files();
        if !new_files.is_empty() {
            self.keep_files(new_files);
        }
        if matches!(action, Action::ForgetFiles) {
            self.forget_files(None);
        }
        let before = self.state();
        let mut after = State::clone(&before);
        let history = after.apply(view, action);
        self.history_writer.follow(history, after.work(after.front));
        let is_unsaved =
            after.kept != before.kept && !is_from_storage && !kept_work::save(&after.kept);
        if is_unsaved && !self.has_warned_of_storage.replace(true) {
            _ = after.apply(view, Action::ShowError(WORK_NOT_KEPT.into()));
        }
        for id in before.files.ids() {
            if !after.files.ids().contains(&id) {
                self.forget_files(Some(id));
            }
        }
        if after != *before {
            self.state.replace(after.into());
            self.redraw.force_update();
        }
    }

    fn take_in_other_tab(self: &Rc<Self>) {
        if let Some(kept) = kept_work::reread() {
            self.dispatch_in_front(Action::KeptElsewhere(kept));
        }
    }

    fn list_files(self: &Rc<Self>) {
        let store = Rc::clone(self);
        spawn_local(async move {
            // A browser that has no such storage has kept no files.
            let stored = kept_files::list().await.unwrap_or_default();
            let take_in = |(id, file)| FileInfo { is_kept: true, ..store.files.insert(id, file) };
            store.dispatch_in_front(Action::FilesListed(stored.into_iter().map(take_in).collect()));
        });
    }

    fn keep_files(self: &Rc<Self>, files: Vec<FileInfo>) {
        let store = Rc::clone(self);
        spawn_local(async move {
            for FileInfo { id, name, .. } in files {
                // The file may have been turned away while an earlier one was being written.
                let is_open = store.state().files.ids().contains(&id);
                let Some(file) = store.files.get(id).filter(|_| is_open) else { continue };
                if kept_files::put(id, &file).await.is_err() {
                    let message = format!(
                        "This browser could not keep {name}, so a reload will ask for it again."
                    );
                    store.dispatch_in_front(Action::ShowError(message));
                }
            }
            store.list_files();
        });
    }

    /// Deletes one kept file, or all of them.
    fn forget_files(self: &Rc<Self>, only: Option<FileId>) {
        let store = Rc::clone(self);
        spawn_local(async move {
            // If this fails, the next list shows that the files are still there.
            _ = kept_files::delete(only).await;
            store.list_files();
        });
    }
}
