//! The settings of outages: when sites fail, and what becomes of their jobs.

use std::str::FromStr;

use gridloom_base::text;
use serde::{Deserialize, Serialize};

use crate::Span;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Outages {
    /// Every site's mean time from a repair to its next failure. Without it, no failures are drawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mtbf: Option<Span>,
    /// The mean time that a repair takes.
    pub mttr: Span,
    /// The shape of the Weibull distribution of times between failures. A shape of 1 makes it exponential.
    pub shape: f64,
    pub restart: Restart,
    /// A job that is interrupted more often than this fails.
    pub retries: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checkpoint_interval: Option<Span>,
    pub checkpoint_cost: Span,
    /// These sites have mean times of their own.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sites: Vec<SiteFailures>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub windows: Vec<DownWindow>,
}

impl Default for Outages {
    fn default() -> Self {
        Self {
            mtbf: None,
            mttr: Span::from_secs(7_200.0),
            shape: 1.0,
            restart: Restart::default(),
            retries: 100,
            checkpoint_interval: None,
            checkpoint_cost: Span::default(),
            sites: Vec::new(),
            windows: Vec::new(),
        }
    }
}

impl Outages {
    pub fn can_occur(&self) -> bool {
        self.mtbf.is_some() || !self.sites.is_empty() || !self.windows.is_empty()
    }

    /// The site's mean time between failures and its mean time to repair, if it fails at random.
    pub fn means(&self, site: usize) -> Option<(Span, Span)> {
        if let Some(own) = self.sites.iter().rfind(|own| own.site as usize == site) {
            return Some((own.mtbf, own.mttr));
        }
        self.mtbf.map(|mtbf| (mtbf, self.mttr))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct SiteFailures {
    pub site: u32,
    pub mtbf: Span,
    pub mttr: Span,
}

/// A time during which a site is down, measured from the first submit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct DownWindow {
    pub site: u32,
    pub from: Span,
    pub to: Span,
}

/// Parses a site's number and two spans, with colons between them. `form` is what the error says to write.
fn site_and_spans(typed: &str, form: &str) -> Result<(u32, Span, Span), String> {
    match typed.split(':').collect::<Vec<_>>()[..] {
        [site, first, second] => Ok((text::parse_whole(site)?, first.parse()?, second.parse()?)),
        _ => Err(format!("Write {form}.")),
    }
}

impl FromStr for SiteFailures {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let (site, mtbf, mttr) = site_and_spans(typed, "SITE:MTBF:MTTR, such as 0:10d:4h")?;
        Ok(Self { site, mtbf, mttr })
    }
}

impl FromStr for DownWindow {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let (site, from, to) = site_and_spans(typed, "SITE:FROM:TO, such as 0:1d:30h")?;
        Ok(Self { site, from, to })
    }
}

named_enum! {
    /// Where a job goes when its site fails.
    #[derive(Default)]
    Restart, "place to restart" {
        #[default]
        Site = "site": "An interrupted job goes to the head of its site's queue.",
        Broker = "broker": "An interrupted job goes back to the broker, as if it had just arrived.",
    }
}
