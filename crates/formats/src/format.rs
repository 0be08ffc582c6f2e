//! Tells a file's format from the start of its text.

use gridloom_schema::Named;
use gridloom_schema::scenario::InputKind;

use crate::table::Sample;
use crate::trace::{swf, table};
use crate::{Cause, market};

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
    Batsim,
    Jsdl,
    /// Of jobs, from Slurm or a spreadsheet.
    Table,
    Gwf,
    Swf,
}

type Test = fn(&Head<'_>) -> bool;

/// The first that holds decides.
const TESTS: &[(Format, Test)] = &[
    (Format::Batsim, |head| head.has_json_key(&["nb_res", "subtime", "profiles"])),
    (Format::Jsdl, |head| head.has_element("jobdefinition")),
    (Format::WfFormat, |head| head.has_json_key(&["workflow", "schemaversion"])),
    (Format::WorkflowJson, |head| head.has_json_key(&["tasks", "edges", "nodes", "links"])),
    (Format::Dax, |head| head.has_element("adag")),
    (Format::Dot, |head| {
        head.lines().any(|line| line.trim_start_matches("strict ").starts_with("digraph"))
    }),
    (Format::Scenario, |head| {
        head.lines().any(|line| {
            line.split_once('=').is_some_and(|(key, _)| {
                ["version", "command", "seed", "strategies"].contains(&key.trim())
            })
        })
    }),
    (Format::Stg, |head| head.begins_like_stg()),
    (Format::Gwf, |head| head.swf_fields().is_some_and(|count| count >= GWF_FIELDS)),
    (Format::Swf, |head| head.swf_fields().is_some()),
    (Format::Table, |head| table::header(head.text).is_some()),
    (Format::Resources, |head| market::resource_header(head.text).is_some()),
    (Format::Tasks, |head| market::task_header(head.text).is_some()),
    (Format::Table, |head| !head.text.starts_with(';') && Sample::of(head.text).is_some()),
];

const GWF_FIELDS: usize = 29;

/// In lower case.
struct Head<'a> {
    text: &'a str,
    /// Those that are neither empty nor comments.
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

    /// The fields of its first SWF record, unless a header above puts other things in them.
    fn swf_fields(&self) -> Option<usize> {
        let (before, count) = self
            .lines()
            .take(200)
            .enumerate()
            .find_map(|(index, line)| Some((index, swf::field_count(line)?)))?;
        let titles = self.lines().take(before).collect::<Vec<_>>().join("\n");
        table::header(&titles)
            .is_none_or(|header| {
                header.columns.len() >= 18
                    && header.columns[1].name.starts_with("submit")
                    && header.columns[3].name.starts_with("run")
            })
            .then_some(count)
    }

    /// A count of tasks, and then the three numbers of the dummy entry.
    fn begins_like_stg(&self) -> bool {
        let numbers = |line: &str| {
            line.split_whitespace()
                .map(|word| word.parse::<f64>().ok().map(|_| 1))
                .sum::<Option<usize>>()
        };
        let mut counts = self.lines().map(numbers).skip_while(Option::is_none);
        matches!([counts.next(), counts.next()], [Some(Some(1..=2)), Some(Some(3))])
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
        let head = Head::new(&lower);
        Ok(TESTS.iter().find(|(_, test)| test(&head)).map_or(Self::Swf, |&(format, _)| format))
    }

    /// As reports give it.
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
            Self::Batsim => "batsim",
            Self::Jsdl => "jsdl",
            Self::Table => "csv",
            Self::Gwf => "gwf",
            Self::Swf => "swf",
        }
    }

    pub fn input(self) -> Option<InputKind> {
        match self {
            Self::Scenario | Self::Resources => None,
            Self::Tasks => Some(InputKind::Tasks),
            Self::WfFormat | Self::Dax | Self::Stg | Self::Dot | Self::WorkflowJson => {
                Some(InputKind::Workflow)
            }
            Self::Batsim | Self::Jsdl | Self::Table | Self::Gwf | Self::Swf => {
                Some(InputKind::Trace)
            }
        }
    }

    pub(crate) fn expect(self, wanted: InputKind) -> Result<(), Cause> {
        let (found, way) = match self.input() {
            Some(kind) if kind == wanted => return Ok(()),
            Some(InputKind::Trace) if matches!(self, Self::Swf | Self::Table) => {
                return Err(Cause::NotA(wanted));
            }
            Some(kind @ InputKind::Trace) => (kind.summary(), "gridloom simulate"),
            Some(kind @ InputKind::Workflow) => (kind.summary(), "gridloom workflow"),
            Some(kind @ InputKind::Tasks) => (kind.summary(), "gridloom market"),
            None if self == Self::Resources => {
                ("a list of resources", "gridloom market --resources")
            }
            None => ("a scenario", "--scenario"),
        };
        Err(Cause::WrongKind { found, wanted, way })
    }
}
