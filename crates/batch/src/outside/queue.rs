//! A queue in order of arrival, from which any job can be taken while the queue is being walked.

use std::cell::{Cell, RefCell};

use gridloom_base::{JobId, Time};
use gridloom_schedule::story::Reason;
use rustc_hash::FxHashMap;

use crate::{Pass, Waiting};

/// The list is a ring, and this link stands before its first job and after its last.
const END: usize = 0;

struct Link {
    job: Waiting,
    previous: Cell<usize>,
    /// A link that has left the ring keeps this, so that a walk which stands on it can go on.
    next: Cell<usize>,
    is_queued: Cell<bool>,
}

impl Link {
    fn new(job: Waiting, previous: usize) -> Self {
        Self { job, previous: previous.into(), next: END.into(), is_queued: true.into() }
    }
}

/// To push, find or remove a job costs O(1).
pub struct ArrivalQueue {
    links: Vec<Link>,
    /// The link of each job, which stays listed until that link is used again.
    places: FxHashMap<JobId, usize>,
    vacant: RefCell<Vec<usize>>,
    /// The link of the first job that was pushed since the last [`Self::mark_seen`].
    first_unseen: usize,
}

impl Default for ArrivalQueue {
    fn default() -> Self {
        let no_job = Waiting { job: JobId::new(0), width: 0, estimate: Time::ZERO };
        Self {
            links: vec![Link::new(no_job, END)],
            places: FxHashMap::default(),
            vacant: RefCell::default(),
            first_unseen: END,
        }
    }
}

impl ArrivalQueue {
    pub fn len(&self) -> usize {
        self.links.len() - 1 - self.vacant.borrow().len()
    }

    pub fn is_empty(&self) -> bool {
        self.links[END].next.get() == END
    }

    pub fn push(&mut self, job: Waiting) {
        let last = self.links[END].previous.get();
        let place = self.store(Link::new(job, last));
        self.links[last].next.set(place);
        self.links[END].previous.set(place);
        self.places.insert(job.job, place);
        if self.first_unseen == END {
            self.first_unseen = place;
        }
    }

    /// Gives the link's place, which is a vacant one if there is any.
    fn store(&mut self, link: Link) -> usize {
        let Some(place) = self.vacant.get_mut().pop() else {
            self.links.push(link);
            return self.links.len() - 1;
        };
        let former = std::mem::replace(&mut self.links[place], link).job.job;
        // After an outage, the former job may be back in another link.
        if self.places.get(&former) == Some(&place) {
            self.places.remove(&former);
        }
        place
    }

    fn place_of(&self, job: JobId) -> Option<usize> {
        self.places.get(&job).copied().filter(|&place| self.links[place].is_queued.get())
    }

    pub fn find(&self, job: JobId) -> Option<Waiting> {
        self.place_of(job).map(|place| self.links[place].job)
    }

    /// Does nothing if the job is not queued. Walks that are under way skip it from now on.
    pub fn remove(&self, job: JobId) {
        let Some(place) = self.place_of(job) else { return };
        let Link { previous, next, is_queued, .. } = &self.links[place];
        is_queued.set(false);
        self.links[previous.get()].next.set(next.get());
        self.links[next.get()].previous.set(previous.get());
        self.vacant.borrow_mut().push(place);
    }

    /// Starts a queued job that fits, for a policy that gives no reasons of its own.
    pub fn start(&self, job: Waiting, pass: &mut Pass<'_>) {
        let is_first = self.walk().next() == Some(job);
        pass.start(job, if is_first { Reason::FirstInLine } else { Reason::Fits });
        self.remove(job.job);
    }

    pub fn walk(&self) -> Walk<'_> {
        Walk { links: &self.links, upcoming: self.links[END].next.get() }
    }

    /// The jobs that were pushed since the last [`Self::mark_seen`], which must come between any removal and the
    /// next push.
    pub fn walk_unseen(&self) -> Walk<'_> {
        Walk { links: &self.links, upcoming: self.first_unseen }
    }

    pub fn mark_seen(&mut self) {
        self.first_unseen = END;
    }
}

/// The queued jobs, in order.
#[derive(Clone)]
pub struct Walk<'a> {
    links: &'a [Link],
    upcoming: usize,
}

impl Iterator for Walk<'_> {
    type Item = Waiting;

    #[inline]
    fn next(&mut self) -> Option<Waiting> {
        while self.upcoming != END {
            let link = &self.links[self.upcoming];
            self.upcoming = link.next.get();
            if link.is_queued.get() {
                return Some(link.job);
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn job(index: usize) -> Waiting {
        Waiting { job: JobId::new(index), width: 1, estimate: Time::ZERO }
    }

    fn indices(walk: Walk<'_>) -> Vec<usize> {
        walk.map(|waiting| waiting.job.index()).collect()
    }

    #[test]
    fn a_walk_skips_the_jobs_that_are_removed_ahead_of_it() {
        let mut queue = ArrivalQueue::default();
        for index in 0..5 {
            queue.push(job(index));
        }
        let mut walk = queue.walk();
        assert_eq!(walk.next(), Some(job(0)));
        for index in [1, 2, 0, 4] {
            queue.remove(JobId::new(index));
        }
        assert_eq!(indices(walk), [3]);
        assert_eq!(queue.len(), 1);
    }

    #[test]
    fn a_job_that_comes_back_is_found_after_its_old_link_is_used_again() {
        let mut queue = ArrivalQueue::default();
        for index in 0..3 {
            queue.push(job(index));
        }
        queue.remove(JobId::new(0));
        queue.remove(JobId::new(1));
        queue.mark_seen();
        queue.push(job(0));
        queue.push(job(3));
        assert_eq!(indices(queue.walk()), [2, 0, 3]);
        assert_eq!(indices(queue.walk_unseen()), [0, 3]);
        assert_eq!([0, 1].map(|index| queue.find(JobId::new(index))), [Some(job(0)), None]);
    }
}
