//! Slurm's ways of writing states, counts, resources, durations and arrays.

use gridloom_schema::report::{Repair, SkipReason};
use gridloom_schema::scenario::Status;

use crate::Cause;
use crate::number::{Fault, decimal, digits};
use crate::slurm::JobState;
use crate::trace::accounted::Accounted;
use crate::trace::amounts::{GpuCount, memory_mib};
use crate::trace::collector::Collector;

/// The words of Slurm come first, and then those of SWF, Batsim, Nextflow, Kubernetes and LSF.
const STATUSES: [(Status, &[&str]); 8] = [
    (
        Status::Completed,
        &["completed", "cd", "1", "completed_successfully", "cached", "succeeded", "done"],
    ),
    (Status::Cancelled, &["cancelled", "canceled", "ca", "5", "aborted"]),
    (Status::Failed, &["failed", "boot_fail", "deadline", "0", "completed_killed", "exit"]),
    (Status::Timeout, &["timeout", "to", "completed_walltime_reached"]),
    // A column of the usual width cuts the first of these.
    (Status::OutOfMemory, &["out_of_memory", "out_of_me", "oom"]),
    (Status::NodeFail, &["node_fail", "nf"]),
    (Status::Preempted, &["preempted", "pr"]),
    (Status::Requeued, &["requeued", "rq"]),
];
const UNFINISHED: [&str; 5] = ["pending", "running", "suspended", "pd", "r"];

pub(crate) fn status(text: &str) -> Result<Status, SkipReason> {
    // Slurm writes `CANCELLED by 7`, and `CANCELLED+` in a narrow column.
    let first_word =
        text.as_bytes().split(|byte| matches!(byte, b' ' | b'+')).next().unwrap_or_default();
    let is_first_word = |word: &&str| word.as_bytes().eq_ignore_ascii_case(first_word);
    match STATUSES.iter().find(|(_, words)| words.iter().any(is_first_word)) {
        Some(&(status, _)) => Ok(status),
        None if UNFINISHED.iter().any(is_first_word) => Err(SkipReason::Unfinished),
        None => Ok(Status::Unknown),
    }
}

/// Reads a state, which may be that of a job that has not ended.
pub(crate) fn job_state(text: &str) -> JobState {
    match status(text) {
        Ok(status) => JobState::Ended(status),
        // Of the unfinished states, only `PENDING` and `PD` begin with this letter.
        Err(_) if text.starts_with(['P', 'p']) => JobState::Pending,
        Err(_) => JobState::Running,
    }
}

/// Reads a state as Slurm's database keeps it: its place in `enum job_states`, with flags in the higher bytes.
pub(super) fn status_of_code(code: u32) -> Result<Status, SkipReason> {
    Ok(match code & 0xff {
        0..=2 => return Err(SkipReason::Unfinished),
        3 => Status::Completed,
        4 => Status::Cancelled,
        5 | 9 | 10 => Status::Failed,
        6 => Status::Timeout,
        7 => Status::NodeFail,
        8 => Status::Preempted,
        11 => Status::OutOfMemory,
        _ => Status::Unknown,
    })
}

/// Reads a count such as `24` or `1.50K`, or the CPUs of a list such as `cpu=24,mem=8G`.
#[inline]
pub(super) fn count(text: &str) -> Result<f64, Fault> {
    if let Some(whole) = digits(text.as_bytes()) {
        return Ok(whole as f64);
    }
    let text = if text.contains('=') { listed_cpus(text).unwrap_or("0") } else { text };
    match text.strip_suffix(['K', 'k']) {
        Some(units) => Ok((decimal(units)? * 1_024.0).round()),
        None => decimal(text),
    }
}

fn listed_cpus(resources: &str) -> Option<&str> {
    let (_, cpus) = items(resources).find(|(name, _)| name.eq_ignore_ascii_case("cpu"))?;
    Some(cpus)
}

/// Gives the names and values of a list such as `cpu=24,mem=8G`. Its items are so short that a loop beats a search.
pub(super) fn items(mut list: &str) -> impl Iterator<Item = (&str, &str)> {
    let position = |text: &str, mark: u8| text.bytes().position(|byte| byte == mark);
    std::iter::from_fn(move || {
        let equals = position(list, b'=')?;
        let name = &list[..equals];
        let rest = &list[equals + 1..];
        let comma = position(rest, b',').unwrap_or(rest.len());
        list = rest.get(comma + 1..).unwrap_or_default();
        Some((name, &rest[..comma]))
    })
}

/// What a list such as `cpu=8,gres/gpu=1,mem=32G,node=1` says, apart from the processors.
#[derive(Clone, Copy, Default)]
pub(super) struct Resources {
    pub nodes: Option<f64>,
    pub memory_mib: Option<f64>,
    pub gpus: Option<f64>,
}

