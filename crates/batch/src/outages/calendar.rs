//! When a site is down. That depends on the seed and the site alone, so every strategy meets the same failures.

use std::cmp::Reverse;

use gridloom_base::Time;
use gridloom_base::random::{self, Random, Stream};
use gridloom_schema::Span;
use gridloom_schema::scenario::Outages;

/// No failure is drawn past this, which keeps every time in range.
const HORIZON_SECONDS: f64 = (1_u64 << 61) as f64 / 1000.0;

/// Yields `(from, to)` in order. Outages that touch are joined.
pub struct DownTimes {
    /// Latest first.
    listed: Vec<(Time, Time)>,
    drawn: Option<(Time, Time)>,
    means: Option<(Span, Span)>,
    shape: f64,
    random: Random,
}

impl DownTimes {
    pub fn new(outages: &Outages, seed: u64, site: usize, origin: Time) -> Self {
        let own = outages.windows.iter().filter(|window| window.site as usize == site);
        let mut listed: Vec<_> = own
            .map(|window| (origin + window.from.into(), origin + window.to.into()))
            .filter(|(from, to)| from < to)
            .collect();
        listed.sort_unstable_by_key(|&window| Reverse(window));
        let random = random::stream(random::derived_seed(seed, site), Stream::Outages);
        let mut calendar =
            Self { listed, drawn: None, means: outages.means(site), shape: outages.shape, random };
        calendar.drawn = calendar.draw_after(origin);
        calendar
    }

    fn draw_after(&mut self, repair: Time) -> Option<(Time, Time)> {
        let (between, to_repair) = self.means?;
        let up = random::weibull(&mut self.random, between.secs(), self.shape);
        let down = Time::from_secs_f64(random::exponential(&mut self.random, to_repair.secs()));
        let from = (repair.secs() + up < HORIZON_SECONDS)
            .then(|| repair + Time::from_secs_f64(up).max(Time::TICK))?;
        Some((from, from + down.max(Time::TICK)))
    }

    fn take_if_begun(&mut self, time: Time) -> Option<(Time, Time)> {
        let first = self
            .listed
            .last()
            .copied()
            .into_iter()
            .chain(self.drawn)
            .min()
            .filter(|&(from, _)| from <= time)?;
        if self.drawn == Some(first) {
            self.drawn = self.draw_after(first.1);
        } else {
            self.listed.pop();
        }
        Some(first)
    }
}

impl Iterator for DownTimes {
    type Item = (Time, Time);

    fn next(&mut self) -> Option<(Time, Time)> {
        let (from, mut to) = self.take_if_begun(Time::MAX)?;
        while let Some((_, other)) = self.take_if_begun(to) {
            to = to.max(other);
        }
        Some((from, to))
    }
}
