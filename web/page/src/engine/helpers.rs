//! Workers that help a long run with its errands. The run never waits for them, so one that is slow or fails costs
//! only its help.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use gloo::timers::callback::Timeout;
use gridloom_messages::{Reply, WhichRuns};
use yew::Callback;

use super::pool::workers;
use super::{Engine, Job, Ticket};

/// A run that is over by then would have ended before a new worker could help it.
const DELAY_MILLIS: u32 = 500;

pub struct Helpers {
    job: Job,
    /// This callback hears each order that has been done, with its outcome.
    on_outcome: Callback<(String, String)>,
    /// They are started after the delay. The run's own worker has the remaining core.
    workers: OnceCell<Vec<Engine>>,
    /// The orders that no helper has yet, each after the index of its run. The run itself does them from the front.
    waiting: RefCell<Vec<(usize, String)>>,
    /// The errand that each busy worker is at, by the worker's index.
    under_way: RefCell<BTreeMap<usize, Ticket>>,
    _delay: Timeout,
}

impl Helpers {
    pub fn new(job: Job, on_outcome: Callback<(String, String)>) -> Rc<Self> {
        Rc::new_cyclic(|helpers: &std::rc::Weak<Self>| {
            let helpers = helpers.clone();
            let start = move || {
                if let Some(helpers) = helpers.upgrade() {
                    helpers.workers.get_or_init(|| workers().skip(1).collect());
                    helpers.assign_all();
                }
            };
            Self {
                job,
                on_outcome,
                workers: OnceCell::new(),
                waiting: RefCell::default(),
                under_way: RefCell::default(),
                _delay: Timeout::new(DELAY_MILLIS, start),
            }
        })
    }

    /// Takes on a new round of errands, which ends the round before.
    pub fn take_on(self: &Rc<Self>, run: usize, orders: Vec<String>) {
        self.under_way.take();
        // The run has begun on the first order already.
        self.waiting.replace(orders.into_iter().skip(1).map(|order| (run, order)).collect());
        self.assign_all();
    }

    fn assign_all(self: &Rc<Self>) {
        for (index, worker) in self.workers.get().into_iter().flatten().enumerate() {
            self.assign_next(index, worker);
        }
    }

    fn assign_next(self: &Rc<Self>, index: usize, worker: &Engine) {
        let Some((run, order)) = self.waiting.borrow_mut().pop() else { return };
        let helpers = Rc::downgrade(self);
        let errand = WhichRuns::Errand { run, order: order.clone() };
        let listener = Callback::from(move |reply| {
            if let (Reply::Outcome(outcome), Some(helpers)) = (reply, helpers.upgrade()) {
                helpers.on_outcome.emit((order.clone(), outcome));
                let ticket = helpers.under_way.borrow_mut().remove(&index);
                if let Some(ticket) = ticket {
                    helpers.assign_next(index, &ticket.engine);
                }
            }
        });
        let ticket = self.job.send(worker, errand, listener);
        self.under_way.borrow_mut().insert(index, ticket);
    }
}
