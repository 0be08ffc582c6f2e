//! Makes the engine's jobs from a log's. No recorded start is read here.

use std::sync::Arc;

use gridloom_base::Time;
use gridloom_cluster::{PartitionIndex, PreemptType, Request, Submission};
use gridloom_formats::slurm::JobState;
use gridloom_schema::scenario::Status;
use rustc_hash::{FxHashMap, FxHashSet};

use super::arrays::array_tasks;
use super::dependencies::Resolver;
use super::log::{Job, Log};
use super::names::Names;
use super::release;
use super::remarks::{Remark, Remarks};
use super::request::{Evidence, PartitionFacts};
use super::run_times::RunTimes;
use crate::submit_line::{Constraint, SubmitLine};
use crate::{Built, DumpClock, SiteError};

/// Slurm plans a job without a time limit as if it had one of a year.
const NO_LIMIT: Time = Time::from_secs(365 * 86_400);

pub(super) struct Submissions {
    pub jobs: Vec<Submission>,
    /// Whether each job's run time is an estimate.
    pub are_estimated: Vec<bool>,
    pub remarks: Remarks,
}

/// The `baseline` is the cluster on which the log was made, and `built` is the one that is simulated.
pub(super) fn of_log(
    log: &Log<'_>,
    baseline: &Built,
    built: &Built,
    clock: &DumpClock,
) -> Result<Submissions, SiteError> {
    let no_line = SubmitLine::default();
    let mut maker = Maker {
        log,
        built,
        clock,
        preempts: baseline.cluster.preempt_type != PreemptType::None,
        names: Names::new(built),
        facts: facts_by_partition(baseline, built),
        run_times: RunTimes::new(log),
        resolver: Resolver::new(log),
        constraints: FxHashMap::default(),
        requests: FxHashSet::default(),
        remarks: Remarks::default(),
    };
    let mut jobs = Vec::with_capacity(log.jobs.len());
    let mut are_estimated = Vec::with_capacity(log.jobs.len());
    for (index, (job, array)) in log.jobs.iter().zip(array_tasks(log)).enumerate() {
        let line = job.line.as_deref().unwrap_or(&no_line);
        let (submission, is_estimated) = maker.submission(index, line)?;
        jobs.push(Submission { array, ..submission });
        are_estimated.push(is_estimated);
    }
    Ok(Submissions { jobs, are_estimated, remarks: maker.remarks })
}

fn facts_by_partition(baseline: &Built, built: &Built) -> Vec<PartitionFacts> {
    let names = Names::new(baseline);
    let facts = |own: &Built, index| {
        PartitionFacts::of(&own.cluster, index, own.defaults.partitions[index])
    };
    let partitions = built.cluster.partitions.iter().enumerate();
    let in_baseline = |name: &str| names.partition(name).map(|index| facts(baseline, index));
    partitions
        .map(|(index, own)| in_baseline(&own.name).unwrap_or_else(|| facts(built, index)))
        .collect()
}

struct Maker<'a, 'b> {
    log: &'b Log<'a>,
    built: &'a Built,
    clock: &'b DumpClock,
    preempts: bool,
    names: Names<'a>,
    facts: Vec<PartitionFacts>,
    run_times: RunTimes<'a>,
    resolver: Resolver<'a>,
    constraints: FxHashMap<&'a str, Constraint>,
    requests: FxHashSet<Arc<Request>>,
    remarks: Remarks,
}

fn lacks(job: &Job<'_>, what: String) -> SiteError {
    SiteError::Whole(format!(
        "Job {:.40} needs {what}, which the cluster does not have.",
        job.last.id
    ))
}

