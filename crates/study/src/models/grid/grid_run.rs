//! One row of a grid's study, which is simulated or taken from the log.

use super::{MeasuredSchedule, StrategyRun};
use crate::{Stepped, StudyError};

pub enum GridRun {
    Simulated(Box<StrategyRun>),
    /// The recorded schedule costs one sort, so it needs no steps.
    Recorded(Box<MeasuredSchedule>),
}

impl Stepped for GridRun {
    type Output = MeasuredSchedule;

    fn step(&mut self) -> Result<bool, StudyError> {
        match self {
            Self::Simulated(run) => run.step(),
            Self::Recorded(_) => Ok(true),
        }
    }

    fn progress(&self) -> f64 {
        match self {
            Self::Simulated(run) => run.progress(),
            Self::Recorded(_) => 1.0,
        }
    }

    fn finish(self) -> MeasuredSchedule {
        match self {
            Self::Simulated(run) => run.finish(),
            Self::Recorded(schedule) => *schedule,
        }
    }
}
