//! The `; Key: value` comments that change how a log is read.

use gridloom_schema::limits::MAX_PROCESSORS;
use jiff::tz::TimeZone;

use crate::trace::WallClock;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Preemption {
    /// Status 2 to 4 means nothing special: some logs keep exit codes there.
    #[default]
    No,
    /// A preempted job has a record for each part.
    Parts,
    /// It has those and a summary.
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
        Some(WallClock { start: self.start?, zone: self.zone.clone()? })
    }

    pub fn read(&mut self, comment: &str) {
        let comment = comment[..comment.floor_char_boundary(200)].to_lowercase();
        let Some((key, value)) = comment.split_once(':') else { return };
        // A spreadsheet puts separators and quotes around both, and values may trail text.
        let key = key.trim_matches(|c: char| !c.is_alphanumeric());
        let value = value.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '-');
        match key {
            "maxprocs" => self.max_procs = self.max_procs.or(leading_count(value)),
            "maxnodes" => self.max_nodes = self.max_nodes.or(leading_count(value)),
            "unixstarttime" => {
                self.start = value
                    .split(|c: char| !c.is_ascii_digit())
                    .next()
                    .and_then(|digits| digits.parse::<u32>().ok())
                    .map(Into::into)
            }
            "timezonestring" => {
                self.zone = value
                    .split([' ', '\t', '"', ',', ';'])
                    .next()
                    .and_then(|name| TimeZone::get(name).ok())
            }
            "preemption" if value.starts_with("yes") => self.preemption = Preemption::Parts,
            "preemption" if value.starts_with("double") => {
                self.preemption = Preemption::PartsAndSummary
            }
            _ => {}
        }
    }
}

/// `1664 (72, 1368, 224)` and `1,664` are both 1664.
fn leading_count(value: &str) -> Option<u32> {
    let number = value.split(|c: char| !c.is_ascii_digit() && c != ',').next()?;
    let mut groups = number.split(',');
    let first = groups.next()?;
    let digits: String =
        [first].into_iter().chain(groups.take_while(|group| group.len() == 3)).collect();
    digits.parse().ok().filter(|count| (1..=MAX_PROCESSORS).contains(count))
}
