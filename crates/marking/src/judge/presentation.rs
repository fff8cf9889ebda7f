//! How an output says things, against how the expected one says the same things.

use foldhash::{HashMap, HashSet};

use super::scorecard::Scorecard;
use super::spacing::{self, Gaps};
use crate::read::row::SIDE;
use crate::read::spot::{quote, squashed};
use crate::read::ultimate::SHIPS;
use crate::read::{Kind, Meaning, OutputLine};
use crate::{Excerpt, Fault, Finding, Habit};

/// The wording and spacing of an expected output.
pub(super) struct Style<'a> {
    /// The first line that says each thing.
    wordings: HashMap<Meaning, &'a OutputLine<'a>>,
    /// The first line of one kind that follows a line of another, or the start.
    gaps: HashMap<(Option<Kind>, Kind), &'a OutputLine<'a>>,
    /// Other ways to say a thing that are right too, or whose fault is known.
    settled: HashSet<(Meaning, &'a str)>,
}

impl<'a> Style<'a> {
    pub(super) fn new(lines: &'a [OutputLine<'a>]) -> Style<'a> {
        let mut style = Style {
            wordings: HashMap::default(),
            gaps: HashMap::default(),
            settled: HashSet::default(),
        };
        let mut before = None;
        for line in lines {
            if style.wordings.entry(line.meaning).or_insert(line).text != line.text {
                style.settled.insert((line.meaning, line.text));
            }
            style
                .gaps
                .entry((before.replace(line.meaning.kind()), line.meaning.kind()))
                .or_insert(line);
        }
        style
    }

    /// Finds the habits of one screen. The white space at its start is marked only if the line
    /// `before` it is given. `place` says where in the game a finding is.
    pub(super) fn check(
        &mut self,
        (wanted, printed): (&[OutputLine], &'a [OutputLine<'a>]),
        mut before: Before,
        card: &mut Scorecard,
        place: &dyn Fn(Finding) -> Finding,
    ) {
        let extra = check_parts(wanted, printed, card, place);
        let is_stacked =
            printed.iter().any(|line| matches!(line.meaning, Meaning::Row(row) if row.is_half));
        for line in printed {
            // Each of these is one habit, and not another for its wording too.
            if line.meaning.is_drawing() && (is_stacked || extra.contains(&line.spot.at)) {
                before = Before::Unmarked;
                continue;
            }
            let usual = before.kind().and_then(|kind| self.gaps.get(&(kind, line.meaning.kind())));
            if let Some(usual) = usual.filter(|_| !line.meaning.is_own()) {
                let gaps = Gaps { expected: usual.gap_before(), actual: line.gap_before() };
                for habit in gaps.habits() {
                    card.habit(habit, || place(spacing::finding(gaps)));
                }
            }
            before = Before::OutputLine(line.meaning);
            // It may name no ship.
            let same_mistake = || {
                wanted.iter().find(|it| matches!((it.meaning, line.meaning), (Meaning::Mistake(a, _), Meaning::Mistake(b, None)) if a == b))
            };
            let is_fixed = !matches!(line.meaning, Meaning::Echo(None) | Meaning::Error(_))
                && !line.meaning.is_own();
            if is_fixed
                && let Some(usual) = self.wordings.get(&line.meaning).copied().or_else(same_mistake)
                && usual.text != line.text
                && self.settled.insert((line.meaning, line.text))
            {
                check_wording(usual, line, card, place);
            }
        }
    }
}

/// What comes before a screen.
#[derive(Clone, Copy)]
pub(super) enum Before {
    Start,
    OutputLine(Meaning),
    /// Something whose layout is not marked.
    Unmarked,
}

impl Before {
    fn kind(self) -> Option<Option<Kind>> {
        match self {
            Before::Start => Some(None),
            Before::OutputLine(meaning) if !meaning.is_own() => Some(Some(meaning.kind())),
            _ => None,
        }
    }
}

/// Compares two lines that say the same thing.
pub(super) fn check_wording(
    wanted: &OutputLine,
    printed: &OutputLine,
    card: &mut Scorecard,
    place: &dyn Fn(Finding) -> Finding,
) {
    if wanted.text == printed.text {
        return;
    }
    if squashed(wanted.text).eq(squashed(printed.text)) {
        return card
            .habit(Habit::Spacing, || place(spacing::finding(Gaps::within(wanted, printed))));
    }
    let habit = match wanted.meaning {
        Meaning::Row(_) => Habit::BoardSymbols,
        // Whichever ship it is about, it is the same sentence.
        Meaning::Mistake(_, Some(ship)) => match wording_habit(wanted.text, printed.text) {
            Habit::Wording(word) if word.eq_ignore_ascii_case(&SHIPS[ship]) => {
                Habit::Wording("ship".into())
            }
            habit => habit,
        },
        _ => wording_habit(wanted.text, printed.text),
    };
    let (ours, theirs) = (quote(wanted.text), quote(printed.text));
    let message = match habit {
        Habit::Capitals => format!("{theirs} should be {ours}: capital letters count"),
        _ if wanted.text.replace('’', "'") == printed.text.replace('’', "'") => {
            format!("{theirs} has the other apostrophe")
        }
        _ => format!("{theirs} should be {ours}"),
    };
    card.habit(habit, || place(Finding::new(Fault::Text, message).showing(wanted, printed)));
}

