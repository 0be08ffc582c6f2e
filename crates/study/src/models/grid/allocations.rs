//! Keeps a broker's offline allocations for later runs, as they are slow to make.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use gridloom_batch::{AllocationKey, SitesOfJobs};

const MOST_KEPT: usize = 16;

/// The latest allocation comes first. Clones share their contents.
#[derive(Clone, Default)]
pub struct Allocations(Arc<Mutex<VecDeque<(AllocationKey, SitesOfJobs)>>>);

impl Allocations {
    pub(super) fn find(&self, key: &AllocationKey) -> Option<SitesOfJobs> {
        let kept = self.0.lock().ok()?;
        let (_, sites) = kept.iter().find(|(other, _)| other == key)?;
        Some(Arc::clone(sites))
    }

    pub(super) fn keep(&self, key: AllocationKey, sites: SitesOfJobs) {
        if let Ok(mut kept) = self.0.lock() {
            kept.retain(|(other, _)| *other != key);
            kept.truncate(MOST_KEPT - 1);
            kept.push_front((key, sites));
        }
    }
}
