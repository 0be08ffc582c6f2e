//! When a site is down. That depends on the seed and the site alone, so every strategy meets the same failures.

use std::cmp::Reverse;

use gridloom_base::Time;
use gridloom_base::random::{self, Random, Stream};
use gridloom_schema::Span;
use gridloom_schema::scenario::Outages;

/// No failure is drawn past this, which keeps every time in range.
const HORIZON_SECONDS: f64 = (1_u64 << 61) as f64 / 1000.0;

/// The times of a failure and of its repair.
type DownTime = (Time, Time);

/// Yields a site's outages in order, both the listed and the random. Outages that touch are joined.
pub struct DownTimes {
    /// The listed outages that are still to come, with the next one last.
    listed: Vec<DownTime>,
    /// The next random outage.
    drawn: Option<DownTime>,
    /// The mean times between failures and to repair, if the site fails at random.
    means: Option<(Span, Span)>,
    weibull_shape: f64,
    random: Random,
}

impl DownTimes {
    /// Listed outages are timed from `origin`, and random ones are drawn from then on.
    pub fn new(outages: &Outages, seed: u64, site: usize, origin: Time) -> Self {
        let own = outages.windows.iter().filter(|window| window.site as usize == site);
        let mut listed: Vec<DownTime> = own
            .map(|window| (origin + window.from.into(), origin + window.to.into()))
            .filter(|(from, to)| from < to)
            .collect();
        listed.sort_unstable_by_key(|&window| Reverse(window));
        let mut calendar = Self {
            listed,
            drawn: None,
            means: outages.means(site),
            weibull_shape: outages.shape,
            random: random::stream(random::derived_seed(seed, site), Stream::Outages),
        };
        calendar.drawn = calendar.draw_after(origin);
        calendar
    }

    fn draw_after(&mut self, repair: Time) -> Option<DownTime> {
        let (between_failures, to_repair) = self.means?;
        let up = random::weibull(&mut self.random, between_failures.secs(), self.weibull_shape);
        let down = random::exponential(&mut self.random, to_repair.secs());
        if repair.secs() + up >= HORIZON_SECONDS {
            return None;
        }
        let from = repair + Time::from_secs_f64(up).max(Time::TICK);
        Some((from, from + Time::from_secs_f64(down).max(Time::TICK)))
    }

    /// Takes out the next outage of either kind, if it has begun by `time`.
    fn take_if_begun(&mut self, time: Time) -> Option<DownTime> {
        let (from, to) = [self.listed.last().copied(), self.drawn].into_iter().flatten().min()?;
        if from > time {
            return None;
        }
        if self.drawn == Some((from, to)) {
            self.drawn = self.draw_after(to);
        } else {
            self.listed.pop();
        }
        Some((from, to))
    }
}

impl Iterator for DownTimes {
    type Item = DownTime;

    fn next(&mut self) -> Option<DownTime> {
        let (from, mut to) = self.take_if_begun(Time::MAX)?;
        while let Some((_, other_end)) = self.take_if_begun(to) {
            to = to.max(other_end);
        }
        Some((from, to))
    }
}
