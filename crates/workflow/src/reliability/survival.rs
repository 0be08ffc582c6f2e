//! Which replicas succeed, in many trials at once: a trial is one bit of `W` words.

use std::array::from_fn;

use crate::Schedule;

/// Says in which trials the hardware lasted through a replica or a delivery, given by its index in the schedule.
pub(crate) trait Hardware<const W: usize> {
    fn node_lasts(&self, replica: usize) -> &[u64; W];
    fn channel_lasts(&self, delivery: usize) -> &[u64; W];
}

#[derive(Clone, Default)]
pub(crate) struct Survival<const W: usize> {
    /// For each replica of the last run, the trials in which it succeeds.
    pub succeeds: Vec<[u64; W]>,
}

impl<const W: usize> Survival<W> {
    /// The trials in which every task has a replica that succeeds.
    pub fn run(&mut self, schedule: &Schedule, hardware: &impl Hardware<W>) -> [u64; W] {
        self.succeeds.clear();
        let mut all_tasks = [u64::MAX; W];
        for replicas in schedule.by_task() {
            let mut any_replica = [0; W];
            for replica in replicas {
                // A replica succeeds if its node lasts, and some copy of each input is both sent and carried.
                let mut succeeds = *hardware.node_lasts(self.succeeds.len());
                let mut delivery = replica.inputs.start;
                for copies in schedule.inputs_of(replica) {
                    let mut any_copy = [0; W];
                    for copy in copies {
                        let sent = &self.succeeds[copy.sender];
                        let carried = hardware.channel_lasts(delivery);
                        for word in 0..W {
                            any_copy[word] |= sent[word] & carried[word];
                        }
                        delivery += 1;
                    }
                    for word in 0..W {
                        succeeds[word] &= any_copy[word];
                    }
                }
                for word in 0..W {
                    any_replica[word] |= succeeds[word];
                }
                self.succeeds.push(succeeds);
            }
            all_tasks = from_fn(|word| all_tasks[word] & any_replica[word]);
        }
        all_tasks
    }
}
