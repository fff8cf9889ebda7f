//! The lines of a stream, each as soon as it has ended, however its text was saved.

use std::io::BufRead;

use anyhow::{Context, Result, ensure};

const LONGEST: usize = 64 << 10;

/// Calls `take` with each line, until it says to stop.
pub(crate) fn for_each(
    mut input: impl BufRead,
    mut take: impl FnMut(&str) -> Result<bool>,
) -> Result<()> {
    let (mut decoder, mut line, mut previous) =
        (encoding_rs::UTF_8.new_decoder(), String::new(), ' ');
    let mut number = 1;
    loop {
        let bytes = input.fill_buf().context("cannot read standard input")?;
        let is_last = bytes.is_empty();
        let mut text =
            String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
        let (_, read, _) = decoder.decode_to_string(bytes, &mut text, is_last);
        input.consume(read);
        for character in text.chars() {
            match (std::mem::replace(&mut previous, character), character) {
                ('\r', '\n') => {}
                (_, '\r' | '\n') if take(&line)? => (line, number) = (String::new(), number + 1),
                (_, '\r' | '\n') => return Ok(()),
                _ => line.push(character),
            }
            ensure!(
                line.len() <= LONGEST,
                "line {number} is too long: a line may hold at most {} KiB",
                LONGEST >> 10
            );
        }
        if is_last {
            return if line.is_empty() { Ok(()) } else { take(&line).map(drop) };
        }
    }
}
