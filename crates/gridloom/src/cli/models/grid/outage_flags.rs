//! The flags that make sites fail.

use clap::Args;
use gridloom_schema::Span;
use gridloom_schema::scenario::{DownWindow, Outages, Restart, SiteFailures};

use crate::cli::named::by_name;
use crate::cli::{BadUsage, set, set_all, set_some};

#[derive(Args)]
#[command(next_help_heading = "Outages")]
pub struct OutageFlags {
    /// Each site's mean time from a repair to its next failure, such as 30d [default: no failures]
    #[arg(long, value_name = "DURATION")]
    mtbf: Option<Span>,
    /// The mean time to repair [default: 2h]
    #[arg(long, value_name = "DURATION")]
    mttr: Option<Span>,
    /// The Weibull shape of the times between failures; 1 is the exponential [default: 1]
    #[arg(long, value_name = "K")]
    weibull: Option<f64>,
    /// One site's own means, such as 0:10d:4h
    #[arg(long, value_name = "SITE:MTBF:MTTR", value_delimiter = ',')]
    site_failures: Vec<SiteFailures>,
    /// A site is down over this span after the first submit, such as 0:1d:30h
    #[arg(long, value_name = "SITE:FROM:TO", value_delimiter = ',')]
    down: Vec<DownWindow>,
    /// Where an interrupted job goes [default: site]
    #[arg(long, value_name = "WHERE", value_parser = by_name::<Restart>())]
    restart: Option<Restart>,
    /// A job that is interrupted more often than this fails [default: 100]
    #[arg(long, value_name = "N")]
    retries: Option<u32>,
    /// Jobs save their progress this often [default: never]
    #[arg(long, value_name = "DURATION")]
    checkpoint_interval: Option<Span>,
    /// How long a checkpoint takes [default: 0]
    #[arg(long, value_name = "DURATION")]
    checkpoint_cost: Option<Span>,
}

impl OutageFlags {
    pub fn apply(self, outages: &mut Outages) -> Result<(), BadUsage> {
        let before = outages.clone();
        set_some(&mut outages.mtbf, self.mtbf);
        set(&mut outages.mttr, self.mttr);
        set(&mut outages.shape, self.weibull);
        set_all(&mut outages.sites, self.site_failures);
        set_all(&mut outages.windows, self.down);
        set(&mut outages.restart, self.restart);
        set(&mut outages.retries, self.retries);
        set_some(&mut outages.checkpoint_interval, self.checkpoint_interval);
        set(&mut outages.checkpoint_cost, self.checkpoint_cost);
        if outages.can_occur() || *outages == before {
            Ok(())
        } else {
            Err(BadUsage("No site ever fails. Add --mtbf, --site-failures or --down.".into()))
        }
    }
}
