//! Synthetic workloads. Arrivals, widths, run times and estimates draw from separate streams, so
//! that changing one leaves the others as they were.

mod lublin;
mod simple;

use gridloom_jobs::{Id, Job, Record, Workload};
use gridloom_schema::scenario::Generator;

pub fn generate(generator: &Generator, seed: u64) -> Workload {
    match generator {
        Generator::Lublin(model) => {
            numbered(model.jobs, lublin::jobs(model, seed).map(|job| (job, 0)))
        }
        Generator::Simple(model) => numbered(model.jobs, simple::jobs_with_priorities(model, seed)),
    }
}

/// A workload of the first `count` jobs, each given with its priority, numbered from 1.
fn numbered(count: u32, jobs: impl Iterator<Item = (Job, i32)>) -> Workload {
    (1..=count)
        .zip(jobs)
        .map(|(number, (job, priority))| Record {
            priority,
            ..Record::new(Id::Number(number), job)
        })
        .collect()
}
