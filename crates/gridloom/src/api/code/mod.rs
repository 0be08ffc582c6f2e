//! Policies and brokers that are given as code, and how they are fitted to the engine.

mod broker;
mod host;
mod jobs;
mod policy;

pub use broker::{Arrival, Broker, SiteView};
pub(super) use host::{Failure, Host, Registry};
pub use jobs::{EndedJob, Queue, QueuedJob, RunningJob};
pub use policy::{Policy, Site};
