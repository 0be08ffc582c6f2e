//! A price or a carbon intensity, which is constant or changes in steps.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use gridloom_base::calendar::{Date, SECONDS_IN_A_DAY};
use gridloom_base::text;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Span;
use crate::limits::{MAX_RATE, MAX_RATE_STEPS};

const SHAPE: &str = "Write a number, or steps such as 00:00=400; 09:00=150; 17:00=400.";

/// It is written as a number, or as steps: `00:00=400; 09:00=150`. A clone shares its steps.
#[derive(Clone, Debug, PartialEq)]
pub struct Rate {
    clock: RateClock,
    /// There is at least one, and their times rise.
    steps: Arc<[RateStep]>,
}

/// A value holds from its step's time until the next step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RateStep {
    /// The time on the rate's clock.
    pub seconds: f64,
    pub value: f64,
}

/// What the times of a rate's steps count from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RateClock {
    /// The first submit. Such a time is written `6h`.
    Elapsed,
    /// Each midnight, so that the steps repeat every day. Such a time is written `06:00`.
    Daily,
    /// 1970 on the log's own clock. Such a time is written `2026-01-31 06:00`.
    Local,
    /// 1970 in UTC. Such a time is written `2026-01-31 06:00Z`.
    Utc,
}

impl Rate {
    /// The steps may come in any order.
    pub fn new(clock: RateClock, mut steps: Vec<RateStep>) -> Result<Self, String> {
        if steps.is_empty() {
            return Err(SHAPE.into());
        }
        if steps.len() > MAX_RATE_STEPS {
            return Err(format!(
                "A table has at most {} rows.",
                text::count(MAX_RATE_STEPS as u64)
            ));
        }
        if steps.iter().any(|step| step.value.abs() > MAX_RATE) {
            return Err(format!("No value may pass {}.", text::whole(MAX_RATE)));
        }
        steps.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        steps.dedup();
        if let Some([first, _]) = steps.array_windows().find(|[a, b]| a.seconds == b.seconds) {
            return Err(format!(
                "The time {} has two different values.",
                clock.show(first.seconds)
            ));
        }
        if clock == RateClock::Daily && steps[steps.len() - 1].seconds >= SECONDS_IN_A_DAY {
            return Err("A time of day must be before 24:00. For a later hour, write 30h.".into());
        }
        Ok(Self { clock, steps: steps.into() })
    }

    pub fn clock(&self) -> RateClock {
        self.clock
    }

    pub fn steps(&self) -> &[RateStep] {
        &self.steps
    }

    pub fn is_constant(&self) -> bool {
        self.steps.iter().all(|step| step.value == self.steps[0].value)
    }

    /// Says what a long table covers, as in `8,760 rows, from 2025-01-01 00:00Z to 2025-12-31 23:00Z`.
    pub fn extent(&self) -> String {
        let rows = text::counted(self.steps.len() as u64, "row");
        let first = self.clock.show(self.steps[0].seconds);
        let last = self.clock.show(self.steps[self.steps.len() - 1].seconds);
        format!("{rows}, from {first} to {last}")
    }

    fn as_number(&self) -> Option<f64> {
        let [only] = self.steps[..] else { return None };
        (self.clock == RateClock::Elapsed && only.seconds == 0.0).then_some(only.value)
    }
}

impl RateClock {
    fn show(self, seconds: f64) -> String {
        let of_day = seconds.rem_euclid(SECONDS_IN_A_DAY) as u32;
        let mut time = format!("{:02}:{:02}", of_day / 3_600, of_day / 60 % 60);
        if !of_day.is_multiple_of(60) {
            time += &format!(":{:02}", of_day % 60);
        }
        let Date { year, month, day } = Date::of(seconds);
        match self {
            Self::Elapsed => Span::from_secs(seconds).to_string(),
            Self::Daily => time,
            Self::Local => format!("{year}-{month:02}-{day:02} {time}"),
            Self::Utc => format!("{year}-{month:02}-{day:02} {time}Z"),
        }
    }

