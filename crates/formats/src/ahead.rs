//! Unpacks on a second thread, while the first parses.

use std::io::{self, Read};
use std::ops::Range;
use std::sync::mpsc::{Receiver, Sender, channel};

use crate::source::BUFFER_BYTES;

const CHUNKS_AHEAD: usize = 4;

pub(crate) struct ReadAhead {
    /// Each with the length that was filled.
    filled: Receiver<io::Result<(Vec<u8>, usize)>>,
    /// Chunks go round, as fresh memory costs more than copying does.
    spent: Sender<Vec<u8>>,
    chunk: Vec<u8>,
    unread: Range<usize>,
}

impl ReadAhead {
    /// The thread ends with the input, or once this is dropped.
    pub fn new(mut input: impl Read + Send + 'static) -> Self {
        let ((sender, filled), (spent, returned)) = (channel(), channel());
        std::thread::spawn(move || {
            for mut chunk in std::iter::repeat_n(Vec::new(), CHUNKS_AHEAD).chain(returned) {
                chunk.resize(BUFFER_BYTES, 0);
                let read = input.read(&mut chunk);
                let has_more = matches!(read, Ok(1..));
                if sender.send(read.map(|length| (chunk, length))).is_err() || !has_more {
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
            let (chunk, length) = self.filled.recv().unwrap_or(Ok((Vec::new(), 0)))?;
            // After the last chunk, nobody takes it back.
            _ = self.spent.send(std::mem::replace(&mut self.chunk, chunk));
            self.unread = 0..length;
        }
        let taken = (&self.chunk[self.unread.clone()]).read(buffer)?;
        self.unread.start += taken;
        Ok(taken)
    }
}
