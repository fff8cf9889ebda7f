//! The lines of a stream, each as soon as it has ended, however its text was saved.

use std::collections::VecDeque;
use std::io::{self, BufRead};
use std::mem;

use encoding_rs::{Decoder, DecoderResult};

const LONGEST: usize = 64 << 10;

#[derive(Default)]
pub(crate) struct Line {
    pub(crate) text: String,
    /// Whether it had bytes that are not text. Each is U+FFFD now.
    pub(crate) is_malformed: bool,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum LineError {
    #[error("line {0} is too long: a line may hold at most {most} KiB", most = LONGEST >> 10)]
    TooLong(u64),
    #[error("cannot read standard input: {0}")]
    Unreadable(io::Error),
}

/// Reads UTF-8, or UTF-16 after a byte-order mark, with lines that end in LF, CRLF or CR.
pub(crate) struct Lines<R> {
    input: R,
    /// Gone once the input has ended.
    decoder: Option<Decoder>,
    /// What is decoded and is not yet in a line. `None` stands for bytes that are not text.
    characters: VecDeque<Option<char>>,
    is_after_cr: bool,
    has_had_zero_bytes: bool,
    count: u64,
}

impl<R: BufRead> Lines<R> {
    pub(crate) fn new(input: R) -> Lines<R> {
        let (decoder, characters) = (Some(encoding_rs::UTF_8.new_decoder()), VecDeque::new());
        Lines {
            input,
            decoder,
            characters,
            is_after_cr: false,
            has_had_zero_bytes: false,
            count: 0,
        }
    }

    pub(crate) fn has_had_zero_bytes(&self) -> bool {
        self.has_had_zero_bytes
    }

    /// Decodes what input has arrived, and says whether there can be more.
    fn decode(&mut self) -> io::Result<bool> {
        let Some(decoder) = &mut self.decoder else { return Ok(false) };
        let bytes = self.input.fill_buf()?;
        let is_last = bytes.is_empty();
        let mut text =
            String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
        let (result, read) =
            decoder.decode_to_string_without_replacement(bytes, &mut text, is_last);
        self.input.consume(read);
        self.has_had_zero_bytes |= text.contains('\0');
        self.characters.extend(text.chars().map(Some));
        match result {
            DecoderResult::Malformed(..) => self.characters.push_back(None),
            _ if is_last => self.decoder = None,
            _ => {}
        }
        Ok(true)
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = Result<Line, LineError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut line = Line::default();
        self.count += 1;
        while line.text.len() <= LONGEST {
            let Some(character) = self.characters.pop_front() else {
                match self.decode() {
                    Ok(true) => continue,
                    Ok(false) => return (!line.text.is_empty()).then_some(Ok(line)),
                    Err(cause) => return Some(Err(LineError::Unreadable(cause))),
                }
            };
            match (mem::replace(&mut self.is_after_cr, character == Some('\r')), character) {
                (true, Some('\n')) => {}
                (_, Some('\r' | '\n')) => return Some(Ok(line)),
                _ => line.text.push(character.unwrap_or(char::REPLACEMENT_CHARACTER)),
            }
            line.is_malformed |= character.is_none();
        }
        Some(Err(LineError::TooLong(self.count)))
    }
}
