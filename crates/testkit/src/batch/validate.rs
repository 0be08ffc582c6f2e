//! Checks any schedule, whatever made it.

use gridloom_base::{JobId, Time};
use gridloom_batch::Setup;
use gridloom_batch::allocate::{Allocation, Problem};
use gridloom_jobs::Job;
use gridloom_schedule::{Ending, Schedule};
use gridloom_schema::Overrun;

/// The first broken rule, if there is one.
pub fn validate(jobs: &[Job], setup: &Setup, schedule: &Schedule) -> Result<(), String> {
    each_job_ends_once(jobs, setup, schedule)?;
    times_are_right(jobs, setup, schedule)?;
    capacity_holds(jobs, setup, schedule)?;
    processors_are_exclusive(jobs, setup, schedule)
}

/// Every job that fits is in exactly one queue, at a site wide enough.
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
        require(
            setup.sizes.iter().all(|&size| size < jobs[job].width),
            job,
            "is rejected but fits",
        )?;
        endings[job] += 1;
    }
    schedule
        .attempts
        .iter()
        .for_each(|attempt| endings[attempt.job.index()] += u32::from(attempt.is_last()));
    (0..jobs.len()).try_for_each(|job| require(endings[job] == 1, job, "does not end exactly once"))
}

fn times_are_right(jobs: &[Job], setup: &Setup, schedule: &Schedule) -> Result<(), String> {
    for attempt in &schedule.attempts {
        let index = attempt.job.index();
        let job = jobs[index];
        let expected = match setup.overrun {
            Overrun::Kill if job.run > job.estimate => (job.estimate, Ending::Killed),
            _ => (job.run, Ending::Completed),
        };
        require(attempt.start >= job.submit, index, "starts before it is submitted")?;
        let outages = || schedule.outages().iter().filter(|outage| outage.site == attempt.site);
        require(
            outages().all(|outage| {
                attempt.start >= outage.to
                    || (attempt.start < outage.from && attempt.finish <= outage.from)
            }),
            index,
            "runs on a site that is down",
        )?;
        match attempt.ending {
            Ending::Interrupted | Ending::Failed => require(
                outages().any(|outage| outage.from == attempt.finish),
                index,
                "is cut short by no failure",
            )?,
            // Checkpoints change the lengths, which only the twin follows.
            _ if setup.outages.checkpoint_interval.is_some() => {}
            _ => require(
                (attempt.length(), attempt.ending) == expected,
                index,
                "runs for the wrong time",
            )?,
        }
    }
    Ok(())
}

fn capacity_holds(jobs: &[Job], setup: &Setup, schedule: &Schedule) -> Result<(), String> {
    let mut changes = Vec::new();
    for attempt in &schedule.attempts {
        let (job, site) = (attempt.job.index(), attempt.site.index());
        require(jobs[job].width <= setup.sizes[site], job, "is wider than its site")?;
        let width = i64::from(jobs[job].width);
        changes.extend([(attempt.start, width, site, job), (attempt.finish, -width, site, job)]);
    }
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
    let map = schedule.placements();
    let mut busy_until = vec![Time::MIN; setup.sizes.iter().sum::<u32>() as usize];
    for (index, attempt) in schedule.attempts.iter().enumerate() {
        let (job, site) = (attempt.job.index(), attempt.site.index());
        let lowest: u32 = setup.sizes[..site].iter().sum();
        let mut held = 0;
        for &(low, high) in map.of(index) {
            require(
                lowest <= low && high <= lowest + setup.sizes[site],
                job,
                "strays from its site",
            )?;
            let range = &mut busy_until[low as usize..high as usize];
            require(range.iter().all(|&until| until <= attempt.start), job, "shares a processor")?;
            range.fill(attempt.finish);
            held += high - low;
        }
        require(held == jobs[job].width, job, "holds the wrong number of processors")?;
    }
    Ok(())
}
