//! One run of the settings, from its first request to its report.
//!
//! The worker may answer the first request with a count of separate runs, as it does for a study. A pool of workers
//! then does those, and the first worker folds their parts into one report. A search for better settings goes so
//! round by round: each of its reports but the last lists the next trials.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::{Rc, Weak};

use gridloom_messages::{Part, Progress, Reply, WhichRuns};
use gridloom_present::tuning;
use gridloom_schema::report::{AnyReport, TuningReport};
use js_sys::Date;
use yew::Callback;

use super::shown::Shown;
use crate::engine::{Engine, Helpers, Job, Parts, Pool, Ticket, TrialPool};
use crate::parts::services::Services;
use crate::state::Input;

/// A study's results so far are shown at most this often.
const PREVIEW_MILLIS: f64 = 600.0;

/// Dropping this ends the run.
pub struct ActiveRun {
    pub input: Input,
    engine: Engine,
    job: Job,
    restarts: u32,
    /// These runs had ended when an earlier try was cancelled.
    done_before: Rc<Parts>,
    on_result: Callback<Shown>,
    /// This callback hears progress, and how the run ended.
    on_reply: Callback<Reply>,
    /// The ticket of the latest request.
    ticket: RefCell<Option<Rc<Ticket>>>,
    pool: RefCell<Option<Rc<Pool>>>,
    trial_pool: OnceCell<Rc<TrialPool>>,
    helpers: OnceCell<Rc<Helpers>>,
    /// Whether the worker has reported a best result so far.
    has_interim: Cell<bool>,
    /// Whether the run was ended early, by a stop or by being cut short.
    was_ended_early: Cell<bool>,
    /// When a study's results so far are next to be shown, in milliseconds.
    next_preview: Cell<f64>,
}

impl ActiveRun {
    /// Prepares a run, which begins with `start`.
    pub fn new(
        services: &Services,
        input: Input,
        restarts: u32,
        done_before: Rc<Parts>,
        on_result: Callback<Shown>,
        on_reply: Callback<Reply>,
    ) -> Rc<Self> {
        Rc::new(Self {
            engine: services.engine.clone(),
            job: services.files.job(&input),
            input,
            restarts,
            done_before,
            on_result,
            on_reply,
            ticket: RefCell::default(),
            pool: RefCell::default(),
            trial_pool: OnceCell::new(),
            helpers: OnceCell::new(),
            has_interim: Cell::default(),
            was_ended_early: Cell::default(),
            next_preview: Cell::default(),
        })
    }

    pub fn start(self: &Rc<Self>) {
        if self.input.scenario.tune.is_some() {
            self.fold_trials(())
        } else {
            self.send(WhichRuns::All)
        }
    }

    fn send(self: &Rc<Self>, which_runs: WhichRuns) {
        // To fold parts while the pool is still at work is to preview the results so far.
        let is_preview = matches!(which_runs, WhichRuns::Fold(_)) && self.pool.borrow().is_some();
        // The listener needs the ticket of its own request, which exists only once the request is sent.
        let own_ticket = Rc::new(OnceCell::<Weak<Ticket>>::new());
        let listener = {
            let run = Rc::downgrade(self);
            let own_ticket = Rc::clone(&own_ticket);
            let input = self.input.clone();
            let restarts = self.restarts;
            let on_result = self.on_result.clone();
            move |reply| {
                let run = run.upgrade();
                // A best so far that is on screen hears of its last form even after this run has been dropped.
                if let Reply::Interim(report) | Reply::Report(report) = &reply
                    && let Some(ticket) = own_ticket.get().and_then(Weak::upgrade)
                {
                    let is_last =
                        matches!(reply, Reply::Report(_)) && !is_preview && !has_next_round(report);
                    let stopped =
                        run.as_ref().filter(|_| is_last).and_then(|run| run.stopped_input(report));
                    let is_whole = run.as_ref().is_some_and(|run| !run.was_ended_early.get());
                    on_result.emit(Shown {
                        report: report.clone(),
                        is_final: is_last && (is_whole || stopped.is_some()),
                        input: stopped.unwrap_or_else(|| input.clone()),
                        restarts,
                        ticket,
                    });
                }
                let Some(run) = run else { return };
                if is_preview {
                    run.schedule_next_preview(&reply);
                } else {
                    run.on_worker_reply(reply);
                }
            }
        };
        let ticket = Rc::new(self.job.send(&self.engine, which_runs, listener.into()));
        own_ticket.get_or_init(|| Rc::downgrade(&ticket));
        self.ticket.replace(Some(ticket));
    }

