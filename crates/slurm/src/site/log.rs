//! The rows of one or more dumps, gathered into jobs.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use gridloom_base::Time;
use gridloom_formats::slurm::{Dump, DumpRow, JobState};
use gridloom_schema::scenario::Status;
use rustc_hash::FxHashMap;

use crate::SiteError;
use crate::submit_line::SubmitLine;

/// The jobs are in order of submit time, then id, then task.
pub(crate) struct Log<'a> {
    pub jobs: Vec<Job<'a>>,
    /// Whether the dump records when jobs started, and when they became eligible.
    pub has_starts: bool,
    pub has_eligible_times: bool,
    pub last_moment: Time,
    /// The rows that tell of the same run as another.
    pub repeated_rows: u32,
}

pub(crate) struct Job<'a> {
    pub submit: Time,
    pub id: JobNumber,
    /// The runs that were cut short and requeued, in order.
    pub earlier: Vec<&'a DumpRow>,
    pub last: &'a DumpRow,
    pub line: Option<Rc<SubmitLine<'a>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct JobNumber {
    /// An id that was made anonymous may have no number.
    pub number: Option<u32>,
    pub task: Option<u32>,
    /// Its place in a heterogeneous job.
    pub part: Option<u32>,
}

impl JobNumber {
    fn of(id: &str) -> Self {
        let (id, part) = id.split_once('+').unwrap_or((id, ""));
        let (number, task) = id.split_once('_').unwrap_or((id, ""));
        Self { number: number.parse().ok(), task: task.parse().ok(), part: part.parse().ok() }
    }
}

impl<'a> Job<'a> {
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &'a DumpRow> {
        self.earlier.iter().copied().chain([self.last])
    }

    pub fn first(&self) -> &'a DumpRow {
        self.earlier.first().copied().unwrap_or(self.last)
    }

    /// A label from the dump's column, or else from the submit line.
    pub fn label(&self, column: &'a str, option: fn(&SubmitLine<'a>) -> &'a str) -> &'a str {
        match &self.line {
            Some(line) if column.is_empty() => option(line),
            _ => column,
        }
    }

    /// A job that has started shows only the partition that took it, and its submit line has them all.
    pub fn partitions(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let column: &str = &self.last.partition;
        let typed = self.line.as_ref().map_or("", |line| line.partitions);
        let is_as_typed = column.is_empty() || typed.split(',').any(|name| name == column);
        let list = if is_as_typed { typed } else { column };
        list.split(',').filter(|name| !name.is_empty())
    }

    pub fn constraint(&self) -> &'a str {
        self.label(&self.last.constraints, |line| line.constraint)
    }

    pub fn qos(&self) -> &'a str {
        self.label(&self.last.qos, |line| line.qos)
    }
}

impl<'a> Log<'a> {
    pub fn of_dumps(dumps: &'a [Arc<Dump>]) -> Result<Self, SiteError> {
        let rows = dumps.iter().flat_map(|dump| &dump.rows);
        check_one_cluster(rows.clone())?;
        let mut rows: Vec<_> = rows.map(|row| (JobNumber::of(&row.id), row)).collect();
        rows.sort_by_key(|&(id, row)| (id, &row.id, row.submit, row.start.unwrap_or(Time::MAX)));

        let row_count = rows.len();
        let mut jobs: Vec<Job<'_>> = Vec::with_capacity(row_count);
        for (id, row) in rows {
            match jobs.last_mut().filter(|job| job.last.id == row.id && job.last.user == row.user) {
                Some(job) if is_same_run(job.last, row) => {
                    job.last = std::cmp::max_by_key(job.last, row, |row| progress(row));
                }
                // An older dump saw the job before its requeue, and the newer one has only its last run.
                Some(job) if !job.last.state.has_ended() => job.last = row,
                Some(job) if may_be_requeued(job.last) => {
                    job.earlier.push(job.last);
                    job.last = row;
                }
                // Slurm uses an id again, once its numbers have wrapped around.
                _ => jobs.push(Job {
                    submit: row.submit,
                    id,
                    earlier: Vec::new(),
                    last: row,
                    line: None,
                }),
            }
        }
        let kept: usize = jobs.iter().map(|job| job.earlier.len() + 1).sum();
        align_arrays(&mut jobs);
        jobs.sort_by_key(|job| job.submit);
        read_submit_lines(&mut jobs);
        Ok(Self { repeated_rows: (row_count - kept) as u32, ..Self::of_jobs(jobs) })
    }

