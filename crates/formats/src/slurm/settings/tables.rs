//! The tables that `sacctmgr` and `sshare` print.

use super::keys::is_among;
use super::{Entry, Field, Part};
use crate::Cause;
use crate::lines::Line;
use crate::table::{Separator, Splitter};

/// The headings that these commands print, and the names by which `format=` asks for them.
const HEADINGS: &str = "Account Admin Cluster Comment DefAcct DefaultAccount DefaultQOS DefQOS DefWCKey Descr \
    Description EffectvUsage Fairshare Flags GraceTime GrpJobs GrpJobsAccrue GrpSubmit GrpSubmitJobs GrpTRES \
    GrpTRESMins GrpTRESRaw GrpTRESRunMins GrpWall ID LevelFS LFT LimitFactor Lineage MaxJobs MaxJobsAccrue \
    MaxJobsAccruePA MaxJobsAccruePU MaxJobsPA MaxJobsPerAccount MaxJobsPerUser MaxJobsPU MaxSubmit MaxSubmitJobs \
    MaxSubmitPA MaxSubmitPU MaxTRES MaxTRESMins MaxTRESPA MaxTRESPerAccount MaxTRESPerJob MaxTRESPerNode \
    MaxTRESPerUser MaxTRESPU MaxTRESRunMinsPA MaxTRESRunMinsPU MaxWall MinPrioThres MinTRES Name NormShares \
    NormUsage MaxCPUs MaxCPUsPU MaxNodes MaxNodesPU GrpCPUs GrpNodes GrpMem ParentID ParentName ParID ParName \
    Partition Preempt PreemptExemptTime PreemptMode Priority QOS RawShares RawUsage RGT Share Shares TRESRunMins \
    UsageFactor UsageThres User NodeName TimeEnd TimeStart TRES UnusedWall";
/// No table of jobs has one of these. A header that has one may have unknown headings too, from a later Slurm.
const TELLING_HEADINGS: &str = "GrpJobs GrpTRES MaxTRES MaxTRESPU MaxWall RawShares";
const MOST_HEADER_BYTES: usize = 4_000;
const MARKS: [u8; 4] = *b"|\t;,";

const USE_PARSABLE: &str = "Run the command again with -P, which prints every value in full.";
const NAME_THE_NODES: &str = "the reservations lack their nodes. Run sacctmgr again with \
    format=Name,Start,End,NodeNames,Flags.";

pub(super) struct Table {
    pub part: Part,
    headings: Vec<String>,
    separator: Separator,
    splitter: Splitter,
    /// The accounts above the current row, each with its indentation, from the root down.
    ancestors: Vec<(usize, String)>,
}

pub(super) fn is_header(line: &str) -> bool {
    header(line).is_some()
}

/// The kind of a table, its headings, and the mark between them, which columns of fixed widths lack.
fn header(line: &str) -> Option<(Part, Vec<String>, Option<u8>)> {
    if line.len() > MOST_HEADER_BYTES || line.contains('=') {
        return None;
    }
    let mark = MARKS.into_iter().find(|mark| line.as_bytes().contains(mark));
    let headings: Vec<String> = match mark {
        Some(mark) => {
            let cells = line.split(char::from(mark));
            cells.map(|cell| cell.replace([' ', '"', '_'], "")).collect()
        }
        None => {
            let joined = line.to_lowercase().replace("def ", "def").replace("par ", "par");
            joined.split_whitespace().map(String::from).collect()
        }
    };
    let named = headings.iter().filter(|heading| !heading.is_empty());
    let has = |names: &str| headings.iter().any(|heading| is_among(heading, names));
    let are_all_known = named.clone().all(|heading| is_among(heading, HEADINGS));
    if named.count() < 2 || !(are_all_known || has(TELLING_HEADINGS)) {
        return None;
    }
    let part = if has("Account") && has("User") && has("RawUsage RawShares") {
        Part::Shares
    } else if has("Account") && has("User") {
        Part::Associations
    } else if has("User") && has("DefAcct DefaultAccount") {
        Part::Users
    } else if has("Name") && has("TimeStart") {
        Part::PastReservations
    } else if has("Name") && !has("Account User") {
        Part::Qos
    } else {
        return None;
    };
    Some((part, headings, mark))
}

