//! From templates to texts, and from Markdown to a page to print.

use battleship_classroom::TAB_STOP;
use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior, Value};
use pulldown_cmark::{Event, Options, Parser, html};

const TEMPLATES: [(&str, &str); 8] = [
    ("referee.md", include_str!("../templates/referee.md")),
    ("referee.py", include_str!("../templates/referee.py.jinja")),
    ("ultimate.md", include_str!("../templates/ultimate.md")),
    ("ultimate.py", include_str!("../templates/ultimate.py.jinja")),
    ("terms.md", include_str!("../templates/terms.md")),
    ("teacher.md", include_str!("../templates/teacher.md")),
    ("setup.sh", include_str!("../templates/setup.sh")),
    ("run_autograder", include_str!("../templates/run_autograder.jinja")),
];

pub(crate) struct Renderer {
    templates: Environment<'static>,
    facts: Value,
}

impl Renderer {
    pub(crate) fn new(facts: serde_json::Value) -> Renderer {
        let mut templates = Environment::new();
        templates.set_undefined_behavior(UndefinedBehavior::Strict);
        let syntax = SyntaxConfig::builder()
            .trim_blocks(true)
            .lstrip_blocks(true)
            .keep_trailing_newline(true)
            .build();
        templates.set_syntax(syntax.expect("its delimiters are the usual ones"));
        templates.add_filter("text", as_markdown);
        // A JSON string is a Python literal too.
        templates.add_filter("literal", |text: &str| serde_json::json!(text).to_string());
        templates.add_filter("visible", |text: &str| text.replace('\t', "→").replace(" \n", "·\n"));
        for (name, source) in TEMPLATES {
            templates.add_template(name, source).expect("the templates are valid");
        }
        Renderer { templates, facts: Serde(facts).into() }
    }

    pub(crate) fn text(&self, name: &str) -> String {
        let text = self.templates.get_template(name).and_then(|it| it.render(self.facts.clone()));
        text.expect("the facts have all that the templates name")
    }
}

/// Keeps a name from being read as markup.
fn as_markdown(text: &str) -> String {
    let escaped = |it: char| r"\`*_[]<>|&#".contains(it).then_some('\\').into_iter().chain([it]);
    text.chars().flat_map(escaped).collect()
}

fn width(line: &str) -> usize {
    line.chars().fold(0, |at, it| at + if it == '\t' { TAB_STOP - at % TAB_STOP } else { 1 })
}

/// A page that needs no other file. The first line of `markdown` is its title.
pub(crate) fn page(markdown: &str) -> String {
    let title = markdown.lines().next().unwrap_or_default().trim_start_matches("# ");
    let widest = markdown
        .lines()
        .filter(|line| line.contains('\t') && !line.contains(" : "))
        .map(width)
        .max()
        .unwrap_or(1);
    let mut page = format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{}</style>\n<main style=\"--widest: {widest}\">\n",
        include_str!("../templates/page.css")
    );
    let events = Parser::new_ext(markdown, Options::ENABLE_TABLES).map(|event| match event {
        Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
        event => event,
    });
    html::push_html(&mut page, events);
    page + "</main>\n</html>\n"
}
