//! Slurm's ways of writing states, counts, durations and arrays.

use gridloom_schema::report::SkipReason;
use gridloom_schema::scenario::Status;

use crate::number::{Fault, decimal};

/// Reads a job's state in Slurm's words, or in those of SWF, Batsim or a spreadsheet.
pub(super) fn status(text: &str) -> Result<Status, SkipReason> {
    // Slurm writes `CANCELLED by 7`, and `CANCELLED+` in a narrow column.
    let first_word = text.split([' ', '+']).next().unwrap_or_default();
    Ok(match first_word.to_lowercase().as_str() {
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

/// Reads a count such as `24` or `1.50K`, or the CPUs of a list such as `cpu=24,mem=8G`.
pub(super) fn count(text: &str) -> Result<f64, Fault> {
    let text = if text.contains('=') { listed_cpus(text).unwrap_or("0") } else { text };
    match text.strip_suffix(['K', 'k']) {
        Some(units) => Ok((decimal(units)? * 1_024.0).round()),
        None => decimal(text),
    }
}

fn listed_cpus(resources: &str) -> Option<&str> {
    let mut items = resources.split(',').filter_map(|item| item.split_once('='));
    let (_, cpus) = items.find(|(name, _)| name.eq_ignore_ascii_case("cpu"))?;
    Some(cpus)
}

/// Reads `[D-]HH:MM:SS`, `D-HH:MM` or `MM:SS` as seconds, with any fraction of a second.
pub(super) fn duration(text: &str) -> Option<f64> {
    let (days, clock) = match text.split_once('-') {
        Some((days, clock)) => (Some(days.parse::<u32>().ok()?), clock),
        None => (None, text),
    };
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
    let all_hours = f64::from(days.unwrap_or(0)) * 24.0 + hours;
    let all_minutes = all_hours * 60.0 + minutes;
    Some(all_minutes * 60.0 + seconds)
}

/// The tasks that an id such as `7_[1-9:2,12%4]` stands for, where `:` gives a step and `%` a throttle.
pub(super) struct JobArray<'a> {
    job: &'a str,
    ranges: Vec<TaskRange>,
}

impl<'a> JobArray<'a> {
    pub fn parse(id: &'a str) -> Option<Self> {
        let (job, list) = id.strip_suffix(']')?.split_once("_[")?;
        let without_throttle = list.split('%').next()?;
        let ranges = without_throttle.split(',').map(TaskRange::parse).collect::<Option<_>>()?;
        Some(Self { job, ranges })
    }

    pub fn task_count(&self) -> u64 {
        self.ranges.iter().map(TaskRange::count).sum()
    }

    pub fn task_ids(&self) -> impl Iterator<Item = String> {
        let tasks =
            self.ranges.iter().flat_map(|range| (range.first..=range.last).step_by(range.step));
        tasks.map(|task| format!("{}_{task}", self.job))
    }
}

struct TaskRange {
    first: u32,
    last: u32,
    step: usize,
}

impl TaskRange {
    /// Reads `12`, `1-9` or `1-9:2`.
    fn parse(text: &str) -> Option<Self> {
        let (ends, step) = text.split_once(':').unwrap_or((text, "1"));
        let (first, last) = ends.split_once('-').unwrap_or((ends, ends));
        let range =
            Self { first: first.parse().ok()?, last: last.parse().ok()?, step: step.parse().ok()? };
        (range.first <= range.last && range.step > 0).then_some(range)
    }

    fn count(&self) -> u64 {
        u64::from(self.last - self.first) / self.step as u64 + 1
    }
}
