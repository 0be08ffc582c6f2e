//! One strategy's run: it plans, and then its schedule meets trials that no planner has seen.

use std::sync::Arc;

use gridloom_base::errands::Errands;
use gridloom_base::random::{Stream, stream};
use gridloom_schema::report::{Reliability, WorkflowRun};
use gridloom_schema::scenario::WorkflowStrategy;
use gridloom_workflow::{Aim, Planner, Problem, Schedule, Trials, formula, planner};

use crate::{Stepped, StudyError};

/// Planning takes this share of the progress bar, and the trials take the rest.
const PLANNING_SHARE: f64 = 0.8;

pub struct Scheduling {
    problem: Arc<Problem>,
    strategy: WorkflowStrategy,
    seed: u64,
    trial_count: u32,
    planner: Option<Box<dyn Planner>>,
    planned: Option<Planned>,
}

struct Planned {
    schedule: Schedule,
    has_reached_target: bool,
    gave_up_after: Option<usize>,
    trials: Trials,
}

impl Scheduling {
    pub(super) fn new(problem: &Arc<Problem>, aim: Aim<'_>) -> Self {
        Self {
            problem: Arc::clone(problem),
            strategy: aim.strategy,
            seed: aim.seed,
            trial_count: aim.settings.trials,
            planner: Some(planner(problem, aim)),
            planned: None,
        }
    }
}

impl Stepped for Scheduling {
    type Output = (WorkflowRun, Schedule);

    fn step(&mut self) -> Result<bool, StudyError> {
        if let Some(planner) = self.planner.take_if(|planner| planner.step()) {
            let gave_up_after = planner.gave_up_after();
            let (schedule, has_reached_target) = planner.finish();
            let trials =
                Trials::new(&self.problem, &schedule, &mut stream(self.seed, Stream::Trials));
            self.planned = Some(Planned { schedule, has_reached_target, gave_up_after, trials });
        }
        let Some(Planned { schedule, trials, .. }) = &mut self.planned else { return Ok(false) };
        Ok(trials.step(schedule, self.trial_count))
    }

    fn progress(&self) -> f64 {
        let tried = self.planned.as_ref().map_or(0.0, |Planned { trials, .. }| {
            f64::from(trials.tally.trials) / f64::from(self.trial_count)
        });
        PLANNING_SHARE * self.planner.as_ref().map_or(1.0, |planner| planner.progress())
            + (1.0 - PLANNING_SHARE) * tried
    }

    fn errands(&mut self) -> Option<&mut Errands> {
        self.planner.as_mut()?.errands()
    }

    fn finish(self) -> Self::Output {
        let Planned { schedule, has_reached_target, gave_up_after, trials: Trials { tally, .. } } =
            self.planned.expect("a run ends after its trials");
        let log_formula = formula(&self.problem, &schedule);
        let makespan = schedule.makespan(&self.problem);
        let ratio = |over: f64, under: f64| (under > 0.0).then(|| over / under);
        let run = WorkflowRun {
            strategy: self.strategy,
            makespan,
            slr: ratio(makespan, self.problem.least_critical_path()),
            speedup: ratio(self.problem.sequential_time(), makespan),
            reliability: Reliability {
                formula: libm::exp(log_formula),
                log_formula,
                simulated: tally.share(),
                interval: tally.interval(),
                trials: tally.trials,
            },
            reached: self.strategy.has_target().then_some(has_reached_target),
            gave_up_after: gave_up_after.map(|tasks| tasks as u32),
            replica_count: schedule.replicas.len() as u32,
            message_count: schedule.messages().count() as u32,
            compute_use: schedule.compute_use(),
            communication_use: schedule.communication_use(),
            replay: None,
            replicas: Vec::new(),
            messages: Vec::new(),
        };
        (run, schedule)
    }
}
