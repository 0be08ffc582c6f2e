//! Unpacks all the members of a gzip file.

use std::io::{self, BufRead, Read};

use flate2::bufread::GzDecoder;

/// Tapes and some copying tools pad a file with zeros. `gzip` passes over those, and flate2's own reader does not.
pub(crate) struct Gunzip<R> {
    /// This is `None` once the file has ended.
    member: Option<GzDecoder<R>>,
}

impl<R: BufRead> Gunzip<R> {
    pub fn new(file: R) -> Self {
        Self { member: Some(GzDecoder::new(file)) }
    }
}

impl<R: BufRead> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.member {
            let length = member.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            let has_more = skip_zeros(member.get_mut())?;
            let file = self.member.take().filter(|_| has_more).map(GzDecoder::into_inner);
            self.member = file.map(GzDecoder::new);
        }
        Ok(0)
    }
}

/// Says whether anything follows the zeros.
fn skip_zeros(file: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let bytes = file.fill_buf()?;
        let zeros = bytes.iter().take_while(|&&byte| byte == 0).count();
        if zeros == 0 {
            return Ok(!bytes.is_empty());
        }
        file.consume(zeros);
    }
}
