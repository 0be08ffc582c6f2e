//! What every engine needs to know of a job.

use gridloom_base::{Time, Work};
use gridloom_schema::Overrun;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Job {
    pub submit: Time,
    /// How long the job takes. Schedulers never see this.
    pub run: Time,
    /// How long schedulers are told that it takes.
    pub estimate: Time,
    /// The number of processors that it needs.
    pub width: u32,
}

impl Job {
    /// How long it holds its processors, under a rule for jobs that outlast their estimates.
    pub fn time_run(&self, overrun: Overrun) -> Time {
        match overrun {
            Overrun::Run => self.run,
            Overrun::Kill => self.run.min(self.estimate),
        }
    }

    pub fn work(&self) -> Work {
        self.run.on(self.width)
    }
}
