//! Processors in use and jobs waiting, over time.

use gridloom_base::Time;
use gridloom_batch::{Job, Schedule};
use gridloom_schema::view::Viewport;

/// What holds from an instant on, once all its events have passed.
#[derive(Clone, Copy, Default)]
struct Level {
    from: f64,
    busy: i32,
    queued: i32,
}

pub(crate) struct Levels {
    /// The first is from minus infinity.
    levels: Vec<Level>,
    processors: u32,
}

impl Levels {
    pub fn new(jobs: &[Job], schedule: &Schedule, processors: u32) -> Self {
        let attempts = &schedule.attempts;
        let mut changes: Vec<(Time, i32, i32)> = Vec::with_capacity(3 * attempts.len());
        for attempt in attempts {
            let job = &jobs[attempt.job.index()];
            let width = job.width as i32;
            let queued_since =
                schedule.before(attempt).last().map_or(job.submit, |(earlier, _)| earlier.finish);
            changes.extend([
                (queued_since, 0, 1),
                (attempt.start, width, -1),
                (attempt.finish, -width, 0),
            ]);
        }
        changes.sort_unstable_by_key(|change| change.0);
        let mut level = Level { from: f64::NEG_INFINITY, ..Level::default() };
        let mut levels = vec![level];
        for instant in changes.chunk_by(|a, b| a.0 == b.0) {
            level.from = instant[0].0.secs();
            level.busy += instant.iter().map(|change| i64::from(change.1)).sum::<i64>() as i32;
            level.queued += instant.iter().map(|change| change.2).sum::<i32>();
            levels.push(level);
        }
        Self { levels, processors }
    }

    /// Each column's mean utilization and longest queue.
    pub fn by_column(
        &self,
        &Viewport { from, to, columns, .. }: &Viewport,
    ) -> (Vec<f32>, Vec<u32>) {
        let edge = |column: u32| from + (to - from) * f64::from(column) / f64::from(columns);
        let summarise = |column: u32| {
            let (left, right) = (edge(column), edge(column + 1));
            let first = self.levels.partition_point(|level| level.from <= left).saturating_sub(1);
            let (mut work, mut longest) = (0.0, 0);
            for (index, level) in self.levels.iter().enumerate().skip(first) {
                if level.from >= right {
                    break;
                }
                let until = self.levels.get(index + 1).map_or(right, |next| next.from.min(right));
                work += f64::from(level.busy) * (until - level.from.max(left));
                longest = longest.max(level.queued);
            }
            ((work / ((right - left) * f64::from(self.processors))) as f32, longest as u32)
        };
        (0..columns).map(summarise).unzip()
    }
}
