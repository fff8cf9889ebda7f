//! What a file's name says of it, once students, browsers and course sites have added to the name.

use battleship_core::Side;

/// A name in lower case, without its folders or what marks it as a copy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileName {
    stem: String,
    extensions: Vec<String>,
}

impl FileName {
    pub fn new(path: &str) -> FileName {
        let name = path.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
        let mut parts = name.split('.').map(original).map(String::from);
        FileName { stem: parts.next().unwrap_or_default(), extensions: parts.collect() }
    }

    /// Whether it is named as a program, a document or an output, which the referee never reads.
    pub fn is_foreign(&self) -> bool {
        let is_text = |last: &String| ["txt", "in", "csv", "tsv", "text"].contains(&last.as_str());
        self.is_of_output() || !self.extensions.last().is_none_or(is_text)
    }

    pub fn is_of_output(&self) -> bool {
        self.has("out")
    }

    pub fn is_of_rules(&self) -> bool {
        self.has("toml")
    }

    /// Notepad saves `Player1.in` as `Player1.in.txt`.
    pub fn is_of_moves(&self) -> bool {
        self.has("in")
    }

    pub(crate) fn is_of_ships(&self) -> bool {
        self.words().any(|word| word.starts_with("optional"))
    }

    pub(crate) fn is_of_board(&self) -> bool {
        self.player().is_some()
    }

    /// The player that it names outright, as in `b2200100_Player1.txt` or `p2.in`.
    pub fn player(&self) -> Option<Side> {
        let words: Vec<&str> = self.words().collect();
        let is_label = |word: &str| word == "p" || word.ends_with("player");
        only_side(words.windows(2).filter(|pair| is_label(pair[0])).map(|pair| pair[1]))
    }

    /// The player that it names, or else that a lone 1 or 2 in it suggests, as in `board2.txt`.
    pub fn likely_player(&self) -> Option<Side> {
        self.player().or_else(|| only_side(self.words()))
    }

    /// Whether a number in it counts versions, as in `board_v2.txt`.
    pub fn is_versioned(&self) -> bool {
        const LABELS: [&str; 9] =
            ["v", "ver", "version", "hw", "try", "test", "case", "draft", "game"];
        let words: Vec<&str> = self.words().collect();
        words
            .windows(2)
            .any(|pair| LABELS.contains(&pair[0]) && only_side(pair[1..].iter().copied()).is_some())
    }

    /// Whether the two differ only in that one has a 1 where the other has a 2.
    pub fn pairs_with(&self, other: &FileName) -> bool {
        let is_number = |word: &&str| ["1", "2"].contains(word);
        let rest =
            |name: &FileName| name.words().filter(|word| !is_number(word)).collect::<String>();
        self.likely_player().zip(other.likely_player()).is_some_and(|(one, two)| one != two)
            && rest(self) == rest(other)
    }

    fn has(&self, extension: &str) -> bool {
        self.extensions.iter().any(|own| own == extension)
    }

    /// Each run of letters, and each run of digits.
    fn words(&self) -> impl Iterator<Item = &str> {
        let parts = std::iter::once(&self.stem).chain(&self.extensions);
        parts.flat_map(|part| part.split(|c: char| !c.is_alphanumeric())).flat_map(|mut rest| {
            std::iter::from_fn(move || {
                let is_number = rest.chars().next()?.is_ascii_digit();
                let end = rest.find(|c: char| c.is_ascii_digit() != is_number);
                let word;
                (word, rest) = rest.split_at(end.unwrap_or(rest.len()));
                Some(word)
            })
        })
    }
}

/// `part` without ` (1)`, ` copy`, ` copy 2` or ` - copy` at its end.
fn original(part: &str) -> &str {
    let unnumbered = |text| str::trim_end_matches(text, |c: char| c.is_ascii_digit());
    let bracketed = part.strip_suffix(')').and_then(|rest| unnumbered(rest).strip_suffix('('));
    let copied = unnumbered(part).trim_end().strip_suffix(" copy");
    bracketed.or(copied).map_or(part, |rest| original(rest.trim_end_matches([' ', '-'])))
}

fn only_side<'a>(words: impl Iterator<Item = &'a str>) -> Option<Side> {
    let mut sides = words.filter_map(|word| match word {
        "1" | "one" => Some(Side::One),
        "2" | "two" => Some(Side::Two),
        _ => None,
    });
    let first = sides.next()?;
    sides.all(|side| side == first).then_some(first)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_numbers_in_a_name_do_not_change_the_player() {
        for (name, player, likely) in [
            ("b2200100_Player1.txt", Some(1), Some(1)),
            ("2022_Player1.txt", Some(1), Some(1)),
            ("BBM103_Player2.txt", Some(2), Some(2)),
            ("hw1/OptionalPlayer2 (1).txt", Some(2), Some(2)),
            ("hw2 player_1 - Copy (2).in", Some(1), Some(1)),
            ("board2.txt", None, Some(2)),
            ("south (1).txt", None, None),
            ("player1_v_player2.txt", None, None),
            ("Player12.txt", None, None),
        ] {
            let read = FileName::new(name);
            let numbers = [read.player(), read.likely_player()].map(|side| side.map(Side::number));
            assert_eq!(numbers, [player, likely], "{name}");
        }
    }

    #[test]
    fn a_copy_has_the_name_of_its_original() {
        for copy in ["South (1).txt", "south(12).TXT", "south copy 2.txt", "south - Copy (3).txt"] {
            assert_eq!(FileName::new(copy), FileName::new("south.txt"), "{copy}");
        }
        assert_eq!(FileName::new("Player1.in (1).txt"), FileName::new("Player1.in.txt"));
        assert_ne!(FileName::new("south2.txt"), FileName::new("south.txt"));
    }
}
