//! The largest configuration that is read.

use gridloom_base::text::count;

pub(crate) const MOST_NODES: usize = 100_000;
pub(crate) const MOST_CPUS_ON_A_NODE: u32 = 65_535;
/// The engine keeps a node's GPUs as the bits of one word.
pub(crate) const MOST_GPUS_ON_A_NODE: u32 = 64;
pub(crate) const MOST_FEATURES_ON_A_NODE: usize = 128;
/// Every node of a line gets a copy of these bytes.
pub(crate) const MOST_BYTES_ON_A_NODE: usize = 2_000;
pub(crate) const MOST_PARTITIONS: usize = 1_000;
pub(crate) const MOST_RESERVATIONS: usize = 1_000;
pub(crate) const MOST_QOS: usize = 10_000;
pub(crate) const MOST_ASSOCIATIONS: usize = 500_000;
pub(crate) const MOST_ACCOUNT_LEVELS: usize = 100;
/// All the host lists of a configuration together name no more nodes than this, counting repeats.
pub(crate) const MOST_LISTED_NODES: usize = 3_000_000;
pub(crate) const MOST_NAME_BYTES: usize = 255;
/// A value is no longer than this, unless it is a host list.
pub(crate) const MOST_VALUE_BYTES: usize = 8_000;
pub(crate) const MOST_INCLUDES: usize = 10_000;

/// Fails if there are more `things` than `most`.
pub(crate) fn check(number: usize, most: usize, things: &str) -> Result<(), String> {
    if number > most {
        return Err(format!("the limit is {} {things}.", count(most as u64)));
    }
    Ok(())
}
