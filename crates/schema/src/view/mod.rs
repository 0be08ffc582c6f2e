//! The parts of results that charts show.

mod gantt;
mod market;
mod story;
mod workflow;

pub use gantt::{
    Band, Bar, Colouring, Content, DownTime, Ending, GanttView, JobDetails, NodeRows, Occupancy,
    Viewport, processor_list,
};
pub use market::{MarketView, TaskRun};
pub use story::{
    Explanation, Moment, Mover, Movers, SiteMoment, SiteScore, SpanFigures, Token, Tokens,
};
pub use workflow::{MessageBar, ReplicaBar, TaskMark, WorkflowView};
