use std::sync::Arc;

use gridloom_batch::metrics::Scope;
use gridloom_batch::{Ending, Job, Schedule, Setup, Undefined};
use gridloom_schema::report::{Run, RunCounts, SiteRun};
use gridloom_schema::scenario::Grouping;
use gridloom_schema::{Metrics, RunName};

use crate::Selection;

/// The jobs and sites that a study's runs have in common. Cheap to clone.
#[derive(Clone)]
pub struct Ground {
    pub selection: Selection,
    pub jobs: Arc<Vec<Job>>,
    pub sizes: Vec<u32>,
    pub by: Option<Grouping>,
}

/// A schedule and its figures.
#[derive(Clone)]
pub struct Row {
    pub(crate) run: Run,
    pub(crate) schedule: Schedule,
    /// What made it, unless an optimiser did.
    pub(crate) setup: Option<Setup>,
    /// By job. Empty unless an optimiser chose the queues.
    pub(crate) queue_positions: Vec<Option<u32>>,
    pub(crate) undefined: Undefined,
}

impl Ground {
    pub fn row(&self, strategy: RunName, schedule: Schedule) -> Row {
        let scope = Scope::new(&self.jobs, &schedule, self.selection.measured.clone());
        let measured = scope.measure(&self.sizes);
        let sites = (0..).zip(measured.sites).map(|(site, (jobs, metrics))| SiteRun {
            site,
            jobs,
            metrics,
        });
        let read = self.selection.trace.ledger.read;
        let run = Run {
            strategy,
            knows: None,
            federation: None,
            resized: None,
            groups: self.by.map(|by| super::groups::groups(by, self, &scope)).unwrap_or_default(),
            counts: RunCounts {
                read,
                skipped: read - self.jobs.len() as u32,
                rejected: schedule.rejected.len() as u32,
                completed: schedule.count(Ending::Completed),
                killed: schedule.count(Ending::Killed),
                failed: schedule.count(Ending::Failed),
            },
            metrics: measured.grid,
            irms: Metrics::new(),
            mean_irms: None,
            sites: sites.collect(),
            period: measured.period.map(|(first, last)| (first.secs(), last.secs())),
        };
        Row {
            run,
            schedule,
            setup: None,
            queue_positions: Vec::new(),
            undefined: Undefined::default(),
        }
    }
}
