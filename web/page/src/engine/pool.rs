//! Many runs at once, on workers that end with the pool.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use gridloom_messages::{Part, Portion, Progress, Reply};
use gridloom_schema::report::RunRecord;
use yew::Callback;

use super::{Engine, Ticket};
use crate::state::Input;

/// The workers are limited in number because each holds its own copy of the input.
const MOST_WORKERS: usize = 8;

pub struct Pool {
    input: Input,
    /// How many runs there are in all.
    count: usize,
    /// This callback hears progress, and any failure.
    listener: Callback<Reply>,
    on_done: Callback<Vec<Part>>,
    /// The runs that a worker is busy with, by their index.
    under_way: RefCell<BTreeMap<usize, Ticket>>,
    /// The results of the finished runs, by their index.
    parts: RefCell<BTreeMap<usize, Part>>,
}

impl Pool {
    pub fn start(
        input: Input,
        count: usize,
        listener: Callback<Reply>,
        on_done: Callback<Vec<Part>>,
    ) -> Rc<Self> {
        let pool = Rc::new(Self {
            input,
            count,
            listener,
            on_done,
            under_way: RefCell::default(),
            parts: RefCell::default(),
        });
        let cores = gloo::utils::window().navigator().hardware_concurrency() as usize;
        for _ in 0..cores.clamp(1, MOST_WORKERS) {
            pool.assign_next_run(&Engine::default());
        }
        pool
    }

    pub fn parts(&self) -> Vec<Part> {
        self.parts.borrow().values().cloned().collect()
    }

    fn assign_next_run(self: &Rc<Self>, worker: &Engine) {
        let index = self.parts.borrow().len() + self.under_way.borrow().len();
        if index < self.count {
            let pool = Rc::downgrade(self);
            let listener = Callback::from(move |reply| {
                if let Some(pool) = pool.upgrade() {
                    pool.on_reply(index, reply);
                }
            });
            let ticket = self.input.send(worker, Portion::One(index), listener);
            self.under_way.borrow_mut().insert(index, ticket);
        }
    }

    fn on_reply(self: &Rc<Self>, index: usize, reply: Reply) {
        let part = match reply {
            Reply::Part(part) => part,
            Reply::Progress(_) => return,
            Reply::Failed(message) if self.input.scenario.study.is_some() => {
                RunRecord::failed(index, message).into()
            }
            failure => return self.listener.emit(failure),
        };
        self.parts.borrow_mut().insert(index, part);
        let ticket = self.under_way.borrow_mut().remove(&index);
        if let Some(ticket) = ticket {
            self.assign_next_run(&ticket.engine);
        }
        let done = self.parts.borrow().len();
        let stage = format!("{done} of {} runs", self.count);
        let progress = Progress { stage, done: done as f64 / self.count as f64 };
        self.listener.emit(Reply::Progress(progress));
        if done == self.count {
            self.on_done.emit(self.parts.take().into_values().collect());
        }
    }
}
