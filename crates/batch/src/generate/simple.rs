//! Poisson arrivals, with independent widths, run times and priorities.

use gridloom_base::Time;
use gridloom_base::random::{self, Random, Stream, draw};
use gridloom_jobs::Job;
use gridloom_schema::scenario::{Distribution, Simple};

/// An endless series of jobs in order of submission, each with its priority.
pub(super) fn jobs_with_priorities(model: &Simple, seed: u64) -> impl Iterator<Item = (Job, i32)> {
    let mut arrivals = random::stream(seed, Stream::Arrivals);
    let mut widths = random::stream(seed, Stream::Widths);
    let mut run_times = random::stream(seed, Stream::RunTimes);
    let mut estimates = random::stream(seed, Stream::Estimates);
    let mut priorities = random::stream(seed, Stream::Priorities);
    let mut clock = 0.0;
    std::iter::repeat_with(move || {
        let submit = Time::from_secs_f64(clock);
        clock += random::exponential(&mut arrivals, model.mean_gap.secs());
        let run = Time::from_secs_f64(draw(model.run_time, &mut run_times));
        let estimate = run.scaled(random::uniform(&mut estimates, 1.0, model.inflation));
        let width = (draw_whole(model.width, &mut widths) as u32).clamp(1, model.processors);
        let priority = draw_whole(model.priority, &mut priorities) as i32;
        (Job { submit, run, estimate, width }, priority)
    })
}

/// Draws a whole number. Both ends of a range get their full share, which rounding would halve.
fn draw_whole(distribution: Distribution, random: &mut Random) -> f64 {
    if distribution.shape.has_range() {
        let low = distribution.low.ceil();
        let high = distribution.high.floor();
        draw(Distribution { low, high: high + 1.0, ..distribution }, random).floor().min(high)
    } else {
        draw(distribution, random).round()
    }
}
