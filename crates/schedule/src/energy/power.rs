//! What each site of a schedule draws over time.

use std::iter::Sum;
use std::ops::Range;

use gridloom_base::{JobId, SiteId, Time};
use gridloom_jobs::Workload;
use gridloom_schema::scenario::Watts;
use gridloom_schema::view::{GanttView, Viewport};
use gridloom_schema::{Metric, Metrics};

use super::{Curve, Meter, WATT_MILLIS_IN_A_KWH};
use crate::{Resource, Schedule};

/// A job can hold a part of a GPU, so they are counted in thousandths.
const PARTS_OF_A_GPU: u64 = 1_000;

/// What a site draws from an instant on.
#[derive(Clone, Copy)]
struct Level {
    from: Time,
    watts: f64,
}

struct Change {
    time: Time,
    processors: i64,
    gpu_parts: i64,
}

/// What was drawn over some span.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Consumption {
    pub kwh: f64,
    pub carbon_kg: f64,
    pub cost: f64,
}

impl Consumption {
    /// Adds those of its figures that the meter counts.
    pub fn add_to(self, metrics: &mut Metrics, meter: &Meter) {
        let figures = [
            (Metric::EnergyKwh, self.kwh),
            (Metric::CarbonKg, self.carbon_kg),
            (Metric::EnergyCost, self.cost),
        ];
        for (metric, value) in figures {
            if meter.settings.gives(metric) {
                metrics.insert(metric, Some(value));
            }
        }
    }
}

impl Sum for Consumption {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |sum, part| Self {
            kwh: sum.kwh + part.kwh,
            carbon_kg: sum.carbon_kg + part.carbon_kg,
            cost: sum.cost + part.cost,
        })
    }
}

pub struct Power {
    /// Each site's levels. The first holds from the earliest time.
    sites: Vec<Vec<Level>>,
}

impl Power {
    /// A job's GPUs are those that its engine gave it, or else those in its `records`. It costs one sort.
    pub fn new(schedule: &Schedule, records: &Workload, meter: &Meter) -> Self {
        let granted = schedule.gpus();
        let gpu_parts = |job: JobId| match granted {
            Some(gpus) => schedule.demand(gpus, job) * PARTS_OF_A_GPU,
            None => records.details(job.index()).milli_gpus.into(),
        };
        let mut changes: Vec<Vec<Change>> = schedule.sizes.iter().map(|_| Vec::new()).collect();
        for attempt in &schedule.attempts {
            let processors = schedule.demand(Resource::Processors, attempt.job) as i64;
            let gpu_parts = gpu_parts(attempt.job) as i64;
            changes[attempt.site.index()].extend([
                Change { time: attempt.start, processors, gpu_parts },
                Change { time: attempt.finish, processors: -processors, gpu_parts: -gpu_parts },
            ]);
        }
        let levels_of = |(index, changes): (usize, Vec<Change>)| {
            let site = SiteId::new(index);
            let gpus = meter.gpus(site).or(granted.map(|gpus| schedule.capacity_of(gpus, site)));
            levels(changes, |processors, gpu_parts| {
                let held_gpus = gpu_parts as f64 / PARTS_OF_A_GPU as f64;
                drawn(meter.processor_watts(site), processors as f64, schedule.sizes[index].into())
                    + drawn(meter.gpu_watts(site), held_gpus, gpus.unwrap_or(0) as f64)
            })
        };
        Self { sites: changes.into_iter().enumerate().map(levels_of).collect() }
    }

    /// What each site draws over a span. It costs O(events in the span).
    pub fn by_site(&self, span: &Range<Time>, meter: &Meter) -> Vec<Consumption> {
        let sites = (0..self.sites.len()).map(SiteId::new);
        sites.map(|site| self.at_site(site, span, meter)).collect()
    }

    fn at_site(&self, site: SiteId, span: &Range<Time>, meter: &Meter) -> Consumption {
        let levels = &self.sites[site.index()];
        let first = levels[1..].partition_point(|level| level.from <= span.start);
        let mut energy = 0.0;
        let mut grams = 0.0;
        let mut cost = 0.0;
        for (index, level) in levels.iter().enumerate().skip(first) {
            if level.from >= span.end {
                break;
            }
            let from = level.from.max(span.start);
            let until = levels.get(index + 1).map_or(span.end, |next| next.from.min(span.end));
            let integral = |curve: &Curve| curve.integral(from..until);
            energy += level.watts * (until - from).millis() as f64;
            grams += level.watts * meter.carbon(site).map_or(0.0, integral);
            cost += level.watts * meter.price(site).map_or(0.0, integral);
        }
        Consumption {
            kwh: energy / WATT_MILLIS_IN_A_KWH,
            carbon_kg: grams / WATT_MILLIS_IN_A_KWH / 1_000.0,
            cost: cost / WATT_MILLIS_IN_A_KWH,
        }
    }

    /// Gives each column of a view its mean power, and the mean intensity of that power.
    pub fn fill(&self, view: &mut GanttView, meter: &Meter) {
        let Viewport { from, to, columns, .. } = view.viewport;
        let edge = |column: u32| {
            Time::from_secs_f64(from + (to - from) * f64::from(column) / f64::from(columns))
        };
        for column in 0..columns {
            let span = edge(column)..edge(column + 1).max(edge(column) + Time::TICK);
            let total: Consumption = self.by_site(&span, meter).into_iter().sum();
            let hours = (span.end - span.start).secs() / 3_600.0;
            view.power.push((total.kwh / hours) as f32);
            if !meter.carbon.is_empty() {
                let intensity = if total.kwh > 0.0 {
                    1_000.0 * total.carbon_kg / total.kwh
                } else {
                    mean_intensity(&span, meter)
                };
                view.carbon.push(intensity as f32);
            }
        }
    }
}

/// Where nothing is drawn, no site weighs more than another.
fn mean_intensity(span: &Range<Time>, meter: &Meter) -> f64 {
    let sum: f64 = meter.carbon.iter().map(|curve| curve.mean(span.clone())).sum();
    sum / meter.carbon.len() as f64
}

/// A log can record more in use than a site has, and then none is idle.
fn drawn(watts: Watts, in_use: f64, installed: f64) -> f64 {
    in_use * watts.busy + (installed - in_use).max(0.0) * watts.idle
}

/// `watts_of` is given the processors and the parts of GPUs that are in use.
fn levels(mut changes: Vec<Change>, watts_of: impl Fn(i64, i64) -> f64) -> Vec<Level> {
    changes.sort_unstable_by_key(|change| change.time);
    let mut processors = 0;
    let mut gpu_parts = 0;
    let mut levels = vec![Level { from: Time::MIN, watts: watts_of(0, 0) }];
    for instant in changes.chunk_by(|a, b| a.time == b.time) {
        for change in instant {
            processors += change.processors;
            gpu_parts += change.gpu_parts;
        }
        levels.push(Level { from: instant[0].time, watts: watts_of(processors, gpu_parts) });
    }
    levels
}
