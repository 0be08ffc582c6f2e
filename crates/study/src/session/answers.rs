//! What a worker replies at once.

use gridloom_formats::{Source, scenario_toml};
use gridloom_schema::message::{Query, Reply, Request};

use super::Attachment;
use crate::{GridResult, Outcome, StudyError, demonstrate, example, paper};

pub(super) fn errand(request: Request, attachment: Option<Attachment>) -> Option<Reply> {
    Some(match request {
        Request::Open(name) => {
            open(&name, attachment).unwrap_or_else(|error| Reply::Failed(error.to_string()))
        }
        Request::WriteScenario(scenario) => scenario_toml::write(&scenario)
            .map_or_else(Reply::Failed, |text| Reply::File(text.into())),
        Request::Example(name) => Reply::Scenario(example(name).into()),
        Request::Paper(name) => Reply::Scenario(paper(name).into()),
        Request::Demonstrate { operator, seed } => {
            Reply::Demonstration(demonstrate(operator, seed))
        }
        _ => return None,
    })
}

fn open(name: &str, attachment: Option<Attachment>) -> Result<Reply, StudyError> {
    let file = attachment.ok_or_else(|| StudyError::MissingFile(name.into()))?;
    Ok(Reply::Opened(gridloom_formats::open(Source::open(name, (file.open)())?)?))
}

/// A front can shrink between the interim result that the page saw and the present one.
fn row_of(outcome: &Outcome, row: usize) -> Option<(&GridResult, usize)> {
    outcome.grid().map(|result| (result, row.min(result.report.rows().count() - 1)))
}

pub(super) fn about_the_chart(outcome: &Outcome, query: Query) -> Option<Reply> {
    match query {
        Query::View { row, viewport } => {
            row_of(outcome, row).map(|(result, row)| Reply::View(result.view(row, viewport).into()))
        }
        Query::JobAt { row, time, processor } => row_of(outcome, row)
            .map(|(result, row)| Reply::Job(result.job_at(row, time, processor).map(Box::new))),
        _ => None,
    }
}

pub(super) fn about_anything(outcome: &Outcome, query: Query) -> Option<Reply> {
    let grid = |row| row_of(outcome, row);
    Some(match query {
        Query::View { .. } | Query::JobAt { .. } => about_the_chart(outcome, query)?,
        Query::JobNamed { row, id } => {
            grid(row).map(|(result, row)| Reply::Found(result.job_named(row, &id).map(Box::new)))?
        }
        Query::Why { row, attempt } => grid(row).map(|(result, row)| {
            result.narrator(row).explain(attempt).map_or(Reply::Job(None), Reply::Explanation)
        })?,
        Query::Moment { row, step } => grid(row).map(|(result, row)| {
            result.narrator(row).moment(step).map_or(Reply::Job(None), Reply::Moment)
        })?,
        Query::Span { row, from, to } => {
            grid(row).map(|(result, row)| Reply::Span(result.span(row, from, to)))?
        }
        Query::Movers([one, other]) => {
            Reply::Movers(outcome.grid()?.movers([grid(one)?.1, grid(other)?.1]))
        }
        Query::JobsCsv { row } => {
            let mut bytes = Vec::new();
            let written = match outcome {
                Outcome::Market(result) => result.write_csv(row, &mut bytes),
                _ => grid(row).map(|(result, row)| result.write_jobs_csv(row, &mut bytes))?,
            };
            written.expect("writing to memory cannot fail");
            Reply::File(bytes)
        }
        Query::Workflow { row, trouble, focus } => {
            let Outcome::Workflow(result) = outcome else { return None };
            Reply::Workflow(result.view(row, &trouble, focus).into())
        }
        Query::Market { row } => {
            let Outcome::Market(result) = outcome else { return None };
            Reply::Market(result.view(row))
        }
        Query::Profile { row } => {
            grid(row).map(|(result, row)| Reply::Profile(result.profile(row)))?
        }
        Query::Workload(format) => {
            let mut bytes = Vec::new();
            gridloom_formats::write_trace(outcome.grid()?.trace(), format, &mut bytes)
                .expect("writing to memory cannot fail");
            Reply::File(bytes)
        }
        Query::Table(table) => {
            let (Outcome::Study(result), mut bytes) = (outcome, Vec::new()) else { return None };
            result.write(table, &mut bytes).expect("writing to memory cannot fail");
            Reply::File(bytes)
        }
        Query::Run(run) => {
            let Outcome::Study(result) = outcome else { return None };
            result.plan.scenario_of(run).map_or_else(
                |error| Reply::Failed(error.to_string()),
                |scenario| Reply::Scenario(scenario.into()),
            )
        }
        Query::ReportJson => Reply::File(outcome.to_json().into()),
    })
}
