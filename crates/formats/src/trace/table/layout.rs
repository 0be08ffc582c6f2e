//! Which columns hold what.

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

/// For each field in order, its names in order of preference.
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
/// These can hold the separator, as Slurm quotes nothing.
const FREE_TEXT: &[&str] = &[
    "jobname",
    "comment",
    "admincomment",
    "systemcomment",
    "submitline",
    "workdir",
    "constraints",
];
const SACCT_LINE: &str = "From Slurm, run: sacct -a -X -P -S 2026-01-01 -o JobID,User,Partition,Submit,Start,ElapsedRaw,AllocCPUS,Timelimit,State";

pub(crate) fn header(head: &str) -> Option<Header> {
    let is_about_jobs = |header: &Header| {
        [Field::Submit, Field::Start]
            .iter()
            .any(|&field| header.find(NAMES[field as usize]).is_some())
            || header.find(&["runtime", "elapsed", "elapsedraw", "duration"]).is_some()
    };
    Header::locate(head, &NAMES, 2).filter(is_about_jobs)
}

pub(super) struct Layout {
    /// Its line is 0 if the columns were named from outside.
    pub header: Header,
    /// The first line that looks like a row.
    pub first_row: u32,
    pub is_slurm: bool,
    columns: [Vec<Column>; NAMES.len()],
    pub free_text: Vec<usize>,
}

impl Layout {
    pub fn new(head: &str, names: &[String]) -> Result<Self, Cause> {
        let own = header(head).map(|header| Self::of(header, 0));
        if own.as_ref().is_some_and(|own| {
            own.header.find(&["workflowid"]).is_some()
                && own.header.find(&["dependencies"]).is_some()
        }) {
            return Err(Cause::Malformed("this is OpenDC's .gwf, a table of workflow tasks, and not the Grid Workloads Format. To read its rows as independent jobs, delete its Dependencies column.".into()));
        }
        let lack = match own {
            Some(own) => match own.lack() { None => return Ok(own), Some(lack) => format!("the header {lack}") },
            None => "the table has no header that Gridloom knows. If it is meant as SWF, that needs 18 fields.".into(),
        };
        let Some(sample) = Sample::of(head) else { return Err(Cause::Malformed(lack)) };
        let problem = match Self::of(Header::given(names, &sample), sample.first_row) {
            _ if names.is_empty() => lack,
            _ if names.len() > sample.columns() => format!(
                "{} are named, and the table has {}.",
                counted(names.len() as u64, "column"),
                sample.columns()
            ),
            given => match given.lack() {
                None => return Ok(given),
                Some(lack) => format!("the list of columns {lack}"),
            },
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

    pub fn last_used(&self) -> usize {
        self.columns.iter().flatten().map(|column| column.index).max().unwrap_or(0)
    }

    fn lack(&self) -> Option<String> {
        let needs = [
            (self.has(Field::Submit), "the submit time (submit)"),
            (
                self.has(Field::Run)
                    || self.has(Field::CpuTime)
                    || (self.has(Field::Start) && self.has(Field::End)),
                "the run time (runtime)",
            ),
            (self.has(Field::Width) || self.has(Field::Requested), "the processors (procs)"),
        ];
        let lacking: Vec<&str> =
            needs.into_iter().filter(|(is_met, _)| !is_met).map(|(_, what)| what).collect();
        (!lacking.is_empty()).then(|| {
            format!(
                "has no column for {}. {}",
                lacking.join(" or "),
                if self.is_slurm { SACCT_LINE } else { "" }
            )
            .trim_end()
            .into()
        })
    }
}
