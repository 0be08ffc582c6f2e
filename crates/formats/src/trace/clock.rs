//! A trace's times as dates and times of day.

use gridloom_base::Time;
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;

#[derive(Clone, Debug)]
pub struct WallClock {
    /// The Unix time at which the trace's clock reads 0.
    pub start: i64,
    pub zone: TimeZone,
}

impl WallClock {
    /// This clock is for local times of an unknown zone, counted from 1970 as if they were UTC.
    pub const LOCAL: Self = Self { start: 0, zone: TimeZone::UTC };
    /// This clock reads 0 at a Monday midnight: 5 January 1970, four days into Unix time.
    pub const WEEKLY: Self = Self { start: 4 * 86_400, zone: TimeZone::UTC };

    pub fn in_utc(&self) -> Self {
        Self { start: self.start, zone: TimeZone::UTC }
    }

    fn local(&self, time: Time) -> Option<DateTime> {
        let instant = Timestamp::from_second(self.start + time.millis() / 1000).ok()?;
        Some(self.zone.to_datetime(instant))
    }

    /// The day of the week, with 0 for Monday, and the hour of the day.
    pub fn weekday_and_hour(&self, time: Time) -> Option<(usize, usize)> {
        let local = self.local(time)?;
        Some((local.weekday().to_monday_zero_offset() as usize, local.hour() as usize))
    }

    /// The local Monday midnight on or before `time`, by the zone's rules for that day.
    pub fn week_start(&self, time: Time) -> Option<Time> {
        let date = self.local(time)?.date();
        let since_monday = jiff::Span::new().days(date.weekday().to_monday_zero_offset());
        let monday = date.checked_sub(since_monday).ok()?;
        let midnight = self.zone.to_timestamp(monday.into()).ok()?;
        Some(Time::from_secs(midnight.as_second() - self.start).min(time))
    }
}
