//! What the page's first worker can do: simulate generated jobs, and draw their schedules.
//!
//! It keeps a `GridResult` and never a `dyn Outcome`, whose table of methods would link every answer and writer.

use gridloom_messages::{Query, Reply, Request};
use gridloom_schema::report::AnyReport;
use gridloom_study::models::grid::answer_about_chart;
use gridloom_study::{GridResult, GridStudy, InTurn, StudyError, generated_trace};

use crate::work::{AllRuns, Next};
use crate::{Attachment, Backend, RunRequest};

pub struct Light;

impl Backend for Light {
    type Kept = GridResult;

    fn start(&self, request: RunRequest) -> Result<Next<GridResult>, StudyError> {
        let scenario = request.scenario;
        StudyError::check(&scenario)?;
        let mut traces = Vec::new();
        if let Some(generator) = &scenario.workload.generator {
            traces.push(generated_trace(generator, scenario.seed).into());
        }
        let runs = InTurn::new(GridStudy::new(scenario, &traces)?);
        Ok(Next::Continue(Box::new(AllRuns { runs, keep: |result| result })))
    }

    fn report(result: &GridResult) -> AnyReport {
        AnyReport::Grid(result.report.clone().into())
    }

    fn answer(result: &GridResult, query: Query) -> Option<Reply> {
        answer_about_chart(result, query)
    }

    fn reply_at_once(&self, _: Request, _: Option<Attachment>) -> Option<Reply> {
        None
    }
}
