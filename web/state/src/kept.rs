//! The user's own work, which the browser keeps between visits.

use serde::{Deserialize, Serialize};

use crate::{View, Work};

/// The version of the stored form. Adding an optional key keeps it; any other change needs a migration.
pub const KEPT_VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Kept {
    pub version: u32,
    /// The work that was touched last comes first.
    works: Vec<Work>,
}

impl Default for Kept {
    fn default() -> Self {
        Self { version: KEPT_VERSION, works: Vec::new() }
    }
}

impl Kept {
    /// Returns the work of one view, with the latest first.
    pub fn of_view(&self, view: View) -> impl Iterator<Item = &Work> {
        self.works.iter().filter(move |work| work.view() == view)
    }

    /// Keeps `work` as the latest of its view, if it is the user's own.
    pub fn keep(&mut self, work: &Work) {
        if work.is_own {
            self.forget(work);
            self.works.insert(0, work.clone());
        }
    }

    pub(crate) fn forget(&mut self, work: &Work) {
        self.works.retain(|kept| kept != work);
    }
}
