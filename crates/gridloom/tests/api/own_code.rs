//! Built-in rules, written again as a user would write them.

use gridloom::{Arrival, BoxError, Broker, Policy, Site};

/// It does what its function does.
pub struct Calling<F>(pub F);

pub fn policy<F: FnMut(&mut Site<'_>) -> Result<(), BoxError>>(function: F) -> Calling<F> {
    Calling(function)
}

pub fn broker<F: FnMut(&Arrival<'_>) -> Result<usize, BoxError>>(function: F) -> Calling<F> {
    Calling(function)
}

impl<F: FnMut(&mut Site<'_>) -> Result<(), BoxError>> Policy for Calling<F> {
    fn schedule(&mut self, site: &mut Site<'_>) -> Result<(), BoxError> {
        self.0(site)
    }
}

impl<F: FnMut(&Arrival<'_>) -> Result<usize, BoxError>> Broker for Calling<F> {
    fn choose(&mut self, arrival: &Arrival<'_>) -> Result<usize, BoxError> {
        self.0(arrival)
    }
}

pub struct Easy;

impl Policy for Easy {
    fn schedule(&mut self, site: &mut Site<'_>) -> Result<(), BoxError> {
        let mut queue = site.queue();
        let head = loop {
            match queue.next() {
                Some(job) if job.width() <= site.free() => site.start(job)?,
                Some(blocked) => break blocked,
                None => return Ok(()),
            }
        };

        let mut shadow_time = site.now();
        let mut free_then = site.free();
        for running in site.running() {
            if free_then >= head.width() && running.planned_end() > shadow_time {
                break;
            }
            shadow_time = shadow_time.max(running.planned_end());
            free_then += running.width();
        }
        let mut extra = free_then - head.width();

        for job in queue {
            let ends_in_time = site.now() + job.estimate() <= shadow_time;
            if job.width() <= site.free() && (ends_in_time || job.width() <= extra) {
                site.start(job)?;
                if !ends_in_time {
                    extra -= job.width();
                }
            }
        }
        Ok(())
    }
}

/// FCFS that never walks the site's queue, as it keeps one of its own.
#[derive(Default)]
pub struct IndexedFcfs(std::collections::VecDeque<(usize, u32)>);

impl Policy for IndexedFcfs {
    fn schedule(&mut self, site: &mut Site<'_>) -> Result<(), BoxError> {
        if site.is_reordered() {
            self.0.clear();
        }
        self.0.extend(site.arrivals().map(|job| (job.index(), job.width())));
        assert_eq!(self.0.len(), site.queue_length());
        while let Some((index, _)) = self.0.pop_front_if(|(_, width)| *width <= site.free()) {
            site.start_by_index(index)?;
        }
        Ok(())
    }
}

/// Min_LB: the least remaining work per processor, with the new job. It adds the work up itself.
pub struct LeastWork;

impl Broker for LeastWork {
    fn choose(&mut self, arrival: &Arrival<'_>) -> Result<usize, BoxError> {
        let mut best: Option<(usize, u128, u128)> = None;
        for site in arrival.candidates() {
            let queued = site.queue().into_iter().chain([arrival.job()]);
            let mut work: u128 = queued.map(|job| (job.estimate() * job.width()).as_millis()).sum();
            for running in site.running() {
                work += (running.planned_end().saturating_sub(arrival.now()) * running.width())
                    .as_millis();
            }
            let size = u128::from(site.size());
            if best.is_none_or(|(_, best_work, best_size)| work * best_size < best_work * size) {
                best = Some((site.index(), work, size));
            }
        }
        Ok(best.ok_or("there is no candidate")?.0)
    }
}
