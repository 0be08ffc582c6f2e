//! Finds which jobs are the tasks of one array.

use gridloom_cluster::ArrayTask;
use rustc_hash::FxHashMap;

use super::log::Log;

/// A dump with only `JobIDRaw` shows the tasks of an array by their common submit line.
pub(super) fn array_tasks(log: &Log<'_>) -> Vec<Option<ArrayTask>> {
    let mut numbers = FxHashMap::default();
    let mut throttles = Vec::new();
    let mut arrays = Vec::with_capacity(log.jobs.len());
    for job in &log.jobs {
        let key = match &job.line {
            _ if job.id.task.is_some() => job.last.id.split('_').next(),
            Some(line) if line.is_array => Some(&*job.last.submit_line),
            _ => None,
        };
        let array = key.map(|key| {
            let array =
                *numbers.entry((key, &job.last.user, job.submit)).or_insert(throttles.len());
            throttles.resize(throttles.len().max(array + 1), None);
            let typed = job.line.as_ref().and_then(|line| line.throttle);
            throttles[array] = throttles[array].or(typed).or(job.last.throttle);
            array
        });
        arrays.push(array);
    }
    let task = |array: usize| ArrayTask { array: array as u32, throttle: throttles[array] };
    arrays.into_iter().map(|array| array.map(task)).collect()
}
