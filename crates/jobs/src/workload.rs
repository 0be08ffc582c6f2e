//! Records, kept in columns because logs have millions.

use std::collections::BTreeMap;
use std::sync::Arc;

use gridloom_base::Time;

use crate::columns::{KnownDetails, OptionalColumns};
use crate::{Details, Id, Job, Labels, Record, WorkloadBuilder};

/// A packed id below this is a number. From this up, it counts the ids that are text.
pub(crate) const FIRST_TEXT_ID: u32 = 1 << 31;

/// Records in order of submit time.
#[derive(Clone, Debug, Default)]
pub struct Workload {
    /// Simulations share this list, and need nothing else.
    pub jobs: Arc<Vec<Job>>,
    pub(crate) records: Vec<PackedRecord>,
    pub(crate) optional: OptionalColumns,
    /// All the ids that are text, one after another.
    pub(crate) id_text: String,
    /// Where each of those ids ends.
    pub(crate) id_ends: Vec<usize>,
    /// Each distinct combination of labels, which thousands of jobs may share.
    pub(crate) classes: Vec<Labels<String>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct PackedRecord {
    pub id: u32,
    /// An index into the workload's classes.
    pub class: u32,
    pub line: u32,
}

impl Workload {
    pub fn len(&self) -> usize {
        self.records.len()
    }

    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    // Inlined, it reads only the columns that its caller uses.
    #[inline(always)]
    pub fn record(&self, index: usize) -> Record<'_> {
        let PackedRecord { id, class, line } = self.records[index];
        Record {
            job: self.jobs[index],
            id: self.unpack_id(id),
            labels: self.classes[class as usize].map(String::as_str),
            priority: self.optional.priority(index),
            recorded_wait: self.recorded_wait(index),
            details: self.details(index),
            line,
        }
    }

    #[inline(always)]
    pub fn details(&self, index: usize) -> Details<'_> {
        self.optional.details(index)
    }

    /// Says which details at least one job has.
    pub fn known_details(&self) -> KnownDetails {
        self.optional.known_details()
    }

    /// The headings of the other numeric columns.
    pub fn number_headings(&self) -> &[String] {
        self.optional.number_headings()
    }

    #[inline]
    fn unpack_id(&self, id: u32) -> Id<'_> {
        if id < FIRST_TEXT_ID {
            return Id::Number(id);
        }
        let index = (id - FIRST_TEXT_ID) as usize;
        let start = if index == 0 { 0 } else { self.id_ends[index - 1] };
        Id::Text(&self.id_text[start..self.id_ends[index]])
    }

    pub fn records(&self) -> impl ExactSizeIterator<Item = Record<'_>> + Clone {
        (0..self.len()).map(|index| self.record(index))
    }

    #[inline]
    pub fn recorded_wait(&self, index: usize) -> Option<Time> {
        self.optional.recorded_wait(index)
    }

    /// Finds the records that repeat an earlier one in all but their line and their other numbers.
    pub fn repeated_records(&self) -> Vec<usize> {
        let mut repeated = Vec::new();
        let mut candidates = Vec::new();
        let mut first = 0;
        for instant in self.jobs.chunk_by(|a, b| a.submit == b.submit) {
            let indices = first..first + instant.len();
            first = indices.end;
            if indices.len() == 1 {
                continue;
            }
            candidates.clear();
            for index in indices {
                let id = self.unpack_id(self.records[index].id);
                candidates.push(((self.jobs[index].run, self.recorded_wait(index), id), index));
            }
            candidates.sort_unstable();
            for [(earlier_key, earlier), (key, index)] in candidates.array_windows() {
                if earlier_key == key && self.is_same_record(*earlier, *index) {
                    repeated.push(*index);
                }
            }
        }
        repeated.sort_unstable();
        repeated
    }

    fn is_same_record(&self, one: usize, other: usize) -> bool {
        let one = self.record(one);
        let mut other = self.record(other);
        other.line = one.line;
        other.details.numbers = one.details.numbers;
        one == other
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
            let Some(wait) = self.recorded_wait(index) else { continue };
            let start = job.submit + wait;
            let group = group_of(index) as u32;
            let weight = weight(job) as i32;
            changes.push((start, weight, group));
            changes.push((start + job.run, -weight, group));
        }
        // Within an instant, ends sort before starts, as their change is negative.
        changes.sort_unstable();
        let mut in_use = vec![0_i64; groups];
        let mut peaks = vec![0; groups];
        for (_, change, group) in changes {
            let group = group as usize;
            in_use[group] += i64::from(change);
            peaks[group] = peaks[group].max(in_use[group].max(0) as u64);
        }
        peaks
    }

    /// Gives the distinct values of a label, in order, and a function from a job to its value's index.
    pub fn groups<'a, K: Ord + Copy>(
        &'a self,
        label: impl Fn(Labels<&'a str>) -> K,
    ) -> (Vec<K>, impl Fn(usize) -> usize) {
        let by_class: Vec<K> =
            self.classes.iter().map(|class| label(class.map(String::as_str))).collect();
        let mut values = by_class.clone();
        values.sort_unstable();
        values.dedup();
        let group_of_class: Vec<usize> =
            by_class.iter().map(|value| values.partition_point(|other| other < value)).collect();
        (values, move |job: usize| group_of_class[self.records[job].class as usize])
    }

    /// Counts the jobs that have each value of a label.
    pub fn count_by<'a, K: Ord + Copy>(
        &'a self,
        label: impl Fn(Labels<&'a str>) -> K,
    ) -> BTreeMap<K, u32> {
        let (values, group_of) = self.groups(label);
        let mut counts = vec![0; values.len()];
        for job in 0..self.len() {
            counts[group_of(job)] += 1;
        }
        values.into_iter().zip(counts).collect()
    }
}

impl AsRef<Self> for Workload {
    fn as_ref(&self) -> &Self {
        self
    }
}

impl<'a> FromIterator<Record<'a>> for Workload {
    fn from_iter<I: IntoIterator<Item = Record<'a>>>(records: I) -> Self {
        let mut builder = WorkloadBuilder::default();
        for record in records {
            builder.push(record);
        }
        builder.finish()
    }
}
