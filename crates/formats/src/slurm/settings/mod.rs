//! A site's settings: slurm.conf, and what `scontrol`, `sacctmgr` and `sshare` print.
//!
//! This module cuts them into keys and values. What those mean is the business of `gridloom_slurm`.

mod keys;
mod reader;
mod recognition;
mod tables;
mod words;

use gridloom_schema::scenario::InputKind;
pub use keys::GLOBAL_KEYS;
pub(crate) use recognition::are_settings;
pub use words::{Word, words};

use crate::lines::Lines;
use crate::{Cause, Format, ReadError, Source};

/// `scontrol show nodes` prints about this much for 100,000 nodes.
const MOST_BYTES: usize = 100 << 20;
const MOST_LINES: u32 = 3_000_000;

/// One file, which may hold the output of several commands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SettingsFile {
    pub name: String,
    pub entries: Vec<Entry>,
    /// What the file holds, in order. A part may have no entries, as when there are no reservations.
    pub parts: Vec<Part>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// slurm.conf, or a file that it includes.
    Conf,
    ShownConfig,
    ShownNodes,
    ShownPartitions,
    Reservations,
    PastReservations,
    Associations,
    Qos,
    Users,
    Shares,
    /// Something of Slurm's that tells the model nothing new. The text is its name.
    Unused(&'static str),
}

/// A line of slurm.conf, a record of `scontrol`, or a row of a table without its empty cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub part: Part,
    /// There is at least one. The line `Include FILE` has the one field `Include`.
    pub fields: Vec<Field>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub key: String,
    pub value: String,
    pub line: u32,
}

impl Field {
    fn new(key: &str, value: &str, line: u32) -> Self {
        Self { key: key.into(), value: value.into(), line }
    }

    pub fn is(&self, key: &str) -> bool {
        self.key.eq_ignore_ascii_case(key)
    }
}

impl Entry {
    pub fn field(&self, key: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.is(key))
    }

    pub fn value(&self, key: &str) -> Option<&str> {
        self.field(key).map(|field| field.value.as_str())
    }

    /// The path on an `Include` line.
    pub fn included_path(&self) -> Option<&str> {
        let first = &self.fields[0];
        (self.part == Part::Conf && first.is("Include")).then_some(&first.value)
    }
}

impl Part {
    fn description(self) -> &'static str {
        match self {
            Self::Conf => "slurm.conf",
            Self::ShownConfig => "scheduler settings",
            Self::ShownNodes => "nodes",
            Self::ShownPartitions => "partitions",
            Self::Reservations => "reservations",
            Self::PastReservations => "past reservations",
            Self::Associations => "associations",
            Self::Qos => "QOS",
            Self::Users => "users",
            Self::Shares => "usage",
            Self::Unused(name) => name,
        }
    }
}

impl SettingsFile {
    /// A few words on what the file holds, such as "QOS and associations".
    pub fn description(&self) -> String {
        let names: Vec<&str> = self.parts.iter().map(|part| part.description()).collect();
        match names.split_last() {
            None => "no settings".into(),
            Some((only, [])) => only.to_string(),
            Some((last, others)) => format!("{} and {last}", others.join(", ")),
        }
    }

    /// The paths on its `Include` lines, as they are written.
    pub fn includes(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().filter_map(Entry::included_path)
    }
}

/// Reads a file of settings. One that is empty, or has only comments, is fine, as an included file may be so.
pub fn read_settings(source: Source) -> Result<SettingsFile, ReadError> {
    let name = source.name.clone();
    let file = read_lines(source).and_then(|lines| reader::read(&lines));
    match file {
        Ok(file) => Ok(SettingsFile { name, ..file }),
        Err(cause) => Err(cause.in_file(&name)),
    }
}

/// Whether a cluster's file is one for [`read_settings`]. Any other is a dump, or does not belong.
pub fn holds_settings(source: &Source) -> bool {
    source.format == Format::SlurmSettings || source.head.lines().all(recognition::is_blank)
}

fn read_lines(source: Source) -> Result<Vec<String>, Cause> {
    if !holds_settings(&source) {
        source.format.expect(InputKind::Cluster)?;
    }
    let mut lines = Lines::new(source);
    let mut texts = Vec::new();
    let mut bytes = 0;
    loop {
        let has_ended = lines.read_some(|line| {
            bytes += line.text.len();
            if bytes > MOST_BYTES || line.number > MOST_LINES {
                return Err(too_large());
            }
            // Files that were joined may each have begun with a byte order mark.
            texts.push(line.text.trim_start_matches('\u{feff}').to_owned());
            Ok(())
        })?;
        if has_ended {
            return Ok(texts);
        }
    }
}

fn too_large() -> Cause {
    let mib = MOST_BYTES >> 20;
    let lines = gridloom_base::text::count(MOST_LINES);
    Cause::Malformed(format!(
        "the file passes the limit of {mib} MiB or {lines} lines for settings."
    ))
}
