//! Records in columns, as logs have millions.

mod builder;
mod record;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use builder::WorkloadBuilder;
use gridloom_base::Time;
pub use record::{Id, Labels, Record};

use crate::Job;

/// An id from this up is an index into `id_ends`.
const FIRST_TEXT_ID: u32 = 1 << 31;
const NO_WAIT: Time = Time::MIN;

/// Records in order of submit time.
#[derive(Clone, Debug, Default)]
pub struct Workload {
    /// Simulations share it.
    pub jobs: Arc<Vec<Job>>,
    rows: Vec<Row>,
    /// These two end at the last record that has one.
    priorities: Vec<i32>,
    recorded_waits: Vec<Time>,
    id_text: String,
    id_ends: Vec<usize>,
    classes: Vec<Labels<String>>,
}

#[derive(Clone, Copy, Debug)]
struct Row {
    id: u32,
    class: u32,
    line: u32,
}

impl Workload {
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    #[inline]
    pub fn record(&self, index: usize) -> Record<'_> {
        let Row { id, class, line } = self.rows[index];
        let text = |index: usize| {
            &self.id_text
                [index.checked_sub(1).map_or(0, |before| self.id_ends[before])..self.id_ends[index]]
        };
        Record {
            job: self.jobs[index],
            id: id
                .checked_sub(FIRST_TEXT_ID)
                .map_or(Id::Number(id), |index| Id::Text(text(index as usize))),
            labels: self.classes[class as usize].map(String::as_str),
            priority: self.priorities.get(index).copied().unwrap_or(0),
            recorded_wait: self.recorded_wait(index),
            line,
        }
    }

    pub fn records(&self) -> impl ExactSizeIterator<Item = Record<'_>> + Clone {
        (0..self.len()).map(|index| self.record(index))
    }

    pub fn recorded_wait(&self, index: usize) -> Option<Time> {
        self.recorded_waits.get(index).copied().filter(|&wait| wait != NO_WAIT)
    }

    /// For each group of jobs, the most that the log shows in use at once. A job counts as its `weight`.
    pub fn recorded_peaks(
        &self,
        groups: usize,
        group_of: impl Fn(usize) -> usize,
        weight: fn(&Job) -> u32,
    ) -> Vec<u64> {
        let mut changes = Vec::new();
        for (index, job) in self.jobs.iter().enumerate() {
            if let Some(wait) = self.recorded_wait(index) {
                let (group, weight) = (group_of(index) as u32, weight(job) as i32);
                changes.extend([
                    (job.submit + wait, weight, group),
                    (job.submit + wait + job.run, -weight, group),
                ]);
            }
        }
        changes.sort_unstable();
        let (mut levels, mut peaks) = (vec![0_i64; groups], vec![0; groups]);
        for (_, change, group) in changes {
            levels[group as usize] += i64::from(change);
            peaks[group as usize] = peaks[group as usize].max(levels[group as usize].max(0) as u64);
        }
        peaks
    }

    /// The distinct values of a label, in order, and a way from a job to its value's index.
    pub fn groups<'a, K: Ord + Copy>(
        &'a self,
        label: impl Fn(Labels<&'a str>) -> K,
    ) -> (Vec<K>, impl Fn(usize) -> usize) {
        let by_class: Vec<K> =
            self.classes.iter().map(|class| label(class.map(String::as_str))).collect();
        let mut values = by_class.clone();
        values.sort_unstable();
        values.dedup();
        let group_of: Vec<usize> =
            by_class.iter().map(|value| values.partition_point(|other| other < value)).collect();
        (values, move |job: usize| group_of[self.rows[job].class as usize])
    }

    /// How many jobs have each value of a label.
    pub fn count_by<'a, K: Ord + Copy>(
        &'a self,
        label: impl Fn(Labels<&'a str>) -> K,
    ) -> BTreeMap<K, u32> {
        let (values, group_of) = self.groups(label);
        let mut counts = vec![0; values.len()];
        (0..self.len()).for_each(|job| counts[group_of(job)] += 1);
        values.into_iter().zip(counts).collect()
    }
}

impl<'a> FromIterator<Record<'a>> for Workload {
    fn from_iter<I: IntoIterator<Item = Record<'a>>>(records: I) -> Self {
        let mut builder = WorkloadBuilder::default();
        records.into_iter().for_each(|record| builder.push(record));
        builder.finish()
    }
}
