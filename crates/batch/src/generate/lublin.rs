//! Lublin and Feitelson's model of rigid jobs, with its parameters for all job types together.

use gridloom_base::Time;
use gridloom_base::random::{self, Random, Stream};
use gridloom_jobs::Job;
use gridloom_schema::scenario::Lublin;
use rand::RngExt;

const SERIAL_SHARE: f64 = 0.244;
const POWER_OF_TWO_SHARE: f64 = 0.576;
/// The logarithm to base 2 of a parallel job's width is at least this.
const LEAST_LOG_WIDTH: f64 = 0.8;
/// Most parallel jobs are at least this many doublings narrower than the machine.
const NARROW_MARGIN: f64 = 2.5;
const NARROW_SHARE: f64 = 0.86;

/// A gamma distribution.
#[derive(Clone, Copy)]
struct Gamma {
    shape: f64,
    scale: f64,
}

impl Gamma {
    fn draw(self, random: &mut Random) -> f64 {
        random::gamma(random, self.shape, self.scale)
    }
}

// Run times, and the gaps between arrivals, are drawn as natural logarithms of seconds.
const SHORT_RUN: Gamma = Gamma { shape: 4.2, scale: 0.94 };
const LONG_RUN: Gamma = Gamma { shape: 312.0, scale: 0.03 };
const GAP: Gamma = Gamma { shape: 10.2303 * 1.0225, scale: 0.4871 };
const MAX_LOG_RUN: f64 = 12.0;
const MAX_LOG_GAP: f64 = 13.0;
/// The share of jobs that are short falls from this, by the next figure for each processor of width.
const SHORT_SHARE: f64 = 0.78;
const SHORT_SHARE_PER_PROCESSOR: f64 = 0.0054;

/// The distribution of arrivals over the day's slots, which are half hours.
const HALF_HOUR_OF_ARRIVAL: Gamma = Gamma { shape: 8.1737, scale: 3.9631 };
const SLOTS_PER_DAY: usize = 48;
const SLOT_SECONDS: f64 = 1_800.0;
/// The model's day begins at its quietest, in the 11th half hour.
const FIRST_SLOT: usize = 11;

/// The times that users ask for, in minutes. Longer requests are whole days.
const ROUND_MINUTES: [i64; 12] = [1, 5, 10, 15, 30, 60, 120, 240, 360, 480, 720, 1_080];

/// An endless series of jobs, in order of submission.
pub(super) fn jobs(model: &Lublin, seed: u64) -> impl Iterator<Item = Job> {
    let mut arrivals = random::stream(seed, Stream::Arrivals);
    let mut widths = random::stream(seed, Stream::Widths);
    let mut run_times = random::stream(seed, Stream::RunTimes);
    let mut estimates = random::stream(seed, Stream::Estimates);
    let mut clock = DailyClock::new();
    std::iter::repeat_with(move || {
        let gap = libm::exp(draw_up_to(MAX_LOG_GAP, || GAP.draw(&mut arrivals)));
        let submit = clock.advance(gap / model.arrival_rate);
        let width = width(model.processors, &mut widths);
        let run = run_time(width, &mut run_times);
        let guess = run.scaled(random::log_uniform(&mut estimates, 1.0, model.inflation));
        Job { submit, run, estimate: round_up(guess), width }
    })
}

/// Draws again until the value is at most `limit`.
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
    let log_width = if random.random_bool(NARROW_SHARE) {
        random::uniform(random, LEAST_LOG_WIDTH, middle)
    } else {
        random::uniform(random, middle, high)
    };
    let log_width =
        if kind < SERIAL_SHARE + POWER_OF_TWO_SHARE { log_width.round() } else { log_width };
    (libm::exp2(log_width).round() as u32).min(processors)
}

/// Wider jobs are more often long.
fn run_time(width: u32, random: &mut Random) -> Time {
    let short_share = (SHORT_SHARE - SHORT_SHARE_PER_PROCESSOR * f64::from(width)).max(0.0);
    let log_seconds = draw_up_to(MAX_LOG_RUN, || {
        let distribution = if random.random_bool(short_share) { SHORT_RUN } else { LONG_RUN };
        distribution.draw(random)
    });
    Time::from_secs(libm::exp(log_seconds) as i64)
}

/// The shortest round request that covers `guess`.
fn round_up(guess: Time) -> Time {
    let days = (1..).map(|days| days * 24 * 60);
    let mut requests =
        ROUND_MINUTES.into_iter().chain(days).map(|minutes| Time::from_secs(minutes * 60));
    requests.find(|&request| request >= guess).unwrap_or(guess)
}

/// A clock on which gaps pass quickly by day and slowly by night. It starts at midnight.
struct DailyClock {
    /// How busy each half hour of the day is, with a mean of 1.
    busyness: [f64; SLOTS_PER_DAY],
    /// The number of half hours that have passed.
    slot: u64,
    /// The seconds of gaps that have been spent in this half hour so far.
    spent: f64,
}

impl DailyClock {
    fn new() -> Self {
        let Gamma { shape, scale } = HALF_HOUR_OF_ARRIVAL;
        let density = |x: f64| libm::pow(x, shape - 1.0) * libm::exp(-x / scale);
        let mut busyness = [0.0; SLOTS_PER_DAY];
        for slot in FIRST_SLOT..FIRST_SLOT + SLOTS_PER_DAY {
            // This is Simpson's rule over the half hour. Its constant factors cancel below.
            let x = slot as f64;
            busyness[(slot - 1) % SLOTS_PER_DAY] =
                density(x - 0.5) + 4.0 * density(x) + density(x + 0.5);
        }
        let mean = busyness.iter().sum::<f64>() / SLOTS_PER_DAY as f64;
        Self { busyness: busyness.map(|value| value / mean), slot: 0, spent: 0.0 }
    }

    /// Lets a gap between arrivals pass, and gives the time that the clock then shows.
    fn advance(&mut self, gap: f64) -> Time {
        self.spent += gap;
        loop {
            let capacity =
                SLOT_SECONDS * self.busyness[(self.slot % SLOTS_PER_DAY as u64) as usize];
            if self.spent < capacity {
                let slots_passed = self.slot as f64 + self.spent / capacity;
                return Time::from_secs((slots_passed * SLOT_SECONDS) as i64);
            }
            self.spent -= capacity;
            self.slot += 1;
        }
    }
}
