//! How many tasks of each array are running.

use gridloom_base::Time;
use rustc_hash::FxHashMap;

use crate::Submission;

pub(super) type ArrayIndex = u32;

#[derive(Clone)]
pub(super) struct Arrays {
    indices: FxHashMap<u32, ArrayIndex>,
    states: Vec<ArrayState>,
}

#[derive(Clone)]
struct ArrayState {
    running: u32,
    throttle: u32,
    /// When it last went from throttled to not.
    open_since: Time,
}

impl Arrays {
    pub fn new(submissions: &[Submission]) -> Self {
        let mut indices = FxHashMap::default();
        let mut states = Vec::new();
        for task in submissions.iter().filter_map(|job| job.array) {
            indices.entry(task.array).or_insert_with(|| {
                // Slurm reads `%0` as no throttle.
                let throttle = task.throttle.filter(|&most| most > 0).unwrap_or(u32::MAX);
                states.push(ArrayState { running: 0, throttle, open_since: Time::MIN });
                states.len() as ArrayIndex - 1
            });
        }
        Self { indices, states }
    }

    pub fn index_of(&self, job: &Submission) -> Option<ArrayIndex> {
        job.array.map(|task| self.indices[&task.array])
    }

    pub fn is_throttled(&self, array: Option<ArrayIndex>) -> bool {
        self.room(array) == 0
    }

    /// How many more of its tasks may run.
    pub fn room(&self, array: Option<ArrayIndex>) -> u32 {
        let state = array.map(|array| &self.states[array as usize]);
        state.map_or(u32::MAX, |state| state.throttle.saturating_sub(state.running))
    }

    /// A throttled array is not eligible, so its tasks age only from when it last had room.
    pub fn ages_from(&self, array: Option<ArrayIndex>, now: Time) -> Time {
        match array {
            Some(_) if self.is_throttled(array) => now,
            Some(array) => self.states[array as usize].open_since,
            None => Time::MIN,
        }
    }

    pub fn note_start(&mut self, job: &Submission) {
        if let Some(array) = self.index_of(job) {
            self.states[array as usize].running += 1;
        }
    }

    pub fn note_end(&mut self, job: &Submission, now: Time) {
        let Some(array) = self.index_of(job) else { return };
        let state = &mut self.states[array as usize];
        if state.running == state.throttle {
            state.open_since = now;
        }
        state.running -= 1;
    }
}
