//! One optimiser's run, beside the heuristics.

use std::sync::Arc;

use gridloom_base::{JobId, text};
use gridloom_batch::allocate::{
    Allocation, Beliefs, Evaluate, Fitness, GeneticAlgorithm, Optimiser, Search, SiteEasy, Task,
};
use gridloom_formats::Trace;
use gridloom_schema::report::{FrontPoint, Milestone, Optimization, Standing};
use gridloom_schema::scenario::{Genetic, Knows, Method, Optimize};
use gridloom_schema::{Metric, RunName, Scenario, Scheduler};

use super::{Batch, JOBS_PER_STEP};
use crate::models::grid::{GridRun, MeasuredSchedule, Origin};
use crate::{Clock, GridResult, Stepped, Study, StudyError};

/// With no budget, `search` simulates the batch about this often, which takes a few seconds.
const DEFAULT_SIMULATIONS: u32 = 320_000;
/// A milestone is noted whenever the evaluations have grown by one part in this many.
const MILESTONE_SPACING: u32 = 16;
/// However small the batch is, a step makes no more evaluations than this.
const MOST_PER_STEP: usize = 500;

pub struct Optimizing {
    batch: Batch,
    heuristics: Vec<MeasuredSchedule>,
    heuristic_under_way: Option<GridRun>,
    optimiser: Box<dyn Optimiser>,
    name: Scheduler,
    evaluations: u32,
    most_evaluations: Option<u32>,
    evaluations_per_step: usize,
    clock: Clock,
    /// This is the optimiser's own time, without that of the heuristics.
    seconds_spent: f64,
    actual_tasks: Vec<Task>,
    convergence: Vec<Milestone>,
}

impl Optimizing {
    pub fn new(
        scenario: Scenario,
        traces: &[Arc<Trace>],
        clock: Clock,
    ) -> Result<Self, StudyError> {
        let Optimize { method, evaluations, seconds, genetic, .. } = scenario.optimize;
        let seed = scenario.seed;
        let batch = Batch::new(scenario, traces)?;
        let optimiser: Box<dyn Optimiser>;
        let name;
        let mut simulations_per_evaluation = 1;
        let mut most_evaluations = evaluations;
        match method {
            Method::Search => {
                let search = Search::new(&batch.problem, batch.beliefs, seed);
                simulations_per_evaluation = search.worlds_per_evaluation();
                // The search has no rule of its own for stopping.
                if evaluations.is_none() && seconds.is_none() {
                    most_evaluations =
                        Some(DEFAULT_SIMULATIONS / simulations_per_evaluation as u32);
                }
                optimiser = Box::new(search);
                name = Scheduler::Search;
            }
            Method::CalibGa => {
                let problem = Arc::clone(&batch.problem);
                let evaluator = SiteEasy::default();
                optimiser = Box::new(GeneticAlgorithm::new(
                    problem,
                    batch.beliefs,
                    genetic,
                    seed,
                    evaluator,
                ));
                name =
                    if genetic == Genetic::CALIB_GA { Scheduler::CalibGa } else { Scheduler::Ga };
            }
        }
        let jobs_per_evaluation = simulations_per_evaluation * batch.problem.jobs.len();
        Ok(Self {
            heuristics: Vec::new(),
            heuristic_under_way: None,
            optimiser,
            name,
            evaluations: 0,
            most_evaluations,
            evaluations_per_step: JOBS_PER_STEP.div_ceil(jobs_per_evaluation).min(MOST_PER_STEP),
            clock,
            seconds_spent: 0.0,
            actual_tasks: Beliefs::Actual.literal(&batch.problem),
            convergence: Vec::new(),
            batch,
        })
    }

    pub fn label(&self) -> String {
        match self.heuristics.len() {
            next if next < self.batch.study.run_count() => self.batch.study.label(next),
            _ => format!("{}: {}", self.name, text::counted(self.evaluations, "evaluation")),
        }
    }

    /// Makes the next step the last.
    pub fn stop(&mut self) {
        self.most_evaluations = Some(self.evaluations.max(1));
    }

    fn settings(&self) -> Optimize {
        self.batch.study.scenario.optimize
    }

    fn has_ended(&self) -> bool {
        self.evaluations > 0 && (self.progress() >= 1.0 || self.optimiser.has_stalled())
    }

    fn standing(&self, fitness: Fitness) -> Standing {
        Standing {
            owa: fitness.owa(self.settings().weights),
            makespan: fitness.makespan,
            mean_turnaround: fitness.turnaround,
        }
    }

    fn milestone(&self) -> Option<Milestone> {
        let front = self.optimiser.front();
        let best = &front.points()[front.best()?];
        let actual =
            SiteEasy::default().evaluate(&self.actual_tasks, &self.batch.problem, &best.allocation);
        Some(Milestone {
            evaluations: self.evaluations,
            believed: self.standing(best.fitness),
            actual: self.standing(actual),
        })
    }

