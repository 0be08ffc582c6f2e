//! The settings of one run, as the engine reads them.

use gridloom_base::Time;
use gridloom_schema::scenario::{Formulas, Outages, Policies, PolicyParts};
use gridloom_schema::{Overrun, PolicyName, Strategy};

use crate::{JobAttributes, UserLimits};

#[derive(Clone, Debug)]
pub struct Setup {
    /// The processors of each site.
    pub sizes: Vec<u32>,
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

    pub fn parts(&self, name: PolicyName) -> PolicyParts {
        let parts = PolicyParts::of(name, &self.policies, &self.formulas);
        parts.expect("a scenario is checked before it runs")
    }
}
