//! A site's free processors over time, from now on.

use std::ops::Range;

use gridloom_base::Time;

/// Walking this many steps of the profile costs about as much as one event.
const STEPS_PER_EFFORT: usize = 64;

/// Each step holds until the next; the last holds for ever, with the whole site free.
#[derive(Default)]
pub(super) struct Profile {
    steps: Vec<Step>,
}

#[derive(Clone, Copy)]
struct Step {
    from: Time,
    free: i64,
}

impl Profile {
    /// `ends` has each running job's planned end and width, earliest first.
    pub fn rebuild(&mut self, now: Time, free: u32, ends: impl Iterator<Item = (Time, u32)>) {
        self.steps.clear();
        let mut step = Step { from: now, free: free.into() };
        for (time, width) in ends {
            if time > step.from {
                self.steps.push(step);
                step.from = time;
            }
            step.free += i64::from(width);
        }
        self.steps.push(step);
    }

    /// Forgets what lies before `now`.
    pub fn advance(&mut self, now: Time) {
        let current = self.steps.partition_point(|step| step.from <= now) - 1;
        self.steps.drain(..current);
        self.steps[0].from = now;
    }

    /// What one walk through the profile costs, in simple events.
    pub fn effort(&self) -> u64 {
        1 + (self.steps.len() / STEPS_PER_EFFORT) as u64
    }

    /// For how long from now this many processors stay free.
    pub fn free_for(&self, width: u32) -> Time {
        let too_few = self.steps.iter().find(|step| step.free < width.into());
        too_few.map_or(Time::MAX, |step| step.from - self.steps[0].from)
    }

    /// Gives the earliest start of a job that is known to fit from `known` on. It costs O(steps).
    pub fn earliest(&self, width: u32, length: Time, known: Time) -> Time {
        let mut start = None;
        for step in &self.steps {
            if step.from >= known || start.is_some_and(|start| step.from >= start + length) {
                break;
            }
            start = if step.free < width.into() { None } else { start.or(Some(step.from)) };
        }
        start.unwrap_or(known)
    }

    /// Since when this many processors are free without a break until `time`.
    pub fn free_since(&self, width: u32, time: Time) -> Time {
        let before = &self.steps[..self.steps.partition_point(|step| step.from < time)];
        let with_enough = before.iter().rev().take_while(|step| step.free >= width.into());
        with_enough.last().map_or(time, |step| step.from)
    }

    /// Tells `on_room` of widths, each with a bound on how long it stays free in a stretch that meets `span`.
    /// A length that reaches `longest` counts as endless, and so stands for all narrower widths too.
    pub fn measure_room(
        &self,
        span: Range<Time>,
        longest: Time,
        mut on_room: impl FnMut(u32, Time),
    ) {
        let steps = &self.steps;
        let mut first = steps.partition_point(|step| step.from <= span.start).saturating_sub(1);
        let mut end = first + steps[first..].iter().take_while(|step| step.from < span.end).count();
        let mut width = steps[first..end].iter().map(|step| step.free).max().unwrap_or(0);
        while width > 0 {
            let length = steps.get(end).map_or(Time::MAX, |next| next.from - steps[first].from);
            if length >= longest {
                return on_room(width as u32, Time::MAX);
            }
            let free_before = first.checked_sub(1).map_or(0, |index| steps[index].free);
            let free_after = steps[end].free;
            if free_before >= width {
                first -= 1;
            } else if free_after >= width {
                end += 1;
            } else {
                on_room(width as u32, length);
                width = free_before.max(free_after);
            }
        }
    }

    /// Adds `change` free processors over `[from, to)`, leaving out what lies in the past.
    pub fn add(&mut self, from: Time, to: Time, change: i64) {
        let now = self.steps[0].from;
        if to <= now {
            return;
        }
        let first = self.split(from.max(now));
        let end = self.split(to);
        for step in &mut self.steps[first..end] {
            step.free += change;
        }
        // A step that has become equal to the one before it is dropped, which keeps the profile short.
        for edge in [end, first] {
            if edge > 0 && self.steps[edge - 1].free == self.steps[edge].free {
                self.steps.remove(edge);
            }
        }
    }

    /// Gives the index of the step that begins at `time`, which is made if need be.
    fn split(&mut self, time: Time) -> usize {
        let index = self.steps.partition_point(|step| step.from < time);
        if self.steps.get(index).is_none_or(|step| step.from > time) {
            self.steps.insert(index, Step { from: time, free: self.steps[index - 1].free });
        }
        index
    }
}
