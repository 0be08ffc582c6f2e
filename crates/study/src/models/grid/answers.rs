//! Answers the page's questions about the schedules of a grid.

use gridloom_formats::write_trace;
use gridloom_messages::{Query, Reply};

use crate::GridResult;
use crate::outcome::file_reply;

/// A front can shrink between the interim result that the page saw and the present one.
fn existing_row(result: &GridResult, row: usize) -> usize {
    row.min(result.report.rows().count() - 1)
}

/// Answers only what the Gantt chart asks. The page's first worker calls this, and so links nothing else.
pub fn answer_about_chart(result: &GridResult, query: Query) -> Option<Reply> {
    let existing = |row| existing_row(result, row);
    match query {
        Query::View { row, viewport } => {
            Some(Reply::View(result.view(existing(row), viewport).into()))
        }
        Query::JobAt { row, time, processor } => {
            let job = result.job_at(existing(row), time, processor);
            Some(Reply::Job(job.map(Box::new)))
        }
        _ => None,
    }
}

pub(super) fn answer(result: &GridResult, query: Query) -> Option<Reply> {
    let existing = |row| existing_row(result, row);
    let reply = match query {
        Query::JobNamed { row, id } => {
            Reply::Found(result.job_named(existing(row), &id).map(Box::new))
        }
        Query::JobNumbered { row, job } => {
            Reply::Job(result.job_numbered(existing(row), job).map(Box::new))
        }
        Query::Why { row, attempt } => {
            let explanation = result.explain(existing(row), attempt);
            explanation.map_or(Reply::Job(None), Reply::Explanation)
        }
        Query::Moment { row, step } => {
            let moment = result.moment(existing(row), step);
            moment.map_or(Reply::Job(None), Reply::Moment)
        }
        Query::Span { row, from, to } => Reply::Span(result.span(existing(row), from, to)),
        Query::SpanCsv { row, from, to } => {
            file_reply(|out| result.write_span_csv(existing(row), from, to, out))
        }
        Query::Movers(rows) => Reply::Movers(result.movers(rows.map(existing))),
        Query::Profile { row } => Reply::Profile(result.profile(existing(row))),
        Query::JobsCsv { row } => file_reply(|out| result.write_jobs_csv(existing(row), out)),
        Query::Workload(format) => file_reply(|out| write_trace(result.trace(), format, out)),
        other => return answer_about_chart(result, other),
    };
    Some(reply)
}
