//! What a log says of its jobs, beyond the four figures that every job has.

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use gridloom_base::JobId;
use gridloom_jobs::{Details, Workload};

type SharedWorkload = Arc<dyn AsRef<Workload> + Send + Sync + RefUnwindSafe>;

/// The default has no users, priorities or columns. It is cheap to clone.
#[derive(Clone, Default)]
pub struct JobAttributes {
    workload: Option<SharedWorkload>,
    /// These take the place of the workload's own.
    priorities: Option<Arc<[i32]>>,
}

/// Each job's user, by a number from 0.
#[derive(Default)]
pub(crate) struct Users {
    of_job: Vec<Option<u32>>,
    pub count: usize,
}

impl Users {
    pub fn of(&self, job: JobId) -> Option<usize> {
        self.of_job.get(job.index()).copied().flatten().map(|user| user as usize)
    }
}

impl JobAttributes {
    /// The workload has a record for each job of the run, in the same order.
    pub fn of(workload: Arc<impl AsRef<Workload> + Send + Sync + RefUnwindSafe + 'static>) -> Self {
        Self { workload: Some(workload), priorities: None }
    }

    /// Gives each job a priority, whatever the workload says.
    pub(crate) fn with_priorities(self, priorities: Arc<[i32]>) -> Self {
        Self { priorities: Some(priorities), ..self }
    }

    pub fn workload(&self) -> Option<&Workload> {
        self.workload.as_deref().map(AsRef::as_ref)
    }

    pub(crate) fn headings(&self) -> &[String] {
        self.workload().map_or(&[], Workload::number_headings)
    }

    pub(crate) fn details(&self, job: JobId) -> Details<'_> {
        self.workload().map(|workload| workload.details(job.index())).unwrap_or_default()
    }

    pub(crate) fn priority(&self, job: JobId) -> i32 {
        if let Some(priorities) = &self.priorities {
            return priorities[job.index()];
        }
        self.workload().map_or(0, |workload| workload.record(job.index()).priority)
    }

    /// An empty cell is NaN.
    pub(crate) fn number(&self, job: JobId, column: usize) -> f64 {
        self.details(job).numbers.values.get(column).copied().unwrap_or(f64::NAN)
    }

    /// In a mix, users of one name in two logs are two users. It costs O(jobs).
    pub(crate) fn users(&self) -> Users {
        let Some(workload) = self.workload() else { return Users::default() };
        let (users, user_of) = workload.groups(|labels| (labels.user, labels.log));
        let known_user = |job: usize| {
            let (name, _) = users[user_of(job)];
            (!name.is_empty()).then_some(user_of(job) as u32)
        };
        Users { of_job: (0..workload.len()).map(known_user).collect(), count: users.len() }
    }
}

impl fmt::Debug for JobAttributes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "JobAttributes of {} jobs", self.workload().map_or(0, Workload::len))
    }
}
