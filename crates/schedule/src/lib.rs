//! What any engine gives, and all that is worked out from it.
//!
//! An engine hands over a [`Schedule`]: its attempts, and where they ran. Asked to explain itself, it
//! also hands over a [`story::Story`]: its events, each with the reason that was recorded when it was
//! decided. The [`metrics`], the [`gantt`] index, playback and explanations read nothing else, so they
//! serve every engine alike.
//!
//! ```
//! use gridloom_base::{JobId, SiteId, Time};
//! use gridloom_jobs::Job;
//! use gridloom_schedule::{Attempt, Ending, Schedule, metrics};
//! use gridloom_schema::Metric;
//!
//! let [start, run] = [10, 30].map(Time::from_secs);
//! let job = Job { submit: Time::ZERO, run, estimate: run, width: 2 };
//! let mut schedule = Schedule::new(vec![job].into(), &[4]);
//! schedule.attempts.push(Attempt {
//!     job: JobId::new(0),
//!     site: SiteId::new(0),
//!     start,
//!     finish: start + run,
//!     round: 0,
//!     ending: Ending::Completed,
//! });
//!
//! // Two of four processors work for 30 of 40 seconds.
//! assert_eq!(metrics::measure(&schedule).grid[&Metric::Utilization], Some(0.375));
//! ```
//!
//! Internal to Gridloom: only the `gridloom` crate promises a stable API.

mod agreement;
pub mod energy;
pub mod gantt;
pub mod metrics;
mod movers;
mod placements;
pub mod recorded;
mod resources;
mod schedule;
mod search;
pub mod story;

pub use agreement::agreement;
pub use gridloom_schema::view::Ending;
pub use movers::movers;
pub use placements::{FreeRanges, Placements, ProcessorRange};
pub use resources::{OtherResource, Resource};
pub use schedule::{Attempt, Interruption, Outage, Schedule, Setbacks};
pub use search::find_attempt;
