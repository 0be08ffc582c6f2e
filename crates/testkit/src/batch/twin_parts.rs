//! Policies that are made of parts, with the whole queue sorted in each pass and no profile.

use gridloom_base::Time;
use gridloom_batch::Setup;
use gridloom_jobs::Record;
use gridloom_schema::PolicyName;
use gridloom_schema::formula::{Columns, JobValue, OrderValue, parse_order};
use gridloom_schema::scenario::PolicyParts;

use super::twin_carbon::intensity;
use super::twin_site::{Site, Start};

/// What a job's user has in the grid.
#[derive(Clone, Copy, Default)]
pub struct UserState {
    pub queued: usize,
    pub running: usize,
    pub usage: f64,
}

/// What orders can read, beyond a site's believed jobs. Each list has an item for each job.
pub struct Known<'a> {
    pub setup: &'a Setup,
    pub limits: Vec<Time>,
    /// This is empty where the jobs have their own priorities.
    pub priorities: Vec<i32>,
    pub users: Vec<UserState>,
}

pub fn record(setup: &Setup, job: usize) -> Option<Record<'_>> {
    Some(setup.attributes.workload()?.record(job))
}

impl Known<'_> {
    /// Gives the jobs that it started.
    pub fn pass(&self, site: &mut Site<'_>, policy: PolicyName, now: Time) -> Vec<usize> {
        if let PolicyName::BuiltIn(policy) = policy
            && let Some(started) = site.pass(policy, now)
        {
            return started;
        }
        let already_running = site.running.len();
        self.pass_by_parts(site, &self.setup.parts(policy), now);
        site.running[already_running..].iter().map(|start| start.job).collect()
    }

    /// The queue, with the first in line first.
    pub fn line(&self, site: &Site<'_>, parts: &PolicyParts, now: Time) -> Vec<usize> {
        let is_starving = |job: usize| {
            parts.starve_after.is_some_and(|after| now - site.jobs[job].submit >= after.into())
        };
        let (mut line, mut others): (Vec<usize>, Vec<usize>) =
            site.queue.iter().partition(|&&job| is_starving(job));
        self.sort(&mut others, parts.order.as_deref(), site, now);
        line.extend(others);
        line
    }

    fn pass_by_parts(&self, site: &mut Site<'_>, parts: &PolicyParts, now: Time) {
        let mut line = self.line(site, parts, now);
        let mut candidates = line.clone();
        if parts.backfill_order.is_some() {
            candidates.clone_from(&site.queue);
            self.sort(&mut candidates, parts.backfill_order.as_deref(), site, now);
        }

        site.start_in_order(&mut line, now);
        if parts.reservations.count() == 0 {
            return;
        }
        for job in line {
            if site.reservations.len() as u32 == parts.reservations.count() {
                break;
            }
            if site.can_start_now(job, now) {
                site.start(job, now);
            } else {
                site.reservations.push(Start { job, time: site.earliest_start(job, now) });
            }
        }
        for job in candidates {
            let is_reserved = site.reservations.iter().any(|reserved| reserved.job == job);
            if site.queue.contains(&job) && !is_reserved && site.can_start_now(job, now) {
                site.start(job, now);
            }
        }
        site.reservations.clear();
    }

    fn sort(&self, jobs: &mut [usize], formula: Option<&str>, site: &Site<'_>, now: Time) {
        let Some(formula) = formula else { return };
        let headings = self.setup.attributes.workload().map(|workload| workload.number_headings());
        let formula = parse_order(formula, Columns::These(headings.unwrap_or_default()));
        let formula = formula.expect("the formula is right");
        let value = |job: usize| {
            formula.evaluate(&mut Vec::new(), |name| self.value(name, job, site, now)).value
        };
        jobs.sort_by(|&a, &b| value(a).total_cmp(&value(b)));
    }

    fn value(&self, name: OrderValue, job: usize, site: &Site<'_>, now: Time) -> f64 {
        let believed = site.jobs[job];
        let record = record(self.setup, job).unwrap_or(Record::new("", believed));
        let name = match name {
            OrderValue::Column(column) => return record.details.numbers.values[column],
            OrderValue::Job(name) => name,
        };
        match name {
            JobValue::Wait => (now - believed.submit).secs(),
            JobValue::Estimate => self.limits[job].secs(),
            JobValue::Width => believed.width.into(),
            JobValue::Submit => believed.submit.secs(),
            JobValue::Size => site.size.into(),
            JobValue::Prediction => believed.estimate.secs(),
            JobValue::Priority => {
                self.priorities.get(job).copied().unwrap_or(record.priority).into()
            }
            JobValue::Nodes => record.details.node_count.into(),
            JobValue::Gpus => f64::from(record.details.milli_gpus) / 1000.0,
            JobValue::Memory => record.details.memory_mib.into(),
            JobValue::UserQueued => self.users[job].queued as f64,
            JobValue::UserRunning => self.users[job].running as f64,
            JobValue::UserUsage => self.users[job].usage,
            JobValue::Carbon => intensity(self.setup, site.index, now),
        }
    }
}
