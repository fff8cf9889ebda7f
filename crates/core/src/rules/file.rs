//! Rules files, in TOML.

use serde::{Deserializer, de};
use serde_json::json;

use super::{Class, Rules, RulesError, RulesSpec};
use crate::text::{decode, excerpt, printable};

impl Rules {
    /// The size of the largest rules file, in bytes.
    pub const MAX_FILE_SIZE: usize = 64 << 10;

    /// Reads a rules file. An unknown field is an error, since it is most likely a typo.
    ///
    /// ```
    /// let file = "rows = 6\ncolumns = 8\nfleet = [{ name = 'Canoe', length = 2, count = 3 }]";
    /// assert_eq!(battleship_core::Rules::from_toml(file.as_bytes())?.ship_count(), 3);
    /// # Ok::<(), battleship_core::RulesError>(())
    /// ```
    pub fn from_toml(bytes: &[u8]) -> Result<Rules, RulesError> {
        if bytes.len() > Rules::MAX_FILE_SIZE {
            return Err(RulesError::Unreadable("a rules file may hold at most 64 KiB".into()));
        }
        let text = decode(bytes);
        let unreadable = |error: toml::de::Error| {
            let cause = printable(error.message());
            let start = error.span().filter(|span| span.end > 0).map(|span| span.start);
            RulesError::Unreadable(match start.and_then(|start| text.get(..start)) {
                Some(before) => format!("line {}: {cause}", before.matches('\n').count() + 1),
                None => cause,
            })
        };
        let document = toml::Deserializer::parse(&text).map_err(unreadable)?;
        Rules::new(RulesSpec::deserialize_strictly(document).map_err(unreadable)?)
    }

    /// The rules file that [`Rules::from_toml`] reads as these rules.
    ///
    /// ```
    /// use battleship_core::Rules;
    ///
    /// for rules in Rules::names().filter_map(Rules::named) {
    ///     assert_eq!(Rules::from_toml(rules.to_toml().as_bytes())?, rules);
    /// }
    /// # Ok::<(), battleship_core::RulesError>(())
    /// ```
    pub fn to_toml(&self) -> String {
        // A JSON string with no control character in it is a TOML string too.
        let RulesSpec { rows, columns, touching, sinkings, turn, volley, finish_round, fleet } =
            self.spec();
        let [touching, sinkings, turn] = [json!(touching), json!(sinkings), json!(turn)];
        let volley = volley.map(|shots| format!("volley = {shots}\n")).unwrap_or_default();
        let fleet = String::from_iter(fleet.iter().map(|Class { name, length, count }| {
            format!("  {{ name = {}, length = {length}, count = {count} }},\n", json!(name))
        }));
        format!(
            "rows = {rows}\ncolumns = {columns}\ntouching = {touching}\nsinkings = {sinkings}\n\
             turn = {turn}\n{volley}finish_round = {finish_round}\nfleet = [\n{fleet}]\n"
        )
    }
}

impl RulesSpec {
    /// Like `deserialize`, for what a person wrote: an unknown field is an error.
    pub fn deserialize_strictly<'de, D: Deserializer<'de>>(
        fields: D,
    ) -> Result<RulesSpec, D::Error> {
        let mut unknown = None;
        let spec = serde_ignored::deserialize(fields, |path| {
            unknown.get_or_insert_with(|| excerpt(&path.to_string()));
        });
        let Some(field) = unknown else { return spec };
        Err(de::Error::custom(format!(
            "`{field}` is no field: rules have rows, columns, touching, sinkings, turn, volley \
             and finish_round, then a fleet whose classes have name, length and count"
        )))
    }
}
