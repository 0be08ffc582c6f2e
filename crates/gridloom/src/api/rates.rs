//! Tables of carbon intensities and prices, as values of settings.

use std::io::Cursor;

use gridloom_formats::Source;
use gridloom_formats::rates::{RateKind, read_rates};

use super::{Error, Value};

impl Value {
    /// Reads a table of carbon intensities over time, for the setting `grid.energy.carbon`. `name` is what an error
    /// calls the file. The value is a list, with one item for all sites or one for each.
    ///
    /// ```
    /// use gridloom::{Scenario, Value};
    ///
    /// let table = "time,carbon\n0h,400\n1h,100\n";
    /// let report = Scenario::new()
    ///     .with_file("jobs.csv", "submit,runtime,procs\n0,7200,1\n".as_bytes())
    ///     .with_trace("jobs.csv")
    ///     .with_setting("grid.energy.watts", "1000:0")?
    ///     .with_setting("grid.energy.carbon", Value::carbon_table("grid.csv", table)?)?
    ///     .run()?;
    /// assert_eq!(report.run("EASY")?.metric("carbon_kg"), Some(0.5));
    /// # Ok::<(), gridloom::Error>(())
    /// ```
    pub fn carbon_table(name: &str, bytes: impl Into<Vec<u8>>) -> Result<Self, Error> {
        Self::of_rates(name, bytes.into(), RateKind::Carbon)
    }

    /// Reads a table of prices likewise, for the setting `grid.energy.price`.
    pub fn price_table(name: &str, bytes: impl Into<Vec<u8>>) -> Result<Self, Error> {
        Self::of_rates(name, bytes.into(), RateKind::Price)
    }

    fn of_rates(name: &str, bytes: Vec<u8>, kind: RateKind) -> Result<Self, Error> {
        let rates = Source::open(name, Cursor::new(bytes))
            .and_then(|source| read_rates(source, kind))
            .map_err(|cause| Error::of_study(cause.into()))?;
        Ok(rates.iter().map(ToString::to_string).collect::<Vec<_>>().into())
    }
}
