//! The page's side of the worker: routes replies, and survives a worker that dies or will not stop.

mod code;
mod helpers;
mod job;
mod link;
mod pool;
mod trial_pool;
mod warm_up;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

use gloo::timers::callback::Timeout;
use gridloom_messages::{Reply, Request, RunId};
pub use helpers::Helpers;
pub use job::Job;
use link::{Event, Tier, WorkerLink};
pub use pool::{Parts, Pool};
pub use trial_pool::TrialPool;
pub use warm_up::WarmUp;
use web_sys::File;
use yew::Callback;

/// How long a cancelled run may keep the worker busy before the worker is replaced.
const PATIENCE_MILLIS: u32 = 1_500;
const NOT_STARTED: &str =
    "The simulator could not start. Open the page from a web server, or reload it.";
const CRASHED: &str = "The simulator stopped, most likely for lack of memory. \
    Try a window of the trace, or fewer strategies.";

/// A shared handle on one worker, which starts with the first request.
#[derive(Clone, Default)]
pub struct Engine {
    state: Rc<RefCell<State>>,
}

impl PartialEq for Engine {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.state, &other.state)
    }
}

#[derive(Default)]
struct State {
    link: Option<WorkerLink>,
    last_id: u32,
    /// The highest tier that any request has needed. No later worker is of a lower one.
    tier: Tier,
    entries: BTreeMap<RunId, Entry>,
    /// Each cancelled run has a timer that replaces the worker, unless the worker lets go of the run first.
    watchdogs: BTreeMap<RunId, Timeout>,
}

/// A request that awaits its reply, or a run whose result the worker keeps.
struct Entry {
    request: Request,
    files: Vec<File>,
    /// This is None once a run has reported, and is only kept for questions.
    listener: Option<Callback<Reply>>,
    /// Whether the request has been sent to the present worker.
    is_posted: bool,
}

/// Keeps a request alive. Dropping it cancels the work or frees the result, and no reply follows.
pub struct Ticket {
    pub id: RunId,
    engine: Engine,
}

impl Ticket {
    /// Ends the run, which then reports its best so far.
    pub fn stop(&self) {
        self.tell(&Request::Stop);
    }

    /// Gives the run the outcome of one of its errands.
    pub fn accept(&self, order: String, outcome: String) {
        self.tell(&Request::Accept { order, outcome });
    }

    fn tell(&self, request: &Request) {
        if let Some(link) = &mut self.engine.state.borrow_mut().link {
            link.post(self.id, request, &[]);
        }
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.engine.forget(self.id);
    }
}

impl Engine {
    pub fn send(&self, request: Request, files: Vec<File>, listener: Callback<Reply>) -> Ticket {
        Ticket { id: self.submit(request, files, listener), engine: self.clone() }
    }

    /// Sends a request that cannot be cancelled, as its reply is wanted whatever happens next.
    pub fn send_detached(&self, request: Request, files: Vec<File>, listener: Callback<Reply>) {
        self.submit(request, files, listener);
    }

    /// Whether a worker has started, and has answered every request.
    fn is_idle(&self) -> bool {
        let state = self.state.borrow();
        state.link.is_some() && state.entries.values().all(|entry| entry.listener.is_none())
    }

    fn submit(&self, request: Request, files: Vec<File>, listener: Callback<Reply>) -> RunId {
        if !request.is_light() {
            self.require(Tier::Full);
        }
        let entry = Entry { request, files, listener: Some(listener), is_posted: false };
        let id = self.state.borrow_mut().insert(entry);
        self.post(id);
        id
    }

    /// Replaces a worker of a lower tier. The new one is sent all that the old one had not answered.
    fn require(&self, tier: Tier) {
        if self.state.borrow().tier < tier {
            self.state.borrow_mut().tier = tier;
            self.replace_worker();
        }
    }

