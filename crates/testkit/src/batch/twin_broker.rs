//! The brokers' scores, with every tentative schedule built afresh.

use std::cmp::Ordering;

use gridloom_base::Time;
use gridloom_base::random::Random;
use gridloom_jobs::Job;
use gridloom_schema::Broker;
use rand::RngExt;

use super::twin_carbon::added_carbon;
use super::twin_parts::{Known, record};
use super::twin_site::{Site, Start};

#[derive(Clone, Copy)]
pub struct Fraction {
    numerator: u128,
    denominator: u128,
}

impl Fraction {
    pub fn new(numerator: u128, denominator: u128) -> Self {
        Self { numerator, denominator }
    }

    fn whole(value: u128) -> Self {
        Self::new(value, 1)
    }

    pub fn compare(&self, other: &Self) -> Ordering {
        (self.numerator * other.denominator).cmp(&(other.numerator * self.denominator))
    }
}

/// Scores a site for the job `new`. Times are in milliseconds.
pub fn score(
    site: &Site<'_>,
    new: usize,
    now: Time,
    known: &Known<'_>,
    random: &mut Random,
) -> Fraction {
    let strategy = known.setup.strategy;
    let jobs = site.jobs;
    let size = u128::from(site.size);
    let power = size * known.setup.speed(site.index).millionths();
    let mut held = site.queue.clone();
    held.extend(site.running.iter().map(|start| start.job));
    let work = |job: usize| jobs[job].estimate.on(jobs[job].width);
    let finish = |start: Start| site.believed_end(start, now);
    let wait = |start: Start| (start.time - jobs[start.job].submit).wide();

    let queued_work: u128 = site.queue.iter().map(|&job| work(job)).sum();
    let work_left = |&start: &Start| (finish(start) - now).on(jobs[start.job].width);
    let remaining_work = queued_work + site.running.iter().map(work_left).sum::<u128>();

    let plans = strategy.broker().plans();
    let plan = if plans { tentative_schedule(site, new, now, known) } else { Vec::new() };
    let sum = |term: &dyn Fn(Start) -> u128| plan.iter().map(|&start| term(start)).sum();
    let mean = |term: &dyn Fn(Start) -> u128| Fraction::new(sum(term), plan.len() as u128);
    let last_finish = plan.iter().map(|&start| finish(start)).max().unwrap_or(now);
    let new_start = plan.iter().find(|start| start.job == new).map_or(now, |start| start.time);

    match strategy.broker() {
        Broker::Random => Fraction::whole(random.random::<u64>().into()),
        Broker::MinLp => Fraction::new(held.len() as u128, power),
        Broker::MinPl => {
            Fraction::new(held.iter().map(|&job| u128::from(jobs[job].width)).sum(), power)
        }
        Broker::MinLb => Fraction::new(remaining_work + work(new), size),
        Broker::MinCt => Fraction::whole(last_finish.wide()),
        Broker::MinSt => Fraction::whole(new_start.wide()),
        Broker::MinWt => mean(&wait),
        Broker::MinTa => mean(&|start| (finish(start) - jobs[start.job].submit).wide()),
        Broker::MinU if last_finish == now => Fraction::whole(0),
        Broker::MinU => {
            Fraction::new(remaining_work + work(new), size * (last_finish - now).wide())
        }
        Broker::MinSwct => {
            Fraction::whole(sum(&|start| work(start.job) * (finish(start) - now).wide()))
        }
        Broker::MinSwwt => Fraction::whole(sum(&|start| work(start.job) * wait(start))),
        Broker::Formula => {
            // This is the default formula. Floats that are not negative are in the order of their bits.
            let value = (new_start - now).secs() + remaining_work as f64 / 1000.0 / size as f64;
            Fraction::whole(value.to_bits().into())
        }
        Broker::MinCo2 => {
            let Job { width, estimate, .. } = jobs[new];
            let gpus = record(known.setup, new).map_or(0, |record| record.details.milli_gpus);
            let gpus = f64::from(gpus) / 1000.0;
            let carbon = added_carbon(known.setup, site.index, width, gpus, new_start, estimate);
            let weight = known.setup.meter.settings().carbon_weight.secs();
            let value = (new_start + estimate - now).secs() + carbon * weight;
            Fraction::whole(value.to_bits().into())
        }
    }
}

/// Gives the start of every held job and of the new one, if all ran as long as their estimates.
fn tentative_schedule(site: &Site<'_>, new: usize, now: Time, known: &Known<'_>) -> Vec<Start> {
    let mut plan = site.running.clone();
    let mut future = site.clone();
    future.reservations.clear();
    future.queue.push(new);
    let mut time = now;
    while !future.queue.is_empty() {
        future.running.retain(|&start| site.believed_end(start, now) > time);
        for job in known.pass(&mut future, known.setup.strategy.planner(), time) {
            plan.push(Start { job, time });
        }
        let ends = future.running.iter().map(|&start| site.believed_end(start, now));
        time = ends.min().expect("a job runs");
    }
    plan
}