impl Table {
    /// The table that `line` is the header of, if it is one.
    pub fn under(line: &str, next_line: Option<&String>) -> Result<Option<Self>, String> {
        let Some((part, headings, mark)) = header(line) else { return Ok(None) };
        if part == Part::PastReservations && !headings.iter().any(|one| is_among(one, "NodeName")) {
            return Err(NAME_THE_NODES.into());
        }
        let separator = match mark {
            Some(b'|') => Separator::Unquoted("|".into()),
            Some(mark) => Separator::Quoted(mark),
            None => match next_line.and_then(|ruler| Separator::of_ruler(ruler)) {
                Some(Separator::Ruler(gaps)) if gaps.len() + 1 == headings.len() => {
                    Separator::Ruler(gaps)
                }
                _ => return Err(format!("the columns cannot be told apart. {USE_PARSABLE}")),
            },
        };
        let splitter = Splitter::new(&separator);
        Ok(Some(Self { part, headings, separator, splitter, ancestors: Vec::new() }))
    }

    /// Whether a line has a mark for each column. It is then a row, even if it begins like a setting.
    pub fn has_row_in(&self, text: &str) -> bool {
        let marks = match &self.separator {
            Separator::Unquoted(mark) => text.matches(mark.as_str()).count(),
            Separator::Quoted(b',') | Separator::Spaces | Separator::Ruler(_) => return false,
            &Separator::Quoted(mark) => text.matches(char::from(mark)).count(),
        };
        marks + 1 >= self.headings.len()
    }

    /// Reads a row. An account that is indented under another gets the field `ParentName`.
    pub fn entry(&mut self, text: &str, number: u32) -> Result<Option<Entry>, Cause> {
        if Separator::of_ruler(text).is_some() {
            return Ok(None);
        }
        let mut entry = Entry { part: self.part, fields: self.fields(text, number)? };
        let is_account = entry.field("User").is_none();
        if let Some(account) = entry.value("Account").filter(|_| is_account).map(String::from) {
            let indentation = self.indentation(text);
            let above = self.ancestors.partition_point(|(depth, _)| *depth < indentation);
            self.ancestors.truncate(above);
            let has_parent = entry.field("ParentName").or(entry.field("ParName")).is_some();
            if let Some((_, parent)) = self.ancestors.last().filter(|_| !has_parent) {
                entry.fields.push(Field::new("ParentName", parent, number));
            }
            self.ancestors.push((indentation, account));
        }
        Ok((!entry.fields.is_empty()).then_some(entry))
    }

    fn fields(&mut self, text: &str, number: u32) -> Result<Vec<Field>, Cause> {
        let at_line = |problem: String| Cause::at_line(number as usize, problem);
        let line = Line { text, number, is_ended: true };
        let Some(row) = self.splitter.feed(&line)? else {
            return Err(at_line("a quotation mark opens, and never closes.".into()));
        };
        if row.is_total() && !self.separator.is_slurms() {
            return Ok(Vec::new());
        }
        let columns =
            self.headings.iter().rposition(|name| !name.is_empty()).map_or(0, |at| at + 1);
        if row.cell_count() < columns || row.overflows(columns) {
            let cells = row.cell_count();
            return Err(at_line(format!("the row has {cells} cells, under {columns} headings.")));
        }
        let mut fields = Vec::new();
        for (heading, cell) in self.headings.iter().zip(row.cells()) {
            let is_cut = matches!(self.separator, Separator::Ruler(_)) && cell.ends_with('+');
            // These columns are often too narrow, and nothing in them is needed.
            if is_cut && !is_among(heading, "Cluster QOS TRESRunMins GrpTRESRaw Descr") {
                return Err(at_line(format!("\"{cell}\" is cut short. {USE_PARSABLE}")));
            }
            if row.check_points(cell).is_err() {
                return Err(at_line(format!(
                    "the point in {cell} may part thousands. Save it without."
                )));
            }
            // A program that took a column with gaps for fractions has written 60 as 60.0.
            let whole = cell.strip_suffix(".0").filter(|whole| whole.parse::<u64>().is_ok());
            let is_name = is_among(heading, "Name User Account Cluster Partition ParentName");
            let cell = whole.filter(|_| !is_name).unwrap_or(cell).trim();
            if !cell.is_empty() && !is_cut {
                fields.push(Field::new(heading, cell, number));
            }
        }
        Ok(fields)
    }

    /// The spaces before a row's account, by which `sshare` and `sacctmgr show assoc tree` draw the tree.
    fn indentation(&self, text: &str) -> usize {
        let column = self.headings.iter().position(|heading| is_among(heading, "Account"));
        let cell = match (&self.separator, column) {
            (Separator::Unquoted(mark), Some(column)) => text.split(mark.as_str()).nth(column),
            (&Separator::Quoted(mark), Some(column)) => text.split(char::from(mark)).nth(column),
            // `sacctmgr` sets its columns of fixed widths to the right, so their spaces mean nothing.
            _ => Some(text).filter(|_| self.part == Part::Shares),
        };
        let cell = cell.unwrap_or_default().trim_start_matches('"');
        cell.len() - cell.trim_start().len()
    }
}
