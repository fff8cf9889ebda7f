//! Findings as a compiler would show them.

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
use battleship_classroom::board::letter_of;
use battleship_classroom::check::{Findings, Kind};
use battleship_classroom::moves::notation;
use battleship_classroom::{InputFault, Span};
use battleship_core::{Cell, Layout, Ship};

use crate::output::{BAD, GOOD, STRONG, WARNING, counted};

pub(super) fn findings(findings: &Findings) -> String {
    let faults: String = findings.faults.iter().map(fault).collect();
    let errors = findings.faults.iter().filter(|fault| fault.is_error()).count();
    let good = |what: String| format!("{GOOD}ok{GOOD:#}, {what}");
    let verdict = match (findings.kind, &findings.layout) {
        _ if errors > 0 => format!("{BAD}{}{BAD:#}", counted(errors, "error")),
        (_, Some(layout)) => good(format!("a board with this fleet\n\n{}", fleet(layout))),
        (Some(Kind::Ships), _) => good(counted(findings.count, "ship")),
        (Some(Kind::Moves), _) => good(counted(findings.count, "move")),
        _ => "a board that its ships file does not fit".into(),
    };
    format!("{faults}{STRONG}{}{STRONG:#}: {verdict}\n", findings.file)
}

fn fault(fault: &InputFault) -> String {
    let InputFault { file, span, message, help, .. } = fault;
    let (level, style, label) = if fault.is_error() {
        (Level::ERROR, BAD, "error")
    } else {
        (Level::WARNING, WARNING, "warning")
    };
    // The renderer would count columns in the quotation, which is cut short and has escapes in it.
    let place = span.as_ref().map_or(String::new(), |at| format!(":{}:{}", at.line, at.column));
    let group = Group::with_level(level)
        .elements(span.as_deref().map(quotation))
        .element(Level::HELP.message(help));
    let details = Renderer::styled().error(BAD).warning(WARNING).render(&[group]);
    format!("{STRONG}{file}{place}:{STRONG:#} {style}{label}:{style:#} {message}\n{details}\n\n")
}

fn quotation(Span { line, before, text, after, .. }: &Span) -> Snippet<'_, Annotation<'_>> {
    Snippet::source(format!("{before}{text}{after}"))
        .line_start(*line)
        .annotation(AnnotationKind::Primary.span(before.len()..before.len() + text.len()))
}

/// The board with its ships numbered, so that touching ones can be told apart, and a list beside it.
fn fleet(layout: &Layout) -> String {
    let rules = layout.rules();
    let label = |ship: Ship| {
        let earlier =
            layout.ships().iter().filter(|other| other.class() == ship.class() && **other < ship);
        let number =
            (rules.class(ship.class()).count > 1).then(|| (earlier.count() + 1).to_string());
        format!("{}{}", letter_of(rules, ship.class()), number.unwrap_or_default())
    };
    let width = layout.ships().iter().map(|&ship| label(ship).len() + 1).fold(3, usize::max);
    let header: String = rules.row(0).map(|cell| format!("{:<width$}", cell.letter())).collect();
    let rows = (0..rules.rows().max(layout.ships().len())).map(|row| {
        let mark =
            |cell: Cell| format!("{:<width$}", layout.ship_at(cell).map_or("-".into(), label));
        let legend = layout.ships().get(row).map(|&ship| {
            let name = &rules.class(ship.class()).name;
            format!(
                "{:<width$}{name} at {}, {}",
                label(ship),
                notation(ship.at()),
                ship.direction()
            )
        });
        let cells = match row < rules.rows() {
            true => format!("{:>4}  {}", row + 1, String::from_iter(rules.row(row).map(mark))),
            false => " ".repeat(6 + header.len()),
        };
        format!("\n{cells}   {}", legend.unwrap_or_default()).trim_end().to_owned()
    });
    format!("      {}{}", header.trim_end(), rows.collect::<String>())
}
