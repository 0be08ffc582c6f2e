//! Indices with types of their own, so that a job's cannot be taken for a site's.

use serde::{Deserialize, Serialize};

macro_rules! index_type {
    ($(#[$doc:meta])* $name:ident($repr:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name($repr);

        impl $name {
            /// # Panics
            /// If `index` does not fit, which the limits on input rule out.
            pub fn new(index: usize) -> Self {
                Self(index.try_into().expect("the limits on input keep indices small"))
            }

            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

index_type! {
    /// A job's position in its workload, which is also its order of arrival.
    JobId(u32)
}

index_type! {
    /// A site's position in its grid.
    SiteId(u16)
}

/// A site's value, from a list that has one for each site, one for all, or none.
#[inline]
pub fn of_site<T>(values: &[T], site: usize) -> Option<&T> {
    values.get(site).or(values.last())
}
