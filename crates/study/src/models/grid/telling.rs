//! Explanations and playback, from whichever engine made a schedule.

use gridloom_schema::view::{Explanation, Moment};

use crate::GridResult;

impl GridResult {
    /// Says why the job of this attempt waited.
    pub fn explain(&self, row: usize, attempt: usize) -> Option<Explanation> {
        match self.node_engine(row) {
            Some(engine) => Some(engine.explain(self.schedule(row).attempts.get(attempt)?.job)),
            None => self.narrator(row).explain(attempt),
        }
    }

    /// Says why the job with this id waited, or gives a message for the user. A cluster explains a job that never
    /// started too.
    pub fn explain_named(&self, row: usize, typed: &str) -> Result<Explanation, String> {
        if let Some(engine) = self.node_engine(row)
            && let Some(job) = engine.unstarted_job(typed.trim())
        {
            return Ok(engine.explain(job));
        }
        let job = self.job_named(row, typed)?;
        self.explain(row, job.attempt).ok_or_else(|| "that job has no recorded start.".into())
    }

    pub fn moment(&self, row: usize, step: usize) -> Option<Moment> {
        match self.node_engine(row) {
            Some(engine) => engine.moment(step),
            None => self.narrator(row).moment(step),
        }
    }

    /// Tells the first `count` events, in a sentence each.
    pub fn sentences(&self, row: usize, count: usize) -> Vec<String> {
        if let Some(engine) = self.node_engine(row) {
            return engine.sentences(count);
        }
        let narrator = self.narrator(row);
        (0..narrator.steps().min(count)).map(|step| narrator.sentence(step)).collect()
    }
}
