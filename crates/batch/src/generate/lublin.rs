//! Lublin and Feitelson's model of rigid jobs, with its parameters for all job types together.

use gridloom_base::Time;
use gridloom_base::random::{self, Random, Stream};
use gridloom_schema::scenario::Lublin;
use rand::RngExt;

use crate::Job;

const SERIAL_SHARE: f64 = 0.244;
const POWER_OF_TWO_SHARE: f64 = 0.576;
const LEAST_LOG_WIDTH: f64 = 0.8;
/// Most parallel jobs are at least this many doublings narrower than the machine.
const NARROW_MARGIN: f64 = 2.5;
const NARROW_SHARE: f64 = 0.86;

/// Shapes and scales of gamma distributions, the first three over the logarithm of seconds.
const SHORT_RUN: (f64, f64) = (4.2, 0.94);
const LONG_RUN: (f64, f64) = (312.0, 0.03);
const GAP: (f64, f64) = (10.2303 * 1.0225, 0.4871);
const HALF_HOUR_OF_ARRIVAL: (f64, f64) = (8.1737, 3.9631);
const MAX_LOG_RUN: f64 = 12.0;
const MAX_LOG_GAP: f64 = 13.0;

const SLOTS_PER_DAY: usize = 48;
const SLOT_SECONDS: f64 = 1_800.0;
/// The model's day begins at its quietest, in the 11th half hour.
const FIRST_SLOT: usize = 11;

/// What users ask for. Longer requests are whole days.
const ROUND_MINUTES: [i64; 12] = [1, 5, 10, 15, 30, 60, 120, 240, 360, 480, 720, 1_080];

pub(super) fn jobs(model: &Lublin, seed: u64) -> impl Iterator<Item = Job> {
    let [mut arrivals, mut widths, mut run_times, mut estimates] =
        [Stream::Arrivals, Stream::Widths, Stream::RunTimes, Stream::Estimates]
            .map(|stream| random::stream(seed, stream));
    let mut clock = DailyClock::new();
    std::iter::repeat_with(move || {
        let gap = libm::exp(draw_up_to(MAX_LOG_GAP, || random::gamma(&mut arrivals, GAP.0, GAP.1)));
        let submit = clock.advance(gap / model.arrival_rate);
        let width = width(model.processors, &mut widths);
        let run = run_time(width, &mut run_times);
        let guess = run.scaled(random::log_uniform(&mut estimates, 1.0, model.inflation));
        Job { submit, run, estimate: round_up(guess), width }
    })
}

fn draw_up_to(limit: f64, mut draw: impl FnMut() -> f64) -> f64 {
    loop {
        let value = draw();
        if value <= limit {
            return value;
        }
    }
}

fn width(processors: u32, random: &mut Random) -> u32 {
    let kind: f64 = random.random();
    if kind < SERIAL_SHARE {
        return 1;
    }
    let high = libm::log2(processors.into());
    let middle = (high - NARROW_MARGIN).max(LEAST_LOG_WIDTH);
    let log_width = match random.random_bool(NARROW_SHARE) {
        true => random::uniform(random, LEAST_LOG_WIDTH, middle),
        false => random::uniform(random, middle, high),
    };
    let log_width =
        if kind < SERIAL_SHARE + POWER_OF_TWO_SHARE { log_width.round() } else { log_width };
    (libm::exp2(log_width).round() as u32).min(processors)
}

/// Wider jobs are more often long.
fn run_time(width: u32, random: &mut Random) -> Time {
    let short_share = (0.78 - 0.0054 * f64::from(width)).max(0.0);
    let log_seconds = draw_up_to(MAX_LOG_RUN, || {
        let (shape, scale) = if random.random_bool(short_share) { SHORT_RUN } else { LONG_RUN };
        random::gamma(random, shape, scale)
    });
    Time::from_secs(libm::exp(log_seconds) as i64)
}

fn round_up(guess: Time) -> Time {
    let days = (1..).map(|days| days * 24 * 60);
    let mut requests =
        ROUND_MINUTES.into_iter().chain(days).map(|minutes| Time::from_secs(minutes * 60));
    requests.find(|&request| request >= guess).unwrap_or(guess)
}

/// A clock on which gaps pass quickly by day and slowly by night. It starts at midnight.
struct DailyClock {
    /// Of each half hour, with a mean of 1.
    busyness: [f64; SLOTS_PER_DAY],
    slot: u64,
    /// The gap seconds spent in this slot so far.
    spent: f64,
}

impl DailyClock {
    fn new() -> Self {
        let (shape, scale) = HALF_HOUR_OF_ARRIVAL;
        let density = |x: f64| libm::pow(x, shape - 1.0) * libm::exp(-x / scale);
        let mut busyness = [0.0; SLOTS_PER_DAY];
        for slot in FIRST_SLOT..FIRST_SLOT + SLOTS_PER_DAY {
            // Simpson's rule over the half hour; constant factors cancel below.
            let x = slot as f64;
            busyness[(slot - 1) % SLOTS_PER_DAY] =
                density(x - 0.5) + 4.0 * density(x) + density(x + 0.5);
        }
        let mean = busyness.iter().sum::<f64>() / SLOTS_PER_DAY as f64;
        Self { busyness: busyness.map(|value| value / mean), slot: 0, spent: 0.0 }
    }

    fn advance(&mut self, gap: f64) -> Time {
        self.spent += gap;
        loop {
            let capacity =
                SLOT_SECONDS * self.busyness[(self.slot % SLOTS_PER_DAY as u64) as usize];
            if self.spent < capacity {
                return Time::from_secs(
                    ((self.slot as f64 + self.spent / capacity) * SLOT_SECONDS) as i64,
                );
            }
            self.spent -= capacity;
            self.slot += 1;
        }
    }
}
