//! Where the readers of tables and of JSON hand in the rows of a dump.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use gridloom_base::text::count;
use gridloom_schema::limits::MAX_LINE_BYTES;
use gridloom_schema::report::{Repair, SkipReason};
use gridloom_schema::scenario::Status;

use super::{DumpRow, JobState, Resources};
use crate::trace::accounted::Accounted;
use crate::trace::amounts::{GpuCount, stored};
use crate::trace::collector::{Collector, UNKNOWN, time};
use crate::trace::table::JobArray;
use crate::{Cause, Ledger};

/// A row takes far more memory here than in a trace, so a dump has a lower limit.
const MAX_ROWS: u32 = 3_000_000;
/// No submit line can be left out, as in a trace, so there is room for more of them.
const MAX_TEXT_BYTES: usize = 1 << 30;

#[derive(Default)]
pub(crate) struct DumpCollector {
    rows: Vec<DumpRow>,
    /// It keeps the account of the records, and is given no jobs.
    pub account: Collector,
    /// Thousands of rows share each user, partition and submit line.
    texts: HashSet<Arc<str>>,
    text_bytes: usize,
    /// The rows that the latest record gave.
    latest: Range<usize>,
    /// The further lines of their submit line.
    continuation: String,
}

impl DumpCollector {
    pub fn text(&mut self, text: &str) -> Arc<str> {
        if let Some(known) = self.texts.get(text) {
            return Arc::clone(known);
        }
        let new: Arc<str> = text.into();
        self.text_bytes += text.len();
        self.texts.insert(Arc::clone(&new));
        new
    }

    /// Reads the items of a list of trackable resources, such as `("gres/gpu:a100", 2.0)`. Memory is in MiB.
    pub fn resources<'a>(&mut self, items: impl Iterator<Item = (&'a str, f64)>) -> Resources {
        let mut resources = Resources::default();
        let mut gpus = GpuCount::default();
        let mut kinds = Vec::new();
        for (name, amount) in items {
            let (class, detail) = name.split_once('/').unwrap_or((name, ""));
            let is = |word: &str| class.eq_ignore_ascii_case(word);
            let (generic, kind) = detail.split_once(':').unwrap_or((detail, ""));
            if is("cpu") {
                resources.cpus = stored(amount);
            } else if is("node") {
                resources.nodes = stored(amount);
            } else if is("mem") {
                resources.memory_mib = stored(amount);
            } else if is("gres") && generic.eq_ignore_ascii_case("gpu") {
                gpus.add(detail, amount);
                kinds.extend((!kind.is_empty()).then_some(kind));
            } else if (is("gres") || is("license") || is("bb")) && amount > 0.0 {
                resources.other.get_or_insert_with(|| self.text(name));
            }
        }
        resources.gpus = stored(gpus.total());
        if let [kind] = kinds[..] {
            resources.gpu_kind = Some(self.text(kind));
        }
        resources
    }

    /// Makes a row of the fields that a trace reads too. A `state` of `None` is one that the dump does not give.
    pub fn row_of(
        &mut self,
        job: &Accounted<'_>,
        state: Option<JobState>,
    ) -> Result<DumpRow, SkipReason> {
        let checked = |seconds: Option<f64>| time(seconds.unwrap_or(UNKNOWN));
        let start = checked(job.if_it_happened(job.start))?;
        let end = checked(job.if_it_happened(job.end))?;
        let state = state.unwrap_or(match (start, end) {
            (Some(_), None) if job.elapsed.is_none() => JobState::Running,
            _ => JobState::Ended(Status::Unknown),
        });
        // For a job that has not come so far, some versions print the start or the end that they expect.
        let start = start.filter(|_| state != JobState::Pending);
        let end = end.filter(|_| state.has_ended());
        let span = start.zip(end).map(|(start, end)| (end - start).secs());
        if job.elapsed.is_none() && span.is_some_and(|span| span < 0.0) {
            return Err(SkipReason::EndsBeforeStart);
        }
        let elapsed = job.elapsed.or(span.map(|span| span - job.suspended));
        let has_no_nodes = job.details.node_list.eq_ignore_ascii_case("None assigned");
        Ok(DumpRow {
            id: job.id.into(),
            cluster: self.text(job.labels.origin),
            user: self.text(job.labels.user),
            account: self.text(job.labels.account),
            partition: self.text(job.labels.partition),
            qos: self.text(job.labels.qos),
            state,
            submit: checked(job.submit)?.ok_or(SkipReason::NoSubmitTime)?,
            eligible: checked(job.if_it_happened(job.eligible))?,
            start,
            end,
            elapsed: checked(elapsed)?.unwrap_or_default(),
            limit: checked(job.limit.filter(|&limit| limit > 0.0))?,
            node_list: self.text(if has_no_nodes { "" } else { job.details.node_list }),
            ..DumpRow::default()
        })
    }

    /// Adds one row, or one for each task if the id is that of a range of tasks.
    pub fn add(&mut self, row: DumpRow) -> Result<(), Cause> {
        self.end_record();
        let id = Arc::clone(&row.id);
        let array = JobArray::parse(&id);
        let row_count = array.as_ref().map_or(1, JobArray::task_count);
        self.check_limits(row_count)?;
        match array {
            Some(array) => {
                self.account.ledger.repair(Repair::ArrayRange, row.line);
                let row = DumpRow { throttle: array.throttle.or(row.throttle), ..row };
                let task = |id: String| DumpRow { id: id.into(), ..row.clone() };
                self.rows.extend(array.task_ids().map(task));
            }
            None => self.rows.push(row),
        }
        self.latest.end = self.rows.len();
        self.account.ledger.read += row_count as u32;
        Ok(())
    }

    fn check_limits(&self, new_rows: u64) -> Result<(), Cause> {
        let limit = if self.rows.len() as u64 + new_rows > MAX_ROWS.into() {
            format!("{} jobs", count(MAX_ROWS))
        } else if self.text_bytes > MAX_TEXT_BYTES {
            format!("{} MiB of names and submit lines", MAX_TEXT_BYTES >> 20)
        } else {
            return Ok(());
        };
        Err(Cause::Malformed(format!(
            "the dump passes the cluster model's limit of {limit}. Dump a shorter time, with -S and -E."
        )))
    }

    /// Adds a line to the submit line of the latest record.
    pub fn continue_submit_line(&mut self, text: &str) {
        if self.continuation.len() < MAX_LINE_BYTES {
            self.continuation.push('\n');
            self.continuation.push_str(text);
        }
    }

    /// After this, no line can continue the latest record.
    pub fn end_record(&mut self) {
        if !self.continuation.is_empty() && !self.latest.is_empty() {
            let first_line = &self.rows[self.latest.start].submit_line;
            let whole = format!("{first_line}{}", self.continuation);
            let whole = self.text(&whole);
            for row in &mut self.rows[self.latest.clone()] {
                row.submit_line = Arc::clone(&whole);
            }
        }
        self.continuation.clear();
        self.latest = self.rows.len()..self.rows.len();
    }

    pub fn finish(mut self) -> Result<(Vec<DumpRow>, Ledger), Cause> {
        self.end_record();
        self.account.check_has_jobs()?;
        self.rows.shrink_to_fit();
        Ok((self.rows, self.account.ledger))
    }
}
