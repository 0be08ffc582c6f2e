//! Finds which columns of a table hold which of a job's fields.

use gridloom_base::text::counted;

use crate::Cause;
use crate::table::{Column, Header, Sample};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Field {
    Id,
    Submit,
    Start,
    End,
    Run,
    CpuTime,
    Width,
    Requested,
    Estimate,
    Wait,
    User,
    Partition,
    Site,
    Log,
    Priority,
    Status,
}

/// The headings that each [`Field`] may have, in order of preference. The lists are in the order of the fields.
const NAMES: [&[&str]; 16] = [
    &["jobid", "id", "jobidraw", "job", "jobnumber", "name"],
    &[
        "submit",
        "submittime",
        "submitted",
        "submission",
        "submissiontime",
        "subtime",
        "arrival",
        "arrivaltime",
        "release",
        "releasetime",
    ],
    &["start", "starttime", "startingtime", "started"],
    &["end", "endtime", "finish", "finishtime"],
    &[
        "elapsedraw",
        "elapsed",
        "runtime",
        "run",
        "duration",
        "executiontime",
        "processingtime",
        "burst",
        "bursttime",
        "length",
    ],
    &["cputimeraw", "cputime"],
    &[
        "alloccpus",
        "ncpus",
        "alloctres",
        "procs",
        "processors",
        "nprocs",
        "cpus",
        "cores",
        "width",
        "size",
        "res",
        "requestednumberofresources",
    ],
    &["reqcpus", "reqtres", "reqprocs", "requestedprocessors", "nodes", "nnodes"],
    &[
        "timelimitraw",
        "timelimit",
        "estimate",
        "estimated",
        "estimatedruntime",
        "walltime",
        "requestedtime",
        "reqtime",
        "limit",
    ],
    &["wait", "waittime", "waitingtime"],
    &["user", "username", "userid", "uid", "owner"],
    &["partition", "queue"],
    &["site", "origin", "cluster"],
    &["log", "workloadname"],
    &["priority", "prio"],
    &["state", "status", "finalstate"],
];
/// A table with any of these headings comes from Slurm.
const ONLY_SLURM: &[&str] = &[
    "jobidraw",
    "elapsedraw",
    "cputimeraw",
    "alloccpus",
    "alloctres",
    "reqcpus",
    "reqtres",
    "timelimitraw",
];
/// These columns can hold the separator, as Slurm quotes nothing.
const FREE_TEXT: &[&str] = &[
    "jobname",
    "comment",
    "admincomment",
    "systemcomment",
    "submitline",
    "workdir",
    "constraints",
];
const SACCT_LINE: &str = "From Slurm, run: sacct -a -X -P -S 2026-01-01 \
    -o JobID,User,Partition,Submit,Start,ElapsedRaw,AllocCPUS,Timelimit,State";
const IS_OPENDC: &str = "this is OpenDC's .gwf, a table of workflow tasks, and not the Grid Workloads Format. \
    To read its rows as independent jobs, delete its Dependencies column.";
const NO_HEADER: &str =
    "the table has no header that Gridloom knows. If it is meant as SWF, that needs 18 fields.";

/// Finds the header of a table of jobs in the start of a file.
pub(crate) fn header(head: &str) -> Option<Header> {
    let header = Header::locate(head, &NAMES, 2)?;
    let has = |names| header.find(names).is_some();
    // A heading such as `length` or `name` fits the market's tables too.
    let is_about_jobs = has(NAMES[Field::Submit as usize])
        || has(NAMES[Field::Start as usize])
        || has(&["runtime", "elapsed", "elapsedraw", "duration"]);
    is_about_jobs.then_some(header)
}

fn is_opendc(header: &Header) -> bool {
    header.find(&["workflowid"]).is_some() && header.find(&["dependencies"]).is_some()
}

pub(super) struct Layout {
    /// The header's line is 0 if the user named the columns.
    pub header: Header,
    /// The first line that looks like a row.
    pub first_row: u32,
    pub is_slurm: bool,
    /// The columns that can give each field, best first.
    columns: [Vec<Column>; NAMES.len()],
    /// The indices of the columns whose text can hold the separator.
    pub free_text: Vec<usize>,
}

impl Layout {
    /// Uses the table's own header if that will do, and otherwise the user's `names` for the columns.
    pub fn new(head: &str, names: &[String]) -> Result<Self, Cause> {
        let header_problem = match header(head) {
            Some(header) if is_opendc(&header) => return Err(Cause::Malformed(IS_OPENDC.into())),
            Some(header) => {
                let layout = Self::of(header, 0);
                let Some(lack) = layout.lack() else { return Ok(layout) };
                format!("the header {lack}")
            }
            None => NO_HEADER.into(),
        };
        let Some(sample) = Sample::of(head) else { return Err(Cause::Malformed(header_problem)) };
        let problem = if names.is_empty() {
            header_problem
        } else if names.len() > sample.columns() {
            let named = counted(names.len() as u64, "column");
            format!("{named} are named, and the table has {}.", sample.columns())
        } else {
            let layout = Self::of(Header::given(names, &sample), sample.first_row);
            let Some(lack) = layout.lack() else { return Ok(layout) };
            format!("the list of columns {lack}")
        };
        Err(Cause::NeedsColumns { problem, rows: sample.rows })
    }

    fn of(header: Header, first_row: u32) -> Self {
        let has = |names| header.find(names).is_some();
        let is_slurm = has(ONLY_SLURM)
            || (has(&["jobid"]) && (has(&["ncpus"]) || header.separator.starts_with('|')));
        let columns = NAMES
            .map(|names| names.iter().filter_map(|name| header.find(&[name]).cloned()).collect());
        let free_text = header
            .columns
            .iter()
            .filter(|column| FREE_TEXT.contains(&column.name.as_str()))
            .map(|column| column.index)
            .collect();
        Self { header, first_row, is_slurm, columns, free_text }
    }

    pub fn columns(&self, field: Field) -> &[Column] {
        &self.columns[field as usize]
    }

    pub fn has(&self, field: Field) -> bool {
        !self.columns(field).is_empty()
    }

    /// The index of the last column that gives a field.
    pub fn last_used(&self) -> usize {
        self.columns.iter().flatten().map(|column| column.index).max().unwrap_or(0)
    }

    /// If a job cannot be made from these columns, this is the end of a sentence that says what they lack.
    fn lack(&self) -> Option<String> {
        let mut lacking = Vec::new();
        if !self.has(Field::Submit) {
            lacking.push("the submit time (submit)");
        }
        let has_both_ends = self.has(Field::Start) && self.has(Field::End);
        if !self.has(Field::Run) && !self.has(Field::CpuTime) && !has_both_ends {
            lacking.push("the run time (runtime)");
        }
        if !self.has(Field::Width) && !self.has(Field::Requested) {
            lacking.push("the processors (procs)");
        }
        if lacking.is_empty() {
            return None;
        }
        let lack = format!("has no column for {}.", lacking.join(" or "));
        Some(if self.is_slurm { format!("{lack} {SACCT_LINE}") } else { lack })
    }
}
