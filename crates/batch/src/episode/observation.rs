//! What an agent sees: a row of numbers from 0 to 1 for each slot.

use gridloom_base::Time;

use super::Episode;
use crate::outside::SiteState;

/// The names of a row's numbers. The last two are of the site, and so are the same in every row that has a job.
pub const FEATURES: [&str; 7] = ["wait", "estimate", "width", "fits", "delay", "free", "queue"];

/// Times are on a logarithmic scale, which ends at 2 to this power of seconds. That is 194 days.
const TIME_DOUBLINGS: f32 = 24.0;

fn scaled(time: Time) -> f32 {
    (libm::log2f(1.0 + time.secs() as f32) / TIME_DOUBLINGS).min(1.0)
}

impl Episode {
    /// Hands `write` the row of each filled slot, in order.
    pub fn observe(&self, mut write: impl FnMut([f32; FEATURES.len()])) {
        let Some(site) = self.simulation.deciding_site() else { return };
        let now = self.simulation.now();
        let queue = self.queue.borrow();
        let jobs = &self.schedule().jobs;
        let share = |processors: u32| processors as f32 / site.size() as f32;
        let fullness = queue.len() as f32 / (queue.len() + self.controls.slots) as f32;
        let releases = releases(site, now);
        for job in queue.walk().take(self.controls.slots) {
            let (_, delay) = releases[releases.partition_point(|&(free, _)| free < job.width)];
            write([
                scaled(now - jobs[job.job.index()].submit),
                scaled(job.estimate),
                share(job.width),
                f32::from(job.width <= site.free()),
                scaled(delay),
                share(site.free()),
                fullness,
            ]);
        }
    }
}

/// Each number of processors that will be free if nothing more starts, and in how long by the estimates.
fn releases(site: SiteState<'_>, now: Time) -> Vec<(u32, Time)> {
    let mut free = site.free();
    let mut releases = vec![(free, Time::ZERO)];
    for running in site.running() {
        free += running.width;
        releases.push((free, running.believed_end(now) - now));
    }
    releases
}