    fn evaluate_once(&mut self) {
        self.optimiser.step();
        self.evaluations += 1;
        let last = self.convergence.last().map_or(0, |milestone| milestone.evaluations);
        if self.evaluations - last > last / MILESTONE_SPACING {
            self.convergence.extend(self.milestone());
        }
    }

    /// Adds the figures that only an optimiser's report has.
    fn scored(
        &self,
        mut row: MeasuredSchedule,
        knows: Knows,
        lower_bound: f64,
    ) -> MeasuredSchedule {
        let run = &mut row.run;
        let owa = match (run.metric(Metric::Makespan), run.metric(Metric::MeanTurnaround)) {
            (Some(makespan), Some(turnaround)) => {
                Some(self.standing(Fitness { makespan, turnaround }).owa)
            }
            _ => None,
        };
        run.metrics.insert(Metric::Owa, owa);
        run.metrics.insert(Metric::LowerBound, Some(lower_bound));
        run.knows = Some(knows);
        row
    }

    /// Runs an allocation with the actual run times.
    fn measure(&self, allocation: &Allocation, lower_bound: f64) -> MeasuredSchedule {
        let mut queue_positions = vec![None; self.batch.problem.jobs.len()];
        for queue in allocation {
            for (position, job) in (0..).zip(queue) {
                queue_positions[job.index()] = Some(position);
            }
        }
        let schedule = self.batch.problem.schedule(allocation);
        let origin = Origin::Optimiser { queue_positions };
        let row = self.batch.study.workload.measure(RunName::Other(self.name), schedule, origin);
        self.scored(row, self.settings().knows, lower_bound)
    }

    fn ids_of(&self, queue: &[JobId]) -> Vec<String> {
        let records = self.batch.study.workload.records();
        queue.iter().map(|job| records.record(job.index()).id.to_string()).collect()
    }

    /// The result if it stopped now. There is none before the first evaluation.
    pub fn best_so_far(&self) -> Option<GridResult> {
        let front = self.optimiser.front();
        let best = front.best()?;
        let bound = self.batch.problem.lower_bound();
        let mut point_rows = Vec::new();
        let mut front_points = Vec::new();
        for point in front.points() {
            let row = self.measure(&point.allocation, bound.makespan);
            front_points
                .push(FrontPoint { believed: self.standing(point.fitness), run: row.run.clone() });
            point_rows.push(row);
        }
        let mut convergence = self.convergence.clone();
        convergence.retain(|milestone| milestone.evaluations < self.evaluations);
        convergence.extend(self.milestone());
        let optimization = Optimization {
            evaluations: self.evaluations,
            lower_bound: self.standing(bound),
            convergence,
            front: front_points,
            best,
            queues: front.points()[best]
                .allocation
                .iter()
                .map(|queue| self.ids_of(queue))
                .collect(),
        };

        let mut rows = vec![point_rows[best].clone()];
        for heuristic in &self.heuristics {
            rows.push(self.scored(heuristic.clone(), Knows::Estimates, bound.makespan));
        }
        rows.extend(point_rows);
        let mut result = self.batch.study.result(rows, Some(optimization));
        // A number of evaluations repeats the result, where a limit in seconds would not.
        result.report.scenario.optimize.evaluations = Some(self.evaluations);
        result.report.scenario.optimize.seconds = None;
        Some(result)
    }
}

impl Stepped for Optimizing {
    type Output = GridResult;

    fn step(&mut self) -> Result<bool, StudyError> {
        let study = &self.batch.study;
        let next = self.heuristics.len();
        if next < study.run_count() {
            let run = self.heuristic_under_way.get_or_insert_with(|| study.start(next));
            if run.step()?
                && let Some(ended) = self.heuristic_under_way.take()
            {
                self.heuristics.push(ended.finish());
            }
            return Ok(false);
        }
        let began = (self.clock)();
        for _ in 0..self.evaluations_per_step {
            if !self.has_ended() {
                self.evaluate_once();
            }
        }
        self.seconds_spent += (self.clock)() - began;
        Ok(self.has_ended())
    }

    /// It stays near 0 for a genetic algorithm with no budget, which cannot know when it will stall.
    fn progress(&self) -> f64 {
        let by_count =
            f64::from(self.evaluations) / f64::from(self.most_evaluations.unwrap_or(u32::MAX));
        let by_time = self.settings().seconds.map_or(0.0, |seconds| self.seconds_spent / seconds);
        by_count.max(by_time).min(1.0)
    }

    fn finish(self) -> GridResult {
        self.best_so_far().expect("a run ends only after an evaluation")
    }
}
