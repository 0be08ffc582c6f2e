//! A file as text, unpacked as it is read.

use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;
use gridloom_schema::limits::MAX_DOCUMENT_BYTES;
use sha2::{Digest, Sha256};

use crate::ahead::ReadAhead;
use crate::{Cause, Format, ReadError};

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
pub(crate) const BUFFER_BYTES: usize = 1 << 16;
/// The format is told from this much of the text.
const HEAD_BYTES: u64 = 1 << 16;

type Unpacker<R> = MultiGzDecoder<BufReader<Counted<R>>>;

pub struct Source {
    pub name: String,
    pub format: Format,
    /// The start of the text, with every line break as a line feed.
    pub(crate) head: String,
    text: Box<dyn Read>,
    is_gzip: bool,
    bytes_taken: Arc<AtomicU64>,
}

impl Source {
    pub fn open(name: &str, file: impl Read + 'static) -> Result<Self, ReadError> {
        Self::unpack(name, file, |unpacker| Box::new(unpacker)).map_err(|cause| cause.in_file(name))
    }

    pub fn open_on_two_threads(
        name: &str,
        file: impl Read + Send + 'static,
    ) -> Result<Self, ReadError> {
        Self::unpack(name, file, |unpacker| Box::new(ReadAhead::new(unpacker)))
            .map_err(|cause| cause.in_file(name))
    }

    /// If the file is gzipped, `drive` decides on which thread it is unpacked.
    fn unpack<R: Read + 'static>(
        name: &str,
        file: R,
        drive: fn(Unpacker<R>) -> Box<dyn Read>,
    ) -> Result<Self, Cause> {
        let bytes_taken = Arc::default();
        let counted = Counted { file, count: Arc::clone(&bytes_taken) };
        let mut file = BufReader::with_capacity(BUFFER_BYTES, counted);
        let is_gzip = file.fill_buf()?.starts_with(&GZIP_MAGIC);
        let bytes = if is_gzip { drive(MultiGzDecoder::new(file)) } else { Box::new(file) };
        let mut text =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        let mut head = Vec::new();
        text.by_ref()
            .take(HEAD_BYTES)
            .read_to_end(&mut head)
            .map_err(|error| explain(error, is_gzip))?;
        let (decoded, _) = encoding_rs::UTF_8.decode_without_bom_handling(&head);
        let start = decoded.replace("\r\n", "\n").replace('\r', "\n");
        let format = Format::of(&start)?;
        let text = Box::new(Cursor::new(head).chain(text));
        Ok(Self { name: name.into(), format, head: start, text, is_gzip, bytes_taken })
    }

    /// The bytes taken from the file so far, counted before they are unpacked.
    pub fn bytes_taken(&self) -> u64 {
        self.bytes_taken.load(Ordering::Relaxed)
    }

    pub(crate) fn read(&mut self, buffer: &mut [u8]) -> Result<usize, Cause> {
        self.text.read(buffer).map_err(|error| explain(error, self.is_gzip))
    }

    /// Hands all of the text to `parse`.
    pub(crate) fn parse_whole<T>(
        mut self,
        parse: impl FnOnce(&str) -> Result<T, Cause>,
    ) -> Result<T, ReadError> {
        let mut bytes = Vec::new();
        let parsed = match self.text.by_ref().take(MAX_DOCUMENT_BYTES + 1).read_to_end(&mut bytes) {
            Err(error) => Err(explain(error, self.is_gzip)),
            Ok(length) if length as u64 > MAX_DOCUMENT_BYTES => Err(Cause::DocumentTooLarge),
            Ok(_) => parse(&String::from_utf8_lossy(&bytes)),
        };
        parsed.map_err(|cause| cause.in_file(&self.name))
    }
}

fn explain(error: io::Error, is_gzip: bool) -> Cause {
    match error.kind() {
        ErrorKind::UnexpectedEof if is_gzip => Cause::GzipCutOff,
        ErrorKind::InvalidInput | ErrorKind::InvalidData if is_gzip => Cause::GzipDamaged(error),
        _ => Cause::Io(error),
    }
}

/// A file that counts the bytes read from it, so that another thread can show progress.
struct Counted<R> {
    file: R,
    count: Arc<AtomicU64>,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let taken = self.file.read(buffer)?;
        self.count.fetch_add(taken as u64, Ordering::Relaxed);
        Ok(taken)
    }
}

/// The file's checksum, as `sha256sum` prints it.
pub fn sha256(name: &str, file: impl Read) -> Result<String, ReadError> {
    let mut file = BufReader::with_capacity(BUFFER_BYTES, file);
    let mut hasher = Sha256::new();
    loop {
        let bytes = file.fill_buf().map_err(|error| Cause::Io(error).in_file(name))?;
        if bytes.is_empty() {
            break;
        }
        hasher.update(bytes);
        let length = bytes.len();
        file.consume(length);
    }
    Ok(hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
}
