//! The columns that many logs lack. To add one, give it a field here and in [`Record`]; the compiler
//! then names each place that must know of it.

use gridloom_base::Time;

use crate::Record;

/// No recorded wait has this value, so it can stand for none without the room of an `Option`.
const NO_WAIT: Time = Time::MIN;

#[derive(Clone, Debug)]
pub(crate) struct OptionalColumns {
    priorities: Column<i32>,
    recorded_waits: Column<Time>,
}

impl Default for OptionalColumns {
    fn default() -> Self {
        Self { priorities: Column::new(0), recorded_waits: Column::new(NO_WAIT) }
    }
}

impl OptionalColumns {
    /// Takes in the record at `index`, which must come after all that were pushed before.
    #[inline]
    pub fn push(&mut self, index: usize, record: &Record<'_>) {
        let Record { priority, recorded_wait, job: _, id: _, labels: _, line: _ } = *record;
        self.priorities.push(index, priority);
        self.recorded_waits.push(index, recorded_wait.unwrap_or(NO_WAIT));
    }

    /// Puts the record that was at `order[n]` at `n`.
    pub fn reorder(&mut self, order: &[u32]) {
        let Self { priorities, recorded_waits } = self;
        priorities.reorder(order);
        recorded_waits.reorder(order);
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
}

/// One value for each record. The list ends at the last record that has a value, so a column that
/// no record has is empty.
#[derive(Clone, Debug)]
struct Column<T> {
    values: Vec<T>,
    /// The value of a record that has none.
    absent: T,
}

impl<T: Copy + PartialEq> Column<T> {
    fn new(absent: T) -> Self {
        Self { values: Vec::new(), absent }
    }

    #[inline]
    fn push(&mut self, index: usize, value: T) {
        if value != self.absent {
            self.values.resize(index, self.absent);
            self.values.push(value);
        }
    }

    #[inline]
    fn get(&self, index: usize) -> T {
        self.values.get(index).copied().unwrap_or(self.absent)
    }

    fn reorder(&mut self, order: &[u32]) {
        if !self.values.is_empty() {
            self.values = order.iter().map(|&index| self.get(index as usize)).collect();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_column_without_values_takes_no_memory() {
        let mut column = Column::new(0);
        for index in 0..3 {
            column.push(index, 0);
        }
        column.reorder(&[2, 1, 0]);
        assert_eq!(column.values.capacity(), 0);
    }

    #[test]
    fn values_follow_their_records() {
        let mut column = Column::new(0);
        for (index, value) in [0, 7, 0].into_iter().enumerate() {
            column.push(index, value);
        }
        column.reorder(&[2, 0, 1]);
        assert_eq!([0, 1, 2].map(|index| column.get(index)), [0, 0, 7]);
    }
}
