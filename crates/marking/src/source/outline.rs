//! The few things that marking needs from a program's syntax tree.

use std::collections::BTreeSet;
use std::ops::Range;

use ruff_python_ast::token::{Token, TokenKind};
use ruff_python_ast::visitor::source_order::{SourceOrderVisitor, TraversalSignal};
use ruff_python_ast::{AnyNodeRef, ExceptHandlerExceptHandler, Expr, ExprCall, PySourceType};
use ruff_text_size::Ranged;

use super::Construct;
use super::uses::{Use, Uses};

/// Python itself refuses a program long before this, and going deeper could overflow the stack.
const DEEPEST: usize = 400;

/// The functions of Ultimate's template, without the `print_` that each name starts with.
const TEMPLATE: [&str; 24] = [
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
    "ship_cannot_be_placed_touching",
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
/// The functions that take another module by its name or its file's.
const LOADERS: [&str; 5] = ["__import__", "import_module", "open", "run_module", "run_path"];

#[derive(Default)]
pub(super) struct Outline {
    /// Each with its place in the text.
    pub(super) uses: Vec<(usize, Use)>,
    pub(super) tokens: Vec<Token>,
    /// In order. A string that stands alone, as a docstring does, is one too.
    pub(super) comments: Vec<Range<usize>>,
    /// Each with its name, and without its decorators.
    pub(super) functions: Vec<(String, Range<usize>)>,
    /// Each place that binds one.
    pub(super) one_letter_names: Vec<(String, usize)>,
    /// Each part of each name that is imported.
    pub(super) imports: BTreeSet<String>,
    /// The template's functions, and the `try` that it puts around the student's part.
    pub(super) template: Vec<Range<usize>>,
    /// Where the class stands, or would, in each `except` that takes any exception and gives up.
    pub(super) catch_alls: Vec<Range<usize>>,
    /// The text that is given to each `exec` or `eval`, and its place.
    evaluated: Vec<(usize, String)>,
}

impl Outline {
    pub(super) fn of(text: &str) -> Outline {
        let mut outline = Outline::without_evaluated(text);
        for (at, code) in std::mem::take(&mut outline.evaluated) {
            let uses = Outline::without_evaluated(code.trim_start()).uses;
            outline.uses.extend(uses.into_iter().map(|(_, used)| (at, used)));
        }
        outline
    }

    fn without_evaluated(text: &str) -> Outline {
        let parsed = ruff_python_parser::parse_unchecked_source(text, PySourceType::Python);
        let mut walk = Walk {
            text,
            outline: Outline::default(),
            uses: Uses::new(text),
            depth: 0,
            nesting: 0,
            is_too_deep: false,
        };
        walk.visit_body(parsed.suite());
        let Walk { mut outline, uses, is_too_deep, .. } = walk;
        outline.uses.extend(uses.finish());
        outline.tokens = parsed.tokens().to_vec();
        let comments = outline.tokens.iter().filter(|token| token.kind() == TokenKind::Comment);
        outline.comments.extend(comments.map(|token| Range::from(token.range())));
        outline.comments.sort_by_key(|comment| comment.start);
        if is_too_deep {
            // Dropping the tree would go as deep.
            std::mem::forget(parsed);
        }
        outline.catch_alls.sort_by_key(|class| class.start);
        outline
    }

    fn import(&mut self, name: &str) {
        self.imports.extend(name.split(['.', '/']).map(String::from));
    }
}

struct Walk<'a> {
    text: &'a str,
    outline: Outline,
    uses: Uses<'a>,
    depth: usize,
    /// How many loops are around the node.
    nesting: usize,
    is_too_deep: bool,
}

fn is_loop(node: AnyNodeRef) -> bool {
    matches!(
        node,
        AnyNodeRef::StmtFor(_) | AnyNodeRef::StmtWhile(_) | AnyNodeRef::StmtFunctionDef(_)
    )
}

impl<'a> SourceOrderVisitor<'a> for Walk<'a> {
    fn enter_node(&mut self, node: AnyNodeRef<'a>) -> TraversalSignal {
        self.depth += 1;
        self.nesting += usize::from(is_loop(node));
        self.uses.enter(node);
        self.note_style(node);
        match node {
            AnyNodeRef::StmtImportFrom(import) => {
                import.module.iter().for_each(|module| self.outline.import(module))
            }
            AnyNodeRef::Alias(imported) => self.outline.import(&imported.name),
            AnyNodeRef::ExprCall(call) => self.note_code_in_text(call),
            AnyNodeRef::ExceptHandlerExceptHandler(handler) => {
                self.outline.catch_alls.extend(self.catch_all(handler))
            }
            AnyNodeRef::StmtFunctionDef(function)
                if function
                    .name
                    .strip_prefix("print_")
                    .is_some_and(|it| TEMPLATE.contains(&it)) =>
            {
                self.outline.template.push(function.range().into())
            }
            AnyNodeRef::StmtTry(block)
                if self.depth == 1 && self.text[block.range()].ends_with("f.close()") =>
            {
                let start = usize::from(block.start());
                self.outline.template.push(start..start + "try:".len())
            }
            _ => {}
        }
        self.is_too_deep |= self.depth > DEEPEST;
        if self.depth > DEEPEST { TraversalSignal::Skip } else { TraversalSignal::Traverse }
    }

    fn leave_node(&mut self, node: AnyNodeRef<'a>) {
        self.depth -= 1;
        self.nesting -= usize::from(is_loop(node));
        self.uses.leave(node);
    }
}

impl Walk<'_> {
    /// Notes what `node` shows of how the program is written.
    fn note_style(&mut self, node: AnyNodeRef) {
        let (outline, at) = (&mut self.outline, usize::from(node.start()));
        let constructs =
            Construct::of(node, |name| outline.functions.iter().any(|it| it.0 == name));
        outline.uses.extend(constructs.iter().map(|&construct| (at, Use::Construct(construct))));
        let bound = match node {
            AnyNodeRef::StmtFunctionDef(function) => {
                let range = function.name.start().into()..function.end().into();
                outline.functions.push((function.name.to_string(), range));
                function.name.as_str()
            }
            AnyNodeRef::StmtExpr(statement) if statement.value.is_string_literal_expr() => {
                return outline.comments.push(statement.range().into());
            }
            AnyNodeRef::StmtClassDef(class) => class.name.as_str(),
            AnyNodeRef::Parameter(parameter) => parameter.name.as_str(),
            AnyNodeRef::ExprName(name) if name.ctx.is_store() => name.id.as_str(),
            _ => return,
        };
        if bound.chars().count() == 1 && bound != "_" {
            outline.one_letter_names.push((bound.into(), at));
        }
    }

    /// Notes a string that `call` runs as code, or takes as a module's name.
    fn note_code_in_text(&mut self, call: &ExprCall) {
        let Some(text) = call.arguments.args.first().and_then(Expr::as_string_literal_expr) else {
            return;
        };
        let (text, function) = (text.value.to_str(), &self.text[call.func.range()]);
        match function.rsplit('.').next().unwrap_or_default() {
            "exec" | "eval" => self.outline.evaluated.push((call.start().into(), text.into())),
            "open" if !text.ends_with(".py") => {}
            function if LOADERS.contains(&function) => self.outline.import(text),
            _ => {}
        }
    }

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
