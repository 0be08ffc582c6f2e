//! Slurm's ways of writing states, counts, durations and arrays.

use gridloom_schema::report::SkipReason;
use gridloom_schema::scenario::Status;

use crate::number::{Fault, decimal};

/// Also of a spreadsheet's words, and of Batsim's.
pub(super) fn status(text: &str) -> Result<Status, SkipReason> {
    Ok(match text.split([' ', '+']).next().unwrap_or_default().to_lowercase().as_str() {
        "pending" | "running" | "suspended" | "pd" | "r" => return Err(SkipReason::Unfinished),
        "completed" | "completed_successfully" | "cd" | "1" => Status::Completed,
        "cancelled" | "canceled" | "ca" | "5" => Status::Cancelled,
        "failed"
        | "timeout"
        | "out_of_memory"
        | "node_fail"
        | "boot_fail"
        | "deadline"
        | "preempted"
        | "completed_walltime_reached"
        | "completed_killed"
        | "0" => Status::Failed,
        _ => Status::Unknown,
    })
}

/// `24`, `1.50K`, or the CPUs of a list such as `cpu=24,mem=8G`.
pub(super) fn count(text: &str) -> Result<f64, Fault> {
    let text = if text.contains('=') {
        text.split(',')
            .find_map(|item| {
                item.get(..4).filter(|key| key.eq_ignore_ascii_case("cpu=")).map(|_| &item[4..])
            })
            .unwrap_or("0")
    } else {
        text
    };
    match text.strip_suffix(['K', 'k']) {
        Some(units) => Ok((decimal(units)? * 1_024.0).round()),
        None => decimal(text),
    }
}

/// `[D-]HH:MM:SS`, `D-HH:MM` or `MM:SS`, with any fraction of a second.
pub(super) fn duration(text: &str) -> Option<f64> {
    let (days, clock) =
        text.split_once('-').map_or((None, text), |(days, clock)| (Some(days), clock));
    let parts: Vec<f64> = clock
        .split(':')
        .map(|part| decimal(&part.replace(',', ".")).ok().filter(|&value| value >= 0.0))
        .collect::<Option<_>>()?;
    let (hours, minutes, seconds) = match (days, &parts[..]) {
        (_, &[hours, minutes, seconds]) => (hours, minutes, seconds),
        (Some(_), &[hours, minutes]) => (hours, minutes, 0.0),
        (None, &[minutes, seconds]) => (0.0, minutes, seconds),
        _ => return None,
    };
    Some(
        ((f64::from(days.map_or(Ok(0_u32), str::parse).ok()?) * 24.0 + hours) * 60.0 + minutes)
            * 60.0
            + seconds,
    )
}

/// The number of tasks and their ids, for an id such as `7_[1-9:2,12%4]`, where `:` gives a step and `%` a throttle.
pub(super) fn array_tasks(id: &str) -> Option<(u64, impl Iterator<Item = String>)> {
    let (job, list) = id.strip_suffix(']')?.split_once("_[")?;
    let range = |item: &str| {
        let (ends, step) = item.split_once(':').unwrap_or((item, "1"));
        let (first, last) = ends.split_once('-').unwrap_or((ends, ends));
        let (first, last): (u32, u32) = (first.parse().ok()?, last.parse().ok()?);
        let step: usize = step.parse().ok().filter(|&step| step > 0)?;
        let count = u64::from(last.checked_sub(first)?) / step as u64 + 1;
        Some((count, (first..=last).step_by(step)))
    };
    let ranges: Vec<_> = list.split('%').next()?.split(',').map(range).collect::<Option<_>>()?;
    let count = ranges.iter().map(|(count, _)| count).sum();
    let tasks = ranges.into_iter().flat_map(|(_, tasks)| tasks);
    Some((count, tasks.map(move |task| format!("{job}_{task}"))))
}
