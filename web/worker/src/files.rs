//! Lets the readers take a file that the user opened in the browser.

use std::io::{self, BufReader, Cursor, Read};

use gridloom_session::Attachment;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, FileReaderSync};

/// Each slice is a round trip to the browser's own process.
const SLICE_BYTES: usize = 1 << 20;

/// WebKit lets the worker of a page that was opened from disk read no file. The page then sends each file's bytes.
pub fn can_be_read() -> bool {
    let probe = Blob::new_with_str_sequence(&Array::of1(&"probe".into()));
    probe.and_then(|probe| FileReaderSync::new()?.read_as_array_buffer(&probe)).is_ok()
}

/// `file` is a file, or its bytes.
pub fn attachment(file: JsValue) -> Attachment {
    match file.dyn_into::<Blob>() {
        Ok(blob) => Attachment {
            size: blob.size() as u64,
            open: Box::new(move || Box::new(BlobReader::buffered(blob.clone()))),
        },
        Err(buffer) => {
            let bytes = Uint8Array::new(&buffer);
            let size = bytes.length().into();
            Attachment { size, open: Box::new(move || Box::new(Cursor::new(bytes.to_vec()))) }
        }
    }
}

/// Reads a local file a slice at a time, so that it is never in memory whole.
struct BlobReader {
    blob: Blob,
    position: f64,
}

impl BlobReader {
    fn buffered(blob: Blob) -> impl Read {
        BufReader::with_capacity(SLICE_BYTES, Self { blob, position: 0.0 })
    }
}

impl Read for BlobReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let slice =
            self.blob.slice_with_f64_and_f64(self.position, self.position + buffer.len() as f64);
        let bytes = slice.and_then(|slice| FileReaderSync::new()?.read_as_array_buffer(&slice));
        let unreadable =
            "the browser cannot read it. It may be a folder, or have changed since it was chosen.";
        let bytes = Uint8Array::new(&bytes.map_err(|_| io::Error::other(unreadable))?.into());
        let length = bytes.length() as usize;
        bytes.copy_to(&mut buffer[..length]);
        self.position += length as f64;
        Ok(length)
    }
}
