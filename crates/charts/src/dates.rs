//! Ticks at round dates and times of day.

use gridloom_base::calendar::{Calendar, Date, SECONDS_IN_A_DAY, time_of_day};

use crate::axis::Tick;

const HOUR: f64 = 3_600.0;
const WEEK: f64 = 7.0 * SECONDS_IN_A_DAY;
const MEAN_MONTH: f64 = 30.44 * SECONDS_IN_A_DAY;
/// Weeks count from 5 January 1970, which was a Monday.
const FIRST_MONDAY: f64 = 4.0 * SECONDS_IN_A_DAY;
const STEPS_IN_SECONDS: [f64; 20] = [
    1.0,
    2.0,
    5.0,
    10.0,
    15.0,
    30.0,
    60.0,
    120.0,
    300.0,
    600.0,
    900.0,
    1_800.0,
    HOUR,
    2.0 * HOUR,
    3.0 * HOUR,
    6.0 * HOUR,
    12.0 * HOUR,
    SECONDS_IN_A_DAY,
    2.0 * SECONDS_IN_A_DAY,
    WEEK,
];
const STEPS_IN_MONTHS: [i64; 8] = [1, 2, 3, 6, 12, 24, 60, 120];
/// A tick has at least this many pixels, which hold the longest label and a gap.
const TICK_ROOM: f64 = 72.0;

/// As many ticks between two times of the log as there is room to label in `pixels`.
pub(crate) fn date_ticks(calendar: &Calendar, from: f64, to: f64, pixels: f64) -> Vec<Tick> {
    let least_step = (to - from) * TICK_ROOM / pixels;
    let local_span = (calendar.local(from), calendar.local(to));
    let in_seconds = STEPS_IN_SECONDS.into_iter().find(|&step| step >= least_step);
    let in_months =
        STEPS_IN_MONTHS.into_iter().find(|&step| step as f64 * MEAN_MONTH >= least_step);
    let local_ticks = match (in_seconds, in_months) {
        (Some(step), _) => even_ticks(local_span, step),
        (None, Some(step)) => month_ticks(local_span, step),
        (None, None) => Vec::new(),
    };
    let mut ticks = Vec::new();
    for Tick { value: local, label } in local_ticks {
        let value = calendar.time_at(local);
        // The hour that is skipped when the clocks go forward has no place on the axis.
        let exists = (calendar.local(value) - local).abs() < 0.5;
        if exists && (from..=to).contains(&value) {
            ticks.push(Tick { value, label });
        }
    }
    ticks
}

/// Writes the day of a time of the log, as in `5 Jan 2026`.
pub(crate) fn day_name(calendar: &Calendar, time: f64) -> String {
    let date = Date::of(calendar.local(time));
    format!("{} {} {}", date.day, date.month_name(), date.year)
}

fn even_ticks((from, to): (f64, f64), step: f64) -> Vec<Tick> {
    let first = ((from - FIRST_MONDAY) / step).ceil() as i64;
    let last = ((to - FIRST_MONDAY) / step).floor() as i64;
    let tick = |count: i64| {
        let local = FIRST_MONDAY + count as f64 * step;
        Tick { value: local, label: label(local, step) }
    };
    (first..=last).map(tick).collect()
}

fn label(local: f64, step: f64) -> String {
    if local.rem_euclid(SECONDS_IN_A_DAY) == 0.0 {
        let date = Date::of(local);
        return format!("{} {}", date.day, date.month_name());
    }
    let mut time = time_of_day(local);
    if step >= 60.0 {
        time.truncate("09:30".len());
    }
    time
}

fn month_ticks((from, to): (f64, f64), step: i64) -> Vec<Tick> {
    let months_to = |local: f64| {
        let date = Date::of(local);
        12 * date.year + date.month - 1
    };
    let tick = |months: i64| {
        let date = Date { year: months.div_euclid(12), month: months.rem_euclid(12) + 1, day: 1 };
        Tick { value: date.midnight(), label: format!("{} {}", date.month_name(), date.year) }
    };
    (months_to(from)..=months_to(to)).filter(|months| months % step == 0).map(tick).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `date -u -d 2026-01-05 +%s` prints this. The day was a Monday.
    const JANUARY_5: f64 = 1_767_571_200.0;

    fn labels(shifts: Vec<(f64, f64)>, from: f64, to: f64) -> Vec<String> {
        let calendar = Calendar { zone: String::new(), shifts };
        date_ticks(&calendar, from, to, 400.0).into_iter().map(|tick| tick.label).collect()
    }

    #[test]
    fn ticks_fall_on_round_hours_mondays_and_first_days() {
        let over = |days: f64| labels(vec![(0.0, JANUARY_5)], 1.0, days * SECONDS_IN_A_DAY);
        assert_eq!(over(1.0), ["06:00", "12:00", "18:00", "6 Jan"]);
        assert_eq!(over(30.0), ["12 Jan", "19 Jan", "26 Jan", "2 Feb"]);
        assert_eq!(over(400.0), ["Apr 2026", "Jul 2026", "Oct 2026", "Jan 2027"]);
    }

    #[test]
    fn the_hour_that_the_clocks_skip_has_no_tick() {
        let shifts = vec![(0.0, JANUARY_5), (2.0 * HOUR, JANUARY_5 + HOUR)];
        assert_eq!(labels(shifts, 1.0, 4.0 * HOUR), ["01:00", "03:00", "04:00", "05:00"]);
    }
}
