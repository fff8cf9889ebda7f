//! Going through two texts side by side, with white space kept apart from all else.

use battleship_core::text::{excerpt, printable};

use crate::{Excerpt, Fault, Finding};

/// The most characters of a line that are shown on either side of a difference.
const SHOWN: usize = 100;

/// A place in a text.
#[derive(Clone, Copy)]
pub(super) struct Spot<'a> {
    pub(super) text: &'a str,
    pub(super) at: usize,
}

impl<'a> Spot<'a> {
    pub(super) fn before(self) -> &'a str {
        &self.text[..self.at]
    }

    pub(super) fn rest(self) -> &'a str {
        &self.text[self.at..]
    }

    pub(super) fn is_end(self) -> bool {
        self.rest().trim_start().is_empty()
    }

    /// Its line, before and from here.
    pub(super) fn halves(self) -> (&'a str, &'a str) {
        let left = self.before().rsplit('\n').next().unwrap_or_default();
        (left, self.rest().split('\n').next().unwrap_or_default())
    }

    pub(super) fn line(self) -> &'a str {
        let (left, right) = self.halves();
        &self.text[self.at - left.len()..self.at + right.len()]
    }

    pub(super) fn line_number(self) -> usize {
        self.before().matches('\n').count() + 1
    }

    /// The start of each line from here on, and that line.
    pub(super) fn lines(self) -> impl Iterator<Item = (Spot<'a>, &'a str)> + Clone {
        self.rest().split_inclusive('\n').scan(self, |next, line| {
            let start = *next;
            next.at += line.len();
            Some((start, line.strip_suffix('\n').unwrap_or(line)))
        })
    }

    /// The white space that starts here.
    pub(super) fn gap(self) -> &'a str {
        &self.rest()[..self.rest().len() - self.rest().trim_start().len()]
    }

    /// Whether only white space or a prompt comes before it on its line.
    fn opens_line(self) -> bool {
        let left = self.halves().0.trim_end();
        left.is_empty() || left.ends_with(" :")
    }

    fn past_last_word(self) -> Spot<'a> {
        Spot { at: self.before().trim_end().len(), ..self }
    }

    /// Its line as it is shown, and how many characters of that come before here.
    fn shown(self) -> (String, usize) {
        if self.is_end() && self.opens_line() {
            return ("(the end of the output)".into(), 0);
        }
        let (left, right) = self.halves();
        window(left, right, |text| printable(&text.replace('\t', "    ")))
    }
}

pub(super) fn start(text: &str) -> Spot<'_> {
    Spot { text, at: 0 }
}

/// The start of the last line that is not blank.
pub(super) fn last_line(text: &str) -> Spot<'_> {
    Spot { text, at: text.trim_end().rfind('\n').map_or(0, |at| at + 1) }
}

/// `left` and `right` cut to a size that can be read, and the width of the first.
pub(super) fn window(left: &str, right: &str, show: impl Fn(&str) -> String) -> (String, usize) {
    let from = left.char_indices().rev().nth(SHOWN).map(|(at, _)| at);
    let left = from.map_or_else(|| show(left), |at| format!("…{}", show(&left[at..])));
    let to = right.char_indices().nth(SHOWN).map(|(at, _)| at);
    let right = to.map_or_else(|| show(right), |at| format!("{}…", show(&right[..at])));
    (format!("{left}{right}"), left.chars().count())
}

/// `text` without its white space.
pub(super) fn squash(text: &str) -> String {
    text.split_whitespace().collect()
}

/// `text` for quoting in a message.
pub(super) fn quote(text: &str) -> String {
    let words = Vec::from_iter(text.split_whitespace().take(60)).join(" ");
    format!("`{}{}`", excerpt(&words), if words.chars().count() > 60 { "…" } else { "" })
}

/// A place in each text.
#[derive(Clone, Copy)]
pub(super) struct Pair<'a> {
    pub(super) expected: Spot<'a>,
    pub(super) actual: Spot<'a>,
}

impl<'a> Pair<'a> {
    pub(super) fn excerpt(self) -> Excerpt {
        let (actual, agreed) = self.actual.shown();
        Excerpt {
            line: self.actual.line_number(),
            expected: self.expected.shown().0,
            actual,
            agreed,
        }
    }

