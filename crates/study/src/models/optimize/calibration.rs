//! The full factorial of Yaurima et al., section 4.

use std::sync::Arc;

use gridloom_base::random::{Stream, derived_seed, stream};
use gridloom_batch::allocate::{Beliefs, Evaluate, GeneticAlgorithm, Optimiser, Problem, SiteEasy};
use gridloom_formats::Trace;
use gridloom_schema::report::{Analysis, Calibration, CalibrationRun, LevelMean};
use gridloom_schema::scenario::{Crossover, Genetic, Mutation};
use gridloom_schema::{Metric, Named, Scenario};

use super::{Batch, JOBS_PER_STEP};
use crate::models::grid::irms;
use crate::runs::Figures;
use crate::statistics::{Observation, anova, mean, mean_margin};
use crate::{Stepped, Study, StudyError};

const FACTORS: [&str; 2] = ["crossover", "mutation"];

pub struct CalibrationStudy {
    batch: Batch,
}

impl CalibrationStudy {
    pub fn new(scenario: Scenario, traces: &[Arc<Trace>]) -> Result<Self, StudyError> {
        Ok(Self { batch: Batch::new(scenario, traces)? })
    }
}

/// Repeats come last, so that more of them leave the earlier runs as they were.
fn levels(index: usize) -> [usize; 2] {
    [index / Mutation::ALL.len() % Crossover::ALL.len(), index % Mutation::ALL.len()]
}

fn operators(index: usize) -> (Crossover, Mutation) {
    let [crossover, mutation] = levels(index);
    (Crossover::ALL[crossover], Mutation::ALL[mutation])
}

const CELLS: usize = Crossover::ALL.len() * Mutation::ALL.len();

impl Study for CalibrationStudy {
    type Run = GeneticRun;
    type Result = Calibration;

    fn run_count(&self) -> usize {
        CELLS * self.batch.study.scenario.optimize.repeats as usize
    }

    fn label(&self, index: usize) -> String {
        format!("Run {} of {}", index + 1, self.run_count())
    }

    fn start(&self, index: usize) -> GeneticRun {
        let Batch { study, problem, beliefs } = &self.batch;
        let (crossover, mutation) = operators(index);
        let settings = Genetic { crossover, mutation, ..study.scenario.optimize.genetic };
        let seed = derived_seed(study.scenario.seed, index);
        let algorithm = GeneticAlgorithm::new(
            Arc::clone(problem),
            *beliefs,
            settings,
            seed,
            SiteEasy::default(),
        );
        GeneticRun { algorithm, problem: Arc::clone(problem), evaluations: 0 }
    }

    fn fold(&self, parts: Vec<Figures>) -> Calibration {
        let run = |(index, part): (usize, &Figures)| {
            let (crossover, mutation) = operators(index);
            CalibrationRun {
                crossover,
                mutation,
                makespan: part[0],
                mean_turnaround: part[1],
                evaluations: part[2] as u32,
            }
        };
        let runs: Vec<CalibrationRun> = parts.iter().enumerate().map(run).collect();
        let figures =
            |figure: fn(&CalibrationRun) -> f64| runs.iter().map(figure).collect::<Vec<_>>();
        // The warnings are about the workload, so any schedule of it serves.
        let problem = &self.batch.problem;
        let any_schedule =
            problem.schedule(&problem.random_allocation(&mut stream(0, Stream::Genetic)));
        Calibration {
            gridloom: crate::VERSION.into(),
            scenario: self.batch.study.scenario.clone(),
            workload: self.batch.study.summary.clone(),
            warnings: self.batch.study.warnings(&[], &any_schedule),
            analyses: vec![
                analyse(Metric::Makespan, &figures(|run| run.makespan), 1),
                analyse(Metric::MeanTurnaround, &figures(|run| run.mean_turnaround), 1),
            ],
            runs,
        }
    }
}

fn least(values: &[f64]) -> f64 {
    values.iter().copied().fold(f64::INFINITY, f64::min)
}

/// `values` are in the order of the runs, with an equal number for each batch in turn. A run is measured from
/// the best on its own batch, as a distance from another batch's best tells only how the batches differ.
pub fn analyse(metric: Metric, values: &[f64], batches: usize) -> Analysis {
    let runs_per_batch = values.len() / batches;
    let bests: Vec<f64> = values.chunks(runs_per_batch).map(least).collect();
    // The best is 0 only if every job has no length, and then every run ties.
    let observe = |(index, &value): (usize, &f64)| Observation {
        levels: levels(index),
        value: irms(value, bests[index / runs_per_batch]).unwrap_or(0.0),
    };
    let runs: Vec<Observation> = values.iter().enumerate().map(observe).collect();
    let values_where = |is_wanted: &dyn Fn([usize; 2]) -> bool| -> Vec<f64> {
        runs.iter().filter(|run| is_wanted(run.levels)).map(|run| run.value).collect()
    };
    let cell = |index| Observation {
        levels: levels(index),
        value: mean(&values_where(&|found| found == levels(index))),
    };
    let level_mean = |factor: usize, level: usize, name: &str| {
        let values = values_where(&|found| found[factor] == level);
        LevelMean { level: name.into(), mean: mean(&values), margin: mean_margin(&values) }
    };
    Analysis {
        metric,
        best: least(&bests),
        batch_bests: if batches > 1 { bests } else { Vec::new() },
        crossovers: Crossover::ALL
            .iter()
            .enumerate()
            .map(|(level, kind)| level_mean(0, level, kind.name()))
            .collect(),
        mutations: Mutation::ALL
            .iter()
            .enumerate()
            .map(|(level, kind)| level_mean(1, level, kind.name()))
            .collect(),
        anova_of_means: anova(FACTORS, &(0..CELLS).map(cell).collect::<Vec<_>>(), false),
        anova_of_runs: anova(FACTORS, &runs, true),
    }
}

/// One run of the genetic algorithm. It has no budget, and ends when it stalls.
pub struct GeneticRun {
    algorithm: GeneticAlgorithm<SiteEasy>,
    problem: Arc<Problem>,
    evaluations: u32,
}

impl Stepped for GeneticRun {
    /// The makespan and mean turnaround with actual run times, and the number of evaluations.
    type Output = Figures;

    fn step(&mut self) -> Result<bool, StudyError> {
        for _ in 0..JOBS_PER_STEP.div_ceil(self.problem.jobs.len()) {
            self.algorithm.step();
            self.evaluations += 1;
            if self.algorithm.has_stalled() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn progress(&self) -> f64 {
        0.0
    }

    fn finish(self) -> Figures {
        let front = self.algorithm.front();
        let best = &front.points()[front.best().expect("a run has evaluations")].allocation;
        let actual = SiteEasy::default().evaluate(
            &Beliefs::Actual.literal(&self.problem),
            &self.problem,
            best,
        );
        vec![actual.makespan, actual.turnaround, self.evaluations.into()]
    }
}
