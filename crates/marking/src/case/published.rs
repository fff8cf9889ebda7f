//! A case travels as what it was made from.

use battleship_classroom::referee::OUTPUT_NAME;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Case, Files};

#[derive(Serialize, Deserialize)]
struct Published {
    name: String,
    /// Only the referee has any.
    arguments: Option<[String; 4]>,
    files: Files,
    stdin: String,
    given: Option<String>,
}

impl Serialize for Case {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let published = Published {
            name: self.name.clone(),
            arguments: self.arguments.clone().try_into().ok(),
            files: self.files.clone(),
            stdin: self.stdin.clone(),
            given: self.given.clone(),
        };
        published.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Case {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Case, D::Error> {
        let Published { name, arguments, mut files, stdin, given } =
            Published::deserialize(deserializer)?;
        let given = given.map(String::into_bytes);
        let Some(arguments) = arguments else {
            return Ok(Case::ultimate(name, stdin.as_bytes(), given.as_deref()));
        };
        files.extend(given.map(|given| (OUTPUT_NAME.into(), given)));
        Ok(Case::referee(name, arguments, &files))
    }
}