    /// The finding for a text that ends before the other does.
    pub(super) fn ending(self, wanted: &str, printed: &str) -> Option<Finding> {
        let (wanted, extra) = (quote(wanted), quote(printed));
        match (self.expected.is_end(), self.actual.is_end()) {
            _ if self.actual.text.trim().is_empty() => {
                Some(Finding::new(Fault::NoOutput, "nothing is printed"))
            }
            (false, true) => {
                Some(Finding::new(Fault::StopsEarly, format!("the output stops short of {wanted}")))
            }
            (true, false) if self.expected.opens_line() => {
                Some(Finding::new(Fault::ExtraOutput, format!("{extra} is printed after the end")))
            }
            _ => None,
        }
    }

    /// The finding for a difference that the game does not explain.
    pub(super) fn wording(self, wanted: &str, printed: &str) -> Finding {
        let is_apostrophe = |spot: Spot| spot.rest().starts_with(['\'', '’']);
        let follows = |spot: Spot, line: &str| {
            let mut later = spot.lines().skip(1).filter(|(_, line)| !line.trim().is_empty());
            later.next().is_some_and(|(_, next)| squash(next) == squash(line))
        };
        let (ours, theirs) = (quote(wanted), quote(printed));
        let message = if is_apostrophe(self.expected) && is_apostrophe(self.actual) {
            format!("{theirs} has the other apostrophe")
        } else if squash(wanted).to_lowercase() == squash(printed).to_lowercase() {
            format!("{theirs} should be {ours}: capital letters count")
        } else if follows(self.actual, wanted) {
            format!("{theirs} is an extra line")
        } else if follows(self.expected, printed) {
            format!("the line {ours} is missing")
        } else {
            format!("{theirs} should be {ours}")
        };
        Finding::new(Fault::Text, message)
    }

    /// Where one line merely runs on past the end of the other, both are put on that line.
    fn on_like_lines(self) -> Pair<'a> {
        match (self.expected.opens_line(), self.actual.opens_line()) {
            _ if self.actual.is_end() => self,
            (true, false) => Pair { expected: self.expected.past_last_word(), ..self },
            (false, true) => Pair { actual: self.actual.past_last_word(), ..self },
            _ => self,
        }
    }
}

pub(super) struct Walk<'a> {
    /// How far it has come.
    pub(super) here: Pair<'a>,
    /// The start of the first white space that differed.
    pub(super) spacing: Option<Pair<'a>>,
}

impl<'a> Walk<'a> {
    pub(super) fn new(expected: Spot<'a>, actual: Spot<'a>) -> Walk<'a> {
        Walk { here: Pair { expected, actual }, spacing: None }
    }

    /// Goes on to the last word before `end` in the expected text, or to a difference of text.
    pub(super) fn until(&mut self, end: usize) -> Result<(), Pair<'a>> {
        let Pair { expected, actual } = &mut self.here;
        let end = expected.text[..end].trim_end().len();
        while expected.at < end {
            let wanted = &expected.text[expected.at..end];
            let same =
                wanted.bytes().zip(actual.rest().bytes()).take_while(|(a, b)| a == b).count();
            let same = wanted[..wanted.floor_char_boundary(same)].trim_end().len();
            expected.at += same;
            actual.at += same;
            if expected.at == end {
                break;
            }
            let gaps = Pair { expected: *expected, actual: *actual };
            expected.at += expected.gap().len();
            actual.at += actual.gap().len();
            if expected.rest().chars().next() != actual.rest().chars().next() {
                return Err(self.here.on_like_lines());
            }
            self.spacing.get_or_insert(gaps);
        }
        Ok(())
    }

    /// Goes on to the end of both texts.
    pub(super) fn finish(&mut self) -> Result<(), Pair<'a>> {
        self.until(self.here.expected.text.len())?;
        let Pair { mut expected, mut actual } = self.here;
        if !actual.is_end() {
            expected.at = expected.text.len();
            actual.at += actual.gap().len();
            return Err(Pair { expected, actual }.on_like_lines());
        }
        if expected.rest() != actual.rest() {
            self.spacing.get_or_insert(self.here);
        }
        Ok(())
    }
}
