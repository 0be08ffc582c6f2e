//! One job as its log gives it.

use std::fmt;

use gridloom_base::Time;
use gridloom_schema::scenario::Status;

use crate::{Details, Job};

/// One job, with what its log says about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record<'a> {
    pub job: Job,
    pub id: Id<'a>,
    pub labels: Labels<&'a str>,
    pub priority: i32,
    /// The log's start, less the job's `submit`.
    pub recorded_wait: Option<Time>,
    pub details: Details<'a>,
    /// The line of its file, from 1. A generated job has 0.
    pub line: u32,
}

impl<'a> Record<'a> {
    pub fn new(id: impl Into<Id<'a>>, job: Job) -> Self {
        Self {
            job,
            id: id.into(),
            labels: Labels::default(),
            priority: 0,
            recorded_wait: None,
            details: Details::default(),
            line: 0,
        }
    }

    /// The same job, arriving when it was submitted and not when it became eligible.
    pub fn arriving_at_submission(mut self) -> Self {
        let held = std::mem::take(&mut self.details.held);
        self.job.submit = self.job.submit - held;
        self.recorded_wait = self.recorded_wait.map(|wait| wait + held);
        self
    }
}

/// What many jobs have in common. Empty text is unknown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Labels<S> {
    pub user: S,
    pub partition: S,
    /// The project that is charged for it.
    pub account: S,
    /// Its quality of service.
    pub qos: S,
    /// The site to which it was submitted.
    pub origin: S,
    /// The log that it comes from, in a mix of several.
    pub log: S,
    pub status: Status,
    pub estimate_missing: bool,
}

impl<S> Labels<S> {
    pub fn map<'a, T>(&'a self, convert: impl Fn(&'a S) -> T) -> Labels<T> {
        let Self { user, partition, account, qos, origin, log, status, estimate_missing } = self;
        Labels {
            user: convert(user),
            partition: convert(partition),
            account: convert(account),
            qos: convert(qos),
            origin: convert(origin),
            log: convert(log),
            status: *status,
            estimate_missing: *estimate_missing,
        }
    }
}

/// Most ids are small numbers, which take less room than their text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Id<'a> {
    Number(u32),
    Text(&'a str),
}

impl<'a> From<&'a str> for Id<'a> {
    fn from(text: &'a str) -> Self {
        // Only a number that prints as the same text is stored as one, so `007` keeps its zeros.
        let is_plain = matches!(text.as_bytes(), [b'0'] | [b'1'..=b'9', ..]) && text.len() <= 9;
        match text.parse() {
            Ok(number) if is_plain => Self::Number(number),
            _ => Self::Text(text),
        }
    }
}

impl fmt::Display for Id<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}