    /// Reads a time as [`Self::show`] writes it, and tells its clock by its form.
    fn read(typed: &str) -> Result<(Self, f64), String> {
        let typed = typed.trim();
        if !typed.contains([':', '-']) {
            return Ok((Self::Elapsed, typed.parse::<Span>()?.secs()));
        }
        let unreadable =
            || format!("\"{typed}\" is not a time. Write 6h, 06:00 or 2026-01-31 06:00.");
        if !typed.contains('-') {
            return Ok((Self::Daily, time_of_day(typed).ok_or_else(unreadable)?));
        }
        let (clock, dated) = match typed.strip_suffix('Z') {
            Some(dated) => (Self::Utc, dated),
            None => (Self::Local, typed),
        };
        let (date, time) = dated.split_once([' ', 'T']).unwrap_or((dated, "0:00"));
        let (midnight, time) = midnight_of(date).zip(time_of_day(time)).ok_or_else(unreadable)?;
        Ok((clock, midnight + time))
    }
}

fn numbers(typed: &str, separator: char) -> Option<Vec<u16>> {
    typed.split(separator).map(|part| part.trim().parse().ok()).collect()
}

fn time_of_day(typed: &str) -> Option<f64> {
    let (hours, minutes, seconds) = match numbers(typed, ':')?[..] {
        [hours, minutes @ ..60] => (hours, minutes, 0),
        [hours, minutes @ ..60, seconds @ ..60] => (hours, minutes, seconds),
        _ => return None,
    };
    Some(3_600.0 * f64::from(hours) + 60.0 * f64::from(minutes) + f64::from(seconds))
}

fn midnight_of(typed: &str) -> Option<f64> {
    let [year @ 1970..=9999, month @ 1..=12, day] = numbers(typed, '-')?[..] else { return None };
    let date = Date { year: year.into(), month: month.into(), day: day.into() };
    (Date::of(date.midnight()) == date).then(|| date.midnight())
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(number) = self.as_number() {
            return number.fmt(f);
        }
        let show = |step: &RateStep| format!("{}={}", self.clock.show(step.seconds), step.value);
        f.write_str(&self.steps.iter().map(show).collect::<Vec<_>>().join("; "))
    }
}

impl FromStr for Rate {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        if !typed.contains('=') {
            let value = text::parse_number(typed).map_err(|why| format!("{why} {SHAPE}"))?;
            return Self::new(RateClock::Elapsed, vec![RateStep { seconds: 0.0, value }]);
        }
        let mut shared_clock = None;
        let mut steps = Vec::new();
        for step in typed.split([';', '\n']).filter(|step| !step.trim().is_empty()) {
            let (time, value) = step.split_once('=').ok_or(SHAPE)?;
            let (clock, seconds) = RateClock::read(time)?;
            if *shared_clock.get_or_insert(clock) != clock {
                return Err(format!(
                    "\"{}\" is not the kind of time that the first step has.",
                    time.trim()
                ));
            }
            steps.push(RateStep { seconds, value: text::parse_number(value)? });
        }
        Self::new(shared_clock.ok_or(SHAPE)?, steps)
    }
}

impl Serialize for Rate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.as_number() {
            Some(number) => serializer.serialize_f64(number),
            None => serializer.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for Rate {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        text::from_number_or_text(deserializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_clock_reads_and_writes_its_times() {
        for (typed, written, first_seconds) in [
            ("300", "300", 0.0),
            ("90min=2;0=1", "0s=1; 90min=2", 0.0),
            ("9:30 = 1; 17:00:30=2;", "09:30=1; 17:00:30=2", 34_200.0),
            ("1970-01-02=5", "1970-01-02 00:00=5", 86_400.0),
            ("2026-01-31T06:00Z=0.25", "2026-01-31 06:00Z=0.25", 1_769_839_200.0),
        ] {
            let rate: Rate = typed.parse().unwrap();
            assert_eq!(rate.to_string(), written);
            assert_eq!(rate.steps()[0].seconds, first_seconds);
            assert_eq!(written.parse(), Ok(rate));
        }
    }

    #[test]
    fn mistakes_name_the_cause() {
        for (typed, cause) in [
            ("clean", "not a number"),
            ("0=1; 06:00=2", "kind of time"),
            ("06:00=1; 6:00=2", "two different values"),
            ("24:00=1", "before 24:00"),
            ("2026-02-30=1", "not a time"),
            ("06:00=1; 7", "Write a number, or steps"),
        ] {
            let message = typed.parse::<Rate>().unwrap_err();
            assert!(message.contains(cause), "{message}");
        }
    }
}
