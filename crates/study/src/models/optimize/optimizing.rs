//! One optimiser's run, beside the heuristics.

use std::sync::Arc;

use gridloom_base::errands::Errands;
use gridloom_base::{JobId, text};
use gridloom_batch::allocate::{Allocation, Beliefs, Evaluate, Fitness, SiteEasy, Task};
use gridloom_formats::Trace;
use gridloom_schema::report::{FrontPoint, Milestone, Optimization, Standing};
use gridloom_schema::scenario::{Knows, Method, Optimize};
use gridloom_schema::{Metric, RunName, Scenario};

use super::Batch;
use super::searcher::Searcher;
use crate::models::grid::{GridRun, MeasuredSchedule, Origin};
use crate::{Clock, GridResult, Stepped, Study, StudyError};

/// A milestone is noted whenever the evaluations have grown by one part in this many.
const MILESTONE_SPACING: u32 = 16;

pub struct Optimizing {
    batch: Batch,
    heuristics: Vec<MeasuredSchedule>,
    heuristic_under_way: Option<GridRun>,
    optimiser: Searcher,
    evaluations: u32,
    most_evaluations: Option<u32>,
    clock: Clock,
    /// When the optimiser began, which is after the heuristics.
    began: Option<f64>,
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
        let Optimize { evaluations, seconds, .. } = scenario.optimize;
        let batch = Batch::new(scenario, traces)?;
        let optimiser = Searcher::new(&batch);
        let has_limit = evaluations.is_some() || seconds.is_some();
        Ok(Self {
            heuristics: Vec::new(),
            heuristic_under_way: None,
            evaluations: 0,
            most_evaluations: if has_limit { evaluations } else { optimiser.usual_evaluations },
            optimiser,
            clock,
            began: None,
            seconds_spent: 0.0,
            actual_tasks: Beliefs::Actual.literal(&batch.problem),
            convergence: Vec::new(),
            batch,
        })
    }

    pub fn label(&self) -> String {
        match self.heuristics.len() {
            next if next < self.batch.study.run_count() => self.batch.study.label(next),
            _ => format!(
                "{}: {}",
                self.optimiser.name,
                text::counted(self.evaluations, "evaluation")
            ),
        }
    }

    /// Makes the next step the last.
    pub fn stop(&mut self) {
        self.most_evaluations = Some(self.evaluations.max(1));
    }

    fn settings(&self) -> Optimize {
        self.batch.study.scenario.optimize
    }

    fn evaluations_left(&self) -> u32 {
        self.most_evaluations.unwrap_or(u32::MAX) - self.evaluations
    }

    fn has_ended(&self) -> bool {
        let is_out_of_time =
            self.settings().seconds.is_some_and(|limit| self.seconds_spent >= limit);
        let is_at_a_limit = is_out_of_time || self.evaluations_left() == 0;
        self.evaluations > 0 && (is_at_a_limit || self.optimiser.has_stalled())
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

    fn advance(&mut self) {
        self.evaluations += self.optimiser.advance(self.evaluations_left());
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
        let row = self.batch.study.workload.measure(
            RunName::Other(self.optimiser.name),
            schedule,
            origin,
        );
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
        let settings = &mut result.report.scenario.optimize;
        if settings.method == Method::Search {
            settings.chains = Some(settings.chain_count());
        }
        settings.evaluations = Some(self.evaluations);
        settings.seconds = None;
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
        let began = *self.began.get_or_insert_with(self.clock);
        let mut advances = 0;
        while advances < self.optimiser.advances_per_step() && !self.has_ended() {
            self.advance();
            advances += 1;
        }
        self.seconds_spent = (self.clock)() - began;
        Ok(self.has_ended())
    }

    /// It stays near 0 for a genetic algorithm with no budget, which cannot know when it will stall.
    fn progress(&self) -> f64 {
        let evaluations = f64::from(self.evaluations) + self.optimiser.evaluations_under_way();
        let by_count = evaluations / f64::from(self.most_evaluations.unwrap_or(u32::MAX));
        let by_time = self.settings().seconds.map_or(0.0, |seconds| self.seconds_spent / seconds);
        by_count.max(by_time).min(1.0)
    }

    fn errands(&mut self) -> Option<&mut Errands> {
        self.optimiser.errands()
    }

    fn finish(self) -> GridResult {
        self.best_so_far().expect("a run ends only after an evaluation")
    }
}
