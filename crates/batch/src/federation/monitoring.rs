//! The figures that a federation has beyond a grid's.

use std::collections::BTreeMap;
use std::ops::Range;

use gridloom_base::{Time, Work};
use gridloom_schedule::metrics::measured_span;
use gridloom_schema::report::{Flow, Monitoring, PriorityWait, SchedulerLoad};
use gridloom_schema::scenario::Restart;

use super::Federating;

#[derive(Default)]
pub(super) struct Traffic {
    /// The number of forwards from each scheduler to each other one.
    flows: BTreeMap<(usize, usize), u32>,
    /// The number of jobs that were forwarded at least once.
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
    /// The run must have ended. Waits and utilization cover the `measured` jobs, as a grid's metrics do.
    /// The counts of jobs and the queues' lengths cover the whole run.
    pub fn monitoring(&self, measured: Range<usize>) -> Monitoring {
        let schedulers = self.loads(measured_span(&self.engine.schedule().jobs, &measured));
        let utilizations = || schedulers.iter().map(|load| load.utilization);
        let mean = utilizations().sum::<f64>() / schedulers.len() as f64;
        let highest = utilizations().fold(0.0, f64::max);
        let flow = |(&(from, to), &jobs)| Flow { from: from as u32, to: to as u32, jobs };
        Monitoring {
            imbalance: (mean > 0.0).then(|| highest / mean),
            schedulers,
            links: self.network.links.iter().map(|link| (link.a, link.b)).collect(),
            flows: self.traffic.flows.iter().map(flow).collect(),
            forwarded_jobs: self.traffic.jobs,
            forwards: self.traffic.flows.values().sum(),
            hops: self.traffic.hops,
            priorities: self.waits_by_priority(measured),
        }
    }

    /// Utilization is over `span`, if there is one.
    fn loads(&self, span: Option<Range<Time>>) -> Vec<SchedulerLoad> {
        let mut work: Vec<Work> = vec![0; self.schedulers.len()];
        let mut first_submit = Time::MAX;
        let mut last_finish = Time::ZERO;
        let schedule = self.engine.schedule();
        for attempt in &schedule.attempts {
            let job = schedule.job(attempt.job);
            let length = span.as_ref().map_or(attempt.length(), |span| attempt.length_within(span));
            work[self.owners[attempt.site.index()]] += length.on(job.width);
            first_submit = first_submit.min(job.submit);
            last_finish = last_finish.max(attempt.finish);
        }
        let divisor = |length: Time| length.millis().max(1) as f64;
        let makespan = divisor(last_finish - first_submit);
        let period = span.map_or(makespan, |span| divisor(span.end - span.start));

        let mut loads = Vec::new();
        for (scheduler, work) in self.schedulers.iter().zip(work) {
            loads.push(SchedulerLoad {
                utilization: work as f64 / (period * f64::from(scheduler.load.processors)),
                mean_queue: scheduler.queue_time as f64 / makespan,
                ..scheduler.load.clone()
            });
        }
        for (&(from, to), &jobs) in &self.traffic.flows {
            loads[from].sent += jobs;
            loads[to].received += jobs;
        }
        self.count_starts_and_returns(&mut loads);
        loads
    }

    fn count_starts_and_returns(&self, loads: &mut [SchedulerLoad]) {
        let schedule = self.engine.schedule();
        let mut returns = vec![0; loads.len()];
        for attempt in &schedule.attempts {
            let owner = self.owners[attempt.site.index()];
            loads[owner].ran += 1;
            let returns_to = match self.restart {
                Restart::Site => owner,
                Restart::Broker => self.entrants[attempt.job.index()].scheduler as usize,
            };
            returns[returns_to] += u32::from(!attempt.is_last());
        }
        for (load, count) in loads.iter_mut().zip(returns) {
            load.returned = schedule.setbacks.is_some().then_some(count);
        }
    }

    /// The highest priority comes first.
    fn waits_by_priority(&self, measured: Range<usize>) -> Vec<PriorityWait> {
        let schedule = self.engine.schedule();
        let mut sums = BTreeMap::<i32, (u32, u128)>::new();
        for attempt in &schedule.attempts {
            if attempt.is_last() && measured.contains(&attempt.job.index()) {
                let priority = self.entrants[attempt.job.index()].priority;
                let (jobs, waits) = sums.entry(priority).or_default();
                *jobs += 1;
                *waits += schedule.wait(attempt).wide();
            }
        }
        let mean = |(priority, (jobs, waits)): (i32, (u32, u128))| PriorityWait {
            priority,
            jobs,
            mean_wait: waits as f64 / (1000.0 * f64::from(jobs)),
        };
        sums.into_iter().rev().map(mean).collect()
    }
}
