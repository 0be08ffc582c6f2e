//! When a job that may be held back is best released.

use std::sync::Arc;

use gridloom_base::{SiteId, Time};
use gridloom_schedule::energy::{Curve, Meter};

use crate::Setup;

/// A later start must be cleaner by more than this share, so that rounding holds no job back.
const LEAST_GAIN: f64 = 1e-9;

pub(crate) struct Holds {
    longest: Time,
    meter: Arc<Meter>,
}

impl Holds {
    /// There are none unless the local policy may hold jobs, and some hours are cleaner than others.
    pub fn new(setup: &Setup) -> Option<Self> {
        let longest = setup.parts(setup.strategy.local()).hold?.into();
        let meter = Arc::clone(&setup.meter);
        meter.settings().has_cleaner_hours().then_some(Self { longest, meter })
    }

    /// The start, from `now` to the end of the longest hold, at which a job of this length runs on the cleanest
    /// power. Of equal starts it is the first. It costs O(changes of intensity within the hold).
    pub fn release_time(&self, site: SiteId, submit: Time, length: Time, now: Time) -> Time {
        let latest = submit + self.longest;
        let Some(curve) = self.meter.carbon(site) else { return now };
        let mut best = now;
        let mut least = curve.mean(now..now + length);
        let mut start = now;
        while start < latest {
            start = next_candidate(curve, start, length).min(latest);
            let intensity = curve.mean(start..start + length);
            if intensity < least * (1.0 - LEAST_GAIN) {
                best = start;
                least = intensity;
            }
        }
        best
    }
}

/// The mean intensity is linear in the start, except where the job's start or its end meets a change.
fn next_candidate(curve: &Curve, start: Time, length: Time) -> Time {
    curve.next_change(start).min(curve.next_change(start + length) - length)
}
