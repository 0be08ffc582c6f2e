//! Checks any schedule, whatever made it.

use gridloom_base::{JobId, Time};
use gridloom_batch::Setup;
use gridloom_batch::allocate::{Allocation, Problem};
use gridloom_jobs::Job;
use gridloom_schedule::{Ending, Outage, Schedule};
use gridloom_schema::Overrun;

/// Names the first broken rule, if there is one.
pub fn validate(jobs: &[Job], setup: &Setup, schedule: &Schedule) -> Result<(), String> {
    each_job_ends_once(jobs, setup, schedule)?;
    times_are_right(jobs, setup, schedule)?;
    capacity_holds(jobs, setup, schedule)?;
    processors_are_exclusive(jobs, setup, schedule)
}

/// Whether every job that fits is in exactly one queue, at a site wide enough.
pub fn is_allocation(problem: &Problem, allocation: &Allocation) -> bool {
    let mut queued = allocation.concat();
    queued.sort();
    let is_wide_enough = |(queue, &size): (&Vec<JobId>, &u32)| {
        queue.iter().all(|job| problem.jobs[job.index()].width <= size)
    };
    queued == problem.accepted() && allocation.iter().zip(&problem.sizes).all(is_wide_enough)
}

fn require(holds: bool, job: usize, fault: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(format!("job {job} {fault}")) }
}

fn each_job_ends_once(jobs: &[Job], setup: &Setup, schedule: &Schedule) -> Result<(), String> {
    let mut endings = vec![0; jobs.len()];
    for job in schedule.rejected.iter().map(|job| job.index()) {
        let fits_nowhere = setup.sizes.iter().all(|&size| size < jobs[job].width);
        require(fits_nowhere, job, "is rejected but fits")?;
        endings[job] += 1;
    }
    for attempt in &schedule.attempts {
        endings[attempt.job.index()] += u32::from(attempt.is_last());
    }
    for (job, endings) in endings.into_iter().enumerate() {
        require(endings == 1, job, "does not end exactly once")?;
    }
    Ok(())
}

fn times_are_right(jobs: &[Job], setup: &Setup, schedule: &Schedule) -> Result<(), String> {
    for attempt in &schedule.attempts {
        let index = attempt.job.index();
        let job = jobs[index];
        require(attempt.start >= job.submit, index, "starts before it is submitted")?;

        let outages = || schedule.outages().iter().filter(|outage| outage.site == attempt.site);
        let avoids = |outage: &Outage| {
            let is_before = attempt.start < outage.from && attempt.finish <= outage.from;
            is_before || attempt.start >= outage.to
        };
        require(outages().all(avoids), index, "runs on a site that is down")?;

        if matches!(attempt.ending, Ending::Interrupted | Ending::Failed) {
            let meets_a_failure = outages().any(|outage| outage.from == attempt.finish);
            require(meets_a_failure, index, "is cut short by no failure")?;
            continue;
        }
        // Checkpoints change the lengths, which only the twin follows.
        if setup.outages.checkpoint_interval.is_some() {
            continue;
        }
        let speed = setup.speed(attempt.site.index());
        let run = speed.time_for(job.run);
        let limit = match setup.overrun {
            Overrun::Kill => speed.time_for(job.estimate).min(setup.wall_limit),
            Overrun::Run => setup.wall_limit,
        };
        let expected = if run > limit { (limit, Ending::Killed) } else { (run, Ending::Completed) };
        require((attempt.length(), attempt.ending) == expected, index, "runs for the wrong time")?;
    }
    Ok(())
}

fn capacity_holds(jobs: &[Job], setup: &Setup, schedule: &Schedule) -> Result<(), String> {
    let mut changes = Vec::new();
    for attempt in &schedule.attempts {
        let job = attempt.job.index();
        let site = attempt.site.index();
        require(jobs[job].width <= setup.sizes[site], job, "is wider than its site")?;
        let width = i64::from(jobs[job].width);
        changes.push((attempt.start, width, site, job));
        changes.push((attempt.finish, -width, site, job));
    }
    // Within an instant, finishes sort before starts, as their change is negative.
    changes.sort_unstable();
    let mut busy = vec![0; setup.sizes.len()];
    for (_, change, site, job) in changes {
        busy[site] += change;
        require(busy[site] <= setup.sizes[site].into(), job, "overfills its site")?;
    }
    Ok(())
}

fn processors_are_exclusive(
    jobs: &[Job],
    setup: &Setup,
    schedule: &Schedule,
) -> Result<(), String> {
    let placements = schedule.placements();
    let mut busy_until = vec![Time::MIN; setup.sizes.iter().sum::<u32>() as usize];
    for (index, attempt) in schedule.attempts.iter().enumerate() {
        let job = attempt.job.index();
        let site = attempt.site.index();
        let lowest: u32 = setup.sizes[..site].iter().sum();
        let mut held = 0;
        for &(low, high) in placements.of(index) {
            let is_within_site = lowest <= low && high <= lowest + setup.sizes[site];
            require(is_within_site, job, "strays from its site")?;
            let range = &mut busy_until[low as usize..high as usize];
            require(range.iter().all(|&until| until <= attempt.start), job, "shares a processor")?;
            range.fill(attempt.finish);
            held += high - low;
        }
        require(held == jobs[job].width, job, "holds the wrong number of processors")?;
    }
    Ok(())
}
