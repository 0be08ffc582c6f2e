//! One run of a study: it drives a command, and keeps only the figures of its result.

use gridloom_schema::report::RunRecord;

use crate::outcome::reading;
use crate::{
    Clock, Comparison, Driver, Figures, InTurn, Outcome, Search, Stepped, Study, StudyError,
};

pub struct SweepRun {
    /// It is `None` once the run has ended or failed.
    pub(super) work: Option<Box<dyn Recording>>,
    pub(super) record: RunRecord,
    pub(super) clock: Clock,
    pub(super) began: f64,
}

impl Stepped for SweepRun {
    type Output = RunRecord;

    /// It never fails, as an error belongs in the run's own record.
    fn step(&mut self) -> Result<bool, StudyError> {
        if let Some(mut work) = self.work.take() {
            match work.step() {
                Ok(false) => self.work = Some(work),
                Ok(true) => work.finish(&mut self.record),
                Err(error) => self.record.error = Some(error.to_string()),
            }
        }
        Ok(self.work.is_none())
    }

    fn progress(&self) -> f64 {
        self.work.as_ref().map_or(1.0, |work| work.progress())
    }

    fn finish(self) -> RunRecord {
        RunRecord { seconds: (self.clock)() - self.began, ..self.record }
    }
}

/// Work of any model, whose output goes into a record.
pub(super) trait Recording {
    fn step(&mut self) -> Result<bool, StudyError>;
    fn progress(&self) -> f64;
    fn finish(self: Box<Self>, record: &mut RunRecord);
}

struct Recorded<S, F> {
    run: S,
    write: F,
}

impl<S: Stepped, F: FnOnce(S::Output, &mut RunRecord)> Recording for Recorded<S, F> {
    fn step(&mut self) -> Result<bool, StudyError> {
        self.run.step()
    }

    fn progress(&self) -> f64 {
        self.run.progress()
    }

    fn finish(self: Box<Self>, record: &mut RunRecord) {
        (self.write)(self.run.finish(), record);
    }
}

fn write_comparison(result: impl Comparison, record: &mut RunRecord) {
    record.rows = result.readings();
    record.warnings = result.warnings().into();
}

/// Turns a command's runs into the work of one of a study's runs.
pub(super) struct Recorder {
    pub clock: Clock,
    /// Of a command that has runs of its own, this is the index of the one to record.
    pub variant: usize,
    pub variant_name: String,
}

impl Driver for Recorder {
    type Output<R> = Box<dyn Recording>;

    fn clock(&self) -> Clock {
        self.clock
    }

    fn together<S>(self, study: S) -> Result<Box<dyn Recording>, StudyError>
    where
        S: Study<Result: Comparison>,
    {
        Ok(Box::new(Recorded { run: InTurn::new(study), write: write_comparison }))
    }

    fn apart<S>(
        self,
        study: S,
        keys: &'static [&'static str],
    ) -> Result<Box<dyn Recording>, StudyError>
    where
        S: Study<Result: Outcome, Run: Stepped<Output = Figures>>,
    {
        let run = study.start(self.variant);
        let write = move |figures: Figures, record: &mut RunRecord| {
            let readings = keys.iter().zip(figures).map(|(key, value)| reading(key, value));
            record.rows = vec![(self.variant_name, readings.collect())];
        };
        Ok(Box::new(Recorded { run, write }))
    }

    fn search<S>(self, search: S) -> Result<Box<dyn Recording>, StudyError>
    where
        S: Search<Output: Comparison>,
    {
        Ok(Box::new(Recorded { run: search, write: write_comparison }))
    }

    fn boxed<R: Outcome>(output: Box<dyn Recording>) -> Box<dyn Recording> {
        output
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run_to_end;

    struct Stalled;

    impl Stepped for Stalled {
        type Output = ();

        fn step(&mut self) -> Result<bool, StudyError> {
            Err(StudyError::Unsuited("No job starts.".into()))
        }

        fn progress(&self) -> f64 {
            0.0
        }

        fn finish(self) {
            panic!("failed work is never finished");
        }
    }

    #[test]
    fn a_step_that_fails_is_recorded_in_its_row() {
        let work = Recorded { run: Stalled, write: |(), _: &mut RunRecord| {} };
        let run = SweepRun {
            work: Some(Box::new(work)),
            record: RunRecord::default(),
            clock: || 0.0,
            began: 0.0,
        };
        assert_eq!(run_to_end(run).unwrap().error.as_deref(), Some("No job starts."));
    }
}
