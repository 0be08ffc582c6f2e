//! The trials of a search for better settings, on workers that serve all its rounds.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use gridloom_messages::{Reply, WhichRuns};
use yew::Callback;

use super::pool::workers;
use super::{Engine, Job, Parts, Ticket};

pub struct TrialPool {
    job: Job,
    on_failure: Callback<Reply>,
    on_round_done: Callback<()>,
    workers: Vec<Engine>,
    /// The trials of this round that no worker has yet.
    waiting: RefCell<Vec<String>>,
    /// The trial that each busy worker is at, by the worker's index.
    under_way: RefCell<BTreeMap<usize, Ticket>>,
    /// What the trials of all rounds gave, in the order in which they ended.
    parts: RefCell<Parts>,
}

impl TrialPool {
    pub fn new(
        job: Job,
        done: Parts,
        on_failure: Callback<Reply>,
        on_round_done: Callback<()>,
    ) -> Rc<Self> {
        Rc::new(Self {
            job,
            on_failure,
            on_round_done,
            workers: workers().collect(),
            waiting: RefCell::default(),
            under_way: RefCell::default(),
            parts: done.into(),
        })
    }

    pub fn parts(&self) -> Parts {
        self.parts.borrow().clone()
    }

    /// The round before must be done.
    pub fn run_round(self: &Rc<Self>, trials: Vec<String>) {
        self.waiting.replace(trials);
        for worker in 0..self.workers.len() {
            self.assign_next_trial(worker);
        }
    }

    fn assign_next_trial(self: &Rc<Self>, worker: usize) {
        let Some(trial) = self.waiting.borrow_mut().pop() else { return };
        let pool = Rc::downgrade(self);
        let listener = Callback::from(move |reply| {
            if let Some(pool) = pool.upgrade() {
                pool.on_reply(worker, reply);
            }
        });
        let ticket = self.job.send(&self.workers[worker], WhichRuns::Trial(trial), listener);
        self.under_way.borrow_mut().insert(worker, ticket);
    }

    fn on_reply(self: &Rc<Self>, worker: usize, reply: Reply) {
        let part = match reply {
            Reply::Part(part) => part,
            Reply::Progress(_) => return,
            failure => return self.on_failure.emit(failure),
        };
        let place = self.parts.borrow().len();
        self.parts.borrow_mut().insert(place, part);
        self.under_way.borrow_mut().remove(&worker);
        self.assign_next_trial(worker);
        if self.under_way.borrow().is_empty() {
            self.on_round_done.emit(());
        }
    }
}
