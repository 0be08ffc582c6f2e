//! What the formula of an order can know of a job. The engine keeps it up, and all the queues of a run read it.

mod activity;
mod attributes;

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::sync::Arc;

use activity::{Activity, Tally};
pub use attributes::JobAttributes;
pub(crate) use attributes::Users;
use gridloom_base::{JobId, Time};
use gridloom_formula::Formula;
use gridloom_jobs::Job;
use gridloom_schedule::energy::Meter;
use gridloom_schedule::story::Happening;
use gridloom_schema::formula::{JobValue, OrderValue};
use gridloom_schema::scenario::Predict;

use crate::local::reads_users;
use crate::policy::Occasion;
use crate::{Setup, Waiting};

pub(crate) struct Knowledge {
    jobs: Arc<Vec<Job>>,
    attributes: JobAttributes,
    pub meter: Arc<Meter>,
    /// Each job's estimate when it last joined a queue. It is kept only where a prediction takes that one's place.
    limits: Option<Vec<Cell<Time>>>,
    /// It is kept only if an order reads it.
    activity: Option<RefCell<Activity>>,
    /// The engine's time. A broker's plan looks further ahead, but knows the users only as they are now.
    present: Cell<Time>,
    /// The jobs for which a formula has had no value.
    undefined: RefCell<BTreeSet<JobId>>,
}

impl Knowledge {
    pub fn new(jobs: &Arc<Vec<Job>>, setup: &Setup) -> Self {
        let local = setup.parts(setup.strategy.local());
        let planner = setup.parts(setup.strategy.planner());
        let attributes = setup.attributes.clone();
        let predicts = local.predict != Predict::Estimate;
        let activity = (reads_users(&local) || reads_users(&planner))
            .then(|| Activity::new(attributes.users(), local.half_life.into()));
        Self {
            jobs: Arc::clone(jobs),
            attributes,
            meter: Arc::clone(&setup.meter),
            limits: predicts.then(|| vec![Cell::default(); jobs.len()]),
            activity: activity.map(RefCell::new),
            present: Cell::default(),
            undefined: RefCell::default(),
        }
    }

    pub fn headings(&self) -> &[String] {
        self.attributes.headings()
    }

    pub fn undefined(&self) -> BTreeSet<JobId> {
        self.undefined.borrow().clone()
    }

    pub fn follows_users(&self) -> bool {
        self.activity.is_some()
    }

    #[inline]
    pub fn set_present(&self, now: Time) {
        self.present.set(now);
    }

    /// Hears what has just happened to a job.
    #[inline]
    pub fn hear(&self, job: JobId, what: Happening) {
        if let Some(activity) = &self.activity {
            let width = self.jobs[job.index()].width;
            activity.borrow_mut().hear(job, width, what, self.present.get());
        }
    }

    pub fn note_limit(&self, job: JobId, limit: Time) {
        if let Some(limits) = &self.limits {
            limits[job.index()].set(limit);
        }
    }

    /// The estimate of a job that is queued or running, whatever is believed of it.
    #[inline]
    pub fn limit(&self, job: &Waiting) -> Time {
        self.limits.as_ref().map_or(job.estimate, |limits| limits[job.job.index()].get())
    }

    pub fn submit(&self, job: JobId) -> Time {
        self.jobs[job.index()].submit
    }

    pub fn gpus(&self, job: JobId) -> f64 {
        f64::from(self.attributes.details(job).milli_gpus) / 1000.0
    }

    /// Works out a formula for a queued job. `stack` is working memory.
    pub fn evaluate(
        &self,
        formula: &Formula<OrderValue>,
        job: &Waiting,
        occasion: Occasion,
        stack: &mut Vec<f64>,
    ) -> f64 {
        let evaluation = formula.evaluate(stack, |name| self.order_value(name, job, occasion));
        if !evaluation.is_defined {
            self.undefined.borrow_mut().insert(job.job);
        }
        evaluation.value
    }

    #[inline]
    pub fn order_value(&self, name: OrderValue, job: &Waiting, occasion: Occasion) -> f64 {
        match name {
            OrderValue::Job(value) => self.value(value, job, occasion),
            OrderValue::Column(column) => self.attributes.number(job.job, column),
        }
    }

    #[inline]
    fn value(&self, name: JobValue, job: &Waiting, occasion: Occasion) -> f64 {
        let Occasion { now, site, size } = occasion;
        let id = job.job;
        match name {
            JobValue::Wait => (now - self.submit(id)).secs(),
            JobValue::Estimate => self.limit(job).secs(),
            JobValue::Width => job.width.into(),
            JobValue::Submit => self.submit(id).secs(),
            JobValue::Size => size.into(),
            JobValue::Prediction => job.estimate.secs(),
            JobValue::Priority => self.attributes.priority(id).into(),
            JobValue::Nodes => self.attributes.details(id).node_count.into(),
            JobValue::Gpus => self.gpus(id),
            JobValue::Carbon => self.meter.carbon_at(site, now),
            JobValue::Memory => self.attributes.details(id).memory_mib.into(),
            JobValue::UserQueued => self.tally(id).queued.into(),
            JobValue::UserRunning => self.tally(id).running.into(),
            JobValue::UserUsage => {
                let usage = |activity: &RefCell<Activity>| {
                    activity.borrow_mut().usage(id, self.present.get())
                };
                self.activity.as_ref().map_or(0.0, usage)
            }
        }
    }

    fn tally(&self, job: JobId) -> Tally {
        self.activity.as_ref().map(|activity| activity.borrow().tally(job)).unwrap_or_default()
    }
}
