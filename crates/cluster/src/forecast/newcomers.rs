//! The jobs that are still to come. They are copies of whole stretches of the recent past, so that bursts stay bursts.

use gridloom_base::Time;
use gridloom_base::random::Random;
use rand::RngExt;

use super::{Present, RunTimes};
use crate::arrivals::are_submitted_together;
use crate::{Amounts, Dependencies, Submission};

const HOUR: i64 = 3_600;
const DAY: i64 = 24 * HOUR;
/// No older past than this is copied.
const LONGEST_SPAN: i64 = 14 * DAY;
/// A short past is cut into at least this many stretches.
const FEWEST_STRETCHES: i64 = 12;
const MOST_NEWCOMERS: usize = 50_000;

/// Lengths are in seconds.
pub(super) struct Newcomers {
    past: i64,
    stretch: i64,
    horizon: i64,
    first_free_array: u32,
}

impl Newcomers {
    pub fn new(present: &Present) -> Self {
        let first_submit = present.jobs.first().map_or(present.now, |job| job.submit);
        let past = (present.now - first_submit).whole_secs().min(LONGEST_SPAN);
        let arrays = present.jobs.iter().filter_map(|job| Some(job.array?.array));
        Self {
            past,
            stretch: (past / FEWEST_STRETCHES).clamp(1, HOUR),
            // An hour of overload must not be taken to go on for a day.
            horizon: (2 * longest_time_to_drain(present)).min(past),
            first_free_array: arrays.max().map_or(0, |last| last.wrapping_add(1)),
        }
    }

    /// Adds newcomers to `jobs`, in order.
    pub fn draw(
        &self,
        present: &Present,
        run_times: &RunTimes,
        random: &mut Random,
        jobs: &mut Vec<Submission>,
    ) {
        // A few jobs that came at once say nothing of how often jobs come.
        if self.past < FEWEST_STRETCHES {
            return;
        }
        let most = jobs.len() + MOST_NEWCOMERS;
        let mut free_array = self.first_free_array;
        for ahead in (0..self.horizon).step_by(self.stretch as usize) {
            let from = present.now - Time::from_secs(self.draw_age(ahead, random));
            let to = from + Time::from_secs(self.stretch);
            let mut index = present.jobs.partition_point(|job| job.submit <= from);
            let end = present.jobs.partition_point(|job| job.submit <= to);
            for together in present.jobs[index..end].chunk_by(are_submitted_together) {
                for original in together {
                    let submit = present.now + Time::from_secs(ahead) + (original.submit - from);
                    let mut job = submitted_again(original, submit, free_array);
                    if !present.has_ended[index] {
                        run_times.draw(&mut job, Time::ZERO, random);
                    }
                    jobs.push(job);
                    index += 1;
                }
                free_array = free_array.wrapping_add(1);
            }
            if jobs.len() >= most {
                return;
            }
        }
    }

    /// How long ago the stretch began that is copied to `ahead` of now. With days to choose from, it keeps its hour.
    fn draw_age(&self, ahead: i64, random: &mut Random) -> i64 {
        let days = self.past / DAY;
        if days < 2 {
            return random.random_range(self.stretch..=self.past);
        }
        random.random_range(1..=days) * DAY - ahead % DAY
    }
}

/// How long the present jobs could keep the cluster busy, going by their limits.
fn longest_time_to_drain(present: &Present) -> i64 {
    let mut cpu_seconds = 0.0;
    let mut longest = 0.0_f64;
    for (job, &has_ended) in present.jobs.iter().zip(&present.has_ended) {
        if !has_ended {
            let left = (job.limit - present.elapsed(job)).secs().max(0.0);
            cpu_seconds += left * job.request.cpus() as f64;
            longest = longest.max(left);
        }
    }
    let cpus = Amounts::of_nodes(present.cluster.nodes.iter()).cpus.max(1);
    (longest + cpu_seconds / cpus as f64).min(LONGEST_SPAN as f64) as i64
}

fn submitted_again(original: &Submission, submit: Time, array: u32) -> Submission {
    let mut job = Submission {
        given_start: None,
        dependencies: Dependencies::default(),
        reservation: None,
        ..original.clone()
    };
    job.move_to(submit);
    if let Some(task) = &mut job.array {
        task.array = array;
    }
    job
}
