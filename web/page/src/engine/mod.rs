//! The page's side of the worker: routes replies, and survives a worker that dies or will not stop.

mod link;
mod pool;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

use gloo::timers::callback::Timeout;
use gridloom_schema::message::{Reply, Request, RunId};
use link::{Event, Link};
pub use pool::Pool;
use web_sys::File;
use yew::Callback;

/// How long a cancelled run may keep the worker deaf before the worker is replaced.
const PATIENCE_MILLIS: u32 = 1_500;
const NOT_STARTED: &str =
    "The simulator could not start. Open the page from a web server, or reload it.";
const CRASHED: &str = "The simulator stopped, most likely for lack of memory. Try a window of the trace, or fewer strategies.";

#[derive(Clone, Default)]
pub struct Engine(Rc<RefCell<State>>);

impl PartialEq for Engine {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Default)]
struct State {
    link: Option<Link>,
    last_id: u32,
    /// Once a request has needed the full worker, every later worker is that.
    needs_full: bool,
    entries: BTreeMap<RunId, Entry>,
    /// For each cancelled run that the worker has yet to let go of.
    watchdogs: BTreeMap<RunId, Timeout>,
}

struct Entry {
    request: Request,
    files: Vec<File>,
    /// None once a run has reported, and is only kept for questions.
    listener: Option<Callback<Reply>>,
    /// Whether the present worker has it.
    is_posted: bool,
}

/// Interest in a request. Dropping it cancels the work or frees the result, and no reply follows.
pub struct Ticket {
    pub id: RunId,
    engine: Engine,
}

impl Ticket {
    /// Ends the run, which then reports its best so far.
    pub fn stop(&self) {
        self.engine
            .0
            .borrow_mut()
            .link
            .iter_mut()
            .for_each(|link| link.post(self.id, &Request::Stop, &[]));
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.engine.forget(self.id);
    }
}

impl Engine {
    pub fn send(&self, request: Request, files: Vec<File>, listener: Callback<Reply>) -> Ticket {
        Ticket { id: self.enter(request, files, listener), engine: self.clone() }
    }

    /// For a request that is wanted whatever happens next.
    pub fn send_detached(&self, request: Request, files: Vec<File>, listener: Callback<Reply>) {
        self.enter(request, files, listener);
    }

    fn enter(&self, request: Request, files: Vec<File>, listener: Callback<Reply>) -> RunId {
        self.0.borrow_mut().needs_full |= !request.is_light();
        if !request.is_light() && self.0.borrow().link.as_ref().is_some_and(|link| link.is_light) {
            self.replace_worker();
        }
        let id = {
            let mut state = self.0.borrow_mut();
            state.last_id += 1;
            let id = RunId(state.last_id);
            state
                .entries
                .insert(id, Entry { request, files, listener: Some(listener), is_posted: false });
            id
        };
        self.post(id);
        id
    }

    fn post(&self, id: RunId) {
        let mut state = self.0.borrow_mut();
        let State { link, entries, needs_full, .. } = &mut *state;
        if link.is_none() {
            *link = Link::open(!*needs_full, self.callback(Self::on_event));
        }
        let Some(link) = link else {
            drop(state);
            return self.on_crash();
        };
        // A result that went with an earlier worker is computed again, once someone asks about it.
        let subject = entries.get(&id).and_then(|entry| match entry.request {
            Request::About(run, _) => Some(run),
            _ => None,
        });
        for id in subject.into_iter().chain([id]) {
            if let Some(entry) = entries.get_mut(&id).filter(|entry| !entry.is_posted) {
                link.post(id, &entry.request, &entry.files);
                entry.is_posted = true;
            }
        }
    }

    fn callback<T: 'static>(&self, method: fn(&Self, T)) -> Callback<T> {
        let weak: Weak<_> = Rc::downgrade(&self.0);
        Callback::from(move |value| weak.upgrade().map_or((), |state| method(&Self(state), value)))
    }

    fn forget(&self, id: RunId) {
        // It outlives the borrow, as its listener may hold other tickets.
        let Some(entry) = self.0.borrow_mut().entries.remove(&id) else { return };
        let mut state = self.0.borrow_mut();
        let Some(link) = state.link.as_mut().filter(|_| entry.is_posted) else { return };
        link.post(id, &Request::Forget, &[]);
        if link.is_ready()
            && entry.listener.is_some()
            && matches!(entry.request, Request::Start { .. })
        {
            let replace = self.callback(|engine, ()| engine.replace_worker());
            state.watchdogs.insert(id, Timeout::new(PATIENCE_MILLIS, move || replace.emit(())));
        }
    }

    fn on_event(&self, event: Event) {
        match event {
            Event::Ready => self.0.borrow_mut().link.iter_mut().for_each(Link::mark_ready),
            Event::Reply(id, Reply::Forgotten) => drop(self.0.borrow_mut().watchdogs.remove(&id)),
            Event::Reply(id, reply) => self.deliver(id, reply),
            Event::Crashed => self.on_crash(),
        }
    }

    fn deliver(&self, id: RunId, reply: Reply) {
        let listener = {
            let entries = &mut self.0.borrow_mut().entries;
            match &reply {
                Reply::Progress(_) | Reply::Interim(_) => {
                    entries.get(&id).and_then(|entry| entry.listener.clone())
                }
                Reply::Report(report) => entries.get_mut(&id).and_then(|entry| {
                    // A run that was stopped, or timed, is repeated by the scenario that it reports.
                    if let Request::Start { scenario, .. } = &mut entry.request {
                        scenario.as_mut().clone_from(report.scenario());
                    }
                    entry.listener.take()
                }),
                _ => entries.remove(&id).and_then(|entry| entry.listener),
            }
        };
        listener.inspect(|listener| listener.emit(reply));
    }

    /// Ends the worker, and returns the requests that it had not answered.
    fn close(&self) -> Vec<RunId> {
        let mut state = self.0.borrow_mut();
        state.link = None;
        state.watchdogs.clear();
        state.entries.values_mut().for_each(|entry| entry.is_posted = false);
        state
            .entries
            .iter()
            .filter(|(_, entry)| entry.listener.is_some())
            .map(|(&id, _)| id)
            .collect()
    }

    fn replace_worker(&self) {
        self.close().into_iter().for_each(|id| self.post(id));
    }

    fn on_crash(&self) {
        let had_started = self.0.borrow().link.as_ref().is_some_and(Link::is_ready);
        let message = if had_started { CRASHED } else { NOT_STARTED };
        self.close().into_iter().for_each(|id| self.deliver(id, Reply::Failed(message.into())));
    }
}