    /// Sends an entry to the worker, and starts a worker first if there is none.
    fn post(&self, id: RunId) {
        let mut state = self.state.borrow_mut();
        let State { link, entries, tier, .. } = &mut *state;
        if link.is_none() {
            *link = WorkerLink::open(*tier, self.weak_callback(Self::on_event));
        }
        let Some(link) = link else {
            drop(state);
            return self.on_crash();
        };
        let asked_about = entries.get(&id).and_then(|entry| match entry.request {
            Request::About(run, _) => Some(run),
            _ => None,
        });
        let mut post_once = |id: RunId| {
            if let Some(entry) = entries.get_mut(&id)
                && !entry.is_posted
            {
                link.post(id, &entry.request, &entry.files);
                entry.is_posted = true;
            }
        };
        // A result that went with an earlier worker is computed again, once someone asks about it.
        if let Some(run) = asked_about {
            post_once(run);
        }
        post_once(id);
    }

    /// Returns a callback that does not keep the engine alive, and does nothing once the engine has gone.
    fn weak_callback<T: 'static>(&self, method: fn(&Self, T)) -> Callback<T> {
        let weak: Weak<_> = Rc::downgrade(&self.state);
        Callback::from(move |value| {
            if let Some(state) = weak.upgrade() {
                method(&Self { state }, value);
            }
        })
    }

    fn forget(&self, id: RunId) {
        // The entry must be dropped after the borrow below has ended, as its listener may hold other tickets.
        let Some(entry) = self.state.borrow_mut().entries.remove(&id) else { return };
        if !entry.is_posted {
            return;
        }
        let mut state = self.state.borrow_mut();
        let Some(link) = &mut state.link else { return };
        link.post(id, &Request::Forget, &[]);
        let is_unfinished_run =
            entry.listener.is_some() && matches!(entry.request, Request::Start { .. });
        if link.is_ready() && is_unfinished_run {
            let replace = self.weak_callback(|engine, ()| engine.replace_worker());
            state.watchdogs.insert(id, Timeout::new(PATIENCE_MILLIS, move || replace.emit(())));
        }
    }

    fn on_event(&self, event: Event) {
        match event {
            Event::Ready { can_read_files } => {
                if let Some(link) = &mut self.state.borrow_mut().link {
                    link.mark_ready(can_read_files);
                }
            }
            Event::Reply(id, Reply::Forgotten) => {
                self.state.borrow_mut().watchdogs.remove(&id);
            }
            Event::Reply(_, Reply::NeedsConverter) => self.require(Tier::Sheets),
            Event::Reply(id, reply) => self.deliver(id, reply),
            Event::Crashed => self.on_crash(),
        }
    }

    fn deliver(&self, id: RunId, reply: Reply) {
        // The borrow ends before the listener runs, as a listener may send requests of its own.
        let listener = self.state.borrow_mut().record_reply(id, &reply);
        if let Some(listener) = listener {
            listener.emit(reply);
        }
    }

    /// Ends the worker, and returns the requests that it had not answered.
    fn close(&self) -> Vec<RunId> {
        let mut state = self.state.borrow_mut();
        state.link = None;
        state.watchdogs.clear();
        let mut unanswered = Vec::new();
        for (&id, entry) in &mut state.entries {
            entry.is_posted = false;
            if entry.listener.is_some() {
                unanswered.push(id);
            }
        }
        unanswered
    }

    fn replace_worker(&self) {
        for id in self.close() {
            self.post(id);
        }
    }

    fn on_crash(&self) {
        let had_started = self.state.borrow().link.as_ref().is_some_and(WorkerLink::is_ready);
        let message = if had_started { CRASHED } else { NOT_STARTED };
        for id in self.close() {
            self.deliver(id, Reply::Failed(message.into()));
        }
    }
}

impl State {
    fn insert(&mut self, entry: Entry) -> RunId {
        self.last_id += 1;
        let id = RunId(self.last_id);
        self.entries.insert(id, entry);
        id
    }

    /// Updates the entry that a reply belongs to, and returns the listener that is to hear the reply.
    fn record_reply(&mut self, id: RunId, reply: &Reply) -> Option<Callback<Reply>> {
        match reply {
            Reply::Progress(_) | Reply::Interim(_) | Reply::Errands { .. } => {
                self.entries.get(&id)?.listener.clone()
            }
            Reply::Report(report) => {
                let entry = self.entries.get_mut(&id)?;
                // A run that was stopped, or timed, is repeated by the scenario that it reports.
                if let Request::Start { scenario, .. } = &mut entry.request {
                    scenario.as_mut().clone_from(report.scenario());
                }
                entry.listener.take()
            }
            _ => self.entries.remove(&id)?.listener,
        }
    }
}
