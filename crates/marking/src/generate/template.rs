//! Lines of input with gaps for the values that are drawn.

/// Puts each value in place of its `{name}`.
pub(super) fn fill(template: &str, values: &[(&str, String)]) -> String {
    let put =
        |text: String, (name, value): &(&str, String)| text.replace(&format!("{{{name}}}"), value);
    values.iter().fold(template.into(), put)
}
