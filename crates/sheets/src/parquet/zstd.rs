//! Unpacks the pages of a column that is packed with Zstandard, as Polars packs them.
//!
//! The Parquet library would do this with code in C, which needs a C compiler for WebAssembly to build the page.

use std::io::Read;

use gridloom_schema::limits::MAX_DOCUMENT_BYTES;
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::errors::{ParquetError, Result};
use ruzstd::decoding::StreamingDecoder;

/// It wraps a reader that hands on the pages as they are stored.
pub(super) struct Unpacked<R>(pub R);

fn unpack(mut page: Page) -> Result<Page> {
    let (stored, plain_bytes) = match &mut page {
        Page::DataPage { buf, .. } | Page::DictionaryPage { buf, .. } => (buf, 0),
        Page::DataPageV2 { is_compressed: false, .. } => return Ok(page),
        // In the second version of a page, the levels come first and are never packed.
        Page::DataPageV2 { buf, def_levels_byte_len, rep_levels_byte_len, .. } => {
            (buf, def_levels_byte_len.saturating_add(*rep_levels_byte_len) as usize)
        }
    };
    let general = |problem: String| ParquetError::General(problem);
    let (plain, packed) = stored
        .split_at_checked(plain_bytes)
        .ok_or_else(|| general("a page is too short".into()))?;
    let mut bytes = plain.to_vec();
    if !packed.is_empty() {
        let decoder = StreamingDecoder::new(packed).map_err(|error| general(error.to_string()))?;
        if decoder.take(MAX_DOCUMENT_BYTES).read_to_end(&mut bytes)? as u64 == MAX_DOCUMENT_BYTES {
            return Err(general("a page is too large".into()));
        }
    }
    *stored = bytes.into();
    Ok(page)
}

impl<R: PageReader> Iterator for Unpacked<R> {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Self::Item> {
        self.get_next_page().transpose()
    }
}

impl<R: PageReader> PageReader for Unpacked<R> {
    fn get_next_page(&mut self) -> Result<Option<Page>> {
        self.0.get_next_page()?.map(unpack).transpose()
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>> {
        self.0.peek_next_page()
    }

    fn skip_next_page(&mut self) -> Result<()> {
        self.0.skip_next_page()
    }
}
