//! A student's files, and which is which.

use battleship_classroom::check::Kind;
use battleship_core::Side;
use serde::{Deserialize, Deserializer, Serialize, de};

use crate::limits;
use crate::refusal::Refusal;

pub(super) const TOO_LARGE: Refusal = Refusal::TooLarge("the files together", limits::UPLOAD_BYTES);

#[derive(Deserialize)]
pub(super) struct Upload {
    pub(super) name: String,
    /// In Base64, since the page must not guess at the encoding of the text.
    #[serde(deserialize_with = "base64")]
    pub(super) contents: Vec<u8>,
    /// What the file is for, if that is settled.
    pub(super) slot: Option<Slot>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Slot {
    #[serde(deserialize_with = "kind")]
    pub(super) kind: Kind,
    pub(super) side: Side,
}

fn base64<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<u8>, D::Error> {
    data_encoding::BASE64.decode(String::deserialize(from)?.as_bytes()).map_err(de::Error::custom)
}

fn kind<'de, D: Deserializer<'de>>(from: D) -> Result<Kind, D::Error> {
    match String::deserialize(from)?.as_str() {
        "board" => Ok(Kind::Board),
        "moves" => Ok(Kind::Moves),
        "ships" => Ok(Kind::Ships),
        _ => Err(de::Error::custom("a file is a `board`, `moves` or `ships`")),
    }
}

/// Finds a slot for each file that lacks one. A name with a 1 or a 2 in it takes that player's slot
/// from an earlier upload; other files fill what is free, and any left over get none.
pub(super) fn sort_into_slots(files: &mut [Upload]) -> Result<(), Refusal> {
    if files.iter().map(|file| file.contents.len()).sum::<usize>() > limits::UPLOAD_BYTES {
        return Err(TOO_LARGE);
    }
    if files.len() > limits::UPLOAD_FILES || files.iter().any(|file| file.name.len() > 1024) {
        let most = limits::UPLOAD_FILES;
        return Err(Refusal::Malformed(format!("send at most {most} files, with short names")));
    }
    let mut new: Vec<usize> = (0..files.len()).filter(|&i| files[i].slot.is_none()).collect();
    new.sort_by_key(|&i| (side_in(&files[i].name).is_none(), files[i].name.clone()));
    for &index in &new {
        let Upload { name, contents, .. } = &files[index];
        let kind = Kind::guess(name, contents);
        let holder = |side| files.iter().position(|file| file.slot == Some(Slot { kind, side }));
        let named = side_in(name).filter(|&side| holder(side).is_none_or(|i| !new.contains(&i)));
        let side = named.or_else(|| Side::BOTH.into_iter().find(|&side| holder(side).is_none()));
        if let Some(replaced) = side.and_then(holder) {
            files[replaced].slot = None;
        }
        files[index].slot = side.map(|side| Slot { kind, side });
    }
    Ok(())
}

/// The first of the digits counts, as a second download is called `Player2 (1).txt`.
fn side_in(name: &str) -> Option<Side> {
    let digit = name.chars().find(|&character| character == '1' || character == '2')?;
    Some(if digit == '1' { Side::One } else { Side::Two })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sides(names: &[(&str, Option<Side>)]) -> Vec<Option<u8>> {
        let upload = |&(name, side): &(&str, Option<Side>)| Upload {
            name: name.into(),
            contents: b"1,A;".into(),
            slot: side.map(|side| Slot { kind: Kind::Moves, side }),
        };
        let mut files: Vec<Upload> = names.iter().map(upload).collect();
        sort_into_slots(&mut files).unwrap();
        files.iter().map(|file| file.slot.map(|slot| slot.side.number())).collect()
    }

    #[test]
    fn names_say_whose_a_file_is() {
        assert_eq!(sides(&[("Player2 (1).in", None), ("Player1.in", None)]), [Some(2), Some(1)]);
        assert_eq!(
            sides(&[("hw1-b", None), ("hw1-a", None), ("c", None)]),
            [Some(2), Some(1), None]
        );
        assert_eq!(sides(&[("old", Some(Side::Two)), ("new2", None)]), [None, Some(2)]);
        assert_eq!(sides(&[("old", Some(Side::One)), ("new", None)]), [Some(1), Some(2)]);
    }
}
