//! A case travels as what it was made from.

use battleship_classroom::referee::OUTPUT_NAME;
use battleship_core::{Rules, RulesSpec};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Case, Files};
use crate::{Course, Version};

#[derive(Serialize, Deserialize)]
struct Published {
    name: String,
    rules: RulesSpec,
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
            rules: self.rules.spec().clone(),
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
        let Published { name, rules, arguments, mut files, stdin, given } =
            Published::deserialize(deserializer)?;
        let course = if arguments.is_some() { Course::Referee } else { Course::Ultimate };
        let version = Version::new(course, &Rules::new(rules).map_err(Error::custom)?)
            .map_err(Error::custom)?;
        let given = given.map(String::into_bytes);
        let Some(arguments) = arguments else {
            return Ok(Case::ultimate(version.rules(), name, stdin.as_bytes(), given.as_deref()));
        };
        files.extend(given.map(|given| (OUTPUT_NAME.into(), given)));
        Ok(Case::referee(version.rules(), name, arguments, &files))
    }
}
