//! The values of one column of a Parquet file, as the cells of a CSV file.

use gridloom_base::calendar::SECONDS_IN_A_DAY;
use parquet::basic::{ConvertedType, LogicalType, TimeUnit};
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::DataType;
use parquet::errors::ParquetError;
use parquet::schema::types::ColumnDescriptor;

use crate::{date_text, duration_text};

/// No field of a job is longer than this. Longer values, such as scripts or embeddings, would only fill the memory.
const LONGEST_CELL: usize = 1 << 16;

/// What a column's whole numbers stand for.
#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Plain,
    Timestamp {
        per_milli: i64,
        is_utc: bool,
    },
    /// The days from 1970.
    Day,
    Duration {
        per_second: f64,
    },
    Decimal {
        scale: i32,
    },
}

impl Meaning {
    /// Old writers give only the converted type.
    pub fn of(column: &ColumnDescriptor) -> Self {
        let per_milli = |unit: &TimeUnit| match unit {
            TimeUnit::MILLIS => 1,
            TimeUnit::MICROS => 1_000,
            TimeUnit::NANOS => 1_000_000,
        };
        match (column.logical_type_ref(), column.converted_type()) {
            (Some(LogicalType::Timestamp(stamp)), _) => Self::Timestamp {
                per_milli: per_milli(&stamp.unit),
                is_utc: stamp.is_adjusted_to_u_t_c,
            },
            (Some(LogicalType::Time(time)), _) => {
                Self::Duration { per_second: 1_000.0 * per_milli(&time.unit) as f64 }
            }
            (_, ConvertedType::TIMESTAMP_MILLIS) => Self::Timestamp { per_milli: 1, is_utc: true },
            (_, ConvertedType::TIMESTAMP_MICROS) => {
                Self::Timestamp { per_milli: 1_000, is_utc: true }
            }
            (_, ConvertedType::TIME_MILLIS) => Self::Duration { per_second: 1e3 },
            (_, ConvertedType::TIME_MICROS) => Self::Duration { per_second: 1e6 },
            (_, ConvertedType::DATE) => Self::Day,
            (_, ConvertedType::DECIMAL) => Self::Decimal { scale: column.type_scale() },
            _ => Self::Plain,
        }
    }

    fn number_text(self, number: i64) -> String {
        match self {
            Self::Plain => number.to_string(),
            Self::Timestamp { per_milli, is_utc } => {
                date_text(number.div_euclid(per_milli)) + if is_utc { "Z" } else { "" }
            }
            Self::Day => {
                let midnight = date_text(number.saturating_mul(1_000 * SECONDS_IN_A_DAY as i64));
                midnight.split(' ').next().unwrap_or_default().into()
            }
            Self::Duration { per_second } => duration_text(number as f64 / per_second),
            Self::Decimal { scale } => decimal_text(number.into(), scale),
        }
    }

    fn bytes_text(self, bytes: &[u8]) -> String {
        match self {
            // A long decimal is a signed number, with its highest byte first.
            Self::Decimal { scale } if bytes.len() <= size_of::<i128>() => {
                let sign = if bytes.first().is_some_and(|&byte| byte >= 0x80) { -1 } else { 0 };
                let number =
                    bytes.iter().fold(sign, |number: i128, &byte| number << 8 | i128::from(byte));
                decimal_text(number, scale)
            }
            _ if bytes.len() > LONGEST_CELL => String::new(),
            _ => String::from_utf8_lossy(bytes).replace(char::is_control, " "),
        }
    }
}

fn decimal_text(unscaled: i128, scale: i32) -> String {
    let value: f64 = format!("{unscaled}e{}", -i64::from(scale)).parse().unwrap_or(f64::NAN);
    value.to_string()
}

pub(super) struct TextColumn {
    reader: ColumnReader,
    /// A cell has a value if its definition level is this.
    level_of_values: i16,
    meaning: Meaning,
}

impl TextColumn {
    pub fn new(reader: ColumnReader, level_of_values: i16, meaning: Meaning) -> Self {
        Self { reader, level_of_values, meaning }
    }

    /// Reads up to so many cells. A null is an empty cell.
    pub fn read(&mut self, rows: usize) -> Result<Vec<String>, ParquetError> {
        let meaning = self.meaning;
        let batch = Batch { rows, level_of_values: self.level_of_values };
        match &mut self.reader {
            ColumnReader::BoolColumnReader(reader) => batch.read(reader, bool::to_string),
            ColumnReader::Int32ColumnReader(reader) => {
                batch.read(reader, |&number| meaning.number_text(number.into()))
            }
            ColumnReader::Int64ColumnReader(reader) => {
                batch.read(reader, |&number| meaning.number_text(number))
            }
            // Spark and Hive write their timestamps in this form.
            ColumnReader::Int96ColumnReader(reader) => {
                batch.read(reader, |stamp| date_text(stamp.to_millis()))
            }
            ColumnReader::FloatColumnReader(reader) => batch.read(reader, f32::to_string),
            ColumnReader::DoubleColumnReader(reader) => batch.read(reader, f64::to_string),
            ColumnReader::ByteArrayColumnReader(reader) => {
                batch.read(reader, |bytes| meaning.bytes_text(bytes.data()))
            }
            ColumnReader::FixedLenByteArrayColumnReader(reader) => {
                batch.read(reader, |bytes| meaning.bytes_text(bytes.data()))
            }
        }
    }
}

struct Batch {
    rows: usize,
    level_of_values: i16,
}

impl Batch {
    fn read<T: DataType>(
        &self,
        reader: &mut ColumnReaderImpl<T>,
        text_of: impl Fn(&T::T) -> String,
    ) -> Result<Vec<String>, ParquetError> {
        let mut levels = Vec::new();
        let mut values = Vec::new();
        reader.read_records(self.rows, Some(&mut levels), None, &mut values)?;
        let mut texts = values.iter().map(text_of);
        if self.level_of_values == 0 {
            return Ok(texts.collect());
        }
        let cell = |level| if level == self.level_of_values { texts.next() } else { None };
        Ok(levels.into_iter().map(cell).map(Option::unwrap_or_default).collect())
    }
}
