//! The parts of results that charts show.

mod gantt;
mod market;
mod workflow;

pub use gantt::{
    Band, Bar, Content, DownTime, Ending, GanttView, JobDetails, Occupancy, Viewport,
    processor_list,
};
pub use market::{MarketView, TaskRun};
pub use workflow::{MessageBar, ReplicaBar, TaskMark, WorkflowView};
