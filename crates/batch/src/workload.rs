//! Jobs with what their log says about them.

use std::collections::HashMap;
use std::ops::Range;

use gridloom_base::Time;

use crate::Job;

/// One job and its labels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record<'a> {
    pub job: Job,
    pub id: &'a str,
    pub user: Option<&'a str>,
    pub priority: i32,
    pub recorded_wait: Option<Time>,
    pub estimate_missing: bool,
    /// In its file, from 1. A generated job has 0.
    pub line: u32,
}

impl<'a> Record<'a> {
    pub fn new(id: &'a str, job: Job) -> Self {
        Self {
            job,
            id,
            user: None,
            priority: 0,
            recorded_wait: None,
            estimate_missing: false,
            line: 0,
        }
    }
}

/// A `Record` without a heap allocation of its own, as logs have millions.
#[derive(Clone, Debug)]
struct Packed {
    job: Job,
    id: Range<u32>,
    user: u32,
    priority: i32,
    recorded_wait: Time,
    estimate_missing: bool,
    line: u32,
}

const NO_USER: u32 = u32::MAX;
const NO_WAIT: Time = Time::MIN;

/// Records in order of submit time.
#[derive(Clone, Debug, Default)]
pub struct Workload {
    records: Vec<Packed>,
    ids: String,
    users: Vec<String>,
}

impl Workload {
    pub fn len(&self) -> usize {
        self.records.len()
    }

    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    #[inline]
    pub fn record(&self, index: usize) -> Record<'_> {
        let packed = &self.records[index];
        Record {
            job: packed.job,
            id: &self.ids[packed.id.start as usize..packed.id.end as usize],
            user: self.users.get(packed.user as usize).map(String::as_str),
            priority: packed.priority,
            recorded_wait: Some(packed.recorded_wait).filter(|&wait| wait != NO_WAIT),
            estimate_missing: packed.estimate_missing,
            line: packed.line,
        }
    }

    pub fn records(&self) -> impl ExactSizeIterator<Item = Record<'_>> + Clone {
        (0..self.len()).map(|index| self.record(index))
    }

    /// How many jobs were submitted before `time`. O(log n).
    pub fn count_before(&self, time: Time) -> usize {
        self.records.partition_point(|packed| packed.job.submit < time)
    }

    /// Each user with a job among `indices`, and how many.
    pub fn jobs_by_user(&self, indices: Range<usize>) -> Vec<(&str, u32)> {
        let mut counts: Vec<_> = self.users.iter().map(|user| (user.as_str(), 0)).collect();
        for packed in &self.records[indices] {
            if let Some((_, count)) = counts.get_mut(packed.user as usize) {
                *count += 1;
            }
        }
        counts.retain(|&(_, count)| count > 0);
        counts
    }
}

#[derive(Default)]
pub struct WorkloadBuilder {
    workload: Workload,
    user_numbers: HashMap<String, u32>,
}

impl WorkloadBuilder {
    pub fn push(&mut self, record: Record<'_>) {
        let user = record.user.map_or(NO_USER, |name| self.user_number(name));
        let Workload { records, ids, .. } = &mut self.workload;
        let id_start = ids.len() as u32;
        ids.push_str(record.id);
        records.push(Packed {
            job: record.job,
            id: id_start..ids.len() as u32,
            user,
            priority: record.priority,
            recorded_wait: record.recorded_wait.unwrap_or(NO_WAIT),
            estimate_missing: record.estimate_missing,
            line: record.line,
        });
    }

    fn user_number(&mut self, name: &str) -> u32 {
        if let Some(&number) = self.user_numbers.get(name) {
            return number;
        }
        let number = self.workload.users.len() as u32;
        self.workload.users.push(name.into());
        self.user_numbers.insert(name.into(), number);
        number
    }

    /// Sorts by submit time, with ties in the order of their lines.
    pub fn finish(mut self) -> Workload {
        let records = &mut self.workload.records;
        // The id's position stands in for the order of pushing; a stable sort would copy the records.
        records.sort_unstable_by_key(|packed| (packed.job.submit, packed.line, packed.id.start));
        self.workload
    }
}
