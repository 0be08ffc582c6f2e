//! How much of something was in use over time.

use std::ops::Range;

use gridloom_base::Time;

#[derive(Default)]
pub(super) struct Level {
    /// Each amount holds from its time until the next.
    steps: Vec<(Time, u64)>,
}

impl Level {
    pub fn of(uses: impl IntoIterator<Item = (Range<Time>, u64)>) -> Self {
        let mut changes = Vec::new();
        for (during, amount) in
            uses.into_iter().filter(|(during, amount)| *amount > 0 && !during.is_empty())
        {
            changes.push((during.start, amount as i64));
            changes.push((during.end, -(amount as i64)));
        }
        changes.sort_unstable();
        let mut in_use = 0;
        let mut steps = Vec::new();
        for instant in changes.chunk_by(|one, other| one.0 == other.0) {
            in_use += instant.iter().map(|(_, change)| change).sum::<i64>();
            steps.push((instant[0].0, in_use as u64));
        }
        Self { steps }
    }

    pub fn peak(&self) -> u64 {
        self.steps.iter().map(|&(_, amount)| amount).max().unwrap_or(0)
    }

    pub fn at(&self, time: Time) -> u64 {
        let passed = self.steps.partition_point(|&(since, _)| since <= time);
        passed.checked_sub(1).map_or(0, |latest| self.steps[latest].1)
    }

    /// The spans between the first use and the last in which nothing was in use.
    pub fn gaps(&self) -> impl Iterator<Item = Range<Time>> {
        let idle = self.steps.array_windows().filter(|[(_, amount), _]| *amount == 0);
        idle.map(|[(from, _), (to, _)]| *from..*to)
    }
}
