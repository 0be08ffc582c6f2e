use gridloom_schema::limits::{MAX_CLASSES, MAX_LABEL_BYTES, MAX_RECORDS};
use rustc_hash::FxHashMap;

use super::{FIRST_TEXT_ID, Id, Labels, NO_WAIT, Record, Row, Workload};
use crate::Job;

/// No text holds this byte.
const TEXT_MARK: u8 = 0xff;

#[derive(Default)]
pub struct WorkloadBuilder {
    jobs: Vec<Job>,
    workload: Workload,
    /// Most keys fit in a number, which is far quicker to build and to find.
    short_keys: FxHashMap<u128, u32>,
    long_keys: FxHashMap<Vec<u8>, u32>,
    key: Vec<u8>,
    class_bytes: usize,
}

impl WorkloadBuilder {
    #[inline]
    pub fn push(&mut self, record: Record<'_>) {
        let (index, class) = (self.jobs.len(), self.class_of(record.labels));
        let Workload { rows, priorities, recorded_waits, id_text, id_ends, .. } =
            &mut self.workload;
        let id = match record.id {
            Id::Number(number) => number,
            Id::Text(text) => {
                id_text.push_str(text);
                id_ends.push(id_text.len());
                FIRST_TEXT_ID + (id_ends.len() - 1) as u32
            }
        };
        // Doubling near the limit would claim memory that no file can use.
        if index == self.jobs.capacity() && index > MAX_RECORDS as usize / 4 {
            self.jobs.reserve_exact(index / 4);
            rows.reserve_exact(index / 4);
        }
        self.jobs.push(record.job);
        rows.push(Row { id, class, line: record.line });
        if record.priority != 0 {
            priorities.resize(index, 0);
            priorities.push(record.priority);
        }
        if let Some(wait) = record.recorded_wait {
            recorded_waits.resize(index, NO_WAIT);
            recorded_waits.push(wait);
        }
    }

    pub fn has_too_many_labels(&self) -> bool {
        self.workload.classes.len() > MAX_CLASSES
            || self.workload.id_text.len() + self.class_bytes > MAX_LABEL_BYTES
    }

    #[inline]
    fn class_of(&mut self, labels: Labels<&str>) -> u32 {
        let texts = [labels.user, labels.partition, labels.origin, labels.log];
        let (flags, length) = (
            2 * labels.status as u8 + u8::from(labels.estimate_missing),
            texts.iter().map(|text| text.len() + 1).sum::<usize>(),
        );
        let next = self.workload.classes.len() as u32;
        let number = if length < size_of::<u128>() {
            let append = |key: u128, byte: u8| key << 8 | u128::from(byte);
            let key =
                texts.iter().fold(0, |key, text| text.bytes().fold(append(key, TEXT_MARK), append));
            *self.short_keys.entry(append(key, flags)).or_insert(next)
        } else {
            self.key.clear();
            self.key.push(flags);
            for text in texts {
                self.key.push(TEXT_MARK);
                self.key.extend_from_slice(text.as_bytes());
            }
            self.long_keys
                .get(&self.key)
                .copied()
                .unwrap_or_else(|| *self.long_keys.entry(self.key.clone()).or_insert(next))
        };
        if number == next {
            self.workload.classes.push(labels.map(|&text| text.into()));
            self.class_bytes += length;
        }
        number
    }

    /// Sorts by submit time, with ties in the order of pushing.
    pub fn finish(self) -> Workload {
        let Self { mut jobs, mut workload, .. } = self;
        if !jobs.is_sorted_by_key(|job| job.submit) {
            let mut order: Vec<u32> = (0..jobs.len() as u32).collect();
            order.sort_by_key(|&index| jobs[index as usize].submit);
            let (any_job, any_row) = (jobs[0], workload.rows[0]);
            reorder(&mut jobs, &order, any_job);
            reorder(&mut workload.rows, &order, any_row);
            reorder(&mut workload.priorities, &order, 0);
            reorder(&mut workload.recorded_waits, &order, NO_WAIT);
        }
        Workload { jobs: jobs.into(), ..workload }
    }
}

fn reorder<T: Copy>(column: &mut Vec<T>, order: &[u32], absent: T) {
    if !column.is_empty() {
        *column = order
            .iter()
            .map(|&index| column.get(index as usize).copied().unwrap_or(absent))
            .collect();
    }
}
