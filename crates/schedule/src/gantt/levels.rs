//! How much of a resource is in use, and how many jobs wait, over time.

use std::ops::Range;

use gridloom_base::Time;

use crate::{Resource, Schedule};

/// What holds from an instant on, once all its events have passed.
#[derive(Clone, Copy)]
struct Level {
    from: f64,
    in_use: i64,
    queued: i32,
}

struct Change {
    time: Time,
    in_use: i64,
    queued: i32,
}

/// The levels over a span of time.
pub struct SpanLevels {
    /// The mean share of the resource that was in use.
    pub utilization: f32,
    pub longest_queue: u32,
}

pub struct Levels {
    /// The first level holds from minus infinity.
    levels: Vec<Level>,
    capacity: u64,
}

impl Levels {
    pub fn new(schedule: &Schedule, resource: Resource) -> Self {
        let mut changes = Vec::with_capacity(3 * schedule.attempts.len());
        for attempt in &schedule.attempts {
            let demand = schedule.demand(resource, attempt.job) as i64;
            let queued_since = match schedule.before(attempt).next_back() {
                Some((earlier, _)) => earlier.finish,
                None => schedule.job(attempt.job).submit,
            };
            changes.push(Change { time: queued_since, in_use: 0, queued: 1 });
            changes.push(Change { time: attempt.start, in_use: demand, queued: -1 });
            changes.push(Change { time: attempt.finish, in_use: -demand, queued: 0 });
        }
        changes.sort_unstable_by_key(|change| change.time);

        let mut level = Level { from: f64::NEG_INFINITY, in_use: 0, queued: 0 };
        let mut levels = vec![level];
        for instant in changes.chunk_by(|a, b| a.time == b.time) {
            level.from = instant[0].time.secs();
            for change in instant {
                level.in_use += change.in_use;
                level.queued += change.queued;
            }
            levels.push(level);
        }
        Self { levels, capacity: schedule.capacity(resource) }
    }

    /// The span is in seconds. It costs O(events in the span).
    pub fn over(&self, Range { start, end }: Range<f64>) -> SpanLevels {
        let first = self.levels.partition_point(|level| level.from <= start).saturating_sub(1);
        let mut used = 0.0;
        let mut longest_queue = 0;
        for (index, level) in self.levels.iter().enumerate().skip(first) {
            if level.from >= end {
                break;
            }
            let until = self.levels.get(index + 1).map_or(end, |next| next.from.min(end));
            used += level.in_use as f64 * (until - level.from.max(start));
            longest_queue = longest_queue.max(level.queued);
        }
        let offered = (end - start) * self.capacity as f64;
        SpanLevels { utilization: (used / offered) as f32, longest_queue: longest_queue as u32 }
    }
}
