//! The parts of results that charts show.

mod gantt;
mod workflow;

pub use gantt::{Band, Bar, Content, GanttView, JobDetails, Occupancy, Viewport, processor_list};
pub use workflow::{MessageBar, ReplicaBar, TaskMark, WorkflowView};
