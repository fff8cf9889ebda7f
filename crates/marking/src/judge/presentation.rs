//! How an output says things, against how the expected one says the same things.

use std::mem::discriminant;

use battleship_classroom::ultimate::Prompt;
use foldhash::{HashMap, HashSet};

use super::Judgement;
use super::spacing::Gaps;
use crate::Habit;
use crate::fault::{Evidence, Place, ScreenSort, Slip};
use crate::read::spot::squashed;
use crate::read::{Kind, Meaning, OutputLine};

/// The wording and spacing of an expected output.
pub(super) struct Style<'a> {
    /// The first line that says each thing.
    wordings: HashMap<Meaning, &'a OutputLine<'a>>,
    /// The first line of one kind that follows a line of another, or the start.
    gaps: HashMap<(Option<Kind>, Kind), &'a OutputLine<'a>>,
    /// The expected output's other ways to say a thing.
    variants: HashSet<(Meaning, &'a str)>,
    /// The lines that have been compared, with their [`Screen::sort`].
    compared: HashSet<(ScreenSort, &'a str)>,
    /// The kind of the line before the next screen, or `Some(None)` at the start. It is `None` where
    /// the white space between them is not marked.
    before: Option<Option<Kind>>,
}

/// A screen whose presentation is marked.
#[derive(Clone, Copy)]
pub(super) struct Screen<'a, 'b> {
    pub(super) wanted: &'b [OutputLine<'a>],
    pub(super) printed: &'b [OutputLine<'a>],
    pub(super) sort: ScreenSort,
    pub(super) evidence: &'b dyn Fn() -> Evidence,
}

