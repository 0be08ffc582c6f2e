//! Packs records into a workload, one at a time.

use gridloom_schema::limits::{MAX_CLASSES, MAX_LABEL_BYTES, MAX_RECORDS};
use rustc_hash::FxHashMap;

use crate::workload::{FIRST_TEXT_ID, PackedRecord};
use crate::{Id, Job, Labels, Record, Workload};

/// It parts the texts in a key, as no UTF-8 text holds this byte.
const TEXT_MARK: u8 = 0xff;

#[derive(Default)]
pub struct WorkloadBuilder {
    jobs: Vec<Job>,
    workload: Workload,
    /// The number of each class of labels. Most keys fit in an integer, which is far quicker to find.
    short_keys: FxHashMap<u128, u32>,
    long_keys: FxHashMap<Vec<u8>, u32>,
    /// A long key is built here, so that looking one up allocates nothing.
    key_buffer: Vec<u8>,
    class_bytes: usize,
}

impl WorkloadBuilder {
    // Inlined, it neither copies nor tests the details that its caller never sets.
    #[inline(always)]
    pub fn push(&mut self, record: Record<'_>) {
        let index = self.jobs.len();
        let class = self.class_of(record.labels);
        let Workload { records, optional, id_text, id_ends, .. } = &mut self.workload;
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
            records.reserve_exact(index / 4);
        }
        self.jobs.push(record.job);
        records.push(PackedRecord { id, class, line: record.line });
        optional.push(index, &record);
    }

    pub fn has_too_many_labels(&self) -> bool {
        self.workload.classes.len() > MAX_CLASSES
            || self.workload.id_text.len() + self.class_bytes > MAX_LABEL_BYTES
    }

    /// Whether some submit lines or lists of nodes were left out, as they passed their limit.
    pub fn has_dropped_texts(&self) -> bool {
        self.workload.optional.has_dropped_texts()
    }

    /// Gives the number of this combination of labels, which is stored if it is new.
    #[inline]
    fn class_of(&mut self, labels: Labels<&str>) -> u32 {
        let Labels { user, partition, account, qos, origin, log, status, estimate_missing } =
            labels;
        let texts = [user, partition, account, qos, origin, log];
        let flags = 2 * status as u8 + u8::from(estimate_missing);
        let length: usize = texts.iter().map(|text| text.len() + 1).sum();
        let next = self.workload.classes.len() as u32;
        let number = if length < size_of::<u128>() {
            *self.short_keys.entry(short_key(texts, flags)).or_insert(next)
        } else {
            self.number_by_long_key(texts, flags, next)
        };
        if number == next {
            self.workload.classes.push(labels.map(|&text| text.into()));
            self.class_bytes += length;
        }
        number
    }

    fn number_by_long_key(&mut self, texts: [&str; 6], flags: u8, next: u32) -> u32 {
        self.key_buffer.clear();
        self.key_buffer.push(flags);
        for text in texts {
            self.key_buffer.push(TEXT_MARK);
            self.key_buffer.extend_from_slice(text.as_bytes());
        }
        if let Some(&known) = self.long_keys.get(&self.key_buffer) {
            return known;
        }
        self.long_keys.insert(self.key_buffer.clone(), next);
        next
    }

    /// Sorts by submit time, with ties in the order of pushing.
    pub fn finish(self) -> Workload {
        let Self { mut jobs, mut workload, .. } = self;
        if !jobs.is_sorted_by_key(|job| job.submit) {
            let mut order: Vec<u32> = (0..jobs.len() as u32).collect();
            order.sort_by_key(|&index| jobs[index as usize].submit);
            jobs = reordered(&jobs, &order);
            workload.records = reordered(&workload.records, &order);
            workload.optional.reorder(&order);
        }
        Workload { jobs: jobs.into(), ..workload }
    }
}

#[inline]
fn short_key(texts: [&str; 6], flags: u8) -> u128 {
    let append = |key: u128, byte: u8| key << 8 | u128::from(byte);
    let mut key = 0;
    for text in texts {
        key = text.bytes().fold(append(key, TEXT_MARK), append);
    }
    append(key, flags)
}

fn reordered<T: Copy>(column: &[T], order: &[u32]) -> Vec<T> {
    order.iter().map(|&index| column[index as usize]).collect()
}
