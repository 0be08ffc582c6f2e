//! The classic list heuristics, which give each task one replica. Each file makes one of two kinds of scheduler: an
//! [`in_order::InOrder`] fixes the order of the tasks beforehand, and a [`greedy::Greedy`] picks the next as it goes.

pub(crate) mod cpop;
pub(crate) mod dls;
pub(crate) mod etf;
mod greedy;
pub(crate) mod heft;
mod in_order;
pub(crate) mod max_min;
pub(crate) mod mct;
pub(crate) mod min_min;
pub(crate) mod peft;
mod placer;
