//! Unpacks on a second thread, while the first parses.

use std::io::{self, Cursor, Read};
use std::sync::mpsc::{Receiver, sync_channel};

const CHUNK_BYTES: usize = 1 << 16;
const CHUNKS_AHEAD: usize = 16;

pub(crate) struct ReadAhead {
    chunks: Receiver<io::Result<Vec<u8>>>,
    current: Cursor<Vec<u8>>,
}

impl ReadAhead {
    /// The thread ends with the input, or once this is dropped.
    pub fn new(mut input: impl Read + Send + 'static) -> Self {
        let (sender, chunks) = sync_channel(CHUNKS_AHEAD);
        std::thread::spawn(move || {
            loop {
                let mut chunk = vec![0; CHUNK_BYTES];
                let read = input.read(&mut chunk).map(|length| {
                    chunk.truncate(length);
                    chunk
                });
                let has_more = read.as_ref().is_ok_and(|chunk| !chunk.is_empty());
                if sender.send(read).is_err() || !has_more {
                    break;
                }
            }
        });
        Self { chunks, current: Cursor::default() }
    }
}

impl Read for ReadAhead {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.current.position() == self.current.get_ref().len() as u64 {
            self.current = Cursor::new(self.chunks.recv().unwrap_or(Ok(Vec::new()))?);
        }
        self.current.read(buffer)
    }
}
