//! The end of a stream.

use std::collections::VecDeque;

pub(crate) struct Tail {
    bytes: VecDeque<u8>,
    kept: usize,
    /// How long all of the stream was.
    pub(crate) total: usize,
}

impl Tail {
    pub(crate) fn new(kept: usize) -> Tail {
        Tail { bytes: VecDeque::new(), kept, total: 0 }
    }

    pub(crate) fn push(&mut self, bytes: &[u8]) {
        self.total += bytes.len();
        self.bytes.extend(bytes);
        self.bytes.drain(..self.bytes.len().saturating_sub(self.kept));
    }

    pub(crate) fn take(&mut self) -> Vec<u8> {
        let mut bytes = std::mem::take(&mut self.bytes);
        if bytes.is_empty() {
            Vec::new()
        } else {
            crate::runtimes::without_notices(bytes.make_contiguous())
        }
    }
}
