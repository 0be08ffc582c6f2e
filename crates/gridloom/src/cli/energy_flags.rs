//! The flags that count energy, its carbon and its cost.

use std::path::Path;

use anyhow::{Result, bail};
use clap::Args;
use gridloom_formats::rates::{RateKind, read_rates};
use gridloom_schema::Span;
use gridloom_schema::scenario::{Energy, Gpus, Rate, Watts};

use super::{BadUsage, Common, set, set_all};

#[derive(Args)]
#[command(next_help_heading = "Energy (one value for all sites, or one for each)")]
pub struct EnergyFlags {
    /// What each processor draws when busy and when idle, such as 12:4 [default: energy is not counted]
    #[arg(long, value_name = "BUSY:IDLE", value_delimiter = ',')]
    watts: Vec<Watts>,
    /// What each GPU draws, such as 300:40
    #[arg(long, value_name = "BUSY:IDLE", value_delimiter = ',')]
    gpu_watts: Vec<Watts>,
    /// A site's GPUs, so that the idle ones count too
    #[arg(long, value_name = "N", value_delimiter = ',')]
    gpus: Vec<Gpus>,
    /// The carbon intensity: a number, steps such as "00:00=400; 09:00=150", or a table of times and values
    #[arg(long, value_name = "G_PER_KWH|FILE", value_delimiter = ',', allow_hyphen_values = true)]
    carbon: Vec<String>,
    /// The price of a kWh, in the same forms
    #[arg(long, value_name = "PER_KWH|FILE", value_delimiter = ',', allow_hyphen_values = true)]
    price: Vec<String>,
    /// The delay that the broker Min_CO2 accepts to save 1 kg [default: 1h]
    #[arg(long, value_name = "DURATION")]
    carbon_weight: Option<Span>,
}

impl EnergyFlags {
    pub fn apply(self, energy: &mut Energy, common: &Common) -> Result<()> {
        set_all(&mut energy.watts, self.watts);
        set_all(&mut energy.gpu_watts, self.gpu_watts);
        set_all(&mut energy.gpus, self.gpus);
        set_all(&mut energy.carbon, rates(&self.carbon, RateKind::Carbon, common)?);
        set_all(&mut energy.price, rates(&self.price, RateKind::Price, common)?);
        set(&mut energy.carbon_weight, self.carbon_weight);
        Ok(())
    }
}

/// What cannot be read as a rate is the name of a file, unless it has steps and no such file exists.
fn rates(given: &[String], kind: RateKind, common: &Common) -> Result<Vec<Rate>> {
    let mut rates = Vec::new();
    for typed in given {
        let path = Path::new(typed);
        match typed.parse() {
            Ok(rate) => rates.push(rate),
            Err(why) if typed.contains('=') && !path.exists() => bail!(BadUsage(why)),
            Err(_) => rates.extend(read_rates(common.files.open_source(path)?, kind)?),
        }
    }
    Ok(rates)
}
