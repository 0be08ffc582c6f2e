//! What is free on one node.

use crate::{Node, NodeShare};

/// The counts are signed, because the starts that a log gives can hold more than a node has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Room {
    pub cpus: i32,
    /// The number of jobs that run on the node.
    pub jobs: i32,
    pub memory_mib: i64,
    /// Bit `n` is set if GPU `n` is free.
    pub gpus: u64,
}

impl Room {
    pub fn of_idle(node: &Node) -> Self {
        Self {
            cpus: node.cpus.try_into().unwrap_or(i32::MAX),
            jobs: 0,
            memory_mib: node.memory_mib.try_into().unwrap_or(i64::MAX),
            gpus: gpus_of_kind(node, ""),
        }
    }

    pub fn take(&mut self, share: &NodeShare) {
        self.cpus -= share.cpus as i32;
        self.jobs += 1;
        self.memory_mib -= share.memory_mib as i64;
        self.gpus &= !share.gpus;
    }

    pub fn give_back(&mut self, share: &NodeShare) {
        self.cpus += share.cpus as i32;
        self.jobs -= 1;
        self.memory_mib += share.memory_mib as i64;
        self.gpus |= share.gpus;
    }
}

/// Gives a bit for each of a node's GPUs of one type, or for all of them if the type is empty.
/// Only the first 64 GPUs of a node are used.
pub(super) fn gpus_of_kind(node: &Node, kind: &str) -> u64 {
    let first_bits = |count: u32| if count < u64::BITS { (1 << count) - 1 } else { u64::MAX };
    let mut bits = 0;
    let mut earlier = 0_u32;
    for gpus in &node.gpus {
        let so_far = earlier.saturating_add(gpus.count);
        if kind.is_empty() || gpus.kind.eq_ignore_ascii_case(kind) {
            bits |= first_bits(so_far) & !first_bits(earlier);
        }
        earlier = so_far;
    }
    bits
}
