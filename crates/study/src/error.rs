//! Why a scenario cannot run.

use gridloom_base::text::{count, counted};
use gridloom_formats::{Cause, ReadError};
use gridloom_messages::Remedy;
use gridloom_schema::Scenario;
use gridloom_schema::limits::MAX_OPTIMIZED_JOBS;
use gridloom_schema::scenario::Mistake;
use gridloom_slurm::SiteError;

#[derive(Debug, thiserror::Error)]
pub enum StudyError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Site(#[from] SiteError),
    #[error("{}", .0.iter().map(Mistake::to_string).collect::<Vec<_>>().join("\n"))]
    Settings(Vec<Mistake>),
    #[error(
        "The window holds no job. It is measured from the first submit, and the last comes {span} later."
    )]
    EmptyWindow { span: String },
    #[error("The jobs' times add up to more than 9 million years, which is past the limit.")]
    TooLong,
    #[error(
        "{} are too many to optimise usefully: the limit is {}. Take a window of them.",
        counted(*.0, "job"),
        count(MAX_OPTIMIZED_JOBS)
    )]
    TooManyToOptimize(u32),
    #[error(
        "No job fits any site, so there is nothing to optimise. The narrowest needs {}.",
        counted(*.0, "processor")
    )]
    NothingFits(u32),
    #[error("This scenario needs the file {0}.")]
    MissingFile(String),
    /// Settings that do not suit the input.
    #[error("{0}")]
    Unsuited(String),
    /// A policy did something illegal.
    #[error("{0}")]
    Policy(String),
    /// Its driver stopped it.
    #[error("The run was cancelled.")]
    Stopped,
}

impl StudyError {
    pub fn remedy(&self) -> Option<Remedy> {
        match self {
            Self::TooManyToOptimize(_) => Some(Remedy::First(1_000)),
            Self::Read(ReadError { cause: Cause::NeedsColumns { rows, .. }, .. }) => {
                Some(Remedy::Columns(rows.clone()))
            }
            _ => None,
        }
    }

    pub fn check(scenario: &Scenario) -> Result<(), Self> {
        let mistakes = scenario.mistakes();
        if mistakes.is_empty() { Ok(()) } else { Err(Self::Settings(mistakes)) }
    }
}
