//! A trace's times as dates and times of day.

use gridloom_base::Time;
use gridloom_base::calendar::Calendar;
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;

/// No calendar lists more changes of the clocks than this, which covers five centuries.
const MOST_SHIFTS: usize = 1_000;

#[derive(Clone, Debug)]
pub struct WallClock {
    /// The Unix time at which the trace's clock reads 0.
    pub start: i64,
    pub zone: TimeZone,
    pub kind: ClockKind,
}

/// How much is known of a clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClockKind {
    Zoned,
    /// The log gives local times of an unknown zone, which are counted from 1970 as if they were UTC.
    Local,
    /// The log does not say where it is from, or that its numbers are Unix times. They are shown in UTC.
    Guessed,
    /// Only the days of the week are known, as in a mix of logs from different years.
    Weekly,
}

impl WallClock {
    pub const LOCAL: Self = Self { start: 0, zone: TimeZone::UTC, kind: ClockKind::Local };
    pub const GUESSED: Self = Self { start: 0, zone: TimeZone::UTC, kind: ClockKind::Guessed };
    pub const UTC: Self = Self { start: 0, zone: TimeZone::UTC, kind: ClockKind::Zoned };
    /// This clock reads 0 at a Monday midnight: 5 January 1970, four days into Unix time.
    pub const WEEKLY: Self =
        Self { start: 4 * 86_400, zone: TimeZone::UTC, kind: ClockKind::Weekly };

    pub fn in_zone(&self, zone: TimeZone) -> Self {
        Self { start: self.start, zone, kind: ClockKind::Zoned }
    }

    pub fn in_utc(&self) -> Self {
        self.in_zone(TimeZone::UTC)
    }

    fn instant(&self, time: Time) -> Option<Timestamp> {
        Timestamp::from_second(self.start + time.millis() / 1000).ok()
    }

    fn local(&self, time: Time) -> Option<DateTime> {
        Some(self.zone.to_datetime(self.instant(time)?))
    }

    /// The zone's rules between two times of the trace.
    pub fn calendar(&self, from: Time, to: Time) -> Calendar {
        let first = self.instant(from).unwrap_or(Timestamp::MAX);
        let shift = |offset: jiff::tz::Offset| (self.start + i64::from(offset.seconds())) as f64;
        let mut shifts = vec![(from.secs(), shift(self.zone.to_offset(first)))];
        for change in self.zone.following(first).take(MOST_SHIFTS) {
            let time = Time::from_secs(change.timestamp().as_second() - self.start);
            if time > to {
                break;
            }
            shifts.push((time.secs(), shift(change.offset())));
        }
        let zone = match self.kind {
            ClockKind::Zoned | ClockKind::Guessed => self.zone.iana_name().unwrap_or("UTC"),
            ClockKind::Local | ClockKind::Weekly => "",
        };
        Calendar { zone: zone.into(), shifts }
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
