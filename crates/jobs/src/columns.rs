//! The columns that many logs lack. To add one, give it a field here and in [`Details`]; the compiler
//! then names each place that must know of it.

use gridloom_base::Time;

use crate::column::{Column, NumberColumns, TextColumn};
use crate::{Details, Record};

/// No recorded wait has this value, so it can stand for none without the room of an `Option`.
const NO_WAIT: Time = Time::MIN;

/// Which details at least one job of a workload has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KnownDetails {
    pub waits: bool,
    pub held: bool,
    pub node_counts: bool,
    pub node_lists: bool,
    pub memory: bool,
    pub gpus: bool,
    pub submit_lines: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct OptionalColumns {
    priorities: Column<i32>,
    recorded_waits: Column<Time>,
    held: Column<Time>,
    node_counts: Column<u32>,
    node_lists: TextColumn,
    memory_mib: Column<u32>,
    milli_gpus: Column<u32>,
    submit_lines: TextColumn,
    numbers: NumberColumns,
}

impl Default for OptionalColumns {
    fn default() -> Self {
        Self {
            priorities: Column::new(0),
            recorded_waits: Column::new(NO_WAIT),
            held: Column::new(Time::ZERO),
            node_counts: Column::new(0),
            node_lists: TextColumn::new(),
            memory_mib: Column::new(0),
            milli_gpus: Column::new(0),
            submit_lines: TextColumn::new(),
            numbers: NumberColumns::default(),
        }
    }
}

impl OptionalColumns {
    /// Takes in the record at `index`, which must come after all that were pushed before.
    #[inline(always)]
    pub fn push(&mut self, index: usize, record: &Record<'_>) {
        let Record { priority, recorded_wait, details, job: _, id: _, labels: _, line: _ } =
            *record;
        let Details { held, node_count, node_list, memory_mib, milli_gpus, submit_line, numbers } =
            details;
        self.priorities.push(index, priority);
        self.recorded_waits.push(index, recorded_wait.unwrap_or(NO_WAIT));
        self.held.push(index, held);
        self.node_counts.push(index, node_count);
        self.node_lists.push(index, node_list);
        self.memory_mib.push(index, memory_mib);
        self.milli_gpus.push(index, milli_gpus);
        self.submit_lines.push(index, submit_line);
        self.numbers.push(index, numbers);
    }

    /// Puts the record that was at `order[n]` at `n`.
    pub fn reorder(&mut self, order: &[u32]) {
        let Self {
            priorities,
            recorded_waits,
            held,
            node_counts,
            node_lists,
            memory_mib,
            milli_gpus,
            submit_lines,
            numbers,
        } = self;
        priorities.reorder(order);
        recorded_waits.reorder(order);
        held.reorder(order);
        node_counts.reorder(order);
        node_lists.reorder(order);
        memory_mib.reorder(order);
        milli_gpus.reorder(order);
        submit_lines.reorder(order);
        numbers.reorder(order);
    }

    #[inline]
    pub fn priority(&self, index: usize) -> i32 {
        self.priorities.get(index)
    }

    #[inline]
    pub fn recorded_wait(&self, index: usize) -> Option<Time> {
        let wait = self.recorded_waits.get(index);
        (wait != NO_WAIT).then_some(wait)
    }

    #[inline(always)]
    pub fn details(&self, index: usize) -> Details<'_> {
        Details {
            held: self.held.get(index),
            node_count: self.node_counts.get(index),
            node_list: self.node_lists.get(index),
            memory_mib: self.memory_mib.get(index),
            milli_gpus: self.milli_gpus.get(index),
            submit_line: self.submit_lines.get(index),
            numbers: self.numbers.get(index),
        }
    }

    pub fn known_details(&self) -> KnownDetails {
        KnownDetails {
            waits: self.recorded_waits.has_values(),
            held: self.held.has_values(),
            node_counts: self.node_counts.has_values(),
            node_lists: self.node_lists.has_values(),
            memory: self.memory_mib.has_values(),
            gpus: self.milli_gpus.has_values(),
            submit_lines: self.submit_lines.has_values(),
        }
    }

    pub fn number_headings(&self) -> &[String] {
        &self.numbers.headings
    }

    pub fn has_dropped_texts(&self) -> bool {
        self.node_lists.has_dropped_texts || self.submit_lines.has_dropped_texts
    }
}