/// Named after the first word that differs, so that one slip in several lines is one habit.
fn wording_habit(wanted: &str, printed: &str) -> Habit {
    let bare = |text: &str| Vec::from_iter(text.chars().filter(|it| it.is_alphanumeric()));
    let (ours, theirs) = (bare(wanted), bare(printed));
    let same = ours.iter().zip(&theirs).take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count();
    if same == ours.len() && same == theirs.len() {
        return if ours == theirs { Habit::Punctuation } else { Habit::Capitals };
    }
    let (mut passed, mut name) = (0, "numbers".to_owned());
    for word in wanted.split_whitespace() {
        let letters = String::from_iter(word.chars().take_while(char::is_ascii_alphabetic));
        if letters.len() > 1 {
            name = letters.to_lowercase();
        }
        passed += bare(word).len();
        if passed > same {
            break;
        }
    }
    Habit::Wording(name)
}

/// The name of a line whose absence hides no fact.
fn ornament(meaning: Meaning) -> Option<&'static str> {
    Some(match meaning {
        Meaning::Title => "title",
        Meaning::Captions { .. } => "captions",
        Meaning::Columns => "column-labels",
        Meaning::FinalInformation => "final-heading",
        Meaning::Turn(..) => "turn-line",
        Meaning::Prompt(_) => "prompt",
        Meaning::Thanks => "thanks",
        _ => return None,
    })
}

/// Finds lines that are missing, extra or out of order, and says where the extra ones start.
fn check_parts<'a>(
    wanted: &'a [OutputLine<'a>],
    printed: &'a [OutputLine<'a>],
    card: &mut Scorecard,
    place: &dyn Fn(Finding) -> Finding,
) -> HashSet<usize> {
    let kind = |line: &OutputLine| line.meaning.kind();
    if wanted.iter().map(kind).eq(printed.iter().map(kind)) {
        return HashSet::default();
    }
    let near = |lines: &'a [OutputLine<'a>], at: usize| lines.get(at).or(lines.last());
    let text = |message: String, wanted: Option<&OutputLine>, printed: Option<&OutputLine>| {
        let excerpt =
            wanted.zip(printed).map(|(wanted, printed)| Excerpt::between(wanted, printed));
        place(Finding { excerpt, ..Finding::new(Fault::Text, message) })
    };
    let has_rows =
        |lines: &[OutputLine]| lines.iter().any(|line| matches!(line.meaning, Meaning::Row(_)));
    // Boards that are missing or extra are judged whole, and so is the end of the output.
    let are_drawn = has_rows(wanted) == has_rows(printed);
    let counts = |line: &&OutputLine| {
        line.meaning != Meaning::End && (are_drawn || !line.meaning.is_drawing())
    };
    let mut missing: Vec<(usize, &OutputLine)> =
        wanted.iter().enumerate().filter(|it| counts(&it.1)).collect();
    let (mut extra, mut latest, mut is_disordered) = (Vec::new(), None::<usize>, false);
    for line in printed.iter().filter(counts) {
        let next = latest.map_or(0, |at| at + 1);
        match missing.iter().position(|(_, wanted)| kind(wanted) == kind(line)) {
            Some(found) => {
                let (at, _) = missing.remove(found);
                if at < next && !std::mem::replace(&mut is_disordered, true) {
                    let message = format!(
                        "{} should come before {}",
                        quote(line.text),
                        quote(wanted[next - 1].text)
                    );
                    card.habit(Habit::LineOrder, || text(message, near(wanted, next), Some(line)));
                }
                latest = latest.max(Some(at));
            }
            None => extra.push((next, line)),
        }
    }
    // A whole board more, or one under the other, is a habit of its own.
    if extra.iter().filter(|(_, line)| matches!(line.meaning, Meaning::Row(_))).count() >= SIDE {
        extra.retain(|(_, line)| !line.meaning.is_drawing());
    }
    for &(at, line) in &extra {
        let is_own = line.meaning.is_own() || line.meaning == Meaning::Error(None);
        match missing.iter().position(|&(place, wanted)| {
            is_own && place == at && !matches!(wanted.meaning, Meaning::Row(_))
        }) {
            Some(found) => check_wording(missing.remove(found).1, line, card, place),
            None => card.habit(Habit::ExtraLine, || {
                text(format!("{} is an extra line", quote(line.text)), near(wanted, at), Some(line))
            }),
        }
    }
    for (at, line) in missing {
        if let Some(name) = ornament(line.meaning) {
            let message = || format!("the line {} is missing", quote(line.text));
            card.habit(Habit::Missing(name.into()), || {
                text(message(), Some(line), near(printed, at))
            });
        }
    }
    extra.iter().map(|(_, line)| line.spot.at).collect()
}
