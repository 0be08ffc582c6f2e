//! Energy, its cost and its carbon. They are worked out from a finished schedule, whatever made it.

mod curve;
mod power;

use std::ops::Range;

pub use curve::{Curve, Shift};
use gridloom_base::{SiteId, Time, of_site};
use gridloom_schema::scenario::{Energy, Gpus, Rate, Watts};
pub use power::{Consumption, Power};

/// A watt for this many milliseconds is a kilowatt-hour.
const WATT_MILLIS_IN_A_KWH: f64 = 3.6e9;

/// The settings of energy, with their rates on the clock of a run. The default counts nothing.
#[derive(Clone, Debug, Default)]
pub struct Meter {
    settings: Energy,
    carbon: Vec<Curve>,
    price: Vec<Curve>,
}

impl Meter {
    /// `shifts_of` says how a rate's clock relates to the run's.
    pub fn new(settings: &Energy, mut shifts_of: impl FnMut(&Rate) -> Vec<Shift>) -> Self {
        let mut curves = |rates: &[Rate]| -> Vec<Curve> {
            rates.iter().map(|rate| Curve::new(rate, shifts_of(rate))).collect()
        };
        Self {
            carbon: curves(&settings.carbon),
            price: curves(&settings.price),
            settings: settings.clone(),
        }
    }

    pub fn settings(&self) -> &Energy {
        &self.settings
    }

    pub fn carbon(&self, site: SiteId) -> Option<&Curve> {
        of_site(&self.carbon, site.index())
    }

    pub fn price(&self, site: SiteId) -> Option<&Curve> {
        of_site(&self.price, site.index())
    }

    /// A site's carbon intensity, or 0 if it has none.
    pub fn carbon_at(&self, site: SiteId, time: Time) -> f64 {
        self.carbon(site).map_or(0.0, |curve| curve.at(time))
    }

    /// A site's price of a kilowatt-hour, or 0 if it has none.
    pub fn price_at(&self, site: SiteId, time: Time) -> f64 {
        self.price(site).map_or(0.0, |curve| curve.at(time))
    }

    /// Each rate, with its curve.
    pub fn curves(&self) -> impl Iterator<Item = (&Rate, &Curve)> {
        let rates = self.settings.carbon.iter().chain(&self.settings.price);
        rates.zip(self.carbon.iter().chain(&self.price))
    }

    /// The kilograms that a job adds by running at a site over `span`. The idle watts are drawn with or without it.
    pub fn added_carbon(&self, site: SiteId, width: u32, gpus: f64, span: Range<Time>) -> f64 {
        let Some(curve) = self.carbon(site) else { return 0.0 };
        let above_idle = |watts: Watts| watts.busy - watts.idle;
        let watts = f64::from(width) * above_idle(self.processor_watts(site))
            + gpus * above_idle(self.gpu_watts(site));
        watts * curve.integral(span) / WATT_MILLIS_IN_A_KWH / 1_000.0
    }

    fn processor_watts(&self, site: SiteId) -> Watts {
        of_site(&self.settings.watts, site.index()).copied().unwrap_or_default()
    }

    fn gpu_watts(&self, site: SiteId) -> Watts {
        of_site(&self.settings.gpu_watts, site.index()).copied().unwrap_or_default()
    }

    fn gpus(&self, site: SiteId) -> Option<u64> {
        of_site(&self.settings.gpus, site.index()).map(|&Gpus(count)| count.into())
    }
}
