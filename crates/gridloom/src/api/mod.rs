//! The public types. They are opaque, so that what they wrap is free to change.

mod catalogue;
mod code;
mod error;
mod gantt;
mod job;
mod job_result;
pub mod learning;
mod options;
mod parts;
mod rates;
mod report;
mod run;
mod scenario;
mod settings;
mod table;
mod value;

pub use code::{Arrival, Broker, EndedJob, Policy, Queue, QueuedJob, RunningJob, Site, SiteView};
pub use error::{BoxError, Error, ErrorKind};
pub use gantt::GanttOptions;
#[cfg(feature = "cli")]
pub(crate) use gantt::gantt_svg;
pub use job::Job;
pub use job_result::{Ending, JobResult};
pub use options::RunOptions;
pub use parts::PolicyParts;
pub use report::Report;
pub use run::Run;
pub use scenario::Scenario;
pub use table::{Cell, Table};
pub use value::Value;
