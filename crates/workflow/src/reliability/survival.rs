//! Which replicas succeed, in many trials at once: a trial is one bit of `W` words.

use std::array::from_fn;

use crate::Schedule;

/// The trials in which the hardware lasted. Both take an index into the schedule.
pub(crate) trait Hardware<const W: usize> {
    fn node_lasts(&self, replica: usize) -> &[u64; W];
    fn channel_lasts(&self, delivery: usize) -> &[u64; W];
}

#[derive(Default)]
pub(crate) struct Survival<const W: usize> {
    /// By replica.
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
                let (mut succeeds, mut index) =
                    (*hardware.node_lasts(self.succeeds.len()), replica.inputs.start);
                for copies in schedule.inputs_of(replica) {
                    let mut any_copy = [0; W];
                    for copy in copies {
                        let (sent, carried) =
                            (&self.succeeds[copy.sender], hardware.channel_lasts(index));
                        (0..W).for_each(|word| any_copy[word] |= sent[word] & carried[word]);
                        index += 1;
                    }
                    (0..W).for_each(|word| succeeds[word] &= any_copy[word]);
                }
                (0..W).for_each(|word| any_replica[word] |= succeeds[word]);
                self.succeeds.push(succeeds);
            }
            all_tasks = from_fn(|word| all_tasks[word] & any_replica[word]);
        }
        all_tasks
    }
}
