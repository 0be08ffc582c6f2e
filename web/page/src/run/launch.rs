//! One run of the settings, from its first request to its report.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::{Rc, Weak};

use gridloom_schema::message::{Part, Portion, Reply};
use gridloom_schema::report::AnyReport;
use js_sys::Date;
use yew::Callback;

use super::Shown;
use crate::engine::{Engine, Pool, Ticket};
use crate::view_state::Input;

const PREVIEW_MILLIS: f64 = 600.0;

/// Dropping it ends the run.
pub struct Launch {
    pub engine: Engine,
    pub input: Input,
    pub restarts: u32,
    pub on_result: Callback<Shown>,
    /// Hears progress, and how the run ended.
    pub on_reply: Callback<Reply>,
    pub held: Held,
}

#[derive(Default)]
pub struct Held {
    ticket: RefCell<Option<Rc<Ticket>>>,
    pool: RefCell<Option<Rc<Pool>>>,
    has_interim: Cell<bool>,
    /// When a study's results so far are next to be shown, in milliseconds.
    next_preview: Cell<f64>,
}

impl Launch {
    pub fn send(self: &Rc<Self>, portion: Portion) {
        let is_preview = matches!(portion, Portion::Fold(_)) && self.held.pool.borrow().is_some();
        let own_ticket = Rc::new(OnceCell::<Weak<Ticket>>::new());
        let listener = {
            let (launch, own_ticket) = (Rc::downgrade(self), Rc::clone(&own_ticket));
            let (input, restarts, on_result) =
                (self.input.clone(), self.restarts, self.on_result.clone());
            move |reply| {
                // A best so far that is on screen hears of its final form even after the launch has gone.
                if let Reply::Interim(report) | Reply::Report(report) = &reply
                    && let Some(ticket) = own_ticket.get().and_then(Weak::upgrade)
                {
                    let is_final = matches!(reply, Reply::Report(_)) && !is_preview;
                    on_result.emit(Shown {
                        report: report.clone(),
                        is_final,
                        input: input.clone(),
                        restarts,
                        ticket,
                    });
                }
                launch.upgrade().inspect(|launch| {
                    if is_preview { launch.previewed(&reply) } else { launch.hear(reply) }
                });
            }
        };
        let ticket = Rc::new(self.input.send(&self.engine, portion, listener.into()));
        own_ticket.get_or_init(|| Rc::downgrade(&ticket));
        self.held.ticket.replace(Some(ticket));
    }

    pub fn stop_and_keep(&self) {
        self.held
            .ticket
            .borrow()
            .iter()
            .filter(|_| self.held.has_interim.get())
            .for_each(|ticket| ticket.stop());
    }

    /// Ends a study's runs, and reports those that are done.
    pub fn cut_short(self: &Rc<Self>) -> bool {
        let parts = self
            .held
            .pool
            .borrow()
            .as_ref()
            .filter(|_| self.input.scenario.study.is_some())
            .map(|pool| pool.parts());
        parts.map(|parts| self.fold(parts)).is_some()
    }

    fn fold(self: &Rc<Self>, parts: Vec<Part>) {
        self.held.pool.take();
        self.send(Portion::Fold(parts));
    }

    fn callback<T: 'static>(self: &Rc<Self>, method: fn(&Rc<Self>, T)) -> Callback<T> {
        let launch = Rc::downgrade(self);
        Callback::from(move |value| launch.upgrade().map_or((), |launch| method(&launch, value)))
    }

    fn hear_pool(self: &Rc<Self>, reply: Reply) {
        let pool = self.held.pool.borrow().clone().filter(|_| {
            self.input.scenario.study.is_some() && Date::now() >= self.held.next_preview.get()
        });
        if let Some(pool) = pool {
            self.held.next_preview.set(f64::INFINITY);
            self.send(Portion::Fold(pool.parts()));
        }
        self.on_reply.emit(reply);
    }

    /// The more runs there are to fold, the longer the pause before the next look.
    fn previewed(&self, reply: &Reply) {
        if let Reply::Report(AnyReport::Study(report)) = reply {
            self.held.next_preview.set(Date::now() + PREVIEW_MILLIS + report.finished as f64);
        }
    }

    fn hear(self: &Rc<Self>, reply: Reply) {
        match reply {
            Reply::Interim(_) => self.held.has_interim.set(true),
            Reply::Count(count) => {
                let (progress, done) = (
                    self.callback(Self::hear_pool),
                    self.callback(|launch, parts| launch.fold(parts)),
                );
                self.held.pool.replace(Some(Pool::start(
                    self.input.clone(),
                    count,
                    progress,
                    done,
                )));
            }
            reply => self.on_reply.emit(reply),
        }
    }
}

impl Drop for Launch {
    fn drop(&mut self) {
        self.stop_and_keep();
    }
}
