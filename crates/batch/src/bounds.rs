//! Lower bounds on the makespan, from the work that only the larger sites can take.

use gridloom_base::{Speed, Work};
use gridloom_jobs::Job;
use gridloom_schema::Overrun;

/// The jobs wider than some site size, and the sites that are left to them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WidthClass {
    pub wider_than: u32,
    pub work: Work,
    /// The sites' processors, each counted by its speed.
    pub processors: f64,
}

impl WidthClass {
    /// The least time in which its sites can do its work.
    pub fn seconds(&self) -> f64 {
        self.work as f64 / self.processors / 1000.0
    }
}

/// One class for 0, which covers the whole grid, and one for each site size but the largest.
/// Jobs that fit no site are left out.
pub fn width_classes(
    jobs: &[Job],
    sizes: &[u32],
    speeds: &[Speed],
    overrun: Overrun,
) -> Vec<WidthClass> {
    let mut limits = [&[0], sizes].concat();
    limits.sort_unstable();
    limits.dedup();
    // Entry i is the work of the jobs that fit limit i but not the one before. The last is of those that fit no site.
    let mut work_by_limit = vec![0; limits.len() + 1];
    for job in jobs {
        let least_limit = limits.partition_point(|&limit| limit < job.width);
        work_by_limit[least_limit] += job.time_run(overrun).on(job.width);
    }
    let class = |index: usize| WidthClass {
        wider_than: limits[index],
        work: work_by_limit[index + 1..limits.len()].iter().sum(),
        processors: (0..sizes.len())
            .filter(|&site| sizes[site] > limits[index])
            .map(|site| f64::from(sizes[site]) * Speed::of_site(speeds, site).factor())
            .sum(),
    };
    (0..limits.len() - 1).map(class).collect()
}
