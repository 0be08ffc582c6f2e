//! Seeded randomness that gives the same draws natively and in wasm.

use rand::rngs::ChaCha8Rng;
use rand::{Rng, RngExt, SeedableRng};

pub type Random = ChaCha8Rng;

/// Each use of randomness has its own stream, so that one use never shifts another's draws.
/// The numbers are part of every seeded result: never change them.
#[derive(Clone, Copy, Debug)]
pub enum Stream {
    Arrivals = 1,
    Widths = 2,
    RunTimes = 3,
    Estimates = 4,
    Priorities = 5,
    Fluctuation = 6,
    Broker = 7,
    Genetic = 8,
    Search = 9,
    Worlds = 10,
    Repeats = 11,
    Graph = 12,
    Nodes = 13,
    Links = 14,
    Replicas = 15,
    Planning = 16,
    Confirming = 17,
    Trials = 18,
    Replay = 19,
    Outages = 20,
    Entry = 21,
    Forwarding = 22,
    Tasks = 23,
    Shaking = 24,
    Resampling = 25,
    Window = 26,
    Surveying = 27,
    Timers = 30,
    Forecast = 31,
    Tuning = 40,
}

pub fn stream(seed: u64, stream: Stream) -> Random {
    let mut random = Random::seed_from_u64(seed);
    random.set_stream(stream as u64);
    random
}

/// Gives each of many runs a seed of its own, which does not depend on the order in which they are asked for.
pub fn derived_seed(seed: u64, run: usize) -> u64 {
    let mut random = stream(seed, Stream::Repeats);
    // Each seed takes two of the stream's 32-bit words.
    random.set_word_pos(2 * run as u128);
    random.random()
}

pub fn uniform(random: &mut Random, low: f64, high: f64) -> f64 {
    low + (high - low) * random.random::<f64>()
}

pub fn log_uniform(random: &mut Random, low: f64, high: f64) -> f64 {
    libm::exp(uniform(random, libm::log(low), libm::log(high))).clamp(low, high)
}

pub fn exponential(random: &mut impl Rng, mean: f64) -> f64 {
    -mean * libm::log(1.0 - random.random::<f64>())
}

/// Draws from the Weibull distribution. With a `shape` of 1, that is the exponential distribution.
pub fn weibull(random: &mut Random, mean: f64, shape: f64) -> f64 {
    let scale = mean / libm::tgamma(1.0 + 1.0 / shape);
    scale * libm::pow(exponential(random, 1.0), 1.0 / shape)
}

/// A distribution from which one number is drawn.
#[derive(Clone, Copy, Debug)]
pub enum Law {
    Fixed(f64),
    Exponential { mean: f64 },
    Uniform { low: f64, high: f64 },
    LogUniform { low: f64, high: f64 },
}

pub fn draw(law: impl Into<Law>, random: &mut Random) -> f64 {
    match law.into() {
        Law::Fixed(value) => value,
        Law::Exponential { mean } => exponential(random, mean),
        Law::Uniform { low, high } => uniform(random, low, high),
        Law::LogUniform { low, high } => log_uniform(random, low, high),
    }
}

/// Draws from the standard normal distribution, by the Box-Muller transform.
pub fn normal(random: &mut Random) -> f64 {
    let radius = exponential(random, 2.0).sqrt();
    let angle = uniform(random, 0.0, std::f64::consts::TAU);
    radius * libm::cos(angle)
}

/// Draws from the gamma distribution by the method of Marsaglia and Tsang, which needs `shape >= 1`.
/// The letters `d`, `x` and `v` are those of their paper.
pub fn gamma(random: &mut Random, shape: f64, scale: f64) -> f64 {
    let d = shape - 1.0 / 3.0;
    loop {
        let x = normal(random);
        let root = 1.0 + x / (9.0 * d).sqrt();
        let v = root * root * root;
        if v <= 0.0 {
            continue;
        }
        let log_of_uniform = -exponential(random, 1.0);
        if log_of_uniform < x * x / 2.0 + d * (1.0 - v + libm::log(v)) {
            return d * v * scale;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_moments(mut draw: impl FnMut(&mut Random) -> f64, mean: f64, variance: f64) {
        let mut random = stream(1, Stream::RunTimes);
        let draws: Vec<f64> = (0..100_000).map(|_| draw(&mut random)).collect();
        let count = draws.len() as f64;
        let found_mean = draws.iter().sum::<f64>() / count;
        let found_variance = draws.iter().map(|x| (x - mean) * (x - mean)).sum::<f64>() / count;
        assert!((found_mean - mean).abs() < 4.0 * (variance / count).sqrt(), "{found_mean}");
        assert!((found_variance / variance - 1.0).abs() < 0.03, "{found_variance}");
    }

    #[test]
    fn draws_have_the_closed_form_moments() {
        assert_moments(|random| uniform(random, 2.0, 8.0), 5.0, 3.0);
        assert_moments(|random| exponential(random, 3.0), 3.0, 9.0);
        assert_moments(normal, 0.0, 1.0);
        assert_moments(|random| weibull(random, 1.0, 2.0), 1.0, 4.0 / std::f64::consts::PI - 1.0);
        assert_moments(|random| gamma(random, 4.0, 0.5), 2.0, 1.0);
    }

    #[test]
    fn streams_of_one_seed_differ() {
        let first = |which| stream(0, which).random::<u64>();
        assert_ne!(first(Stream::Widths), first(Stream::Broker));
    }
}
