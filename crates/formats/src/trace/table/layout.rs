//! Finds which columns of a table hold which of a job's fields.

use gridloom_base::text::counted;

use super::fields::{FIELDS, Field, Kind, NAMES};
use super::overrides::{self, Override, list_of_headings};
use super::units::Unit;
use crate::Cause;
use crate::table::{Column, Header, Sample};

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
/// So does one that has `JobID`, and any of these.
const USUALLY_SLURM: &[&str] = &["ncpus", "nnodes", "allocnodes", "reqnodes"];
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
const SACCT_LINE: &str = "From Slurm, run: sacct -a -X -D -P -S 2026-01-01 -o JobID,User,Account,Partition,QOS,\
    Submit,Eligible,Start,End,ElapsedRaw,Timelimit,State,AllocCPUS,AllocTRES,NodeList";
const IS_OPENDC: &str = "this is OpenDC's .gwf, a table of workflow tasks, and not the Grid Workloads Format. \
    To read its rows as independent jobs, delete its Dependencies column.";
const NO_HEADER: &str =
    "the table has no header that Gridloom knows. If it is meant as SWF, that needs 18 fields.";

/// Finds the header of a table of jobs in the start of a file.
pub(crate) fn header(head: &str) -> Option<Header> {
    let header = Header::locate(head, NAMES, 2)?;
    let has = |names| header.find(names).is_some();
    // A heading such as `length` or `name` fits the market's tables too.
    let is_about_jobs = has(Field::Submit.names())
        || has(Field::Start.names())
        || has(&["runtime", "elapsed", "elapsedraw", "duration"]);
    is_about_jobs.then_some(header)
}

/// The headings that the user names count as known ones.
fn header_with(head: &str, overrides: &[Override<'_>]) -> Option<Header> {
    if overrides.is_empty() {
        return header(head);
    }
    let named: Vec<String> = overrides.iter().flat_map(Override::column_names).collect();
    let named: Vec<&str> =
        named.iter().map(String::as_str).filter(|name| !name.is_empty()).collect();
    let mut vocabulary = NAMES.to_vec();
    vocabulary.push(&named);
    Header::locate(head, &vocabulary, 2)
}

fn is_opendc(header: &Header) -> bool {
    header.find(&["workflowid"]).is_some() && header.find(&["dependencies"]).is_some()
}

/// A column that gives a field.
#[derive(Clone)]
pub(super) struct Binding {
    pub column: Column,
    pub unit: Unit,
}

impl Binding {
    pub fn new(column: &Column, kind: Kind) -> Self {
        Self { column: column.clone(), unit: Unit::of(column, kind) }
    }
}

/// The program that wrote a table, where that changes what its cells mean.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Writer {
    Sacct,
    /// An export of the job table in Slurm's database, which has numbers for states.
    SlurmDatabase,
    Nextflow,
    Batsim,
    Kubernetes,
    Other,
}

impl Writer {
    fn of(header: &Header) -> Self {
        let has = |names| header.find(names).is_some();
        if has(ONLY_SLURM)
            || (has(&["jobid"]) && (has(USUALLY_SLURM) || header.separator.is_slurms()))
        {
            Self::Sacct
        } else if has(&["timesubmit"]) && has(&["idjob"]) {
            Self::SlurmDatabase
        } else if has(&["realtime"]) || (has(&["taskid"]) && has(&["hash", "nativeid"])) {
            Self::Nextflow
        } else if has(&["requestednumberofresources"]) {
            Self::Batsim
        } else if has(&["podphase"]) {
            Self::Kubernetes
        } else {
            Self::Other
        }
    }
}

pub(super) struct Layout {
    /// The header's line is 0 if the user named the columns.
    pub header: Header,
    /// The first line that looks like a row.
    pub first_row: u32,
    pub writer: Writer,
    /// The columns that can give each field, best first.
    bindings: Vec<Vec<Binding>>,
    /// The fields whose columns the user has chosen.
    chosen: Vec<Field>,
    /// The indices of the columns whose text can hold the separator.
    pub free_text: Vec<usize>,
    /// Whether an empty cell may stand where Slurm always writes a time or a count.
    pub may_have_blanked_columns: bool,
}

