//! Dates for the times of a log. The rules of its time zone come as plain shifts, so the page needs no zone database.

use serde::{Deserialize, Serialize};

pub const SECONDS_IN_A_DAY: f64 = 86_400.0;
pub const HOURS_IN_A_WEEK: usize = 7 * 24;
pub const WEEKDAYS: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
const MONTHS: [&str; 12] =
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
/// 1 January 1970 was a Thursday, three days after a Monday.
const DAYS_FROM_MONDAY_TO_1970: i64 = 3;
/// The Gregorian calendar repeats after 400 years, which have this many days.
const DAYS_IN_AN_ERA: i64 = 146_097;
/// Years are counted from March here, so that a leap day comes last. This is 1 January 1970 from 1 March of year 0.
const DAYS_TO_1970: i64 = 719_468;

/// A *local* time counts the seconds from midnight before 1 January 1970, on the clock on the wall.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Calendar {
    /// The zone's name. It is empty if the log gives local times, and does not say of which zone.
    pub zone: String,
    /// From each time of the log on, its local time is later by these seconds. There is at least one shift.
    pub shifts: Vec<(f64, f64)>,
}

impl Calendar {
    pub fn local(&self, time: f64) -> f64 {
        let later_shifts = self.shifts.partition_point(|&(from, _)| from <= time);
        let (_, shift) = self.shifts[later_shifts.saturating_sub(1)];
        time + shift
    }

    /// The log's time at which the clocks read `local`. Within an hour of their change, it may be that hour out.
    pub fn time_at(&self, local: f64) -> f64 {
        let (_, first_shift) = self.shifts[0];
        let near = local - first_shift;
        let shift = self.local(near) - near;
        local - shift
    }

    /// Hour 0 begins at Monday midnight.
    pub fn hour_of_week(&self, time: f64) -> usize {
        let hours = (self.local(time) as i64).div_euclid(3_600) + 24 * DAYS_FROM_MONDAY_TO_1970;
        hours.rem_euclid(HOURS_IN_A_WEEK as i64) as usize
    }

    /// Writes a time as in `2026-01-05 09:30:00`, which a spreadsheet reads too.
    pub fn show(&self, time: f64) -> String {
        let local = self.local(time);
        let Date { year, month, day } = Date::of(local);
        format!("{year}-{month:02}-{day:02} {}", time_of_day(local))
    }
}

/// Writes a local time's hours, minutes and seconds, as in `09:30:00`.
pub fn time_of_day(local: f64) -> String {
    let seconds = local.rem_euclid(SECONDS_IN_A_DAY) as u32;
    format!("{:02}:{:02}:{:02}", seconds / 3_600, seconds / 60 % 60, seconds % 60)
}

/// Names an hour of the week, as in `Tue 09:00`.
pub fn hour_name(hour_of_week: usize) -> String {
    format!("{} {:02}:00", WEEKDAYS[hour_of_week / 24 % 7], hour_of_week % 24)
}

/// A day of the Gregorian calendar. Months and days count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Date {
    pub year: i64,
    pub month: i64,
    pub day: i64,
}

impl Date {
    pub fn of(local: f64) -> Self {
        let days = (local / SECONDS_IN_A_DAY).floor() as i64 + DAYS_TO_1970;
        let day_of_era = days.rem_euclid(DAYS_IN_AN_ERA);
        let leap_days = day_of_era / 1_460 - day_of_era / 36_524 + day_of_era / 146_096;
        let year_of_era = (day_of_era - leap_days) / 365;
        let day_of_year = day_of_era - days_before_year(year_of_era);
        let month_from_march = (5 * day_of_year + 2) / 153;
        let month = (month_from_march + 2) % 12 + 1;
        Self {
            year: 400 * days.div_euclid(DAYS_IN_AN_ERA) + year_of_era + i64::from(month <= 2),
            month,
            day: day_of_year - days_before_month(month_from_march) + 1,
        }
    }

    /// The local time at which the day begins.
    #[inline]
    pub fn midnight(self) -> f64 {
        let year = self.year - i64::from(self.month <= 2);
        let day_of_year = days_before_month((self.month + 9) % 12) + self.day - 1;
        let day_of_era = days_before_year(year.rem_euclid(400)) + day_of_year;
        let days = DAYS_IN_AN_ERA * year.div_euclid(400) + day_of_era - DAYS_TO_1970;
        days as f64 * SECONDS_IN_A_DAY
    }

    pub fn month_name(self) -> &'static str {
        MONTHS[self.month as usize - 1]
    }
}

fn days_before_year(year_of_era: i64) -> i64 {
    365 * year_of_era + year_of_era / 4 - year_of_era / 100
}

/// From March on, every five months have 153 days.
fn days_before_month(month_from_march: i64) -> i64 {
    (153 * month_from_march + 2) / 5
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_agree_with_counting_the_days() {
        let mut local = 0.0;
        for year in 1970..2500 {
            let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
            let lengths = [31, 28 + i64::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
            for (month, length) in (1..).zip(lengths) {
                for day in 1..=length {
                    let date = Date { year, month, day };
                    assert_eq!(Date::of(local + 5.0), date);
                    assert_eq!(date.midnight(), local);
                    local += SECONDS_IN_A_DAY;
                }
            }
        }
    }

    #[test]
    fn a_change_of_the_clocks_moves_the_hour() {
        // Berlin went from UTC+1 to UTC+2 on Sunday 29 March 2026, at 01:00 UTC.
        let change = 1_774_746_000.0;
        let calendar =
            Calendar { zone: String::new(), shifts: vec![(0.0, 3_600.0), (change, 7_200.0)] };
        assert_eq!(calendar.show(change - 1.0), "2026-03-29 01:59:59");
        assert_eq!(calendar.show(change), "2026-03-29 03:00:00");
        assert_eq!(hour_name(calendar.hour_of_week(change)), "Sun 03:00");
        let noon = change + 9.0 * 3_600.0;
        assert_eq!(calendar.time_at(calendar.local(noon)), noon);
    }
}
