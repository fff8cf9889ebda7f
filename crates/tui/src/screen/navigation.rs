//! What every screen does, and how one leads to another.

use std::time::Instant;

use super::canvas::Canvas;
use super::input::Input;

pub(super) trait Screen {
    fn handle(&mut self, input: Input) -> Next;

    /// Pasted text is never keys.
    fn paste(&mut self, _text: &str) {}

    fn draw(&self, canvas: &mut Canvas<'_>);

    /// Collects background work, and says whether there is anything new to draw.
    fn tick(&mut self, _now: Instant) -> bool {
        false
    }

    /// Called when the screen above has closed.
    fn uncover(&mut self) {}

    /// Saves what it can, and says why quitting now would still lose moves.
    fn unsaved(&mut self) -> Option<&str> {
        None
    }
}

/// Where an input leads.
pub(super) enum Next {
    Stay,
    Open(Box<dyn Screen>),
    Back,
}
