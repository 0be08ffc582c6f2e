use gridloom_base::{JobId, Time, Work};
use gridloom_schema::Overrun;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Job {
    pub submit: Time,
    pub run: Time,
    pub estimate: Time,
    pub width: u32,
}

impl Job {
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

/// A job as schedulers see it: without its run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Waiting {
    pub job: JobId,
    pub width: u32,
    pub estimate: Time,
}

impl Waiting {
    pub fn new(id: JobId, job: &Job) -> Self {
        Self { job: id, width: job.width, estimate: job.estimate }
    }

    pub fn work(&self) -> Work {
        self.estimate.on(self.width)
    }
}
