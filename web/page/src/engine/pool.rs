//! Many runs at once, on workers that end with the pool.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use gridloom_messages::{Part, Progress, Reply, WhichRuns};
use gridloom_schema::report::RunRecord;
use yew::Callback;

use super::{Engine, Job, Ticket};

/// The workers are limited in number because each holds its own copy of the input.
const MOST_WORKERS: usize = 8;

/// The results of finished runs, by their index.
pub type Parts = BTreeMap<usize, Part>;

/// There is one for each core. Each starts with its first request.
pub(super) fn workers() -> impl Iterator<Item = Engine> {
    let cores = gloo::utils::window().navigator().hardware_concurrency() as usize;
    (0..cores.clamp(1, MOST_WORKERS)).map(|_| Engine::default())
}

pub struct Pool {
    job: Job,
    /// How many runs there are in all.
    count: usize,
    /// This callback hears progress, and any failure.
    listener: Callback<Reply>,
    on_done: Callback<Vec<Part>>,
    /// The runs that a worker is busy with, by their index.
    under_way: RefCell<BTreeMap<usize, Ticket>>,
    parts: RefCell<Parts>,
    /// Every run before this one is done or under way.
    next: Cell<usize>,
}

impl Pool {
    /// Starts those of the `count` runs that are not among the `done`. At least one must be left.
    pub fn start(
        job: Job,
        count: usize,
        done: Parts,
        listener: Callback<Reply>,
        on_done: Callback<Vec<Part>>,
    ) -> Rc<Self> {
        let pool = Rc::new(Self {
            job,
            count,
            listener,
            on_done,
            under_way: RefCell::default(),
            parts: done.into(),
            next: Cell::default(),
        });
        for worker in workers() {
            pool.assign_next_run(&worker);
        }
        pool
    }

    pub fn parts(&self) -> Parts {
        self.parts.borrow().clone()
    }

    fn assign_next_run(self: &Rc<Self>, worker: &Engine) {
        let is_to_do = |index: &usize| !self.parts.borrow().contains_key(index);
        if let Some(index) = (self.next.get()..self.count).find(is_to_do) {
            self.next.set(index + 1);
            let pool = Rc::downgrade(self);
            let listener = Callback::from(move |reply| {
                if let Some(pool) = pool.upgrade() {
                    pool.on_reply(index, reply);
                }
            });
            let ticket = self.job.send(worker, WhichRuns::One(index), listener);
            self.under_way.borrow_mut().insert(index, ticket);
        }
    }

    fn on_reply(self: &Rc<Self>, index: usize, reply: Reply) {
        let part = match reply {
            Reply::Part(part) => part,
            Reply::Progress(_) => return,
            Reply::Failed(message) | Reply::Unreadable(message)
                if self.job.scenario.study.is_some() =>
            {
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
