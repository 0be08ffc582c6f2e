//! One run of the settings, from its first request to its report.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::{Rc, Weak};

use gridloom_schema::message::{Portion, Reply};
use yew::Callback;

use super::Shown;
use crate::draft::Input;
use crate::engine::{Engine, Pool, Ticket};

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
}

impl Launch {
    pub fn send(self: &Rc<Self>, portion: Portion) {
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
                    let is_final = matches!(reply, Reply::Report(_));
                    on_result.emit(Shown {
                        report: report.clone(),
                        is_final,
                        input: input.clone(),
                        restarts,
                        ticket,
                    });
                }
                launch.upgrade().inspect(|launch| launch.hear(reply));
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

    fn hear(self: &Rc<Self>, reply: Reply) {
        match reply {
            Reply::Interim(_) => self.held.has_interim.set(true),
            Reply::Count(count) => {
                let launch = Rc::downgrade(self);
                let fold = move |parts| {
                    launch.upgrade().map_or((), |launch| launch.send(Portion::Fold(parts)))
                };
                self.held.pool.replace(Some(Pool::start(
                    self.input.clone(),
                    count,
                    self.on_reply.clone(),
                    fold.into(),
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
