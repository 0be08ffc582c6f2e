//! The plain twin of the engine. Jobs and sites are named by their indices.

use gridloom_base::Time;
use gridloom_batch::Setup;
use gridloom_jobs::Job;
use gridloom_schedule::{Ending, Schedule};

use super::twin_grid::Grid;

/// One attempt of a job.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placement {
    pub site: usize,
    pub start: Time,
    pub finish: Time,
    pub ending: Ending,
    pub processors: Vec<u32>,
}

/// Gives each job's attempts. A rejected job has none.
pub fn simulate(jobs: &[Job], setup: &Setup) -> Vec<Vec<Placement>> {
    let mut grid = Grid::new(jobs, setup);
    let mut next_job = 0;
    while next_job < jobs.len() || grid.holds_jobs() {
        let coming = grid.next_event().into_iter().chain(jobs.get(next_job).map(|job| job.submit));
        let now = coming.min().expect("something is to come");
        grid.begin_round(now);
        grid.send_all_to_broker(now);
        while jobs.get(next_job).is_some_and(|job| job.submit == now) {
            grid.submit(next_job);
            grid.send_all_to_broker(now);
            next_job += 1;
        }
        for site in 0..setup.sizes.len() {
            grid.pass(site, now);
        }
    }
    grid.placed
}

/// The engine's schedule in the twin's form.
pub fn placements(schedule: &Schedule) -> Vec<Vec<Placement>> {
    let processors = schedule.placements();
    let mut placed = vec![Vec::new(); schedule.jobs.len()];
    for (index, attempt) in schedule.attempts.iter().enumerate() {
        placed[attempt.job.index()].push(Placement {
            site: attempt.site.index(),
            start: attempt.start,
            finish: attempt.finish,
            ending: attempt.ending,
            processors: processors.of(index).iter().flat_map(|&(low, high)| low..high).collect(),
        });
    }
    placed
}
