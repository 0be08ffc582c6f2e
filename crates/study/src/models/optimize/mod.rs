//! Optimising a batch's allocation, and calibrating the genetic algorithm.

mod calibration;
mod commands;
mod demonstration;
mod optimizing;
mod searcher;

use std::sync::Arc;

pub use calibration::{CalibrationStudy, analyse};
pub use commands::{Calibrate, Optimize};
pub use demonstration::demonstrate;
use gridloom_batch::allocate::{Beliefs, Problem};
use gridloom_formats::Trace;
use gridloom_schema::limits::MAX_OPTIMIZED_JOBS;
use gridloom_schema::scenario::Knows;
use gridloom_schema::{Broker, Estimates, LocalPolicy, Metric, Scenario, Strategy};
pub use optimizing::Optimizing;

use crate::{GridStudy, StudyError};

/// Table 3 of Yaurima et al.
const HEURISTICS: [Broker; 5] =
    [Broker::MinLb, Broker::MinCt, Broker::MinWt, Broker::MinSt, Broker::MinTa];
/// An optimiser's step simulates about this many jobs.
const JOBS_PER_STEP: usize = 50_000;

/// A workload as one offline batch, beside the heuristics that it is compared with.
struct Batch {
    study: GridStudy,
    problem: Arc<Problem>,
    beliefs: Beliefs,
}

impl Batch {
    fn new(mut scenario: Scenario, traces: &[Arc<Trace>]) -> Result<Self, StudyError> {
        scenario.grid.offline = true;
        scenario.strategies =
            HEURISTICS.map(|broker| Strategy::new(broker, None, LocalPolicy::Easy)).into();
        scenario.compare = vec![Metric::Owa];
        let beliefs = match (
            scenario.optimize.knows,
            scenario.workload.fluctuation,
            scenario.workload.estimates,
        ) {
            (Knows::Actual, ..) => Beliefs::Actual,
            (_, Some(fluctuation), _) => Beliefs::Fluctuating(fluctuation),
            (_, None, Estimates::Exact) => Beliefs::ExactEstimates,
            (_, None, Estimates::User) => Beliefs::UserEstimates,
        };
        let overrun = scenario.grid.overrun;
        let weights = scenario.optimize.weights;
        let study = GridStudy::new(scenario, traces)?;
        if study.summary.counts.usable > MAX_OPTIMIZED_JOBS {
            return Err(StudyError::TooManyToOptimize(study.summary.counts.usable));
        }
        let speeds = study.scenario.grid.speeds.clone();
        let problem = Problem {
            jobs: study.jobs().to_vec(),
            sizes: study.sizes.clone(),
            speeds,
            overrun,
            weights,
        };
        if problem.accepted().is_empty() {
            return Err(StudyError::NothingFits(
                problem.jobs.iter().map(|job| job.width).min().unwrap_or(0),
            ));
        }
        Ok(Self { study, problem: problem.into(), beliefs })
    }
}
