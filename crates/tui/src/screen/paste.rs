//! Telling a paste that the terminal has not marked, as Windows's console does not, from keys.

use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

/// How many letters and signs at one instant are more than a person types, or a slow link bunches.
const TOO_MANY: usize = 4;

/// Makes one paste of events that arrived together, if they are text. Cells' names and moves of the
/// cursor do not count, since a fast player's can arrive together.
pub(super) fn mark(burst: Vec<Event>) -> Vec<Event> {
    let presses = burst.iter().filter(|event| !event.is_key_release());
    let Some(text) = presses.map(character).collect::<Option<Vec<char>>>() else { return burst };
    let is_stray = |&(index, &key): &(usize, &char)| {
        let names_a_cell = text.get(index + 1).is_some_and(char::is_ascii_digit);
        // The signs are those of an escape sequence that has come apart.
        !(names_a_cell || key.is_ascii_digit() || key.is_whitespace() || "hjkl[<;".contains(key))
    };
    if text.iter().enumerate().filter(is_stray).count() < TOO_MANY {
        return burst;
    }
    vec![Event::Paste(String::from_iter(text))]
}

fn character(event: &Event) -> Option<char> {
    let KeyEvent { code, modifiers, .. } = event.as_key_event()?;
    match code {
        // In raw mode a line feed comes as Ctrl-J.
        KeyCode::Char('j') if modifiers == KeyModifiers::CONTROL => Some('\n'),
        KeyCode::Char(_) if modifiers == KeyModifiers::CONTROL => None,
        KeyCode::Char(key) => Some(key),
        KeyCode::Enter => Some('\n'),
        KeyCode::Tab => Some('\t'),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_a_paste_and_quick_play_is_not() {
        let keys = |text: &str| {
            let code = |key| if key == '\n' { KeyCode::Enter } else { KeyCode::Char(key) };
            Vec::from_iter(text.chars().map(|key| Event::Key(code(key).into())))
        };
        for text in ["proxy", "cd ..\nls -a\n"] {
            assert_eq!(mark(keys(text)), [Event::Paste(text.into())]);
        }
        for text in ["s\ne10\nf6\na1\nb2\n", "llllljjj\n", "xy", "[<35;10;5M"] {
            assert_eq!(mark(keys(text)), keys(text));
        }
    }
}
