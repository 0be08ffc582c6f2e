//! The figures that a federation has beyond a grid's.

use std::collections::BTreeMap;
use std::ops::Range;

use gridloom_base::{Time, Work};
use gridloom_schema::report::{Flow, Monitoring, PriorityWait, SchedulerLoad};

use super::Federating;
use crate::metrics::measured_span;

#[derive(Default)]
pub(super) struct Traffic {
    flows: BTreeMap<(usize, usize), u32>,
    jobs: u32,
    hops: u64,
}

impl Traffic {
    pub fn note(&mut self, from: usize, to: usize, hops: u32, is_first_forward: bool) {
        *self.flows.entry((from, to)).or_default() += 1;
        self.jobs += u32::from(is_first_forward);
        self.hops += u64::from(hops);
    }
}

impl Federating {
    /// Once it has ended. Waits and utilization cover the `measured` jobs, as a grid's metrics do.
    /// The counts of jobs and the queues' lengths cover the whole run.
    pub fn monitoring(&self, measured: Range<usize>) -> Monitoring {
        let span = measured_span(&self.jobs, &measured);
        let mut work: Vec<Work> = vec![0; self.schedulers.len()];
        let mut waits = BTreeMap::<i32, (u32, u128)>::new();
        let (mut first_submit, mut last_finish) = (Time::MAX, Time::ZERO);
        for attempt in &self.timeline.schedule.attempts {
            let job = &self.jobs[attempt.job.index()];
            let length = span.as_ref().map_or(attempt.length(), |span| attempt.length_within(span));
            work[self.owners[attempt.site.index()]] += length.on(job.width);
            if measured.contains(&attempt.job.index()) {
                let (count, total) =
                    waits.entry(self.entrants[attempt.job.index()].priority).or_default();
                *count += 1;
                *total += (attempt.start - job.submit).wide();
            }
            (first_submit, last_finish) =
                (first_submit.min(job.submit), last_finish.max(attempt.finish));
        }
        let makespan = (last_finish - first_submit).millis().max(1) as f64;
        let period = span.map_or(makespan, |span| (span.end - span.start).millis().max(1) as f64);
        let loads = self.schedulers.iter().zip(work).map(|(scheduler, work)| SchedulerLoad {
            utilization: work as f64 / (period * f64::from(scheduler.load.processors)),
            mean_queue: scheduler.queue_time as f64 / makespan,
            ..scheduler.load.clone()
        });
        let mut schedulers: Vec<SchedulerLoad> = loads.collect();
        for (&(from, to), &jobs) in &self.traffic.flows {
            schedulers[from].sent += jobs;
            schedulers[to].received += jobs;
        }
        let shares = || schedulers.iter().map(|load| load.utilization);
        let mean = shares().sum::<f64>() / schedulers.len() as f64;
        Monitoring {
            imbalance: (mean > 0.0).then(|| shares().fold(0.0, f64::max) / mean),
            schedulers,
            links: self.network.links.iter().map(|&(a, b, _)| (a, b)).collect(),
            flows: self
                .traffic
                .flows
                .iter()
                .map(|(&(from, to), &jobs)| Flow { from: from as u32, to: to as u32, jobs })
                .collect(),
            forwarded_jobs: self.traffic.jobs,
            forwards: self.traffic.flows.values().sum(),
            hops: self.traffic.hops,
            priorities: waits
                .into_iter()
                .rev()
                .map(|(priority, (jobs, total))| PriorityWait {
                    priority,
                    jobs,
                    mean_wait: total as f64 / (1000.0 * f64::from(jobs)),
                })
                .collect(),
        }
    }
}
