//! The lists that `--dependency` takes, such as `afterok:7:8,singleton`.

use gridloom_base::Time;
use gridloom_cluster::DependencyKind;

#[derive(Debug, PartialEq)]
pub(crate) struct Conditions {
    pub list: Vec<Condition>,
    /// With `?` between them, one that is met is enough.
    pub needs_only_one: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Condition {
    On(DependencyKind, Awaited),
    /// `aftercorr`: each task waits for the success of the task with its own number in another array.
    SameTaskOf(u32),
    /// All earlier jobs of this name and user have ended.
    Singleton,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Awaited {
    pub number: u32,
    /// Without a task, the number of an array stands for all its tasks.
    pub task: Option<u32>,
}

impl Conditions {
    pub fn parse(text: &str) -> Option<Self> {
        let mut list = Vec::new();
        for item in text.to_ascii_lowercase().split([',', '?']).filter(|item| !item.is_empty()) {
            if item == "singleton" {
                list.push(Condition::Singleton);
                continue;
            }
            let (kind, jobs) = item.split_once(':').unwrap_or(("afterany", item));
            for job in jobs.split(':').filter(|job| !job.is_empty()) {
                list.push(condition(kind, job)?);
            }
        }
        Some(Self { list, needs_only_one: text.contains('?') })
    }
}

/// Reads one job, such as `7`, `7_3`, `7_*` or `7+10`, where the last number is a delay in minutes.
fn condition(kind: &str, job: &str) -> Option<Condition> {
    let (id, minutes) = job.split_once('+').unwrap_or((job, "0"));
    let (number, task) = id.split_once('_').unwrap_or((id, "*"));
    let number = number.parse().ok()?;
    let task = if task == "*" { None } else { Some(task.parse().ok()?) };
    let kind = match kind {
        "after" => {
            let minutes: u32 = minutes.parse().ok()?;
            DependencyKind::After(Time::from_secs(60 * i64::from(minutes)))
        }
        "afterany" | "afterburstbuffer" => DependencyKind::AfterAny,
        "afterok" => DependencyKind::AfterOk,
        "afternotok" => DependencyKind::AfterNotOk,
        "aftercorr" => return Some(Condition::SameTaskOf(number)),
        _ => return None,
    };
    Some(Condition::On(kind, Awaited { number, task }))
}
