//! The jobs that a study's runs have in common, and what each run makes of them.

use std::sync::Arc;

use gridloom_base::Time;
use gridloom_batch::federation::Entrant;
use gridloom_batch::{Setup, Undefined};
use gridloom_jobs::{Job, Workload};
use gridloom_schedule::energy::{Consumption, Meter, Power};
use gridloom_schedule::metrics::{Measured, Scope};
use gridloom_schedule::{Ending, Schedule};
use gridloom_schema::report::{Run, RunCounts, SiteRun};
use gridloom_schema::scenario::{Forwarding, Grouping};
use gridloom_schema::{Metrics, RunName};

use super::groups::groups;
use super::{NodeEngine, Retelling};
use crate::Selection;

/// It is cheap to clone.
#[derive(Clone)]
pub struct PreparedWorkload {
    pub selection: Selection,
    /// The selection's jobs as the engine gets them, with any changes to their times.
    pub jobs: Arc<Vec<Job>>,
    pub meter: Arc<Meter>,
    /// What the metrics are split by.
    pub by: Option<Grouping>,
    pub slowdown_bound: Time,
}

/// What made a schedule, so that it can be made again and explained.
#[derive(Clone)]
pub(crate) enum Origin {
    Grid(Setup),
    /// A policy or a broker was given as code.
    Code(Retelling),
    Federation {
        setup: Setup,
        rule: Forwarding,
        entrants: Arc<[Entrant]>,
    },
    /// It has each job's place in the queue that an optimiser chose for it.
    Optimiser {
        queue_positions: Vec<Option<u32>>,
    },
    /// The schedule is the one in the log.
    Recorded,
    Cluster(Arc<dyn NodeEngine>),
}

#[derive(Clone)]
pub struct MeasuredSchedule {
    /// The figures, as the report gives them.
    pub(crate) run: Run,
    pub(crate) schedule: Schedule,
    pub(crate) origin: Origin,
    pub(crate) undefined: Undefined,
}

impl PreparedWorkload {
    /// The jobs with all that their log says about them.
    pub fn records(&self) -> &Workload {
        &self.selection.trace.workload
    }

    pub(crate) fn scope<'a>(&'a self, schedule: &'a Schedule) -> Scope<'a> {
        Scope::new(schedule, self.selection.measured.clone())
            .bounding_slowdown(self.slowdown_bound)
            .between_users_of(self.records())
    }

    pub(crate) fn measure(
        &self,
        name: RunName,
        schedule: Schedule,
        origin: Origin,
    ) -> MeasuredSchedule {
        let scope = self.scope(&schedule);
        let mut measured = scope.measure();
        self.add_energy(&mut measured, &scope, &schedule);
        let mut sites = Vec::new();
        for (site, figures) in (0..).zip(measured.sites) {
            sites.push(SiteRun { site, jobs: figures.jobs, metrics: figures.metrics });
        }
        let first_submit = schedule.jobs.first().map(|job| job.submit);
        let first_that_ran = measured.period.map(|period| period.first_submit);
        let clock_start = if first_submit == first_that_ran { None } else { first_submit };
        let run = Run {
            strategy: name,
            knows: None,
            federation: None,
            resized: None,
            offered_load: None,
            agreement: None,
            lanes: None,
            groups: self.by.map(|by| groups(by, self, &scope)).unwrap_or_default(),
            counts: self.counts(&schedule),
            metrics: measured.grid,
            irms: Metrics::new(),
            mean_irms: None,
            sites,
            clock_start: clock_start.map(|time| time.secs()),
            period: measured
                .period
                .map(|period| (period.first_submit.secs(), period.last_finish.secs())),
        };
        MeasuredSchedule { run, schedule, origin, undefined: Undefined::default() }
    }

    /// There is none unless the sites have watts.
    pub(crate) fn power(&self, schedule: &Schedule) -> Option<Power> {
        self.meter
            .settings()
            .is_counted()
            .then(|| Power::new(schedule, self.records(), &self.meter))
    }

    fn add_energy(&self, measured: &mut Measured, scope: &Scope<'_>, schedule: &Schedule) {
        let Some(power) = self.power(schedule) else { return };
        // If no job ran, there is no time in which to draw anything.
        let by_site = power.by_site(&scope.span().unwrap_or_default(), &self.meter);
        for (site, consumption) in measured.sites.iter_mut().zip(&by_site) {
            consumption.add_to(&mut site.metrics, &self.meter);
        }
        by_site.into_iter().sum::<Consumption>().add_to(&mut measured.grid, &self.meter);
    }

    fn counts(&self, schedule: &Schedule) -> RunCounts {
        let read = self.selection.trace.ledger.read;
        RunCounts {
            read,
            skipped: read - self.jobs.len() as u32,
            rejected: schedule.rejected.len() as u32,
            completed: schedule.count(Ending::Completed),
            killed: schedule.count(Ending::Killed),
            failed: schedule.count(Ending::Failed),
        }
    }
}
