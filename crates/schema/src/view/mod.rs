//! The parts of results that charts show.

mod gantt;
mod market;
mod story;
mod workflow;

pub use gantt::{
    Band, Bar, Closure, Colouring, Content, DownTime, Ending, GanttView, JobDetails, NodeRows,
    Occupancy, Owners, Viewport, processor_list,
};
pub use market::{MarketView, TaskRun};
pub use story::{
    Correction, Explanation, Moment, Mover, Movers, PriorityPart, SiteMoment, SiteScore,
    SpanFigures, Token, Tokens, WaitSpan,
};
pub use workflow::{MessageBar, ReplicaBar, TaskMark, WorkflowView};
