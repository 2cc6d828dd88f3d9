//! Two filters that go between a text file and the CSV parser.

use std::io::{self, Read};

/// Text in which every line, the last included, ends with a lone `\n`. Line numbers rely on it.
pub struct UnixLines<R> {
    inner: R,
    previous: u8,
}

impl<R> UnixLines<R> {
    pub fn new(inner: R) -> Self {
        Self { inner, previous: b'\n' }
    }
}

impl<R: Read> Read for UnixLines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut kept = 0;
        while kept == 0 && !buffer.is_empty() {
            let count = self.inner.read(buffer)?;
            if count == 0 {
                let line_is_open = !matches!(self.previous, b'\n' | b'\r');
                (self.previous, buffer[0]) = (b'\n', b'\n');
                return Ok(usize::from(line_is_open));
            }
            for index in 0..count {
                let byte = buffer[index];
                buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                kept += usize::from((self.previous, byte) != (b'\r', b'\n'));
                self.previous = byte;
            }
        }
        Ok(kept)
    }
}

/// Fails once its budget of bytes is spent, so that one endless row cannot fill the memory.
pub struct Metered {
    pub inner: Box<dyn Read + Send>,
    pub budget: usize,
    pub ended: bool,
}

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.budget == 0 {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let count = self.inner.read(buffer)?;
        self.budget = self.budget.saturating_sub(count);
        self.ended = count == 0;
        Ok(count)
    }
}
