//! One optimiser's run, beside the heuristics.

use std::sync::Arc;

use gridloom_base::text;
use gridloom_batch::allocate::{
    Allocation, Beliefs, Evaluate, Fitness, GeneticAlgorithm, Optimiser, Search, SiteEasy, Task,
};
use gridloom_formats::Trace;
use gridloom_schema::report::{FrontPoint, Milestone, Optimization, Standing};
use gridloom_schema::scenario::{Genetic, Knows, Method, Optimize};
use gridloom_schema::{Metric, RunName, Scenario, Scheduler};

use super::{Batch, JOBS_PER_STEP};
use crate::grid::Row;
use crate::{Clock, GridResult, GridStudy, Stepped, Study, StudyError};

/// What `search` does when it is given no budget, in runs of a batch: a few seconds' worth.
const DEFAULT_SIMULATIONS: u32 = 320_000;
/// Each milestone comes this share of the evaluations after the last.
const MILESTONE_SPACING: u32 = 16;

pub struct Optimizing {
    batch: Batch,
    heuristics: Vec<Row>,
    heuristic_under_way: Option<<GridStudy as Study>::Run>,
    optimiser: Box<dyn Optimiser>,
    name: Scheduler,
    evaluations: u32,
    most_evaluations: Option<u32>,
    per_step: usize,
    clock: Clock,
    /// The optimiser's own; the heuristics are not counted.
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
        let (Optimize { method, evaluations, seconds, genetic, .. }, seed) =
            (scenario.optimize, scenario.seed);
        let batch = Batch::new(scenario, traces)?;
        let (optimiser, name, worlds): (Box<dyn Optimiser>, _, _) = match method {
            Method::Search => {
                let search = Search::new(&batch.problem, batch.beliefs, seed);
                let worlds = search.worlds_per_evaluation();
                (Box::new(search), Scheduler::Search, worlds)
            }
            Method::CalibGa => {
                let problem = Arc::clone(&batch.problem);
                let algorithm = GeneticAlgorithm::new(
                    problem,
                    batch.beliefs,
                    genetic,
                    seed,
                    SiteEasy::default(),
                );
                (
                    Box::new(algorithm),
                    if genetic == Genetic::CALIB_GA { Scheduler::CalibGa } else { Scheduler::Ga },
                    1,
                )
            }
        };
        let needs_budget = method == Method::Search && seconds.is_none();
        Ok(Self {
            heuristics: Vec::new(),
            heuristic_under_way: None,
            optimiser,
            name,
            evaluations: 0,
            most_evaluations: evaluations
                .or(needs_budget.then_some(DEFAULT_SIMULATIONS / worlds as u32)),
            per_step: JOBS_PER_STEP.div_ceil(worlds * batch.problem.jobs.len()).min(500),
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
        let actual = SiteEasy::default().evaluate(
            &self.actual_tasks,
            &self.batch.problem.sizes,
            &best.allocation,
        );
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

    fn scored(&self, mut row: Row, knows: Knows, lower_bound: f64) -> Row {
        let run = &mut row.run;
        let fitness = run.metric(Metric::Makespan).zip(run.metric(Metric::MeanTurnaround));
        let owa = fitness
            .map(|(makespan, turnaround)| self.standing(Fitness { makespan, turnaround }).owa);
        run.metrics.extend([(Metric::Owa, owa), (Metric::LowerBound, Some(lower_bound))]);
        run.knows = Some(knows);
        row
    }

    fn row_of(&self, allocation: &Allocation, lower_bound: f64) -> Row {
        let mut row = self
            .batch
            .study
            .ground
            .row(RunName::Other(self.name), self.batch.problem.schedule(allocation));
        row.queue_positions = vec![None; self.batch.problem.jobs.len()];
        for (position, job) in allocation.iter().flat_map(|queue| (0..).zip(queue)) {
            row.queue_positions[job.index()] = Some(position);
        }
        self.scored(row, self.settings().knows, lower_bound)
    }

    /// The result if it stopped now. There is none before the first evaluation.
    pub fn best_so_far(&self) -> Option<GridResult> {
        let (front, study) = (self.optimiser.front(), &self.batch.study);
        let (best, bound) = (front.best()?, self.batch.problem.lower_bound());
        let points: Vec<Row> = front
            .points()
            .iter()
            .map(|point| self.row_of(&point.allocation, bound.makespan))
            .collect();
        let believed = front.points().iter().map(|point| self.standing(point.fitness));
        let earlier = self
            .convergence
            .iter()
            .copied()
            .filter(|milestone| milestone.evaluations < self.evaluations);
        let ids = |queue: &Vec<gridloom_base::JobId>| {
            queue
                .iter()
                .map(|job| study.ground.selection.record(job.index()).id.to_string())
                .collect()
        };
        let optimization = Optimization {
            evaluations: self.evaluations,
            lower_bound: self.standing(bound),
            convergence: earlier.chain(self.milestone()).collect(),
            front: believed
                .zip(&points)
                .map(|(believed, row)| FrontPoint { believed, run: row.run.clone() })
                .collect(),
            best,
            queues: front.points()[best].allocation.iter().map(ids).collect(),
        };
        let heuristics = self
            .heuristics
            .iter()
            .map(|row| self.scored(row.clone(), Knows::Estimates, bound.makespan));
        let rows = [points[best].clone()].into_iter().chain(heuristics).chain(points).collect();
        let mut result = study.result(rows, Some(optimization));
        let budget = &mut result.report.scenario.optimize;
        (budget.evaluations, budget.seconds) = (Some(self.evaluations), None);
        Some(result)
    }
}

impl Stepped for Optimizing {
    type Output = GridResult;

    fn step(&mut self) -> Result<bool, StudyError> {
        let (study, next) = (&self.batch.study, self.heuristics.len());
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
        for _ in 0..self.per_step {
            if !self.has_ended() {
                self.evaluate_once();
            }
        }
        self.seconds_spent += (self.clock)() - began;
        Ok(self.has_ended())
    }

    /// A genetic algorithm with no budget cannot know.
    fn progress(&self) -> f64 {
        let by_count =
            f64::from(self.evaluations) / f64::from(self.most_evaluations.unwrap_or(u32::MAX));
        self.settings()
            .seconds
            .map_or(by_count, |seconds| by_count.max(self.seconds_spent / seconds))
            .min(1.0)
    }

    fn finish(self) -> GridResult {
        self.best_so_far().expect("a run ends only after an evaluation")
    }
}
