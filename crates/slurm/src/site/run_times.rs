//! Run times for the jobs that the dump does not see to their ends.

use gridloom_base::Time;
use gridloom_formats::slurm::{DumpRow, JobState};
use gridloom_schema::scenario::Status;
use rustc_hash::FxHashMap;

use super::log::Log;

/// A user's own history is used if it has this many runs that lasted long enough.
const LEAST_OWN_RUNS: usize = 5;
/// A run without a time limit is measured against this.
const DAY: Time = Time::from_secs(86_400);

/// The shares of their time limits that the whole runs took, in ascending order.
pub(super) struct RunTimes<'a> {
    of_all: Vec<f64>,
    by_user: FxHashMap<&'a str, Vec<f64>>,
}

impl<'a> RunTimes<'a> {
    pub fn new(log: &Log<'a>) -> Self {
        let mut of_all = Vec::new();
        let mut by_user: FxHashMap<&str, Vec<f64>> = FxHashMap::default();
        for row in log.jobs.iter().map(|job| job.last) {
            let is_whole = row.state.has_ended() && row.state != JobState::Ended(Status::Preempted);
            if is_whole && log.has_run(row) {
                let share = row.elapsed.secs() / scale(row).secs();
                of_all.push(share);
                by_user.entry(&row.user).or_default().push(share);
            }
        }
        for shares in by_user.values_mut().chain([&mut of_all]) {
            shares.sort_by(f64::total_cmp);
        }
        Self { of_all, by_user }
    }

    /// The median of the runs that took a larger share of their limits than `least` is. With none, it is the limit.
    pub fn estimate(&self, row: &DumpRow, least: Time) -> Time {
        let scale = scale(row);
        let least_share = least.secs() / scale.secs();
        let own = self.by_user.get(&*row.user).map(|shares| above(shares, least_share));
        let shares = own.filter(|own| own.len() >= LEAST_OWN_RUNS);
        let shares = shares.unwrap_or_else(|| above(&self.of_all, least_share));
        let share = shares.get(shares.len() / 2).map_or(1.0, |share| share.min(1.0));
        let estimate = Time::from_secs(scale.scaled(share).whole_secs());
        estimate.max(least + Time::from_secs(1))
    }
}

fn above(shares: &[f64], least: f64) -> &[f64] {
    &shares[shares.partition_point(|&share| share <= least)..]
}

fn scale(row: &DumpRow) -> Time {
    row.limit.unwrap_or(DAY).max(Time::TICK)
}
