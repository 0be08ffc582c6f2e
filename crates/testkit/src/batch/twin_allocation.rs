//! An allocation's fitness, from the twin's EASY at each site.

use gridloom_base::Time;
use gridloom_batch::allocate::{Allocation, Evaluate, Fitness, Problem, Task};
use gridloom_jobs::Job;
use gridloom_schema::LocalPolicy;

use super::twin_site::{Site, Start};

pub struct PlainEasy;

/// Gives the site, start and finish of each job that is in a queue.
pub fn run_queues(
    tasks: &[Task],
    problem: &Problem,
    allocation: &Allocation,
) -> Vec<Option<(usize, Time, Time)>> {
    let mut placed = vec![None; tasks.len()];
    for (index, queue) in allocation.iter().enumerate() {
        let speed = problem.site(index).speed;
        let job = |&Task { width, estimate, run }: &Task| Job {
            submit: Time::ZERO,
            width,
            estimate: speed.time_for(estimate),
            run: speed.time_for(run),
        };
        let jobs: Vec<Job> = tasks.iter().map(job).collect();
        let mut site = Site::new(&jobs, index, problem.sizes[index]);
        site.queue = queue.iter().map(|job| job.index()).collect();
        let finish = |start: &Start| start.time + jobs[start.job].run;
        let mut now = Time::ZERO;
        while !site.queue.is_empty() {
            for job in site.pass(LocalPolicy::Easy, now).unwrap_or_default() {
                placed[job] = Some((index, now, now + jobs[job].run));
            }
            now = site.running.iter().map(finish).min().expect("a job runs");
            site.running.retain(|run| finish(run) > now);
        }
    }
    placed
}

impl Evaluate for PlainEasy {
    fn evaluate(&mut self, tasks: &[Task], problem: &Problem, allocation: &Allocation) -> Fitness {
        let placed = run_queues(tasks, problem, allocation);
        let finishes: Vec<i64> =
            placed.iter().flatten().map(|(.., finish)| finish.millis()).collect();
        Fitness {
            makespan: finishes.iter().copied().max().unwrap_or(0) as f64 / 1000.0,
            turnaround: finishes.iter().sum::<i64>() as f64
                / (1000.0 * finishes.len().max(1) as f64),
        }
    }
}
