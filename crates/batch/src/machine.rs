//! A site's processors, as its scheduler sees them.

use gridloom_base::{SiteId, Time, Work};

use crate::local::reserve;
use crate::running::RunningSet;
use crate::{Running, Waiting};

#[derive(Clone, Debug)]
pub(crate) struct Machine {
    pub site: SiteId,
    size: u32,
    free: u32,
    running: RunningSet,
    /// The sum of the busy processors' planned ends, in milliseconds. It spares brokers a walk over the running jobs.
    planned_ends: i128,
}

impl Machine {
    pub fn new(site: SiteId, size: u32) -> Self {
        Self { site, size, free: size, running: RunningSet::new(), planned_ends: 0 }
    }

    pub fn size(&self) -> u32 {
        self.size
    }

    pub fn free(&self) -> u32 {
        self.free
    }

    /// The job with the earliest planned end comes first.
    pub fn running(&self) -> impl Iterator<Item = &Running> {
        self.running.iter()
    }

    pub fn next_planned_end(&self) -> Option<Time> {
        self.running.first().map(|running| running.planned_end)
    }

    pub fn last_planned_end(&self) -> Option<Time> {
        self.running.last().map(|running| running.planned_end)
    }

    /// Gives the time when `width` processors are believed to be free, and how many more are free then.
    pub fn reservation(&self, width: u32, now: Time) -> (Time, u32) {
        let ends = self.running().map(|running| (running.planned_end, running.width));
        reserve(width, now, self.free, ends)
    }

    /// The work that the running jobs are believed to have left. It costs O(jobs that have outlasted their estimates).
    pub fn remaining_work(&self, now: Time) -> Work {
        let planned_left = self.planned_ends - on_each_processor(now, self.size - self.free);
        // A job past its planned end has counted below zero, though it has nothing left.
        let overdue = self.running().take_while(|running| running.planned_end < now);
        let overrun: i128 = overdue
            .map(|running| on_each_processor(now - running.planned_end, running.width))
            .sum();
        Work::try_from(planned_left + overrun).expect("no job has less than nothing left")
    }

    /// The job must fit.
    #[inline(always)]
    pub fn start(&mut self, job: Waiting, now: Time) {
        self.occupy(Running::new(job, now));
    }

    #[inline(always)]
    fn occupy(&mut self, running: Running) {
        self.free -= running.width;
        self.planned_ends += on_each_processor(running.planned_end, running.width);
        self.running.insert(running);
    }

    fn vacate(&mut self, running: Running) {
        self.free += running.width;
        self.planned_ends -= on_each_processor(running.planned_end, running.width);
    }

    pub fn release(&mut self, running: Running) {
        self.running.remove(&running);
        self.vacate(running);
    }

    pub fn move_planned_end(&mut self, running: Running, planned_end: Time) {
        self.release(running);
        self.occupy(Running { planned_end, ..running });
    }

    /// Ends every job whose planned end has come, as if estimates were true.
    pub fn release_due(&mut self, now: Time) {
        while let Some(due) = self.running.pop_due(now) {
            self.vacate(due);
        }
    }
}

/// Sums a time over `width` processors. An instant may lie before zero, so the sum has a sign.
fn on_each_processor(time: Time, width: u32) -> i128 {
    i128::from(time.millis()) * i128::from(width)
}

#[cfg(test)]
mod tests {
    use gridloom_base::JobId;

    use super::*;

    fn job(index: usize, width: u32, seconds: i64) -> Waiting {
        Waiting { job: JobId::new(index), width, estimate: Time::from_secs(seconds) }
    }

    #[test]
    fn a_job_past_its_estimate_has_no_work_left_until_its_end_is_moved() {
        let mut machine = Machine::new(SiteId::new(0), 8);
        let short = job(0, 2, 10);
        machine.start(short, Time::ZERO);
        machine.start(job(1, 3, 100), Time::ZERO);
        assert_eq!(machine.remaining_work(Time::from_secs(4)), (2 * 6 + 3 * 96) * 1000);
        assert_eq!(machine.remaining_work(Time::from_secs(40)), 3 * 60 * 1000);

        machine.move_planned_end(Running::new(short, Time::ZERO), Time::from_secs(50));
        assert_eq!(machine.remaining_work(Time::from_secs(40)), (2 * 10 + 3 * 60) * 1000);

        machine.release_due(Time::from_secs(50));
        assert_eq!(machine.remaining_work(Time::from_secs(50)), 3 * 50 * 1000);
    }
}
