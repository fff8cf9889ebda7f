//! Lines of input with gaps for the values that are drawn.

/// Puts each value in place of its `{name}`.
pub(super) fn fill(template: &str, values: &[(&str, String)]) -> String {
    let put =
        |text: String, (name, value): &(&str, String)| text.replace(&format!("{{{name}}}"), value);
    values.iter().fold(template.into(), put)
}

/// Whether there is a value for each `{name}`.
pub(super) fn is_fillable(template: &str, values: &[(&str, String)]) -> bool {
    let mut names = template.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    names.all(|name| values.iter().any(|value| value.0 == name))
}
