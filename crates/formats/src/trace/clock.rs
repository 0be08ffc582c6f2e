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
    /// For local times of an unknown zone, counted from 1970 as if they were UTC.
    pub const LOCAL: Self = Self { start: 0, zone: TimeZone::UTC };
    /// Its 0 is a Monday midnight.
    pub const WEEKLY: Self = Self { start: 4 * 86_400, zone: TimeZone::UTC };

    pub fn in_utc(&self) -> Self {
        Self { start: self.start, zone: TimeZone::UTC }
    }

    fn local(&self, time: Time) -> Option<DateTime> {
        Some(self.zone.to_datetime(Timestamp::from_second(self.start + time.millis() / 1000).ok()?))
    }

    /// The day from Monday, and the hour.
    pub fn weekday_and_hour(&self, time: Time) -> Option<(usize, usize)> {
        self.local(time)
            .map(|local| (local.weekday().to_monday_zero_offset() as usize, local.hour() as usize))
    }

    /// The local Monday midnight on or before `time`, by the zone's rules for that day.
    pub fn week_start(&self, time: Time) -> Option<Time> {
        let date = self.local(time)?.date();
        let monday = date
            .checked_sub(jiff::Span::new().days(date.weekday().to_monday_zero_offset()))
            .ok()?;
        Some(
            Time::from_secs(self.zone.to_timestamp(monday.into()).ok()?.as_second() - self.start)
                .min(time),
        )
    }
}
