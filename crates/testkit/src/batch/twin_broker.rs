//! The brokers' scores, with every tentative schedule built afresh.

use gridloom_base::Time;
use gridloom_base::random::Random;
use gridloom_schema::{Broker, LocalPolicy, Strategy};
use rand::RngExt;

use super::twin_site::Site;

/// Numerator and denominator.
pub fn score(
    site: &Site<'_>,
    new: usize,
    now: Time,
    strategy: Strategy,
    random: &mut Random,
) -> (u128, u128) {
    let jobs = site.jobs;
    let size = u128::from(site.size);
    let held = || site.queue.iter().copied().chain(site.running.iter().map(|&(job, _)| job));
    let work = |job: usize| jobs[job].estimate.on(jobs[job].width);
    let remaining_work = || {
        let left = |&run: &(usize, Time)| (site.believed_end(run, now) - now).on(jobs[run.0].width);
        let queued: u128 = site.queue.iter().map(|&job| work(job)).sum();
        queued + site.running.iter().map(left).sum::<u128>() + work(new)
    };

    let plan = match strategy.broker().plans() {
        true => tentative_schedule(site, new, now, strategy.planner()),
        false => Vec::new(),
    };
    let finish = |run: (usize, Time)| site.believed_end(run, now);
    let last_finish = plan.iter().map(|&run| finish(run)).max().unwrap_or(now);
    let sum = |term: &dyn Fn(usize, Time) -> u128| {
        plan.iter().map(|&(job, start)| term(job, start)).sum()
    };
    let wait = |job: usize, start: Time| (start - jobs[job].submit).wide();

    match strategy.broker() {
        Broker::Random => (random.random::<u64>().into(), 1),
        Broker::MinLp => (held().count() as u128, size),
        Broker::MinPl => (held().map(|job| u128::from(jobs[job].width)).sum(), size),
        Broker::MinLb => (remaining_work(), size),
        Broker::MinCt => (last_finish.wide(), 1),
        Broker::MinSt => (sum(&|job, start| if job == new { start.wide() } else { 0 }), 1),
        Broker::MinWt => (sum(&wait), plan.len() as u128),
        Broker::MinTa => (
            sum(&|job, start| (finish((job, start)) - jobs[job].submit).wide()),
            plan.len() as u128,
        ),
        Broker::MinU if last_finish == now => (0, 1),
        Broker::MinU => (remaining_work(), size * (last_finish - now).wide()),
        // The default formula. Floats that are not negative are in the order of their bits.
        Broker::Formula => {
            let start = sum(&|job, start| if job == new { (start - now).wide() } else { 0 }) as f64
                / 1000.0;
            (
                (start + (remaining_work() - work(new)) as f64 / 1000.0 / size as f64)
                    .to_bits()
                    .into(),
                1,
            )
        }
        Broker::MinSwct => (sum(&|job, start| work(job) * (finish((job, start)) - now).wide()), 1),
        Broker::MinSwwt => (sum(&|job, start| work(job) * wait(job, start)), 1),
    }
}

/// The start of every held job and of the new one.
fn tentative_schedule(
    site: &Site<'_>,
    new: usize,
    now: Time,
    planner: LocalPolicy,
) -> Vec<(usize, Time)> {
    let mut plan = site.running.clone();
    let mut future = site.clone();
    future.reservations.clear();
    future.queue.push(new);
    let mut time = now;
    while !future.queue.is_empty() {
        future.running.retain(|&run| site.believed_end(run, now) > time);
        plan.extend(future.pass(planner, time).into_iter().map(|job| (job, time)));
        time = future
            .running
            .iter()
            .map(|&run| site.believed_end(run, now))
            .min()
            .expect("a job runs");
    }
    plan
}
