//! Joining the escape sequences that arrive in two parts, as they may over SSH.
//!
//! Crossterm waits for the rest of a sequence, except where a read ends just after the ESC. It then
//! reports the Esc key, and each later byte as a key of its own.

use std::mem;
use std::time::{Duration, Instant};

use ratatui::crossterm::event::{
    Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

/// How long an Esc waits for more, before it counts as the key. Any other key ends the wait.
const WAIT: Duration = Duration::from_millis(300);

#[derive(Default)]
pub(super) enum EscapeJoiner {
    #[default]
    Idle,
    /// An Esc came at this time, and is held back.
    Holding(Instant),
    /// The Esc has been let go, but the rest of its sequence may only be late.
    Released,
    /// What has followed the ESC so far.
    Joining(String),
}

impl EscapeJoiner {
    /// The events to act on, now that `event` has come.
    pub(super) fn feed(&mut self, event: Event, now: Instant) -> Vec<Event> {
        let code = match &event {
            Event::Key(key) if key.kind == KeyEventKind::Release => return vec![event],
            Event::Resize(..) => return vec![event],
            Event::Key(key) if !key.modifiers.contains(KeyModifiers::CONTROL) => Some(key.code),
            _ => None,
        };
        let sequence = match (mem::take(self), code) {
            (Self::Holding(_), Some(KeyCode::Char(first @ ('[' | 'O'))))
            | (Self::Released, Some(KeyCode::Char(first @ '['))) => first.to_string(),
            (Self::Joining(start), Some(KeyCode::Char(next))) => format!("{start}{next}"),
            (before, _) => {
                let mut events = Vec::from_iter(matches!(before, Self::Holding(_)).then(esc));
                match code {
                    Some(KeyCode::Esc) => *self = Self::Holding(now),
                    _ => events.push(event),
                }
                return events;
            }
        };
        if is_whole(&sequence) {
            return Vec::from_iter(key(&sequence).or_else(|| mouse(&sequence)));
        }
        *self = Self::Joining(sequence);
        Vec::new()
    }

    /// The Esc key, once nothing has followed it in time.
    pub(super) fn release(&mut self, now: Instant) -> Option<Event> {
        matches!(*self, Self::Holding(since) if now >= since + WAIT).then(|| {
            *self = Self::Released;
            esc()
        })
    }
}

fn esc() -> Event {
    Event::Key(KeyCode::Esc.into())
}

fn is_whole(sequence: &str) -> bool {
    match sequence {
        "[" | "O" | "[[" => false,
        // The oldest kind of mouse report has three bytes of any value.
        _ if sequence.starts_with("[M") => sequence.chars().count() == 5,
        _ => !sequence.ends_with(|last| (' '..='?').contains(&last)),
    }
}

/// Only the keys that some screen takes.
fn key(sequence: &str) -> Option<Event> {
    let code = match &sequence[1..] {
        "A" => KeyCode::Up,
        "B" => KeyCode::Down,
        "C" => KeyCode::Right,
        "D" => KeyCode::Left,
        "H" | "1~" | "7~" => KeyCode::Home,
        "F" | "4~" | "8~" => KeyCode::End,
        "5~" => KeyCode::PageUp,
        "6~" => KeyCode::PageDown,
        "Z" => KeyCode::BackTab,
        _ => return None,
    };
    Some(Event::Key(code.into()))
}

/// Reads a report such as `[<35;10;5M`, which counts columns and rows from 1.
fn mouse(sequence: &str) -> Option<Event> {
    let mut numbers = sequence.strip_prefix("[<")?.strip_suffix('M')?.split(';');
    let mut next = || numbers.next()?.parse::<u16>().ok();
    let kind = match next()? {
        0 => MouseEventKind::Down(MouseButton::Left),
        2 => MouseEventKind::Down(MouseButton::Right),
        35 => MouseEventKind::Moved,
        64 => MouseEventKind::ScrollUp,
        65 => MouseEventKind::ScrollDown,
        _ => return None,
    };
    let (column, row) = (next()?.checked_sub(1)?, next()?.checked_sub(1)?);
    Some(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(text: &str) -> Vec<Event> {
        let key = |key| if key == '\x1b' { esc() } else { Event::Key(KeyCode::Char(key).into()) };
        text.chars().map(key).collect()
    }

    /// What comes of `parts`, with a long wait after each.
    fn joined(parts: &[&str]) -> Vec<Event> {
        let (mut joiner, now, mut events) = (EscapeJoiner::default(), Instant::now(), Vec::new());
        for part in parts {
            for event in keys(part) {
                events.extend(joiner.feed(event, now));
                events.extend(joiner.release(now + WAIT / 2));
            }
            events.extend(joiner.release(now + WAIT));
        }
        events
    }

    #[test]
    fn a_split_sequence_means_what_the_whole_one_does() {
        let (kind, modifiers) = (MouseEventKind::Moved, KeyModifiers::NONE);
        let moved = Event::Mouse(MouseEvent { kind, column: 9, row: 4, modifiers });
        assert_eq!(joined(&["\x1b[<35;1", "0;5M"]), [moved]);
        let codes = [KeyCode::Up, KeyCode::Left, KeyCode::PageDown];
        assert_eq!(joined(&["\x1b[A\x1bOD\x1b[6~"]), codes.map(|code| Event::Key(code.into())));
    }

    #[test]
    fn no_byte_of_a_sequence_is_taken_for_a_key() {
        for rest in ["[<0;10;5m", "[<0;0;0M", "[1;5Q", "[15~", "OQ", "[[A", "[M qx"] {
            assert_eq!(joined(&[&format!("\x1b{rest}t")]), keys("t"), "{rest}");
        }
        assert_eq!(joined(&["\x1b", "[<0;10;5m"]), keys("\x1b"));
    }

    #[test]
    fn typed_keys_keep_their_order() {
        for parts in [&["\x1b"][..], &["\x1bq"], &["\x1b\x1b"], &["\x1b", "O5"], &["a[1]"]] {
            assert_eq!(joined(parts), keys(&parts.concat()));
        }
    }
}
