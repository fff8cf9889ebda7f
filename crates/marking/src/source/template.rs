//! The file that Ultimate hands out, of which a student may change only the middle.

use std::ops::Range;

use ruff_text_size::Ranged;
use serde::{Deserialize, Serialize};

use super::{Source, text_of};

/// The lines between which a student writes.
const MARKERS: [&str; 2] = ["DO_NOT_EDIT_ANYTHING_ABOVE", "DO_NOT_EDIT_ANYTHING_BELOW"];
/// The template itself invites students to switch this.
const SETTING: &str = "FILE_OUTPUT_FLAG";

#[derive(Debug, thiserror::Error)]
pub enum TemplateError {
    #[error("a template may hold at most {} MiB", Source::MAX_FILE_SIZE >> 20)]
    TooLarge,
    #[error("it is no template, as it has no line with {}_THIS_LINE", MARKERS[0])]
    NoMarker,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Template {
    text: String,
}

/// How a program stands to the template.
pub(super) struct Fit {
    /// The part of its text that is the student's.
    pub(super) own: Range<usize>,
    /// Where the code above that first differs from the template's, and where the code below does.
    pub(super) edits: Vec<usize>,
}

/// What lies between the two markers.
pub(super) fn own_part(text: &str) -> Option<Range<usize>> {
    let (above, below) = (text.find(MARKERS[0])?, text.rfind(MARKERS[1]));
    Some(above..below.filter(|&below| below > above).unwrap_or(text.len()))
}

/// Each token and its place. Comments, white space and the kind of quote are an editor's to change.
fn tokens(source: &Source) -> Vec<(usize, String)> {
    let mut tokens: Vec<(usize, String)> = Vec::new();
    for token in &source.outline.tokens {
        let word = source.text[token.range()].trim();
        let is_setting =
            matches!(&tokens[..], [.., name, sign] if name.1 == SETTING && sign.1 == "=");
        if !word.is_empty() && !word.starts_with('#') {
            let word = if is_setting && word == "True" { "False" } else { word };
            tokens.push((token.start().into(), word.replace('\'', "\"")));
        }
    }
    tokens
}

impl Template {
    pub fn new(bytes: &[u8]) -> Result<Template, TemplateError> {
        if bytes.len() > Source::MAX_FILE_SIZE {
            return Err(TemplateError::TooLarge);
        }
        let text = text_of(bytes);
        own_part(&text).ok_or(TemplateError::NoMarker)?;
        Ok(Template { text })
    }

    pub(super) fn has_line(&self, line: &str) -> bool {
        self.text.lines().any(|it| it.trim() == line.trim())
    }

    /// A program that has lost a marker is held to as many tokens as the template has beyond it.
    pub(super) fn fit(&self, source: &Source) -> Fit {
        let (wanted, found, text) =
            (tokens(&Source::new(self.text.as_bytes())), tokens(source), &source.text);
        let before = |tokens: &[(usize, String)], at| tokens.partition_point(|it| it.0 < at);
        let given = own_part(&self.text).unwrap_or_default();
        let (head, tail) =
            (&wanted[..before(&wanted, given.start)], &wanted[before(&wanted, given.end)..]);
        let start =
            text.find(MARKERS[0]).map_or(head.len().min(found.len()), |at| before(&found, at));
        let end = text
            .rfind(MARKERS[1])
            .map_or(found.len().saturating_sub(tail.len()), |at| before(&found, at));
        let end = end.max(start);
        let place = |index: usize| found.get(index).map_or(text.len(), |token| token.0);
        let edit = |(part, wanted): (Range<usize>, &[(usize, String)])| {
            let same =
                found[part.clone()].iter().zip(wanted).take_while(|(a, b)| a.1 == b.1).count();
            let last = found.len().saturating_sub(1);
            (same < part.len().max(wanted.len())).then(|| place((part.start + same).min(last)))
        };
        let edits = [(0..start, head), (end..found.len(), tail)].into_iter().filter_map(edit);
        Fit { own: place(start)..place(end), edits: edits.collect() }
    }
}
