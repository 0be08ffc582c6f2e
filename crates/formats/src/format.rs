//! Tells a file's format from the start of its text.

use gridloom_schema::Named;
use gridloom_schema::scenario::InputKind;

use crate::table::Sample;
use crate::trace::{lsf, pbs, sge, swf, table};
use crate::{Cause, foreign, market, rates, slurm};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Scenario,
    WfFormat,
    Dax,
    Stg,
    Dot,
    WorkflowJson,
    Tasks,
    Resources,
    /// Carbon intensities or prices over time.
    Rates,
    /// slurm.conf, or what `scontrol`, `sacctmgr` or `sshare` print.
    SlurmSettings,
    Batsim,
    Jsdl,
    SacctJson,
    Pbs,
    Sge,
    Lsf,
    /// A table of jobs, from Slurm or a spreadsheet.
    Table,
    Gwf,
    Swf,
}

type Test = fn(&Head<'_>) -> bool;

/// The first test that holds decides the format, so the most telling ones come first.
const TESTS: &[(Format, Test)] = &[
    (Format::SacctJson, |head| head.is_sacct_json()),
    (Format::Lsf, |head| head.lines().any(lsf::is_record)),
    (Format::Pbs, |head| head.is_pbs()),
    (Format::Sge, |head| head.lines().any(sge::is_record)),
    (Format::Batsim, |head| head.has_json_key(&["nb_res", "subtime", "profiles"])),
    (Format::Jsdl, |head| head.has_element("jobdefinition")),
    (Format::WfFormat, |head| head.has_json_key(&["workflow", "schemaversion"])),
    (Format::WorkflowJson, |head| head.has_json_key(&["tasks", "edges", "nodes", "links"])),
    (Format::Dax, |head| head.has_element("adag")),
    (Format::Dot, |head| head.has_digraph()),
    (Format::Scenario, |head| head.has_scenario_key()),
    (Format::SlurmSettings, |head| slurm::are_settings(head.lines())),
    (Format::Stg, |head| head.begins_like_stg()),
    (Format::Gwf, |head| head.swf_fields().is_some_and(|count| count >= GWF_FIELDS)),
    (Format::Swf, |head| head.swf_fields().is_some()),
    (Format::Table, |head| table::header(head.text).is_some()),
    (Format::Rates, |head| rates::has_header(head.text)),
    (Format::Resources, |head| market::resource_header(head.text).is_some()),
    (Format::Tasks, |head| market::task_header(head.text).is_some()),
    (Format::Table, |head| !head.text.starts_with(';') && Sample::of(head.text).is_some()),
];

const SWF_FIELDS: usize = 18;
const GWF_FIELDS: usize = 29;
/// The first SWF record is looked for among this many lines.
const MOST_TITLE_LINES: usize = 200;

/// The start of a file, in lower case.
struct Head<'a> {
    text: &'a str,
    /// The lines of `text` that are neither empty nor comments.
    lines: Vec<&'a str>,
}

impl<'a> Head<'a> {
    fn new(text: &'a str) -> Self {
        let lines = text
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty() && !line.starts_with(['#', ';']));
        Self { text, lines: lines.collect() }
    }

    fn lines(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().copied()
    }

    /// A row of some table might look like a record of PBS, but such a table has a header.
    fn is_pbs(&self) -> bool {
        self.lines().any(pbs::is_record) && table::header(self.text).is_none()
    }

    fn is_sacct_json(&self) -> bool {
        let is_json = self.lines().any(|line| line.starts_with(['{', '[']));
        let has = |key: &str| self.text.contains(&format!("\"{key}\""));
        let has_job = has("job_id") && has("time") && has("submission");
        // The first job's steps can fill the head, and an empty dump has only what says who wrote it.
        let has_slurms_keys =
            has("derived_exit_code") || (has("jobs") && has("plugin") && has("slurm"));
        is_json && (has_job || has_slurms_keys)
    }

    /// The number of fields in the first SWF record, unless a header above it gives them other meanings.
    fn swf_fields(&self) -> Option<usize> {
        let (first_record, field_count) = self
            .lines()
            .take(MOST_TITLE_LINES)
            .enumerate()
            .find_map(|(index, line)| Some((index, swf::field_count(line)?)))?;
        let titles = self.lines[..first_record].join("\n");
        let has_swf_columns = table::header(&titles).is_none_or(|header| {
            header.columns.len() >= SWF_FIELDS
                && header.columns[1].name.starts_with("submit")
                && header.columns[3].name.starts_with("run")
        });
        has_swf_columns.then_some(field_count)
    }

    /// An STG file begins with a count of tasks, and then the three numbers of its dummy entry task.
    fn begins_like_stg(&self) -> bool {
        let is_numeric =
            |line: &str| line.split_whitespace().all(|word| word.parse::<f64>().is_ok());
        let word_count = |line: &str| line.split_whitespace().count();
        let mut lines = self.lines().skip_while(|line| !is_numeric(line));
        let Some(task_count) = lines.next() else { return false };
        let Some(entry_task) = lines.next() else { return false };
        (1..=2).contains(&word_count(task_count))
            && is_numeric(entry_task)
            && word_count(entry_task) == 3
    }

    fn has_digraph(&self) -> bool {
        self.lines().any(|line| line.trim_start_matches("strict ").starts_with("digraph"))
    }

    fn has_scenario_key(&self) -> bool {
        let mut settings = self.lines().filter_map(|line| line.split_once('='));
        settings.any(|(key, _)| ["version", "command", "seed", "strategies"].contains(&key.trim()))
    }

    fn has_json_key(&self, keys: &[&str]) -> bool {
        self.lines().any(|line| line.starts_with('{'))
            && keys.iter().any(|key| self.text.contains(&format!("\"{key}\"")))
    }

    fn has_element(&self, name: &str) -> bool {
        self.lines().any(|line| line.starts_with('<'))
            && ['<', ':'].iter().any(|before| self.text.contains(&format!("{before}{name}")))
    }
}

