//! A queue in the order of the user's formula, which each pass works out afresh.

use super::backfill_queue::Hole;
use super::{Pass, Policy, Queue};
use crate::job::Waiting;

pub(super) struct ByFormula {
    pub policy: Policy,
    pub queue: Vec<Waiting>,
}

impl Queue for ByFormula {
    fn push(&mut self, job: Waiting) {
        self.queue.push(job);
    }

    fn pass(&mut self, pass: &mut Pass<'_>) {
        pass.effort += self.queue.len() as u64;
        if !self.queue.iter().any(|job| pass.fits(job)) {
            return;
        }
        let (mut hole, mut has_started) = (None::<Hole>, vec![false; self.queue.len()]);
        for place in self.policy.order(&self.queue, pass.now, pass.machine.size()) {
            let job = self.queue[place];
            has_started[place] = match &mut hole {
                Some(hole) => hole.admit(&job),
                None if pass.fits(&job) => true,
                None if self.policy.reserves() => {
                    hole = Some(Hole::beside(&job, pass));
                    false
                }
                None => break,
            };
            if has_started[place] {
                pass.start(job);
            }
        }
        let mut has_started = has_started.into_iter();
        self.queue.retain(|_| has_started.next() == Some(false));
    }

    fn list(&self, into: &mut Vec<Waiting>) {
        into.extend(&self.queue);
    }
}
