//! The story of a run whose policy or broker came from outside.

use std::sync::Arc;

use gridloom_schedule::Schedule;
use gridloom_schedule::story::{Routing, Story};
use gridloom_schema::scenario::Restart;

use super::{Replay, Script, routing_of, told};
use crate::outside::{RepeatedChoices, RepeatedStarts, Roles};
use crate::{Setup, Simulation};

/// `schedule` is what `setup` gave, with code from outside in these roles. That code is not called again.
pub fn of_outside(schedule: &Schedule, setup: &Setup, roles: Roles) -> Story {
    let script = ScheduleScript {
        schedule: schedule.clone(),
        repeats_starts: roles.policy,
        restart: setup.outages.restart,
    };
    let jobs = Arc::clone(&schedule.jobs);
    let replay = Replay { jobs, allocation: None, order: None, script: Some(Box::new(script)) };
    // A broker from outside has no scores to tell of.
    let routing = if roles.broker { Routing::Direct } else { routing_of(setup) };
    told(schedule, setup, replay, routing)
}

struct ScheduleScript {
    schedule: Schedule,
    repeats_starts: bool,
    restart: Restart,
}

impl Script for ScheduleScript {
    fn with_policies(&self, simulation: Simulation) -> Simulation {
        if !self.repeats_starts {
            return simulation;
        }
        simulation.with_policies(|site| Box::new(RepeatedStarts::new(&self.schedule, site)))
    }

    fn with_broker(&self, simulation: Simulation) -> Simulation {
        simulation.with_broker(Box::new(RepeatedChoices::new(&self.schedule, self.restart)))
    }
}
