//! Limits how fast a chart sends requests to the worker.

use gridloom_messages::{Reply, Request};
use yew::Callback;

use crate::engine::{Engine, Ticket};

/// Keeps one request in flight, and remembers only the latest of those that came meanwhile, so
/// that a fast pointer cannot build up a backlog.
pub struct RequestThrottle {
    engine: Engine,
    listener: Callback<Reply>,
    in_flight: Option<Ticket>,
    next: Option<Request>,
}

impl RequestThrottle {
    pub fn new(engine: &Engine, listener: Callback<Reply>) -> Self {
        Self { engine: engine.clone(), listener, in_flight: None, next: None }
    }

    pub fn ask(&mut self, request: Request) {
        if self.is_waiting() {
            self.next = Some(request);
        } else {
            self.in_flight = Some(self.send(request));
        }
    }

    /// Sends the request that was held back, if any. The listener must call this on each reply.
    pub fn answered(&mut self) {
        self.in_flight = self.next.take().map(|next| self.send(next));
    }

    pub fn cancel(&mut self) {
        self.in_flight = None;
        self.next = None;
    }

    pub fn is_waiting(&self) -> bool {
        self.in_flight.is_some()
    }

    fn send(&self, request: Request) -> Ticket {
        self.engine.send(request, Vec::new(), self.listener.clone())
    }
}
