//! What policies and brokers from outside the engine are built on.

mod broker;
mod queue;
mod repeat;

pub use broker::{Broker, SiteState};
pub use queue::{ArrivalQueue, Walk};
pub(crate) use repeat::{RepeatedChoices, RepeatedStarts};

/// Which of a run's decisions were made outside the engine.
#[derive(Clone, Copy, Debug)]
pub struct Roles {
    pub policy: bool,
    pub broker: bool,
}
