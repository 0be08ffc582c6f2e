//! What the dump says became of each job, for the comparison with a replay.

use std::sync::Arc;

use gridloom_base::Time;
use gridloom_cluster::{Cluster, NodeIndex, Submission};
use gridloom_formats::slurm::{Dump, JobState};
use gridloom_formats::{Ledger, Trace};
use gridloom_jobs::{Details, Labels, Record};
use gridloom_schema::limits::MAX_PROCESSORS;
use gridloom_schema::report::{Machine, MachineSource};
use gridloom_schema::scenario::Status;

use super::log::{Job, Log};
use super::names::Names;

/// Whatever the dump does not give is `None` or empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoggedJob {
    pub id: Arc<str>,
    pub name: Arc<str>,
    pub user: Arc<str>,
    pub account: Arc<str>,
    /// The partition in which it ran. A job that did not run may list several.
    pub partition: Arc<str>,
    pub qos: Arc<str>,
    pub state: JobState,
    pub eligible: Option<Time>,
    pub first_start: Option<Time>,
    /// It differs from the first start if the job was requeued.
    pub last_start: Option<Time>,
    pub end: Option<Time>,
    /// The nodes of its last run, as Slurm lists them.
    pub node_list: Arc<str>,
    /// The same nodes, by their positions in the baseline's cluster.
    pub nodes: Vec<NodeIndex>,
    /// Whether the job did not run to its end in the dump, so that its run time in a replay is an estimate.
    pub is_run_estimated: bool,
}

impl LoggedJob {
    pub(super) fn of<'a>(
        log: &Log<'a>,
        job: &Job<'a>,
        names: &mut Names<'a>,
        is_run_estimated: bool,
    ) -> Self {
        let last_run = job.rows().rfind(|row| log.has_run(row)).unwrap_or(job.last);
        Self {
            id: Arc::clone(&job.last.id),
            name: Arc::clone(&job.last.name),
            user: Arc::clone(&job.last.user),
            account: Arc::clone(&job.last.account),
            partition: Arc::clone(&last_run.partition),
            qos: Arc::clone(&job.last.qos),
            state: job.last.state,
            eligible: job.first().eligible,
            first_start: job.rows().find_map(|row| log.start_of(row)),
            last_start: log.start_of(last_run),
            end: job.last.end,
            node_list: Arc::clone(&last_run.node_list),
            nodes: names.nodes(&last_run.node_list).to_vec(),
            is_run_estimated,
        }
    }
}

/// The jobs as a trace, in the same order. Each arrives when it was submitted, and waits until its first start.
pub(super) fn trace(
    dumps: &[Arc<Dump>],
    log: &Log<'_>,
    jobs: &[Submission],
    cluster: &Cluster,
) -> Trace {
    let records =
        log.jobs.iter().zip(jobs).map(|(job, submission)| record(log, job, submission, cluster));
    let cpus: u64 = cluster.nodes.iter().map(|node| u64::from(node.cpus)).sum();
    let names: Vec<String> = dumps.iter().map(|dump| dump.name.clone()).collect();
    let mut ledger = dumps[0].ledger.clone();
    if dumps.len() > 1 {
        ledger = Ledger { columns: ledger.columns, dumps: names.clone(), ..Ledger::default() };
        for dump in dumps {
            ledger.absorb(&dump.ledger);
        }
    }
    Trace {
        name: names.join(", "),
        format: dumps[0].format,
        workload: records.collect(),
        machine: Machine { processors: narrow(cpus), source: MachineSource::Header },
        ledger,
        clock: Some(dumps[0].clock.clone()),
    }
}

fn narrow(cpus: u64) -> u32 {
    cpus.clamp(1, MAX_PROCESSORS.into()) as u32
}

fn record<'a>(
    log: &Log<'a>,
    job: &Job<'a>,
    submission: &Submission,
    cluster: &'a Cluster,
) -> Record<'a> {
    let row = job.rows().rfind(|row| log.has_run(row)).unwrap_or(job.last);
    let request = &submission.request;
    let is_allocated = row.allocated.cpus > 0;
    let resources = if is_allocated { &row.allocated } else { &row.requested };
    let association = &cluster.associations[submission.association];
    let partition = &cluster.partitions[submission.partitions[0]].name;
    let asked_gpus = request.gpus_per_node.count.saturating_mul(request.min_nodes);
    let figures = gridloom_jobs::Job {
        submit: submission.submit,
        run: submission.run,
        estimate: submission.limit,
        width: narrow(if is_allocated { row.allocated.cpus.into() } else { request.cpus() }),
    };
    let first_start = job.rows().find_map(|row| log.start_of(row));
    Record {
        labels: Labels {
            user: association.user.as_deref().unwrap_or_default(),
            account: &association.account,
            partition: if row.partition.is_empty() { partition } else { &row.partition },
            qos: &cluster.qos[submission.qos].name,
            status: match job.last.state {
                JobState::Ended(status) => status,
                JobState::Pending | JobState::Running => Status::Unknown,
            },
            ..Labels::default()
        },
        recorded_wait: first_start
            .filter(|&start| start >= job.submit)
            .map(|start| start - job.submit),
        details: Details {
            node_count: resources.nodes.max(request.min_nodes),
            node_list: &row.node_list,
            memory_mib: resources.memory_mib,
            milli_gpus: resources.gpus.max(asked_gpus).saturating_mul(1_000),
            submit_line: &row.submit_line,
            ..Details::default()
        },
        line: job.first().line,
        ..Record::new(&*job.last.id, figures)
    }
}
