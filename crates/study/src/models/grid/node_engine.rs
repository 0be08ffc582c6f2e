//! What a result asks of an engine that chooses nodes, and has reasons of its own for a wait.

use std::panic::{RefUnwindSafe, UnwindSafe};

use gridloom_base::JobId;
use gridloom_formats::jobs_csv::OnCluster;
use gridloom_schedule::gantt::Index;
use gridloom_schema::view::{Explanation, Moment};

/// It is a trait so that the page's first worker, which holds results, links no such engine.
/// The bounds keep the auto traits of the public `gridloom::Report`.
pub(crate) trait NodeEngine: Send + Sync + UnwindSafe + RefUnwindSafe {
    fn index(&self) -> Index;
    /// There is one for each job.
    fn csv_cells(&self) -> Vec<OnCluster>;
    fn explain(&self, job: JobId) -> Explanation;
    fn unstarted_job(&self, id: &str) -> Option<JobId>;
    /// Says why no attempt has this id, if it is that of an array or of a job that never started.
    fn why_absent(&self, id: &str) -> Option<String>;
    /// Tells the first `count` events.
    fn sentences(&self, count: usize) -> Vec<String>;
    /// A step past the end gives the last.
    fn moment(&self, step: usize) -> Option<Moment>;
}