impl Resources {
    pub fn parse(list: &str) -> Self {
        let mut resources = Self::default();
        let mut gpus = GpuCount::default();
        for (name, value) in items(list) {
            if name.eq_ignore_ascii_case("mem") {
                resources.memory_mib = memory_mib(value, 1.0);
            } else if name.eq_ignore_ascii_case("node") {
                resources.nodes = count(value).ok();
            } else if let Some((kind, name)) = name.split_at_checked("gres/".len())
                && kind.eq_ignore_ascii_case("gres/")
            {
                gpus.add(name, count(value).unwrap_or(0.0));
            }
        }
        resources.gpus = Some(gpus.total()).filter(|&total| total > 0.0);
        resources
    }
}

/// Adds up the GPUs of a list such as `gpu:2` or `gpu:k80:2,mic:1`, as Slurm wrote them before 20.11.
pub(super) fn gpus_in_gres(list: &str) -> f64 {
    let mut gpus = GpuCount::default();
    for (name, count) in list.split(',').filter_map(|item| item.rsplit_once(':')) {
        gpus.add(name, count.parse().unwrap_or(0.0));
    }
    gpus.total()
}

/// Reads `[D-]HH:MM:SS`, `D-HH:MM` or `MM:SS` as seconds, with any fraction. Python writes the days as `2 days, `.
pub(crate) fn clock_duration(text: &str) -> Option<f64> {
    let days_end = text.bytes().position(|byte| matches!(byte, b'-' | b' '));
    let (days, clock) = match days_end.map(|end| text.split_at(end)) {
        Some((days, rest)) => (Some(digits(days.as_bytes())?), without_word_for_days(rest)?),
        None => (None, text),
    };
    let mut parts = [0.0; 3];
    let mut count = 0;
    for part in clock.as_bytes().split(|&byte| byte == b':') {
        *parts.get_mut(count)? = match digits(part) {
            Some(whole) => whole as f64,
            None => decimal(&str::from_utf8(part).ok()?.replace(',', "."))
                .ok()
                .filter(|&value| value >= 0.0)?,
        };
        count += 1;
    }
    let (hours, minutes, seconds) = match (days, &parts[..count]) {
        (_, &[hours, minutes, seconds]) => (hours, minutes, seconds),
        (Some(_), &[hours, minutes]) => (hours, minutes, 0.0),
        (None, &[minutes, seconds]) => (0.0, minutes, seconds),
        _ => return None,
    };
    let all_hours = days.unwrap_or(0) as f64 * 24.0 + hours;
    let all_minutes = all_hours * 60.0 + minutes;
    Some(all_minutes * 60.0 + seconds)
}

/// Takes what follows the number of days, and leaves the time of day.
fn without_word_for_days(text: &str) -> Option<&str> {
    if let Some(clock) = text.strip_prefix('-') {
        return Some(clock);
    }
    let (word, clock) = text.trim_start().split_once(' ')?;
    let is_word = |days: &&str| days.eq_ignore_ascii_case(word.trim_end_matches(','));
    ["day", "days"].iter().any(is_word).then_some(clock)
}

/// Hands in one job, or one for each task if the id is that of a range of tasks.
pub(in crate::trace) fn hand_in_slurm_job(
    mut job: Accounted<'_>,
    line: u32,
    jobs: &mut Collector,
) -> Result<(), Cause> {
    if job.details.node_list.eq_ignore_ascii_case("None assigned") {
        job.details.node_list = "";
    }
    let Some(array) = JobArray::parse(job.id) else { return job.hand_in(line, jobs) };
    jobs.check_room(array.task_count())?;
    jobs.ledger.repair(Repair::ArrayRange, line);
    for task_id in array.task_ids() {
        Accounted { id: &task_id, ..job }.hand_in(line, jobs)?;
    }
    Ok(())
}

/// The tasks that an id such as `7_[1-9:2,12%4]` stands for, where `:` gives a step and `%` a throttle.
pub(crate) struct JobArray<'a> {
    job: &'a str,
    ranges: Vec<TaskRange>,
    pub throttle: Option<u32>,
}

impl<'a> JobArray<'a> {
    pub fn parse(id: &'a str) -> Option<Self> {
        let (job, list) = id.strip_suffix(']')?.split_once("_[")?;
        let (tasks, throttle) = list.split_once('%').unwrap_or((list, ""));
        let ranges = tasks.split(',').map(TaskRange::parse).collect::<Option<_>>()?;
        Some(Self { job, ranges, throttle: throttle.parse().ok() })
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
