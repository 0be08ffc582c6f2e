//! A Parquet file, read a few rows at a time. Columns that hold lists are left out.

mod arrow;
mod column;
mod zstd;

use std::fmt::Display;
use std::io::{self, Cursor, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use bytes::Bytes;
use column::{Meaning, TextColumn};
use gridloom_formats::{Cause, Converted};
use gridloom_schema::limits::{MAX_RECORDS, MAX_UNPACKED_BYTES};
use parquet::basic::Compression;
use parquet::column::page::PageReader;
use parquet::column::reader::get_column_reader;
use parquet::errors::ParquetError;
use parquet::file::metadata::{ColumnChunkMetaData, ParquetMetaData, ParquetMetaDataReader};
use parquet::file::serialized_reader::SerializedPageReader;

use crate::{check_columns, csv_writer, write_row, written};

const ROWS_AT_A_TIME: usize = 1_024;

fn damaged(error: impl Display) -> String {
    format!("the Parquet file cannot be read ({error}). It may be cut off or damaged.")
}

/// The library panics on some damaged files. Whatever it was reading is dropped after the error.
fn guarded<T>(read: impl FnOnce() -> Result<T, ParquetError>) -> Result<T, String> {
    match catch_unwind(AssertUnwindSafe(read)) {
        Ok(outcome) => outcome.map_err(damaged),
        Err(_) => Err(damaged("its values do not fit their description")),
    }
}

pub(crate) fn convert(bytes: Vec<u8>) -> Result<Converted, Cause> {
    let file = Bytes::from(bytes);
    let metadata = guarded(|| ParquetMetaDataReader::new().parse_and_finish(&file));
    let metadata = metadata.map_err(Cause::Malformed)?;
    check(&metadata, file.len())?;

    let durations = arrow::durations(&metadata);
    let mut headings = Vec::new();
    let mut kept = Vec::new();
    for (index, column) in metadata.file_metadata().schema_descr().columns().iter().enumerate() {
        if column.max_rep_level() == 0 {
            let heading = column.path().string();
            kept.push((index, durations.get(&heading).copied().unwrap_or(Meaning::of(column))));
            headings.push(heading);
        }
    }
    if kept.is_empty() {
        return Err(Cause::Empty);
    }
    let mut writer = csv_writer();
    write_row(&mut writer, headings);
    let rows = Rows {
        file: Arc::new(file),
        metadata,
        kept,
        next_group: 0,
        columns: Vec::new(),
        text: Cursor::new(written(writer)),
    };
    Ok(Converted { text: Box::new(rows), doubt: None })
}

fn check(metadata: &ParquetMetaData, file_bytes: usize) -> Result<(), Cause> {
    check_columns(metadata.file_metadata().schema_descr().num_columns())?;
    if metadata.file_metadata().num_rows() > MAX_RECORDS.into() {
        return Err(Cause::TooManyRecords);
    }
    for chunk in metadata.row_groups().iter().flat_map(|group| group.columns()) {
        let start = chunk.dictionary_page_offset().unwrap_or(chunk.data_page_offset());
        let is_within_file =
            |bytes: i64| usize::try_from(bytes).is_ok_and(|bytes| bytes <= file_bytes);
        if !is_within_file(start) || !is_within_file(chunk.compressed_size()) {
            return Err(Cause::Malformed(damaged("a column lies outside the file")));
        }
        if chunk.uncompressed_size() > MAX_UNPACKED_BYTES as i64 {
            return Err(Cause::TooLarge);
        }
        if matches!(chunk.compression(), Compression::BROTLI(_) | Compression::LZO) {
            let advice = "Write it again with Snappy, Zstandard, gzip or LZ4.";
            return Err(Cause::Foreign {
                name: "a Parquet file packed with Brotli or LZO",
                advice,
            });
        }
    }
    Ok(())
}

/// The table as CSV, which is made as it is read.
struct Rows {
    file: Arc<Bytes>,
    metadata: ParquetMetaData,
    /// The index of each column that is read, and what its numbers mean.
    kept: Vec<(usize, Meaning)>,
    next_group: usize,
    /// The readers of the present group of rows.
    columns: Vec<TextColumn>,
    text: Cursor<Vec<u8>>,
}

impl Rows {
    fn pages(
        &self,
        chunk: &ColumnChunkMetaData,
        rows: usize,
    ) -> Result<Box<dyn PageReader>, ParquetError> {
        let file = Arc::clone(&self.file);
        if !matches!(chunk.compression(), Compression::ZSTD(_)) {
            return Ok(Box::new(SerializedPageReader::new(file, chunk, rows, None)?));
        }
        let as_stored =
            chunk.clone().into_builder().set_compression(Compression::UNCOMPRESSED).build()?;
        Ok(Box::new(zstd::Unpacked(SerializedPageReader::new(file, &as_stored, rows, None)?)))
    }

    /// Says whether there was a further group.
    fn open_next_group(&mut self) -> Result<bool, ParquetError> {
        let Some(group) = self.metadata.row_groups().get(self.next_group) else { return Ok(false) };
        let mut columns = Vec::new();
        for &(index, meaning) in &self.kept {
            let chunk = group.column(index);
            let pages = self.pages(chunk, group.num_rows() as usize)?;
            let reader = get_column_reader(chunk.column_descr_ptr(), pages);
            columns.push(TextColumn::new(reader, chunk.column_descr().max_def_level(), meaning));
        }
        self.columns = columns;
        self.next_group += 1;
        Ok(true)
    }

    /// Puts the next rows in `text`, and says whether there were any.
    fn make_rows(&mut self) -> Result<bool, ParquetError> {
        loop {
            let read = |column: &mut TextColumn| column.read(ROWS_AT_A_TIME);
            let cells: Vec<Vec<String>> =
                self.columns.iter_mut().map(read).collect::<Result<_, _>>()?;
            let rows = cells.first().map_or(0, Vec::len);
            if cells.iter().any(|column| column.len() != rows) {
                return Err(ParquetError::General("its columns differ in length".into()));
            }
            if rows > 0 {
                let mut writer = csv_writer();
                for row in 0..rows {
                    write_row(&mut writer, cells.iter().map(|column| &column[row]));
                }
                self.text = Cursor::new(written(writer));
                return Ok(true);
            }
            if !self.open_next_group()? {
                return Ok(false);
            }
        }
    }
}

impl Read for Rows {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.text.read(buffer)?;
        if length == 0 && guarded(|| self.make_rows()).map_err(io::Error::other)? {
            return self.text.read(buffer);
        }
        Ok(length)
    }
}
