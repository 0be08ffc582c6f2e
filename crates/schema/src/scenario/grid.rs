//! The settings of a grid: its sites and their rules, users' formulas, and the grids of the papers.

use gridloom_base::Speed;
use serde::{Deserialize, Serialize};

use super::{Energy, Outages, UserLimit, per_site};
use crate::{Overrun, Span};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Grid {
    /// Every job is submitted at time 0, in its original order.
    pub offline: bool,
    pub overrun: Overrun,
    /// Any job is killed after this long.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wall_limit: Option<Span>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub user_limit: Option<UserLimit>,
    /// An empty list stands for the workload's own machine, or for one site for each log of a mix.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sites: Vec<Site>,
    /// A site's speed divides run times and estimates there. There is one for all sites, or one for each.
    #[serde(deserialize_with = "per_site::deserialize", skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "json-schema", schemars(schema_with = "per_site::schema"))]
    pub speeds: Vec<Speed>,
    #[serde(skip_serializing_if = "super::is_default")]
    pub outages: Outages,
    #[serde(skip_serializing_if = "super::is_default")]
    pub energy: Energy,
}

impl Grid {
    pub fn has_own_speeds(&self) -> bool {
        self.speeds.iter().any(|&speed| speed != Speed::ONE)
    }

    /// Takes a site's value out of each list that has one for each site.
    pub fn drop_values_of_site(&mut self, site: usize) {
        fn drop_from<T>(values: &mut Vec<T>, site: usize) {
            if values.len() > site.max(1) {
                values.remove(site);
            }
        }
        drop_from(&mut self.speeds, site);
        drop_from(&mut self.energy.watts, site);
        drop_from(&mut self.energy.gpu_watts, site);
        drop_from(&mut self.energy.gpus, site);
        drop_from(&mut self.energy.carbon, site);
        drop_from(&mut self.energy.price, site);
    }

    /// Makes each such list as long as there are sites. A new site gets the last one's value.
    pub fn fit_values_to(&mut self, sites: usize) {
        fn fit<T: Clone>(values: &mut Vec<T>, sites: usize) {
            if let [_, .., last] = &values[..] {
                values.resize(sites, last.clone());
            }
        }
        fit(&mut self.speeds, sites);
        fit(&mut self.energy.watts, sites);
        fit(&mut self.energy.gpu_watts, sites);
        fit(&mut self.energy.gpus, sites);
        fit(&mut self.energy.carbon, sites);
        fit(&mut self.energy.price, sites);
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Site {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    pub processors: u32,
}

impl Site {
    pub fn unnamed(processors: u32) -> Self {
        Self { name: String::new(), processors }
    }

    pub fn label(&self, index: usize) -> String {
        if self.name.is_empty() { format!("Site {index}") } else { self.name.clone() }
    }
}

/// The user's own formulas, for the local policy and the broker that are named Formula.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Formulas {
    /// The local policy starts the job with the lowest value of this formula first.
    pub order: String,
    /// Whether jobs may pass the first in that order, as under EASY.
    pub backfill: bool,
    /// The broker picks the site with the lowest value of this formula.
    pub score: String,
}

impl Default for Formulas {
    fn default() -> Self {
        Self {
            order: "-(wait / estimate)^3 * width".into(),
            backfill: true,
            score: "start + work / size".into(),
        }
    }
}

named_enum! {
    /// A grid from a paper.
    GridPreset, "grid" {
        Grid1 = "grid1": "Grid 1 of Ramírez et al.: 7 sites, 3,392 processors",
        Grid2 = "grid2": "Grid 2 of Ramírez et al.: 6 sites, 2,004 processors",
        TenSites = "ten-sites": "The grid of Yaurima et al.: 10 sites, 132 processors",
    }
}

impl GridPreset {
    pub fn label(self) -> &'static str {
        match self {
            Self::Grid1 => "Grid 1",
            Self::Grid2 => "Grid 2",
            Self::TenSites => "Ten sites",
        }
    }

    pub fn sites(self) -> Vec<Site> {
        let sites: &[(&str, u32)] = match self {
            Self::TenSites => return [4, 4, 4, 8, 8, 8, 16, 16, 32, 32].map(Site::unnamed).into(),
            Self::Grid1 => &[
                ("SDSC SP2", 128),
                ("NASA iPSC", 128),
                ("OSC", 178),
                ("SDSC Paragon", 352),
                ("CTC SP2", 430),
                ("LANL CM-5", 1024),
                ("SDSC Blue", 1152),
            ],
            Self::Grid2 => &[
                ("DAS2 fs3", 64),
                ("DAS2 fs4", 64),
                ("LPC", 140),
                ("DAS2 fs0", 144),
                ("DataStar p690", 224),
                ("DataStar p655", 1368),
            ],
        };
        sites.iter().map(|&(name, processors)| Site { name: name.into(), processors }).collect()
    }
}