impl Format {
    /// Text that is nothing else goes to the SWF reader, which says what it lacks.
    pub(crate) fn of(head: &str) -> Result<Self, Cause> {
        if let Some((text, _)) = head.split_once('\0') {
            return Err(Cause::Binary { line: 1 + text.matches('\n').count() as u32 });
        }
        let lower = head.to_lowercase();
        foreign::refuse_text(&lower)?;
        let head = Head::new(&lower);
        Ok(TESTS.iter().find(|(_, test)| test(&head)).map_or(Self::Swf, |&(format, _)| format))
    }

    /// The format's name in reports.
    pub fn key(self) -> &'static str {
        match self {
            Self::Scenario => "scenario",
            Self::WfFormat => "wfformat",
            Self::Dax => "dax",
            Self::Stg => "stg",
            Self::Dot => "dot",
            Self::WorkflowJson => "gridloom-json",
            Self::Tasks => "tasks",
            Self::Resources => "resources",
            Self::Rates => "rates",
            Self::SlurmSettings => "slurm-settings",
            Self::Batsim => "batsim",
            Self::Jsdl => "jsdl",
            Self::SacctJson => "sacct-json",
            Self::Pbs => "pbs",
            Self::Sge => "sge",
            Self::Lsf => "lsf",
            Self::Table => "csv",
            Self::Gwf => "gwf",
            Self::Swf => "swf",
        }
    }

    /// The kind of input that the format holds. A file of settings has none.
    pub fn input(self) -> Option<InputKind> {
        match self {
            Self::Scenario | Self::Resources | Self::Rates => None,
            Self::SlurmSettings => Some(InputKind::Cluster),
            Self::Tasks => Some(InputKind::Tasks),
            Self::WfFormat | Self::Dax | Self::Stg | Self::Dot | Self::WorkflowJson => {
                Some(InputKind::Workflow)
            }
            Self::Batsim
            | Self::Jsdl
            | Self::SacctJson
            | Self::Pbs
            | Self::Sge
            | Self::Lsf
            | Self::Table
            | Self::Gwf
            | Self::Swf => Some(InputKind::Trace),
        }
    }

    /// Fails unless the format holds the `wanted` input, and then says how to open the file.
    pub(crate) fn expect(self, wanted: InputKind) -> Result<(), Cause> {
        let (found, way) = match self.input() {
            Some(kind) if kind == wanted => return Ok(()),
            Some(InputKind::Trace) if matches!(self, Self::Swf | Self::Table) => {
                return Err(Cause::NotA(wanted));
            }
            Some(kind @ InputKind::Trace) => (kind.summary(), "gridloom simulate"),
            Some(kind @ InputKind::Workflow) => (kind.summary(), "gridloom workflow"),
            Some(kind @ InputKind::Cluster) => (kind.summary(), "gridloom cluster"),
            Some(kind @ InputKind::Tasks) => (kind.summary(), "gridloom market"),
            None if self == Self::Resources => {
                ("a list of resources", "gridloom market --resources")
            }
            None if self == Self::Rates => ("a table of rates", "--carbon or --price"),
            None => ("a scenario", "--scenario"),
        };
        Err(Cause::WrongKind { found, wanted, way })
    }
}