impl<'a> Maker<'a, '_> {
    /// Says too whether the run time is an estimate.
    fn submission(
        &mut self,
        index: usize,
        line: &SubmitLine<'a>,
    ) -> Result<(Submission, bool), SiteError> {
        let job = &self.log.jobs[index];
        let (user, account) = self.names.user_and_account(job);
        let association = self.names.association(user, account);
        let association = association
            .ok_or_else(|| lacks(job, format!("the user {user:.40} in {account:.40}")))?;
        let qos = match job.qos() {
            "" => self.built.defaults.qos[association],
            name => {
                self.names.qos(name).ok_or_else(|| lacks(job, format!("the QOS {name:.40}")))?
            }
        };
        let partitions = self.partitions(job)?;
        let resolved = self.resolver.next(self.log, index)?;
        self.remarks.count_job(job, line, resolved.is_partial);
        let (begin, remark) = release::of_job(self.log, job, line, resolved.is_partial, self.clock);
        if let Some(remark) = remark {
            self.remarks.count(remark);
        }
        let estimate = self.estimated_run(job);
        let mut submission = Submission {
            submit: job.submit,
            begin,
            run: estimate.unwrap_or(job.last.elapsed),
            limit: job.last.limit.or(line.limit).unwrap_or(NO_LIMIT),
            succeeds: succeeds(job.last.state),
            association,
            qos,
            request: self.request(job, line, partitions[0]),
            partitions,
            nice: line.nice,
            reservation: self.reservation(job),
            array: None,
            dependencies: resolved.dependencies,
            can_requeue: line.can_requeue.unwrap_or(self.built.defaults.can_requeue),
            cancelled_at: self.cancellation(job),
            given_start: None,
        };
        self.apply_default_limit(job, line, &mut submission);
        Ok((submission, estimate.is_some()))
    }

    fn partitions(&self, job: &Job<'a>) -> Result<Vec<PartitionIndex>, SiteError> {
        let Some(first) = job.partitions().next() else {
            let only = (!self.built.cluster.partitions.is_empty()).then_some(0);
            let default = self.built.defaults.partition.or(only);
            return Ok(vec![default.ok_or_else(|| lacks(job, "a default partition".into()))?]);
        };
        let mut known = Vec::new();
        for partition in job.partitions().filter_map(|name| self.names.partition(name)) {
            if !known.contains(&partition) {
                known.push(partition);
            }
        }
        if known.is_empty() {
            Err(lacks(job, format!("the partition {first:.40}")))
        } else {
            Ok(known)
        }
    }

    fn request(
        &mut self,
        job: &Job<'a>,
        line: &SubmitLine<'a>,
        partition: PartitionIndex,
    ) -> Arc<Request> {
        // A job that waits again after a requeue has no allocation, and its earlier run has.
        let row = job.rows().rfind(|row| self.log.has_run(row)).unwrap_or(job.last);
        let evidence = Evidence::new(line, row, &self.facts[partition]);
        let mut request = evidence.request(&self.built.defaults.partitions[partition]);
        let text = job.constraint();
        let constraint = self.constraints.entry(text).or_insert_with(|| Constraint::parse(text));
        request.constraint.clone_from(&constraint.alternatives);
        if constraint.is_loosened {
            self.remarks.count_unmodelled("constraints with brackets or counts of nodes");
        }
        request.excluded_nodes = self.names.nodes(line.excluded_nodes).to_vec();
        let named = self.names.nodes(line.only_nodes);
        if named.len() >= request.min_nodes as usize {
            request.only_nodes = named.to_vec();
        } else if !line.only_nodes.is_empty() {
            self.remarks.count_unmodelled(
                "a --nodelist that names only some of their nodes, or unknown ones",
            );
        }
        if let Some(known) = self.requests.get(&request) {
            return Arc::clone(known);
        }
        let request = Arc::new(request);
        self.requests.insert(Arc::clone(&request));
        request
    }

    fn reservation(&mut self, job: &Job<'a>) -> Option<usize> {
        let list = job.label(&job.last.reservation, |line| line.reservation);
        let found = list.split(',').find_map(|name| self.names.reservation(name, job.last.submit));
        if found.is_none() && !list.is_empty() {
            self.remarks.count_unmodelled("reservations that the files do not describe");
        }
        found
    }

    /// Gives `None` if the job's last run is its whole run.
    fn estimated_run(&mut self, job: &Job<'a>) -> Option<Time> {
        let remark = match job.last.state {
            JobState::Pending | JobState::Running => Remark::Unfinished,
            _ if !self.log.has_run(job.last) => Remark::CancelledInQueue,
            // Without preemption in the model, the job must end when it did, to hold its nodes no longer.
            JobState::Ended(Status::Preempted) if self.preempts => Remark::PreemptedForGood,
            JobState::Ended(_) => return None,
        };
        self.remarks.count(remark);
        let longest = job.rows().map(|row| row.elapsed).max().unwrap_or_default();
        Some(self.run_times.estimate(job.last, longest))
    }

    /// A job that was cancelled while it ran needs no time for that, as its run ends there.
    fn cancellation(&self, job: &Job<'a>) -> Option<Time> {
        let has_left_queue = job.last.state.has_ended() && !self.log.has_run(job.last);
        has_left_queue.then(|| job.last.end.unwrap_or(job.last.submit).max(job.submit))
    }

    /// A job that named no time limit follows its partition's default, in a what-if too.
    fn apply_default_limit(
        &self,
        job: &Job<'a>,
        line: &SubmitLine<'a>,
        submission: &mut Submission,
    ) {
        let partition = submission.partitions[0];
        let old_default = self.facts[partition].default_limit();
        let shows_default = line.is_complete && job.last.limit == old_default;
        if line.limit.is_some() || !(job.last.limit.is_none() || shows_default) {
            return;
        }
        let default = self.built.defaults.partitions[partition].time;
        submission.limit = default.unwrap_or(NO_LIMIT);
        if default != old_default && submission.run > submission.limit {
            submission.run = submission.limit;
            submission.succeeds = false;
        }
    }
}

fn succeeds(state: JobState) -> bool {
    match state {
        JobState::Pending | JobState::Running => true,
        JobState::Ended(status) => matches!(status, Status::Completed | Status::Unknown),
    }
}
