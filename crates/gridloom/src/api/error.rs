//! The one error of the API, and its kinds.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::{fmt, io};

use gridloom_base::text::did_you_mean;
use gridloom_formats::{Cause, ReadError};
use gridloom_messages::Remedy;
use gridloom_study::StudyError;

/// Any error, as a [`Policy`](crate::Policy) or a [`Broker`](crate::Broker) may return it.
pub type BoxError = Box<dyn std::error::Error + Send + Sync>;

/// What an [`Error`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A setting is wrong, or does not suit the input.
    Settings,
    /// A file or a job holds something that cannot be used.
    Input,
    /// The system refused, as for a file that does not exist. See [`Error::io_kind`].
    Io,
    /// A policy or a broker of your own failed, or did something illegal. See [`Error::own_error`].
    Policy,
    /// The flag of [`RunOptions::cancel_on`](crate::RunOptions::cancel_on) was set.
    Cancelled,
    /// A report has no run, job, table or chart of the name that was asked for.
    NotFound,
}

/// Why a scenario could not be read or run. Its text names the cause.
///
/// ```
/// use gridloom::{ErrorKind, Scenario};
///
/// let error = Scenario::new().with_trace("no-such-log.swf").run().unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Io);
/// assert!(error.to_string().starts_with("cannot open no-such-log.swf"));
/// ```
#[derive(Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    io_kind: Option<io::ErrorKind>,
    own: Option<BoxError>,
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) remedy: Option<Remedy>,
}

// An error is never changed once it is made, so a panic cannot leave it half changed.
impl UnwindSafe for Error {}
impl RefUnwindSafe for Error {}

impl Error {
    /// What it is about.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The system's own reason, for an error of the kind [`ErrorKind::Io`].
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.io_kind
    }

    /// The error that your policy or broker returned, if that is what stopped the run.
    pub fn own_error(&self) -> Option<&(dyn std::error::Error + Send + Sync + 'static)> {
        self.own.as_deref()
    }

    /// Takes out the error that your policy or broker returned, or gives this one back.
    pub fn into_own_error(mut self) -> Result<BoxError, Self> {
        self.own.take().ok_or(self)
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), io_kind: None, own: None, remedy: None }
    }

    pub(crate) fn of_settings(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Settings, message)
    }

    pub(crate) fn of_io(attempt: String, cause: &io::Error) -> Self {
        let error = Self::new(ErrorKind::Io, format!("{attempt}: {cause}"));
        Self { io_kind: Some(cause.kind()), ..error }
    }

    /// `run` names the run in which a policy or a broker returned `cause`.
    pub(crate) fn of_own_code(run: &str, cause: BoxError) -> Self {
        let error = Self::new(ErrorKind::Policy, format!("Under {run}: {cause}"));
        Self { own: Some(cause), ..error }
    }

    pub(crate) fn not_found(noun: &str, name: &str, choices: &[String]) -> Self {
        let hint = did_you_mean(name, choices.iter().map(String::as_str));
        let message = match choices {
            [] => format!("This report has no {noun}s."),
            _ => format!("There is no {noun} \"{name}\".{hint} There are: {}.", choices.join(", ")),
        };
        Self::new(ErrorKind::NotFound, message)
    }

    /// It is no `From`, which would put an internal type into the stable API.
    pub(crate) fn of_study(error: StudyError) -> Self {
        let io_kind = match &error {
            StudyError::Read(ReadError { cause: Cause::Io(cause), .. }) => Some(cause.kind()),
            _ => None,
        };
        let kind = match &error {
            StudyError::Read(_) if io_kind.is_some() => ErrorKind::Io,
            StudyError::Read(_) | StudyError::Site(_) | StudyError::TooLong => ErrorKind::Input,
            StudyError::Settings(_)
            | StudyError::EmptyWindow { .. }
            | StudyError::TooManyToOptimize(_)
            | StudyError::NothingFits(_)
            | StudyError::MissingFile(_)
            | StudyError::Unsuited(_) => ErrorKind::Settings,
            StudyError::Policy(_) => ErrorKind::Policy,
            StudyError::Stopped => ErrorKind::Cancelled,
        };
        Self { io_kind, remedy: error.remedy(), ..Self::new(kind, error.to_string()) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.own.as_deref()?)
    }
}