impl Layout {
    /// Uses the table's own header if that will do, and otherwise the names that the user's `items` give the columns.
    pub fn new(head: &str, items: &[String]) -> Result<Self, Cause> {
        let (names, overrides) = overrides::parse(items)?;
        let header_problem = match header_with(head, &overrides) {
            Some(header) if is_opendc(&header) => return Err(Cause::Malformed(IS_OPENDC.into())),
            Some(header) => {
                let headings = list_of_headings(&header);
                let layout = Self::of(header, 0, &overrides)?;
                let Some(lack) = layout.lack() else { return Ok(layout) };
                format!("the header {lack} {headings}")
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
            let layout = Self::of(Header::given(&names, &sample), sample.first_row, &overrides)?;
            let Some(lack) = layout.lack() else { return Ok(layout) };
            format!("the list of columns {lack}")
        };
        Err(Cause::NeedsColumns { problem, rows: sample.rows })
    }

    fn of(header: Header, first_row: u32, overrides: &[Override<'_>]) -> Result<Self, Cause> {
        let bindings_of = |field: &Field| {
            let columns = field.names().iter().filter_map(|name| header.find(&[name]));
            columns.map(|column| Binding::new(column, field.kind())).collect()
        };
        let free_text =
            header.columns.iter().filter(|column| FREE_TEXT.contains(&column.name.as_str()));
        let mut layout = Self {
            first_row,
            writer: Writer::of(&header),
            bindings: FIELDS.iter().map(bindings_of).collect(),
            chosen: overrides.iter().map(|chosen| chosen.field).collect(),
            free_text: free_text.map(|column| column.index).collect(),
            may_have_blanked_columns: false,
            header,
        };
        layout.follow_writer();
        for chosen in overrides {
            let binding = chosen.binding(&layout.header)?;
            layout.bind(chosen.field, binding);
        }
        Ok(layout)
    }

    /// Gives some headings the meanings that they have in the tables of one program.
    fn follow_writer(&mut self) {
        let binding =
            |layout: &Self, name, kind| Some(Binding::new(layout.header.find(&[name])?, kind));
        match self.writer {
            // Slurm's priority is what it worked out, and not what a user set.
            Writer::Sacct => self.bind(Field::Priority, None),
            Writer::SlurmDatabase => self.assume_unit(Field::Estimate, "min"),
            Writer::Nextflow => {
                if self.header.find(&["realtime"]).is_some() {
                    self.bind(Field::Turnaround, binding(self, "duration", Kind::Duration));
                }
                self.bind(Field::Estimate, binding(self, "time", Kind::Duration));
                self.assume_unit(Field::Memory, "B");
            }
            Writer::Batsim | Writer::Kubernetes | Writer::Other => {}
        }
    }

    /// Lets one column, or none, give a field. That column then gives no other field.
    pub fn bind(&mut self, field: Field, binding: Option<Binding>) {
        if let Some(Binding { column, .. }) = &binding {
            for &other in FIELDS {
                // A list of resources has a job's processors, and its memory and GPUs too.
                if other != Field::Resources && !self.chosen.contains(&other) {
                    self.bindings[other as usize]
                        .retain(|bound| bound.column.index != column.index);
                }
            }
        }
        self.bindings[field as usize] = Vec::from_iter(binding);
    }

    /// Gives a unit to those columns of a field that state none.
    pub fn assume_unit(&mut self, field: Field, unit: &str) {
        for binding in &mut self.bindings[field as usize] {
            if !binding.unit.is_stated {
                binding.unit = Unit::named(unit, field.kind());
            }
        }
    }

    pub fn is_slurm(&self) -> bool {
        self.writer == Writer::Sacct
    }

    #[inline]
    pub fn bindings(&self, field: Field) -> &[Binding] {
        &self.bindings[field as usize]
    }

    #[inline]
    pub fn has(&self, field: Field) -> bool {
        !self.bindings(field).is_empty()
    }

    pub fn is_chosen(&self, field: Field) -> bool {
        self.chosen.contains(&field)
    }

    pub fn gives_a_field(&self, column: &Column) -> bool {
        self.bindings.iter().flatten().any(|binding| binding.column.index == column.index)
    }

    /// If a job cannot be made from these columns, this is the end of a sentence that says what they lack.
    fn lack(&self) -> Option<String> {
        let has_any = |fields: &[Field]| fields.iter().any(|&field| self.has(field));
        let mut lacking = Vec::new();
        if !has_any(&[Field::Submit, Field::Eligible]) {
            lacking.push("the submit time (submit)");
        }
        let has_both_ends = self.has(Field::Start) && self.has(Field::End);
        if !has_any(&[Field::Run, Field::CpuTime]) && !has_both_ends {
            lacking.push("the run time (runtime)");
        }
        if !has_any(&[Field::Width, Field::Requested, Field::Nodes]) {
            lacking.push("the processors (procs)");
        }
        if lacking.is_empty() {
            return None;
        }
        let lack = format!("has no column for {}.", lacking.join(" or "));
        Some(if self.is_slurm() { format!("{lack} {SACCT_LINE}") } else { lack })
    }
}
