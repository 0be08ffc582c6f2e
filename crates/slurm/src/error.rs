//! Why a site's files or an edit cannot be used, in words for the user.

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SiteError {
    #[error("{file}: line {line}: {problem}")]
    Line { file: String, line: u32, problem: String },
    #[error("\"{edit}\": {problem}")]
    Edit { edit: String, problem: String },
    /// No single line is to blame.
    #[error("{0}")]
    Whole(String),
}