    /// Stops a search that has a best result so far, which the worker then reports as final.
    pub fn stop_and_keep(&self) {
        if self.has_interim.get()
            && let Some(ticket) = &*self.ticket.borrow()
        {
            self.was_ended_early.set(true);
            ticket.stop();
        }
    }

    /// Returns the input that repeats the report of a search, if the user stopped that search.
    pub fn stopped_input(&self, report: &AnyReport) -> Option<Input> {
        if !self.has_interim.get() || !self.was_ended_early.get() {
            return None;
        }
        let settings = report.scenario().optimize;
        Some(self.input.clone().edited(|scenario| scenario.optimize = settings))
    }

    /// Returns the separate runs that have ended.
    pub fn parts(&self) -> Parts {
        match (&*self.pool.borrow(), self.trial_pool.get()) {
            (Some(pool), _) => pool.parts(),
            (_, Some(pool)) => pool.parts(),
            _ => Parts::clone(&self.done_before),
        }
    }

    /// Ends a study's runs, and reports those that are done. Returns false if no study is under way.
    pub fn cut_short(self: &Rc<Self>) -> bool {
        let Some(parts) = self.study_parts() else { return false };
        self.was_ended_early.set(true);
        self.finish(parts);
        true
    }

    /// Returns the results so far of a study whose pool is at work.
    fn study_parts(&self) -> Option<Vec<Part>> {
        let is_pooled_study = self.pool.borrow().is_some() && self.input.scenario.study.is_some();
        is_pooled_study.then(|| self.parts().into_values().collect())
    }

    /// Ends the pool, and asks for the last report on these parts.
    fn finish(self: &Rc<Self>, parts: Vec<Part>) {
        self.pool.take();
        self.send(WhichRuns::Fold(parts));
    }

    /// Returns a callback that does not keep the run alive, and does nothing once the run has gone.
    fn weak_callback<T: 'static>(self: &Rc<Self>, method: fn(&Rc<Self>, T)) -> Callback<T> {
        let run = Rc::downgrade(self);
        Callback::from(move |value| {
            if let Some(run) = run.upgrade() {
                method(&run, value);
            }
        })
    }

    fn on_pool_reply(self: &Rc<Self>, reply: Reply) {
        if Date::now() >= self.next_preview.get()
            && let Some(parts) = self.study_parts()
        {
            // No other preview is due until this one has come back.
            self.next_preview.set(f64::INFINITY);
            self.send(WhichRuns::Fold(parts));
        }
        self.on_reply.emit(reply);
    }

    /// The more runs there are to fold, the longer the pause before the next preview.
    fn schedule_next_preview(&self, reply: &Reply) {
        if let Reply::Report(AnyReport::Study(report)) = reply {
            self.next_preview.set(Date::now() + PREVIEW_MILLIS + report.finished as f64);
        }
    }

    fn fold_trials(self: &Rc<Self>, (): ()) {
        self.send(WhichRuns::Fold(self.parts().into_values().collect()));
    }

    fn run_round(self: &Rc<Self>, report: TuningReport) {
        let progress = Progress { stage: tuning::stage(&report), done: report.progress() };
        self.on_reply.emit(Reply::Progress(progress));
        let pool = self.trial_pool.get_or_init(|| {
            let done = Parts::clone(&self.done_before);
            TrialPool::new(
                self.job.clone(),
                done,
                self.on_reply.clone(),
                self.weak_callback(Self::fold_trials),
            )
        });
        pool.run_round(report.next);
    }

    fn pass_on_outcome(self: &Rc<Self>, (order, outcome): (String, String)) {
        if let Some(ticket) = &*self.ticket.borrow() {
            ticket.accept(order, outcome);
        }
    }

    fn on_worker_reply(self: &Rc<Self>, reply: Reply) {
        match reply {
            Reply::Report(AnyReport::Tuning(report)) if !report.is_final() => {
                self.run_round(*report)
            }
            Reply::Interim(_) => self.has_interim.set(true),
            Reply::Errands { run, orders } => {
                let start =
                    || Helpers::new(self.job.clone(), self.weak_callback(Self::pass_on_outcome));
                self.helpers.get_or_init(start).take_on(run, orders);
            }
            Reply::Count(count) => {
                let on_pool_reply = self.weak_callback(Self::on_pool_reply);
                let on_done = self.weak_callback(Self::finish);
                let pool =
                    Pool::start(self.job.clone(), count, self.parts(), on_pool_reply, on_done);
                self.pool.replace(Some(pool));
            }
            reply => self.on_reply.emit(reply),
        }
    }
}

fn has_next_round(report: &AnyReport) -> bool {
    matches!(report, AnyReport::Tuning(report) if !report.is_final())
}

impl Drop for ActiveRun {
    fn drop(&mut self) {
        self.stop_and_keep();
    }
}
