//! The settings of one run, as the engine reads them.

use std::sync::Arc;

use gridloom_base::{Speed, Time};
use gridloom_schedule::energy::Meter;
use gridloom_schema::scenario::{Formulas, Outages, Policies, PolicyParts};
use gridloom_schema::{Overrun, PolicyName, Strategy};

use crate::{JobAttributes, UserLimits};

#[derive(Clone, Debug)]
pub struct Setup {
    /// The processors of each site.
    pub sizes: Vec<u32>,
    /// The speed of each site, or of all. Without any, the sites have a speed of 1.
    pub speeds: Vec<Speed>,
    /// Formulas, holds and the broker Min_CO2 read the carbon intensity here.
    pub meter: Arc<Meter>,
    pub strategy: Strategy,
    pub formulas: Formulas,
    pub policies: Policies,
    pub attributes: JobAttributes,
    pub overrun: Overrun,
    pub outages: Outages,
    /// An attempt is killed after this long, and no estimate passes it.
    pub wall_limit: Time,
    pub user_limits: Option<UserLimits>,
    pub seed: u64,
}

impl Setup {
    /// Sites that never fail and have no limits.
    pub fn new(sizes: &[u32], strategy: Strategy) -> Self {
        Self {
            sizes: sizes.to_vec(),
            speeds: Vec::new(),
            meter: Arc::default(),
            strategy,
            formulas: Formulas::default(),
            policies: Policies::new(),
            attributes: JobAttributes::default(),
            overrun: Overrun::default(),
            outages: Outages::default(),
            wall_limit: Time::MAX,
            user_limits: None,
            seed: 0,
        }
    }

    pub fn speed(&self, site: usize) -> Speed {
        Speed::of_site(&self.speeds, site)
    }

    pub fn parts(&self, name: PolicyName) -> PolicyParts {
        let parts = PolicyParts::of(name, &self.policies, &self.formulas);
        parts.expect("a scenario is checked before it runs")
    }
}
