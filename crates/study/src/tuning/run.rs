//! A trial at work. It never fails, as an error belongs in the trial's own record.

use gridloom_schema::Metric;

use super::subject::Replaying;
use super::trial::{Draw, Ending, Measurement, Record, Trial, to_line};
use crate::sweep::SweepRun;
use crate::{Stepped, StudyError};

pub struct TrialRun {
    pub(super) trial: Trial,
    pub(super) work: Result<Work, StudyError>,
    pub(super) kept: Vec<Metric>,
}

pub(super) enum Work {
    Part(Box<dyn Replaying>),
    Whole(Box<SweepRun>),
}

impl Stepped for TrialRun {
    /// It is one line of text, for [`super::Trials::add`].
    type Output = String;

    fn step(&mut self) -> Result<bool, StudyError> {
        let stepped = match &mut self.work {
            Ok(Work::Part(replay)) => replay.step(),
            Ok(Work::Whole(run)) => run.step(),
            Err(_) => Ok(true),
        };
        stepped.or_else(|error| {
            self.work = Err(error);
            Ok(true)
        })
    }

    fn progress(&self) -> f64 {
        match &self.work {
            Ok(Work::Part(replay)) => replay.progress(),
            Ok(Work::Whole(run)) => run.progress(),
            Err(_) => 1.0,
        }
    }

    fn finish(self) -> String {
        let is_held_out = matches!(self.trial.draw, Draw::HeldOut(_));
        let ending: Ending = match self.work {
            Ok(Work::Part(replay)) => Ok(replay.finish().measure(&self.kept, is_held_out)),
            Ok(Work::Whole(run)) => {
                Ok(Measurement { warnings: run.finish().warnings, ..Measurement::default() })
            }
            Err(error) => Err(error.to_string()),
        };
        to_line(&Record { trial: self.trial, ending })
    }
}
