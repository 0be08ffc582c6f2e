//! Unpacks a file on a second thread, while the first parses it.

use std::io::{self, Read};
use std::ops::Range;
use std::sync::mpsc::{Receiver, Sender, channel};

use crate::source::BUFFER_BYTES;

/// Unpacking is quicker than parsing, so the parser never waits, and more chunks would only take memory.
const CHUNKS_AHEAD: usize = 4;

pub(crate) struct ReadAhead {
    /// The thread sends each chunk with the number of bytes that it read into it.
    filled: Receiver<io::Result<(Vec<u8>, usize)>>,
    /// Chunks go back to the thread for reuse, as fresh memory costs more than copying does.
    spent: Sender<Vec<u8>>,
    chunk: Vec<u8>,
    unread: Range<usize>,
}

impl ReadAhead {
    /// The thread ends with the input, or once this is dropped.
    pub fn new(mut input: impl Read + Send + 'static) -> Self {
        let (sender, filled) = channel();
        let (spent, returned) = channel();
        std::thread::spawn(move || {
            for mut chunk in std::iter::repeat_n(Vec::new(), CHUNKS_AHEAD).chain(returned) {
                chunk.resize(BUFFER_BYTES, 0);
                let read = input.read(&mut chunk);
                let has_more = matches!(read, Ok(1..));
                let is_received = sender.send(read.map(|length| (chunk, length))).is_ok();
                if !is_received || !has_more {
                    break;
                }
            }
        });
        Self { filled, spent, chunk: Vec::new(), unread: 0..0 }
    }
}

impl Read for ReadAhead {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.is_empty() {
            let Ok(next) = self.filled.recv() else { return Ok(0) };
            let (chunk, length) = next?;
            let spent_chunk = std::mem::replace(&mut self.chunk, chunk);
            // Sending fails after the last chunk, when the thread has ended.
            _ = self.spent.send(spent_chunk);
            self.unread = 0..length;
        }
        let taken = (&self.chunk[self.unread.clone()]).read(buffer)?;
        self.unread.start += taken;
        Ok(taken)
    }
}
