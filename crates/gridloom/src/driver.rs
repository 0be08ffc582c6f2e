//! What the core leaves to its host: threads and a clock.

use std::sync::LazyLock;
use std::time::Instant;

use gridloom_base::errands::Errands;
use gridloom_schema::Scenario;
use gridloom_schema::report::TuningReport;
use gridloom_study::{
    Clock, Driver, Helping, Inputs, Outcome, Search, Stepped, Study, StudyError, SweepStudy,
    Trials, Tuning, dispatch,
};
use rayon::prelude::*;

/// A function that hears each gain in progress, as a share of the whole.
pub type OnProgress<'a> = &'a (dyn Fn(f64) + Sync);

/// Runs any scenario, with or without a study.
pub fn run_any(
    scenario: Scenario,
    inputs: &Inputs,
    threads: Threads<'_>,
) -> Result<Box<dyn Outcome>, StudyError> {
    if scenario.tune.is_some() {
        return Ok(Box::new(tune(&Tuning::new(scenario, inputs)?, threads)?));
    }
    if scenario.study.is_none() {
        return dispatch(scenario, inputs, threads);
    }
    let study = SweepStudy::new(scenario, inputs, clock)?;
    Ok(Box::new(threads.run_all(&study)?))
}

fn tune(tuning: &Tuning, threads: Threads<'_>) -> Result<TuningReport, StudyError> {
    let mut reported = 0.0;
    // A trial's own steps count for nothing, as the number of trials is not known beforehand.
    let on_step = |_| (threads.on_progress)(0.0);
    let for_one_trial = Threads { on_progress: &on_step, ..threads };
    let last = tuning.search(Trials::default(), |report| {
        (threads.on_progress)(report.progress() - reported);
        reported = report.progress();
        let run = |index: usize| for_one_trial.run_one(tuning.start(&report.next[index])?);
        threads.map(report.next.len(), run)
    })?;
    (threads.on_progress)(1.0 - reported);
    Ok(last)
}

/// Spreads a command's runs over the cores, and gives its result.
#[derive(Clone, Copy)]
pub struct Threads<'a> {
    pub on_progress: OnProgress<'a>,
    /// It is asked after each step. Once it says so, all work ends with [`StudyError::Stopped`].
    pub should_stop: &'a (dyn Fn() -> bool + Sync),
    /// Whether all work stays on the calling thread.
    pub is_serial: bool,
}

impl<'a> Threads<'a> {
    /// All the threads of rayon's current pool, which run to the end.
    pub fn new(on_progress: OnProgress<'a>) -> Self {
        Self { on_progress, should_stop: &|| false, is_serial: false }
    }

    /// The same, with nobody to hear of progress.
    #[cfg(feature = "cli")]
    pub fn silent() -> Self {
        Self::new(&|_| {})
    }

    pub fn has_spare_thread(&self) -> bool {
        !self.is_serial && rayon::current_num_threads() > 1
    }

    pub fn check_not_stopped(&self) -> Result<(), StudyError> {
        if (self.should_stop)() { Err(StudyError::Stopped) } else { Ok(()) }
    }

    /// Does the work of each index. Of several errors, the first index's is given, whichever thread came first.
    pub fn map<T: Send>(
        &self,
        count: usize,
        work: impl Fn(usize) -> Result<T, StudyError> + Sync,
    ) -> Result<Vec<T>, StudyError> {
        let unless_stopped = |index| self.check_not_stopped().and_then(|()| work(index));
        if self.is_serial {
            return (0..count).map(unless_stopped).collect();
        }
        let ends: Vec<_> = (0..count).into_par_iter().with_max_len(1).map(unless_stopped).collect();
        ends.into_iter().collect()
    }

    pub fn run_all<S: Study>(&self, study: &S) -> Result<S::Result, StudyError> {
        let count = study.run_count();
        let on_gain = |gain: f64| (self.on_progress)(gain / count as f64);
        let for_one_run = Threads { on_progress: &on_gain, ..*self };
        let outputs = self.map(count, |index| for_one_run.run_one(study.start(index)))?;
        Ok(study.fold(outputs))
    }

    pub fn run_one<R: Stepped>(&self, mut run: R) -> Result<R::Output, StudyError> {
        let mut reported = 0.0;
        while !run.step()? {
            let progress = run.progress().max(reported);
            (self.on_progress)(progress - reported);
            reported = progress;
            self.check_not_stopped()?;
            if self.has_spare_thread() {
                reported += self.do_errands(&mut run, reported)?;
            }
        }
        (self.on_progress)(1.0 - reported);
        Ok(run.finish())
    }

    /// Spreads a new round of the run's errands over the threads, and gives the progress that it has reported.
    fn do_errands(&self, run: &mut impl Stepped, reported: f64) -> Result<f64, StudyError> {
        let orders = run.errands().map(Errands::hand_out).unwrap_or_default();
        if orders.is_empty() {
            return Ok(0.0);
        }
        let share = (run.progress() - reported).max(0.0);
        let on_gain = |gain: f64| (self.on_progress)(gain * share / orders.len() as f64);
        let for_one_errand = Threads { on_progress: &on_gain, ..*self };
        let errands = run.errands().expect("the orders came from its errands");
        let start = errands.starter();
        let outcomes = self.map(orders.len(), |index| {
            for_one_errand.run_one(Helping::new(start(&orders[index])))
        })?;
        for (order, outcome) in orders.iter().zip(outcomes) {
            errands.accept(order, outcome);
        }
        Ok(share)
    }
}

impl Driver for Threads<'_> {
    type Output<R> = R;

    fn clock(&self) -> Clock {
        clock
    }

    fn together<S: Study>(self, study: S) -> Result<S::Result, StudyError> {
        self.run_all(&study)
    }

    fn apart<S: Study>(
        self,
        study: S,
        _: &'static [&'static str],
    ) -> Result<S::Result, StudyError> {
        self.run_all(&study)
    }

    fn search<S: Search>(self, search: S) -> Result<S::Output, StudyError> {
        self.run_one(search)
    }

    fn boxed<R: Outcome>(result: R) -> Box<dyn Outcome> {
        Box::new(result)
    }
}

pub fn clock() -> f64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_secs_f64()
}