impl<'a> Style<'a> {
    pub(super) fn new(lines: &'a [OutputLine<'a>]) -> Style<'a> {
        let (mut wordings, mut gaps, mut variants) =
            (HashMap::default(), HashMap::default(), HashSet::default());
        let mut before = None;
        for line in lines {
            if wordings.entry(line.meaning).or_insert(line).text != line.text {
                variants.insert((line.meaning, line.text));
            }
            gaps.entry((before.replace(line.meaning.kind()), line.meaning.kind())).or_insert(line);
        }
        Style { wordings, gaps, variants, compared: HashSet::default(), before: Some(None) }
    }

    /// Passes over something whose layout is not marked.
    pub(super) fn skip(&mut self) {
        self.before = None;
    }

    /// Finds the habits of the next screen.
    pub(super) fn check(&mut self, screen: Screen<'a, '_>, judgement: &mut Judgement) {
        let extra = self.check_parts(screen, judgement);
        let is_half = |line: &OutputLine| matches!(line.meaning, Meaning::Row(row) if row.is_half);
        let is_stacked = screen.printed.iter().any(is_half);
        for line in screen.printed {
            // Each of these is one habit, and not another for its wording too.
            let is_odd = line.meaning.is_drawing() && (is_stacked || extra.contains(&line.spot.at));
            if is_odd || line.meaning.is_own() {
                self.skip();
                continue;
            }
            let before = self.before.replace(Some(line.meaning.kind()));
            if let Some(usual) = before.and_then(|it| self.gaps.get(&(it, line.meaning.kind()))) {
                // This screen's own line shows the right boards and player.
                let is_same = |it: &&OutputLine| {
                    it.meaning.kind() == usual.meaning.kind()
                        && it.gap_before().gap() == usual.gap_before().gap()
                };
                let usual = screen.wanted.iter().find(is_same).unwrap_or(usual);
                let gaps = Gaps { expected: usual.gap_before(), actual: line.gap_before() };
                for habit in gaps.habits() {
                    screen.note_gap(habit, gaps, line, judgement);
                }
            }
            // It may name no ship.
            let is_same_mistake = |it: &&OutputLine| matches!((it.meaning, line.meaning), (Meaning::Mistake(a, _), Meaning::Mistake(b, None)) if a == b);
            let usual = self.wordings.get(&line.meaning).copied();
            if !matches!(line.meaning, Meaning::Echo(None) | Meaning::Error(_))
                && let Some(usual) = usual.or_else(|| screen.wanted.iter().find(is_same_mistake))
                && !self.variants.contains(&(line.meaning, line.text))
            {
                self.compare(usual, line, screen, judgement);
            }
        }
    }

    /// Compares two lines that say the same thing.
    pub(super) fn compare(
        &mut self,
        wanted: &OutputLine<'a>,
        printed: &OutputLine<'a>,
        screen: Screen,
        judgement: &mut Judgement,
    ) {
        if wanted.text == printed.text || !self.compared.insert((screen.sort, printed.text)) {
            return;
        }
        if squashed(wanted.text).eq(squashed(printed.text)) {
            for gaps in Gaps::within(wanted, printed) {
                let habit =
                    if gaps.are_like_line_end() { Habit::TrailingSpace } else { Habit::Spacing };
                screen.note_gap(habit, gaps, printed, judgement);
            }
            return;
        }
        let habit = match (wanted.meaning, wording_habit(wanted.text, printed.text)) {
            (Meaning::Row(_), _) => Habit::BoardSymbols,
            // Whichever ship it is about, it is the same sentence.
            (Meaning::Mistake(_, Some(_)), Habit::Wording(word))
                if wanted.text.to_lowercase().starts_with(&word) =>
            {
                Habit::Wording("ship".into())
            }
            (_, habit) => habit,
        };
        screen.note(habit, Slip::Wording, (wanted, printed), judgement);
    }

    /// Finds lines that are missing, extra or out of order, and says where the extra ones start.
    fn check_parts(&mut self, screen: Screen<'a, '_>, judgement: &mut Judgement) -> Vec<usize> {
        let Screen { wanted, printed, .. } = screen;
        let kind = |line: &OutputLine| line.meaning.kind();
        let Some(last) =
            wanted.last().filter(|_| !wanted.iter().map(kind).eq(printed.iter().map(kind)))
        else {
            return Vec::new();
        };
        let is_row = |line: &OutputLine| matches!(line.meaning, Meaning::Row(_));
        // Boards that are missing or extra are judged whole, and so is the end of the output.
        let are_drawn = wanted.iter().any(is_row) == printed.iter().any(is_row);
        let counts = |line: &&OutputLine| {
            line.meaning != Meaning::End && (are_drawn || !line.meaning.is_drawing())
        };
        let mut missing = Vec::from_iter(wanted.iter().enumerate().filter(|it| counts(&it.1)));
        let (mut extra, mut next, mut is_disordered) = (Vec::new(), 0, false);
        for line in printed.iter().filter(counts) {
            let Some(found) = missing.iter().position(|(_, it)| kind(it) == kind(line)) else {
                extra.push((next, line));
                continue;
            };
            let (at, _) = missing.remove(found);
            if at < next && !std::mem::replace(&mut is_disordered, true) {
                let lines = (&wanted[at + 1], line);
                screen.note(Habit::LineOrder, Slip::Order, lines, judgement);
            }
            next = next.max(at + 1);
        }
        // A whole board more, or one under the other, is a habit of its own.
        let rows = Vec::from_iter(extra.iter().filter_map(|(_, line)| match line.meaning {
            Meaning::Row(row) => Some(row),
            _ => None,
        }));
        if rows.first().is_some_and(|first| rows.len() >= first.height()) {
            extra.retain(|(_, line)| !line.meaning.is_drawing());
        }
        for &(at, line) in &extra {
            let is_own = line.meaning.is_own() || line.meaning == Meaning::Error(None);
            let is_reworded =
                |&(place, it): &(usize, &OutputLine)| is_own && place == at && !is_row(it);
            match missing.iter().position(is_reworded) {
                Some(found) => self.compare(missing.remove(found).1, line, screen, judgement),
                None => {
                    let lines = (wanted.get(at).unwrap_or(last), line);
                    screen.note(Habit::ExtraLine, Slip::Extra, lines, judgement);
                }
            }
        }
        for (at, line) in missing {
            if let Some((name, near)) =
                ornament(line.meaning).zip(printed.get(at).or(printed.last()))
            {
                screen.note(Habit::Missing(name.into()), Slip::Missing, (line, near), judgement);
            }
        }
        extra.iter().map(|(_, line)| line.spot.at).collect()
    }
}

impl Screen<'_, '_> {
    fn note_gap(self, habit: Habit, gaps: Gaps, line: &OutputLine, judgement: &mut Judgement) {
        let place = Place::of(
            self.sort,
            (discriminant(&line.meaning), gaps.expected.gap(), gaps.actual.gap()),
        );
        let evidence = || Evidence { lines: Some(gaps.lines(&habit)), ..(self.evidence)() };
        judgement.habit(habit.clone(), gaps.slip(), place, evidence);
    }

    fn note(
        self,
        habit: Habit,
        slip: Slip,
        (wanted, printed): (&OutputLine, &OutputLine),
        judgement: &mut Judgement,
    ) {
        // Lines that differ only in a number, a cell or a ship come from one place in a program.
        let sentence = match wanted.meaning {
            Meaning::Mistake(check, _) => Some(Meaning::Mistake(check, None)),
            Meaning::Prompt(Prompt::Yield(_)) => None,
            Meaning::Turn(_, prompt) => Some(Meaning::Prompt(prompt)),
            it @ (Meaning::Prompt(_) | Meaning::Call { .. } | Meaning::Result(_)) => Some(it),
            _ => None,
        };
        let place = Place::of(self.sort, (discriminant(&wanted.meaning), sentence));
        judgement.habit(habit, slip, place, || (self.evidence)().showing(wanted, printed));
    }
}

/// Named after the first word that differs, so that one slip in several lines is one habit.
pub(super) fn wording_habit(wanted: &str, printed: &str) -> Habit {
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
