//! The few things that marking needs from a program's syntax tree.

use std::ops::Range;

use ruff_python_ast::visitor::source_order::{SourceOrderVisitor, TraversalSignal};
use ruff_python_ast::{AnyNodeRef, ExceptHandlerExceptHandler, Expr, ExprCall, PySourceType};
use ruff_text_size::Ranged;

/// Python itself refuses a program long before this, and going deeper could overflow the stack.
const DEEPEST: usize = 400;

/// The functions of Ultimate's template, without the `print_` that each name starts with.
const TEMPLATE: [&str; 23] = [
    "ships_to_be_placed",
    "single_element",
    "empty_line",
    "player_turn_to_place",
    "to_place_ships",
    "incorrect_input_format",
    "incorrect_coordinates",
    "incorrect_ship_name",
    "incorrect_orientation",
    "ship_is_already_placed",
    "ship_cannot_be_placed_outside",
    "ship_cannot_be_placed_occupied",
    "confirm_placement",
    "player_turn_to_strike",
    "choose_target_coordinates",
    "miss",
    "type_done_to_yield",
    "tile_already_struck",
    "hit",
    "player_won",
    "thanks_for_playing",
    "3d_list",
    "rules",
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Use {
    Import,
    Print,
    Input { has_prompt: bool },
}

#[derive(Default)]
pub(super) struct Outline {
    /// Each with its place in the text.
    pub(super) uses: Vec<(usize, Use)>,
    /// The template's functions.
    pub(super) template: Vec<Range<usize>>,
    /// Where the class stands, or would, in each `except` that takes any exception and gives up.
    pub(super) catch_alls: Vec<Range<usize>>,
}

impl Outline {
    pub(super) fn of(text: &str) -> Outline {
        let parsed = ruff_python_parser::parse_unchecked_source(text, PySourceType::Python);
        let mut walk = Walk {
            text,
            outline: Outline::default(),
            depth: 0,
            nesting: 0,
            is_too_deep: false,
            shadowed: Vec::new(),
        };
        walk.visit_body(parsed.suite());
        let Walk { mut outline, is_too_deep, shadowed, .. } = walk;
        if is_too_deep {
            // Dropping the tree would go as deep.
            std::mem::forget(parsed);
        }
        outline.uses.retain(|(_, used)| {
            !matches!(used, Use::Input { .. }) || !shadowed.contains(&"input".into())
        });
        outline.catch_alls.sort_by_key(|class| class.start);
        outline
    }
}

struct Walk<'a> {
    text: &'a str,
    outline: Outline,
    depth: usize,
    /// How many loops are around the node.
    nesting: usize,
    is_too_deep: bool,
    /// The names of the program's own functions.
    shadowed: Vec<String>,
}

fn is_loop(node: AnyNodeRef) -> bool {
    matches!(
        node,
        AnyNodeRef::StmtFor(_) | AnyNodeRef::StmtWhile(_) | AnyNodeRef::StmtFunctionDef(_)
    )
}

impl<'a> SourceOrderVisitor<'a> for Walk<'_> {
    fn enter_node(&mut self, node: AnyNodeRef<'a>) -> TraversalSignal {
        self.depth += 1;
        self.nesting += usize::from(is_loop(node));
        let at = usize::from(node.start());
        match node {
            AnyNodeRef::StmtImport(_) | AnyNodeRef::StmtImportFrom(_) => {
                self.outline.uses.push((at, Use::Import))
            }
            AnyNodeRef::ExprCall(call) => {
                self.outline.uses.extend(use_of(call).map(|used| (at, used)))
            }
            AnyNodeRef::ExceptHandlerExceptHandler(handler) => {
                self.outline.catch_alls.extend(self.catch_all(handler))
            }
            AnyNodeRef::StmtFunctionDef(function) => {
                self.shadowed.push(function.name.to_string());
                if function.name.strip_prefix("print_").is_some_and(|name| TEMPLATE.contains(&name))
                {
                    self.outline.template.push(function.range().into());
                }
            }
            _ => {}
        }
        self.is_too_deep |= self.depth > DEEPEST;
        if self.depth > DEEPEST { TraversalSignal::Skip } else { TraversalSignal::Traverse }
    }

    fn leave_node(&mut self, node: AnyNodeRef<'a>) {
        self.depth -= 1;
        self.nesting -= usize::from(is_loop(node));
    }
}

impl Walk<'_> {
    /// One in a loop or a function more likely handles a bad move, unless it says kaBOOM.
    fn catch_all(&self, handler: &ExceptHandlerExceptHandler) -> Option<Range<usize>> {
        let text = &self.text[handler.range()];
        let after_keyword = usize::from(handler.start()) + "except".len();
        let class = match handler.type_.as_deref() {
            None => after_keyword..after_keyword,
            Some(Expr::Name(name)) if matches!(name.id.as_str(), "Exception" | "BaseException") => {
                name.range().into()
            }
            Some(_) => return None,
        };
        (text.starts_with("except")
            && (self.nesting == 0 || text.to_lowercase().contains("kaboom")))
        .then_some(class)
    }
}

fn use_of(call: &ExprCall) -> Option<Use> {
    let is_empty =
        |prompt: &Expr| prompt.as_string_literal_expr().is_some_and(|it| it.value.is_empty());
    match &*call.func {
        Expr::Name(name) => match name.id.as_str() {
            "print" => Some(Use::Print),
            "__import__" => Some(Use::Import),
            "input" => Some(Use::Input { has_prompt: !call.arguments.args.iter().all(is_empty) }),
            _ => None,
        },
        Expr::Attribute(method) if matches!(method.attr.as_str(), "write" | "writelines") => {
            let is_stdout =
                method.value.as_attribute_expr().is_some_and(|it| it.attr.as_str() == "stdout");
            let is_named = method
                .value
                .as_name_expr()
                .is_some_and(|it| matches!(it.id.as_str(), "stdout" | "f"));
            (is_stdout || is_named).then_some(Use::Print)
        }
        _ => None,
    }
}
