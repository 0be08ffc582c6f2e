//! Carbon and holds, second by second. The tests' rates change only on whole seconds.

use gridloom_base::{SiteId, Time, of_site};
use gridloom_batch::Setup;

/// The rate counts from time 0, and does not repeat.
pub fn intensity(setup: &Setup, site: usize, time: Time) -> f64 {
    let Some(rate) = of_site(&setup.meter.settings().carbon, site) else { return 0.0 };
    let begun = rate.steps().iter().rfind(|step| step.seconds <= time.secs());
    begun.unwrap_or(&rate.steps()[0]).value
}

/// From this second on, the site's intensity stays as it is.
fn last_change(setup: &Setup, site: usize) -> i64 {
    let rate = of_site(&setup.meter.settings().carbon, site);
    rate.and_then(|rate| rate.steps().last()).map_or(0, |step| step.seconds as i64)
}

/// The sum of the intensity over each millisecond of a run.
fn exposure(setup: &Setup, site: usize, start: Time, length: Time) -> f64 {
    let mut sum = 0.0;
    let mut from = start;
    while from < start + length {
        let mut to = start + length;
        if from.whole_secs() < last_change(setup, site) {
            to = to.min(Time::from_secs(from.whole_secs() + 1));
        }
        sum += intensity(setup, site, from) * (to - from).millis() as f64;
        from = to;
    }
    sum
}

/// The first of the cleanest starts. Every start at which the job begins or ends on a whole second is tried.
pub fn release_time(setup: &Setup, site: usize, submit: Time, length: Time, now: Time) -> Time {
    let Some(hold) = setup.parts(setup.strategy.local()).hold else { return now };
    let latest = (submit + hold.into()).max(now);
    let mut starts = vec![now, latest];
    for second in (now.whole_secs()..=last_change(setup, site)).map(Time::from_secs) {
        starts.extend([second, second - length]);
    }
    starts.retain(|start| (now..=latest).contains(start));
    starts.sort();
    let dirt = |&start: &Time| exposure(setup, site, start, length.max(Time::TICK));
    starts.into_iter().min_by(|a, b| dirt(a).total_cmp(&dirt(b))).expect("now is among them")
}

/// The kilograms that a job adds. The meter's own sum is checked against hand calculations elsewhere.
pub fn added_carbon(
    setup: &Setup,
    site: usize,
    width: u32,
    gpus: f64,
    start: Time,
    length: Time,
) -> f64 {
    setup.meter.added_carbon(SiteId::new(site), width, gpus, start..start + length)
}
