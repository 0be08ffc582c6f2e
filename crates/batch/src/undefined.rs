//! Where a user's formula had no value. Such a job or site comes last, so a report must say so.

use std::collections::BTreeSet;

use gridloom_base::JobId;

/// The jobs for which each formula was undefined at least once.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Undefined {
    pub order: BTreeSet<JobId>,
    pub score: BTreeSet<JobId>,
}
