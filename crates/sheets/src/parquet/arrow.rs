//! Parquet has no type for durations. pandas, Polars and Arrow write plain numbers, and note their unit in a schema.
//!
//! That schema is a FlatBuffer, laid out by Arrow's `Schema.fbs`. Arrow's own reader of it would bring all of Arrow.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use gridloom_schema::limits::MAX_SHEET_COLUMNS;
use parquet::file::metadata::ParquetMetaData;

use super::column::Meaning;

// These are the places of members in their tables.
const HEADER_OF_MESSAGE: usize = 2;
const FIELDS_OF_SCHEMA: usize = 1;
const NAME_OF_FIELD: usize = 0;
const KIND_OF_FIELD: usize = 2;
const TYPE_OF_FIELD: usize = 3;
const UNIT_OF_DURATION: usize = 0;

const DURATION: u8 = 18;
/// Units are numbered from seconds to nanoseconds, and a duration that names none has this one.
const MILLISECONDS: u8 = 1;
const PER_SECOND: [f64; 4] = [1.0, 1e3, 1e6, 1e9];

/// Gives the columns of durations by their headings.
pub(super) fn durations(metadata: &ParquetMetaData) -> BTreeMap<String, Meaning> {
    let mut notes = metadata.file_metadata().key_value_metadata().into_iter().flatten();
    let note = notes.find(|note| note.key == "ARROW:schema").and_then(|note| note.value.as_ref());
    let bytes = note.and_then(|text| BASE64_STANDARD.decode(text).ok()).unwrap_or_default();
    fields(&bytes).into_iter().flatten().filter_map(duration).collect()
}

fn fields(bytes: &[u8]) -> Option<impl Iterator<Item = Place<'_>>> {
    // The message follows its length. All but the oldest writers put a mark before that.
    let at = if bytes.starts_with(&[0xff; 4]) { 8 } else { 4 };
    let message = Place { bytes, at }.follow()?;
    let schema = message.member(HEADER_OF_MESSAGE)?.follow()?;
    let list = schema.member(FIELDS_OF_SCHEMA)?.follow()?;
    let length = list.size()?.min(MAX_SHEET_COLUMNS);
    Some((1..=length).filter_map(move |item| list.ahead(4 * item)?.follow()))
}

fn duration(field: Place<'_>) -> Option<(String, Meaning)> {
    if field.member(KIND_OF_FIELD)?.read()? != [DURATION] {
        return None;
    }
    let unit = field.member(TYPE_OF_FIELD)?.follow()?.member(UNIT_OF_DURATION);
    let [unit] = unit.map_or(Some([MILLISECONDS]), Place::read)?;
    let per_second = *PER_SECOND.get(usize::from(unit))?;
    let name = field.member(NAME_OF_FIELD)?.follow()?.text()?;
    Some((name.into(), Meaning::Duration { per_second }))
}

/// A place in a FlatBuffer. Any step that would leave the buffer gives `None`.
#[derive(Clone, Copy)]
struct Place<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Place<'a> {
    fn read<const N: usize>(self) -> Option<[u8; N]> {
        self.bytes.get(self.at..)?.first_chunk().copied()
    }

    fn ahead(self, distance: usize) -> Option<Self> {
        Some(Self { at: self.at.checked_add(distance)?, ..self })
    }

    fn size(self) -> Option<usize> {
        Some(u32::from_le_bytes(self.read()?) as usize)
    }

    fn follow(self) -> Option<Self> {
        self.ahead(self.size()?)
    }

    fn text(self) -> Option<&'a str> {
        str::from_utf8(self.bytes.get(self.ahead(4)?.at..)?.get(..self.size()?)?).ok()
    }

    /// A table points back to an index, which has its own length, the table's length, and each member's distance.
    fn member(self, number: usize) -> Option<Self> {
        let back = i32::from_le_bytes(self.read()?) as isize;
        let index = Self { at: self.at.checked_sub_signed(back)?, ..self };
        let entry = |at| Some(usize::from(u16::from_le_bytes(index.ahead(at)?.read()?)));
        let at = 4 + 2 * number;
        if at >= entry(0)? {
            return None;
        }
        self.ahead(entry(at).filter(|&distance| distance > 0)?)
    }
}
