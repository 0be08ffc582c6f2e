//! The `; Key: value` comments that change how a log is read.

use gridloom_schema::limits::MAX_PROCESSORS;
use jiff::tz::TimeZone;

use crate::trace::WallClock;

/// Only this many bytes of a comment are searched for a key and its value.
const COMMENT_BYTES_READ: usize = 200;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Preemption {
    /// Status 2 to 4 means nothing special: some logs keep exit codes there.
    #[default]
    No,
    /// A preempted job has a record for each part.
    Parts,
    /// A preempted job has a record for each part, and one that sums them up.
    PartsAndSummary,
}

#[derive(Default)]
pub(super) struct Header {
    max_procs: Option<u32>,
    max_nodes: Option<u32>,
    pub preemption: Preemption,
    start: Option<i64>,
    zone: Option<TimeZone>,
}

impl Header {
    pub fn machine_size(&self) -> Option<u32> {
        self.max_procs.or(self.max_nodes)
    }

    /// The `TimeZone` field is wrong in many logs, so only `TimeZoneString` is read.
    pub fn clock(&self) -> Option<WallClock> {
        let in_utc = WallClock { start: self.start?, ..WallClock::GUESSED };
        Some(match &self.zone {
            Some(zone) => in_utc.in_zone(zone.clone()),
            None => in_utc,
        })
    }

    pub fn read(&mut self, comment: &str) {
        let comment = comment[..comment.floor_char_boundary(COMMENT_BYTES_READ)].to_lowercase();
        let Some((key, value)) = comment.split_once(':') else { return };
        // A spreadsheet puts separators and quotes around both, and values may trail text.
        let key = key.trim_matches(|c: char| !c.is_alphanumeric());
        let value = value.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '-');
        match key {
            "maxprocs" => self.max_procs = self.max_procs.or(leading_count(value)),
            "maxnodes" => self.max_nodes = self.max_nodes.or(leading_count(value)),
            "unixstarttime" => {
                let digits = value.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
                self.start = digits.parse::<u32>().ok().map(Into::into);
            }
            "timezonestring" => {
                let name = value.split([' ', '\t', '"', ',', ';']).next().unwrap_or_default();
                self.zone = TimeZone::get(name).ok();
            }
            "preemption" if value.starts_with("yes") => self.preemption = Preemption::Parts,
            "preemption" if value.starts_with("double") => {
                self.preemption = Preemption::PartsAndSummary
            }
            _ => {}
        }
    }
}

/// The processor count at the start of a value: `1664 (72, 1368, 224)` and `1,664` both give 1664.
fn leading_count(value: &str) -> Option<u32> {
    let number = value.split(|c: char| !c.is_ascii_digit() && c != ',').next()?;
    let mut groups = number.split(',');
    let mut digits = groups.next()?.to_owned();
    digits.extend(groups.take_while(|group| group.len() == 3));
    digits.parse().ok().filter(|count| (1..=MAX_PROCESSORS).contains(count))
}
