use gridloom_formats::ReadError;
use gridloom_schema::Scenario;
use gridloom_schema::scenario::Mistake;

#[derive(Debug, thiserror::Error)]
pub enum StudyError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("{}", .0.iter().map(Mistake::to_string).collect::<Vec<_>>().join("\n"))]
    Settings(Vec<Mistake>),
    #[error(
        "The window holds no job. It is measured from the first submit, and the last comes {span} later."
    )]
    EmptyWindow { span: String },
    #[error("The jobs' times add up to more than 100 million years, which is past the limit.")]
    TooLong,
    #[error("This scenario needs the trace {0}.")]
    MissingTrace(String),
}

impl StudyError {
    pub fn check(scenario: &Scenario) -> Result<(), Self> {
        match scenario.mistakes() {
            mistakes if mistakes.is_empty() => Ok(()),
            mistakes => Err(Self::Settings(mistakes)),
        }
    }
}
