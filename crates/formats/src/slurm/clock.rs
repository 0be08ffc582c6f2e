//! Dates as Slurm prints them, and the times of the model.

use gridloom_base::Time;
use jiff::Timestamp;

use crate::WallClock;
use crate::trace::table::dates;

/// The clock of a dump, which knows the dump's zero and its zone.
#[derive(Clone, Debug)]
pub struct DumpClock(pub WallClock);

impl Default for DumpClock {
    /// This clock reads 0 as 1970 begins.
    fn default() -> Self {
        Self(WallClock::LOCAL)
    }
}

impl DumpClock {
    /// Reads a date such as `2026-01-05T01:00`, in any spelling that a dump's dates may have.
    pub fn time_of(&self, date: &str) -> Option<Time> {
        let instant = dates::parse(date, None).ok()?;
        let unix_time = instant.in_zone(Some(&self.0.zone), None);
        Some(Time::from_secs(unix_time as i64 - self.0.start))
    }

    /// Writes a time as Slurm does, such as `2026-01-05T01:00:00`.
    pub fn date_of(&self, time: Time) -> String {
        match Timestamp::from_second(self.0.start.saturating_add(time.whole_secs())) {
            Ok(instant) => self.0.zone.to_datetime(instant).to_string(),
            Err(_) => "Unknown".into(),
        }
    }
}
