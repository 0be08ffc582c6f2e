//! Columns that take no memory until a record has a value for them.

use gridloom_schema::limits::MAX_TEXT_BYTES;

use crate::Numbers;

/// One value for each record. The list ends at the last record that has a value, so a column that
/// no record has is empty.
#[derive(Clone, Debug)]
pub(crate) struct Column<T> {
    values: Vec<T>,
    /// The value of a record that has none.
    absent: T,
}

impl<T: Copy + PartialEq> Column<T> {
    pub fn new(absent: T) -> Self {
        Self { values: Vec::new(), absent }
    }

    #[inline]
    pub fn push(&mut self, index: usize, value: T) {
        if value != self.absent {
            if self.values.len() < index {
                self.values.resize(index, self.absent);
            }
            self.values.push(value);
        }
    }

    #[inline]
    pub fn get(&self, index: usize) -> T {
        self.values.get(index).copied().unwrap_or(self.absent)
    }

    pub fn has_values(&self) -> bool {
        !self.values.is_empty()
    }

    pub fn reorder(&mut self, order: &[u32]) {
        if self.has_values() {
            self.values = order.iter().map(|&index| self.get(index as usize)).collect();
        }
    }
}

/// One text for each record. The tasks of an array follow each other with the same text, which they then share.
#[derive(Clone, Debug)]
pub(crate) struct TextColumn {
    /// Where each record's text starts and ends in `texts`.
    spans: Column<(u32, u32)>,
    texts: String,
    latest_start: usize,
    pub has_dropped_texts: bool,
}

impl TextColumn {
    pub fn new() -> Self {
        let spans = Column::new((0, 0));
        Self { spans, texts: String::new(), latest_start: 0, has_dropped_texts: false }
    }

    #[inline]
    pub fn push(&mut self, index: usize, text: &str) {
        if text.is_empty() {
            return;
        }
        if self.texts[self.latest_start..] != *text {
            if self.texts.len() + text.len() > MAX_TEXT_BYTES {
                self.has_dropped_texts = true;
                return;
            }
            self.latest_start = self.texts.len();
            self.texts.push_str(text);
        }
        self.spans.push(index, (self.latest_start as u32, self.texts.len() as u32));
    }

    #[inline]
    pub fn get(&self, index: usize) -> &str {
        let (start, end) = self.spans.get(index);
        self.texts.get(start as usize..end as usize).unwrap_or_default()
    }

    pub fn has_values(&self) -> bool {
        self.spans.has_values()
    }

    pub fn reorder(&mut self, order: &[u32]) {
        self.spans.reorder(order);
    }
}

/// The other numeric columns. They are those of the first record that has any.
#[derive(Clone, Debug, Default)]
pub(crate) struct NumberColumns {
    pub headings: Vec<String>,
    /// The values are listed record by record, up to the last record that has any.
    values: Vec<f64>,
}

impl NumberColumns {
    #[inline]
    pub fn push(&mut self, index: usize, numbers: Numbers<'_>) {
        if numbers.values.is_empty() {
            return;
        }
        if self.headings.is_empty() {
            self.headings = numbers.headings.into();
        }
        self.values.resize(index * self.headings.len(), f64::NAN);
        if self.headings == numbers.headings {
            self.values.extend_from_slice(numbers.values);
        } else {
            let value = |heading: &String| numbers.get(heading).unwrap_or(f64::NAN);
            self.values.extend(self.headings.iter().map(value));
        }
    }

    #[inline]
    pub fn get(&self, index: usize) -> Numbers<'_> {
        let columns = self.headings.len();
        match self.values.get(index * columns..(index + 1) * columns) {
            Some(values) => Numbers { headings: &self.headings, values },
            None => Numbers::default(),
        }
    }

    pub fn reorder(&mut self, order: &[u32]) {
        if self.values.is_empty() {
            return;
        }
        self.values.resize(order.len() * self.headings.len(), f64::NAN);
        let rows = order.iter().flat_map(|&index| self.get(index as usize).values);
        self.values = rows.copied().collect();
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
