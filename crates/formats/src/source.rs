//! A file as text, unpacked as it is read.

use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use encoding_rs_io::DecodeReaderBytesBuilder;
use gridloom_schema::limits::{MAX_DOCUMENT_BYTES, MAX_SHEET_BYTES};
use sha2::{Digest, Sha256};

use crate::ahead::ReadAhead;
use crate::gzip::Gunzip;
use crate::{Cause, Container, Converter, Format, ReadError, foreign};

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
pub(crate) const BUFFER_BYTES: usize = 1 << 16;
/// The format is told from this much of the text.
const HEAD_BYTES: u64 = 1 << 16;

type Unpacker<R> = Gunzip<BufReader<Counted<R>>>;

pub struct Source {
    pub name: String,
    pub format: Format,
    /// The binary format from which the text was made, if any.
    pub container: Option<Container>,
    /// A sentence on a choice that was made in that conversion.
    pub(crate) doubt: Option<String>,
    /// The start of the text, with every line break as a line feed.
    pub(crate) head: String,
    text: Box<dyn Read>,
    is_gzip: bool,
    bytes_taken: Arc<AtomicU64>,
}

impl Source {
    /// Opens a file that is text, plain or gzipped.
    pub fn open(name: &str, file: impl Read + 'static) -> Result<Self, ReadError> {
        Self::open_with(name, file, None)
    }

    /// With a converter, it opens Parquet files and workbooks too.
    pub fn open_with(
        name: &str,
        file: impl Read + 'static,
        converter: Option<Converter>,
    ) -> Result<Self, ReadError> {
        Self::unpack(name, file, converter, |unpacker| Box::new(unpacker))
            .map_err(|cause| cause.in_file(name))
    }

    pub fn open_on_two_threads(
        name: &str,
        file: impl Read + Send + 'static,
        converter: Option<Converter>,
    ) -> Result<Self, ReadError> {
        Self::unpack(name, file, converter, |unpacker| Box::new(ReadAhead::new(unpacker)))
            .map_err(|cause| cause.in_file(name))
    }

    /// If the file is gzipped, `drive` decides on which thread it is unpacked.
    fn unpack<R: Read + 'static>(
        name: &str,
        file: R,
        converter: Option<Converter>,
        drive: fn(Unpacker<R>) -> Box<dyn Read>,
    ) -> Result<Self, Cause> {
        let bytes_taken = Arc::default();
        let counted = Counted { file, count: Arc::clone(&bytes_taken) };
        let mut file = BufReader::with_capacity(BUFFER_BYTES, counted);
        let is_gzip = file.fill_buf()?.starts_with(&GZIP_MAGIC);
        let bytes = if is_gzip { drive(Gunzip::new(file)) } else { Box::new(file) };
        let decoder =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        let (mut head, mut text) = peek(decoder, is_gzip)?;

        let container = Container::of(&head);
        let mut doubt = None;
        if let Some(container) = container {
            let convert = converter.ok_or(Cause::NeedsConverter)?;
            let converted = convert(container, whole_container(text, is_gzip)?)?;
            (head, text) = peek(converted.text, false)?;
            doubt = converted.doubt;
        }
        foreign::refuse_binary(&head)?;
        let (decoded, _) = encoding_rs::UTF_8.decode_without_bom_handling(&head);
        let head = decoded.replace("\r\n", "\n").replace('\r', "\n");
        let format = Format::of(&head)?;
        Ok(Self { name: name.into(), format, container, doubt, head, text, is_gzip, bytes_taken })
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

/// Gives the first bytes of a stream, and a stream that still begins with them.
fn peek(mut stream: impl Read + 'static, is_gzip: bool) -> Result<(Vec<u8>, Box<dyn Read>), Cause> {
    let mut head = Vec::new();
    let read = stream.by_ref().take(HEAD_BYTES).read_to_end(&mut head);
    read.map_err(|error| explain(error, is_gzip))?;
    Ok((head.clone(), Box::new(Cursor::new(head).chain(stream))))
}

fn whole_container(stream: impl Read, is_gzip: bool) -> Result<Vec<u8>, Cause> {
    let mut bytes = Vec::new();
    let read = stream.take(MAX_SHEET_BYTES + 1).read_to_end(&mut bytes);
    let length = read.map_err(|error| explain(error, is_gzip))?;
    if length as u64 > MAX_SHEET_BYTES { Err(Cause::SheetTooLarge) } else { Ok(bytes) }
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
