//! What the user should know of how the jobs were read, counted and put into sentences.

use std::collections::BTreeMap;
use std::sync::Arc;

use gridloom_base::Time;
use gridloom_base::text::counted;
use gridloom_cluster::Submission;
use gridloom_formats::slurm::Dump;
use gridloom_schema::report::{Repair, SkipReason};

use super::log::{Job, Log};
use super::names::Names;
use crate::submit_line::{LICENCES, OTHER_GRES, SubmitLine};
use crate::{Built, DumpClock};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Remark {
    Unfinished,
    CancelledInQueue,
    Requeued,
    PreemptedForGood,
    NoSubmitLine,
    UnknownParent,
    NeverEligible,
    UnknownRelease,
}

impl Remark {
    /// The words that come before the count of jobs, and those after it.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Unfinished => (
                "The dump ends before the end of",
                "A replay takes such a run time from the median of similar runs.",
            ),
            Self::CancelledInQueue => (
                "A cancellation in the queue ended",
                "Such a job waits until its End, or leaves at once if the dump has none.",
            ),
            Self::Requeued => (
                "Slurm requeued",
                "Such a job is submitted once, and its run time is that of its last run.",
            ),
            Self::PreemptedForGood => (
                "Preemption ended",
                "Such a job's whole run time is taken from the median of similar runs.",
            ),
            Self::NoSubmitLine => (
                "The submit line is missing for",
                "Eligible stands in for dependencies and throttles, and the allocation for the request.",
            ),
            Self::UnknownParent => (
                "The dump lacks a job that is awaited by",
                "Such a dependency counts as met, at Eligible if the dump has it.",
            ),
            Self::NeverEligible => (
                "The dump shows no release of",
                "Such a job was held, or waited for another, and it never starts in a replay.",
            ),
            Self::UnknownRelease => (
                "Without Eligible, the end of a hold is unknown for",
                "Such a job is eligible at once.",
            ),
        }
    }
}

#[derive(Default)]
pub(super) struct Remarks {
    counts: BTreeMap<Remark, u32>,
    unmodelled: BTreeMap<&'static str, u32>,
}

impl Remarks {
    pub fn count(&mut self, remark: Remark) {
        *self.counts.entry(remark).or_default() += 1;
    }

    pub fn count_unmodelled(&mut self, what: &'static str) {
        *self.unmodelled.entry(what).or_default() += 1;
    }

    /// Counts what the job's rows and its submit line show by themselves.
    pub fn count_job(&mut self, job: &Job<'_>, line: &SubmitLine<'_>, lacks_parent: bool) {
        let remarks = [
            (Remark::Requeued, !job.earlier.is_empty()),
            (Remark::NoSubmitLine, job.line.is_none()),
            (Remark::UnknownParent, lacks_parent),
        ];
        for (remark, _) in remarks.into_iter().filter(|&(_, applies)| applies) {
            self.count(remark);
        }
        let mut unmodelled = line.not_modelled.clone();
        unmodelled.extend(job.last.requested.other.as_deref().map(words_for_resource));
        if job.id.part.is_some() {
            unmodelled.push("a common start with the other parts of a heterogeneous job");
        }
        unmodelled.sort_unstable();
        unmodelled.dedup();
        for what in unmodelled {
            self.count_unmodelled(what);
        }
    }

    pub fn notes(&self) -> impl Iterator<Item = String> {
        self.counts.iter().map(|(remark, &count)| {
            let (before, after) = remark.words();
            format!("{before} {}. {after}", counted(count, "job"))
        })
    }

    pub fn not_modelled(&self) -> impl Iterator<Item = String> {
        let sentence = |(what, &count)| format!("{} asked for {what}.", counted(count, "job"));
        self.unmodelled.iter().map(sentence)
    }
}

fn words_for_resource(name: &str) -> &'static str {
    match name.split('/').next() {
        Some("license") => LICENCES,
        Some("bb") => "burst buffers",
        _ => OTHER_GRES,
    }
}

/// What the reader skipped, repaired or doubted. Steps and ranges of tasks are no faults.
fn of_reading(dump: &Dump) -> impl Iterator<Item = String> {
    let ledger = &dump.ledger;
    let skipped = ledger.skipped.iter().filter(|tally| tally.reason != SkipReason::JobStep);
    let skipped = skipped.map(|tally| format!("Skipped {}", tally.describe("record")));
    let repairs = ledger.repairs.iter().filter(|tally| tally.reason != Repair::ArrayRange);
    let repairs = repairs.map(|tally| tally.describe("record"));
    let all = skipped.chain(repairs).chain(ledger.doubts.iter().cloned());
    all.map(|sentence| format!("{}: {sentence}", dump.name))
}

pub(super) fn of_dumps(dumps: &[Arc<Dump>], log: &Log<'_>) -> Vec<String> {
    let mut notes: Vec<String> = dumps.iter().flat_map(|dump| of_reading(dump)).collect();
    if log.repeated_rows > 0 {
        let rows = counted(log.repeated_rows, "row");
        notes.push(format!("Skipped {rows}: the same run as in another row, so it counts once."));
    }
    notes
}

pub(super) fn of_first_state(
    jobs: &[Submission],
    passes_from: Time,
    clock: &DumpClock,
) -> Option<String> {
    let given = jobs.iter().filter(|job| job.given_start.is_some()).count();
    (given > 0).then(|| {
        format!(
            "The dump lacks the jobs that ended before {}, so the starts of {} before then are taken as given.",
            clock.date_of(passes_from),
            counted(given as u64, "job")
        )
    })
}

/// The files describe today's nodes, and some of the dump's may have been retired since.
pub(super) fn of_unknown_nodes(log: &Log<'_>, built: &Built) -> Option<String> {
    let mut names = Names::new(built);
    let listed = log.runs().map(|(_, row, _)| row).filter(|row| !row.node_list.is_empty());
    let mut strays = listed
        .filter(|row| names.nodes(&row.node_list).len() < row.allocated.nodes.max(1) as usize);
    let example = &strays.next()?.node_list;
    Some(format!(
        "The cluster lacks nodes that were used by {}, as in {example:.60}. Without them, waits come out longer.",
        counted(strays.count() as u64 + 1, "job")
    ))
}
