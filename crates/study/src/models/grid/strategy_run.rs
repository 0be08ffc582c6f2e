//! One strategy's run on a grid.

use std::sync::Arc;

use gridloom_batch::{AllocationKey, Allocator, PolicyError, Setup, Simulation, Status};
use gridloom_schema::RunName;

use super::{
    Allocations, EFFORT_PER_STEP, MeasuredSchedule, Origin, PreparedWorkload, check_so_far,
};
use crate::{Stepped, StudyError};

/// A broker that is slow enough to run apart takes this share of the progress bar.
const ALLOCATING_SHARE: f64 = 0.9;

pub struct StrategyRun {
    name: RunName,
    workload: PreparedWorkload,
    origin: Origin,
    allocations: Allocations,
    /// It runs before the simulation, where the allocation can be shared and is not known yet.
    allocator: Option<Allocator>,
    allocating_share: f64,
    simulation: Simulation,
}

impl StrategyRun {
    pub(super) fn new(
        name: RunName,
        workload: &PreparedWorkload,
        setup: &Setup,
        allocations: &Allocations,
    ) -> Self {
        let simulation = Simulation::new(Arc::clone(&workload.jobs), setup);
        let mut run = Self::of_simulation(name, workload, simulation, Origin::Grid(setup.clone()));
        run.allocations = allocations.clone();
        let Some(key) = AllocationKey::of(&workload.jobs, setup) else { return run };
        if let Some(sites) = allocations.find(&key) {
            run.simulation.follow_allocation(sites);
        } else {
            run.allocator = Some(Allocator::new(key));
            run.allocating_share = ALLOCATING_SHARE;
        }
        run
    }

    /// A run that shares no allocation.
    pub(super) fn of_simulation(
        name: RunName,
        workload: &PreparedWorkload,
        simulation: Simulation,
        origin: Origin,
    ) -> Self {
        Self {
            name,
            workload: workload.clone(),
            origin,
            allocations: Allocations::default(),
            allocator: None,
            allocating_share: 0.0,
            simulation,
        }
    }

    /// Says whether the run has ended.
    fn advance(&mut self) -> Result<bool, PolicyError> {
        let Some(mut allocator) = self.allocator.take() else {
            return Ok(self.simulation.advance(EFFORT_PER_STEP, &mut ())? == Status::Ended);
        };
        if allocator.advance(EFFORT_PER_STEP)? {
            let (key, sites) = allocator.finish();
            self.allocations.keep(key, Arc::clone(&sites));
            self.simulation.follow_allocation(sites);
        } else {
            self.allocator = Some(allocator);
        }
        Ok(false)
    }

    /// Names the job by the id that the user knows.
    fn describe(&self, error: PolicyError) -> StudyError {
        let subject = match error.job() {
            Some(job) => format!("job {}", self.workload.records().record(job.index()).id),
            None => "the policy".into(),
        };
        StudyError::Policy(format!("Under {}, {subject} {error}.", self.name))
    }
}

impl Stepped for StrategyRun {
    type Output = MeasuredSchedule;

    fn step(&mut self) -> Result<bool, StudyError> {
        let has_ended = self.advance().map_err(|error| self.describe(error))?;
        check_so_far(self.simulation.outages_and_restarts())?;
        Ok(has_ended)
    }

    fn progress(&self) -> f64 {
        let allocated = self.allocator.as_ref().map_or(1.0, Allocator::progress);
        self.allocating_share * allocated
            + (1.0 - self.allocating_share) * self.simulation.progress()
    }

    fn finish(self) -> MeasuredSchedule {
        let undefined = self.simulation.undefined();
        let schedule = self.simulation.into_schedule();
        let measured = self.workload.measure(self.name, schedule, self.origin);
        MeasuredSchedule { undefined, ..measured }
    }
}
