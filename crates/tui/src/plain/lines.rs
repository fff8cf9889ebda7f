//! Reading lines that end in LF, CRLF or CR.

use std::io::{BufRead, Read};
use std::mem;

use anyhow::{Context, Result, ensure};

const LONGEST_LINE: usize = 4096;

pub(super) struct LineReader<'a> {
    input: &'a mut dyn BufRead,
    /// Looking for an LF straight after a CR would wait for more input, so the next line skips it.
    is_after_cr: bool,
}

impl<'a> LineReader<'a> {
    pub(super) fn new(input: &'a mut dyn BufRead) -> Self {
        LineReader { input, is_after_cr: false }
    }

    /// The next line without its end, or `None` at the end of the input.
    pub(super) fn read(&mut self) -> Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        for byte in (&mut *self.input).bytes() {
            let byte = byte.context("cannot read standard input")?;
            match (mem::replace(&mut self.is_after_cr, byte == b'\r'), byte) {
                (true, b'\n') => {}
                (_, b'\r' | b'\n') => return Ok(Some(line)),
                _ => line.push(byte),
            }
            ensure!(line.len() <= LONGEST_LINE, "a line may hold at most {LONGEST_LINE} bytes");
        }
        Ok((!line.is_empty()).then_some(line))
    }
}
