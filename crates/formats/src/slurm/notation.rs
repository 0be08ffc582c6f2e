//! Lengths of time and amounts of memory, as Slurm's settings and options give them.

use gridloom_base::Time;

use crate::trace::amounts;

/// No amount of memory is larger, so sums over all nodes cannot overflow.
const MOST_MIB: f64 = 1e13;

/// Reads `MINUTES`, `MINUTES:SECONDS`, `HOURS:MINUTES:SECONDS` or `DAYS-HOURS[:MINUTES[:SECONDS]]`.
pub fn time_limit(text: &str) -> Option<Time> {
    let number = |digits: &str| digits.parse::<u32>().ok().map(i64::from);
    let (days, clock) = match text.split_once('-') {
        Some((days, clock)) => (Some(number(days)?), clock),
        None => (None, text),
    };
    let parts: Vec<i64> = clock.split(':').map(number).collect::<Option<_>>()?;
    let (hours, minutes, seconds) = match (days, parts.as_slice()) {
        (_, &[hours, minutes, seconds]) => (hours, minutes, seconds),
        (Some(_), &[hours, minutes]) => (hours, minutes, 0),
        (Some(_), &[hours]) => (hours, 0, 0),
        (None, &[minutes, seconds]) => (0, minutes, seconds),
        (None, &[minutes]) => (0, minutes, 0),
        _ => return None,
    };
    let all_hours = days.unwrap_or(0) * 24 + hours;
    Some(Time::from_secs((all_hours * 60 + minutes) * 60 + seconds))
}

/// Reads a size such as `4096`, `16G` or `1.5T`. A bare number is in MiB, and a fraction is rounded up.
pub fn memory_mib(text: &str) -> Option<u64> {
    let mib = amounts::memory_mib(text, 1.0)?;
    (0.0..=MOST_MIB).contains(&mib).then(|| mib.ceil() as u64)
}
