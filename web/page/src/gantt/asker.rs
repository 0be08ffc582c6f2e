use gridloom_schema::message::{Reply, Request};
use yew::Callback;

use crate::engine::{Engine, Ticket};

/// Keeps one question in flight, and remembers only the latest of those that came meanwhile, so
/// that a fast pointer cannot build up a backlog.
pub struct Asker {
    engine: Engine,
    listener: Callback<Reply>,
    in_flight: Option<Ticket>,
    next: Option<Request>,
}

impl Asker {
    pub fn new(engine: &Engine, listener: Callback<Reply>) -> Self {
        Self { engine: engine.clone(), listener, in_flight: None, next: None }
    }

    pub fn ask(&mut self, request: Request) {
        match self.in_flight {
            Some(_) => self.next = Some(request),
            None => {
                self.in_flight = Some(self.engine.send(request, Vec::new(), self.listener.clone()))
            }
        }
    }

    /// Call it on each reply.
    pub fn answered(&mut self) {
        self.in_flight =
            self.next.take().map(|next| self.engine.send(next, Vec::new(), self.listener.clone()));
    }

    pub fn cancel(&mut self) {
        (self.in_flight, self.next) = (None, None);
    }

    pub fn is_waiting(&self) -> bool {
        self.in_flight.is_some()
    }
}