    pub fn of_jobs(jobs: Vec<Job<'a>>) -> Self {
        let rows = || jobs.iter().flat_map(Job::rows);
        let latest =
            |row: &DumpRow| row.end.unwrap_or(row.start.unwrap_or(row.submit) + row.elapsed);
        let has_starts = rows().any(|row| row.start.is_some());
        let has_eligible_times = rows().any(|row| row.eligible.is_some());
        let last_moment = rows().map(|row| latest(row).max(row.submit)).max().unwrap_or_default();
        Self { jobs, has_starts, has_eligible_times, last_moment, repeated_rows: 0 }
    }

    /// Without starts, a job that was cancelled in the queue is told by its state and its elapsed time of zero.
    pub fn has_run(&self, row: &DumpRow) -> bool {
        match row.state {
            JobState::Pending => false,
            JobState::Running => true,
            JobState::Ended(_) if row.elapsed > Time::ZERO => true,
            JobState::Ended(Status::Cancelled) => false,
            JobState::Ended(_) => row.start.is_some() || !self.has_starts,
        }
    }

    /// The start of a run. Old versions give one to a job that was cancelled in the queue, too.
    pub fn start_of(&self, row: &DumpRow) -> Option<Time> {
        row.start.filter(|_| self.has_run(row))
    }

    /// Each recorded run, with its start and its end. One that goes on ends at the dump's last moment.
    pub fn runs(&self) -> impl Iterator<Item = (&Job<'a>, &'a DumpRow, Range<Time>)> {
        let rows = self.jobs.iter().flat_map(|job| job.rows().map(move |row| (job, row)));
        rows.filter_map(|(job, row)| {
            let start = self.start_of(row)?;
            Some((job, row, start..start + row.elapsed))
        })
    }
}

fn check_one_cluster<'a>(rows: impl Iterator<Item = &'a DumpRow>) -> Result<(), SiteError> {
    let mut names = rows.map(|row| &row.cluster).filter(|name| !name.is_empty());
    let Some(first) = names.next() else { return Ok(()) };
    match names.find(|&name| name != first) {
        Some(other) => Err(SiteError::Whole(format!(
            "The jobs are of several clusters, such as {first:.40} and {other:.40}. Dump one of them, with sacct -M."
        ))),
        None => Ok(()),
    }
}

fn is_same_run(one: &DumpRow, other: &DumpRow) -> bool {
    let have_other_starts = one.start.zip(other.start).is_some_and(|(one, other)| one != other);
    one.submit == other.submit && !have_other_starts
}

/// Of two dumps that tell of one run, the later knows more.
fn progress(row: &DumpRow) -> (bool, bool, Time) {
    (row.state.has_ended(), row.state != JobState::Pending, row.elapsed)
}

fn may_be_requeued(row: &DumpRow) -> bool {
    use Status::{NodeFail, Preempted, Requeued, Unknown};
    matches!(row.state, JobState::Ended(Preempted | Requeued | NodeFail | Unknown))
}

/// A task that was requeued shows a later submit time than its array's. The jobs are in order of id.
fn align_arrays(jobs: &mut [Job<'_>]) {
    let are_siblings = |one: &Job<'_>, other: &Job<'_>| {
        let are_tasks = one.id.task.is_some() && other.id.task.is_some();
        let is_same_array = one.id.number.is_some() && one.id.number == other.id.number;
        are_tasks && is_same_array && one.last.user == other.last.user
    };
    for tasks in jobs.chunk_by_mut(are_siblings) {
        let submit = tasks.iter().map(|task| task.submit).min().unwrap_or_default();
        for task in tasks {
            task.submit = submit;
        }
    }
}

fn read_submit_lines<'a>(jobs: &mut [Job<'a>]) {
    let mut lines = FxHashMap::default();
    // The line of a heterogeneous job does not say which of its options are for which part.
    for job in jobs.iter_mut().filter(|job| job.id.part.is_none()) {
        let text: &'a str = &job.last.submit_line;
        job.line =
            lines.entry(text).or_insert_with(|| SubmitLine::parse(text).map(Rc::new)).clone();
    }
}
