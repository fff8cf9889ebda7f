//! Where a program reads, prints or imports, under whatever name it has given those.

use std::collections::{HashMap, HashSet};

use ruff_python_ast::{AnyNodeRef, Expr, ExprCall};
use ruff_text_size::Ranged;

use super::Construct;

/// The scope of the whole file. Any other is known by where it starts.
const MODULE: usize = usize::MAX;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Use {
    Import,
    Print,
    Input { has_prompt: bool },
    Construct(Construct),
}

impl Use {
    fn of_builtin(name: &str) -> Option<Use> {
        match name {
            "print" => Some(Use::Print),
            "__import__" => Some(Use::Import),
            "input" => Some(Use::Input { has_prompt: false }),
            _ => None,
        }
    }
}

/// A built-in function's name, which the program may have given to something of its own.
struct Mention<'a> {
    at: usize,
    name: &'a str,
    used: Use,
    is_call: bool,
    /// From the outermost.
    scopes: Vec<usize>,
}

/// Is shown each node of the syntax tree, in order.
#[derive(Default)]
pub(super) struct Uses<'a> {
    text: &'a str,
    certain: Vec<(usize, Use)>,
    mentions: Vec<Mention<'a>>,
    scopes: Vec<usize>,
    /// The scopes of classes, whose names their methods do not see.
    classes: HashSet<usize>,
    /// Where a built-in name is first given to something else, by that name, the scope, and whether
    /// it goes to a function.
    bindings: HashMap<(&'a str, usize, bool), usize>,
    /// The other names that `input` is given, and each call of a name with an argument.
    input_aliases: HashSet<&'a str>,
    calls: Vec<(usize, &'a str)>,
}

fn is_scope(node: AnyNodeRef) -> bool {
    use AnyNodeRef::*;
    matches!(node, StmtFunctionDef(_) | StmtClassDef(_) | ExprLambda(_))
        || matches!(node, ExprListComp(_) | ExprSetComp(_) | ExprDictComp(_) | ExprGenerator(_))
}

fn has_prompt(call: &ExprCall) -> bool {
    let is_empty = |it: &Expr| it.as_string_literal_expr().is_some_and(|it| it.value.is_empty());
    !call.arguments.args.iter().all(is_empty)
}

impl<'a> Uses<'a> {
    pub(super) fn new(text: &'a str) -> Uses<'a> {
        Uses { text, scopes: vec![MODULE], ..Uses::default() }
    }

    pub(super) fn enter(&mut self, node: AnyNodeRef<'a>) {
        let at = usize::from(node.start());
        match node {
            AnyNodeRef::StmtImport(_) => self.certain.push((at, Use::Import)),
            AnyNodeRef::StmtImportFrom(import) => {
                self.certain.push((at, Use::Import));
                let names = import.names.iter();
                for name in names.filter(|_| import.module.as_deref() == Some("builtins")) {
                    self.certain.extend(Use::of_builtin(&name.name).map(|used| (at, used)));
                }
            }
            AnyNodeRef::StmtFunctionDef(function) => self.bind(&function.name, at, true),
            AnyNodeRef::StmtClassDef(_) => drop(self.classes.insert(at)),
            AnyNodeRef::Parameter(parameter) => self.bind(&parameter.name, at, false),
            AnyNodeRef::StmtAssign(assign)
                if assign.value.as_name_expr().is_some_and(|name| name.id == "input") =>
            {
                let names = assign.targets.iter().filter_map(Expr::as_name_expr);
                self.input_aliases.extend(names.map(|name| name.id.as_str()));
            }
            AnyNodeRef::ExprName(name) if name.ctx.is_load() => self.mention(&name.id, at, None),
            AnyNodeRef::ExprName(name) => self.bind(&name.id, at, false),
            AnyNodeRef::ExprCall(call) => match (&*call.func, &*call.arguments.args) {
                (Expr::Name(name), [owner, key, ..]) if name.id == "getattr" => {
                    self.look_up(owner, key.as_string_literal_expr().map(|it| it.value.to_str()))
                }
                (Expr::Name(name), _) => self.mention(&name.id, at, Some(call)),
                _ => {}
            },
            AnyNodeRef::ExprSubscript(item) => {
                let key = item.slice.as_string_literal_expr();
                self.look_up(&item.value, key.map(|it| it.value.to_str()))
            }
            AnyNodeRef::ExprAttribute(attribute) => {
                self.look_up(&attribute.value, Some(&attribute.attr));
                let is_output = matches!(&self.text[attribute.value.range()], "stdout" | "f");
                match attribute.attr.as_str() {
                    "stdout" | "__stdout__" => self.certain.push((at, Use::Print)),
                    "write" | "writelines" if is_output => self.certain.push((at, Use::Print)),
                    _ => {}
                }
            }
            _ => {}
        }
        if is_scope(node) {
            self.scopes.push(at);
        }
    }

    pub(super) fn leave(&mut self, node: AnyNodeRef) {
        self.scopes.pop_if(|_| is_scope(node));
    }

    fn bind(&mut self, name: &'a str, at: usize, is_function: bool) {
        if let Some(&scope) = self.scopes.last().filter(|_| Use::of_builtin(name).is_some()) {
            self.bindings.entry((name, scope, is_function)).or_insert(at);
        }
    }

    fn mention(&mut self, name: &'a str, at: usize, call: Option<&ExprCall>) {
        let has_prompt = call.is_some_and(has_prompt);
        let used = match Use::of_builtin(name) {
            Some(Use::Input { .. }) => Use::Input { has_prompt },
            Some(used) => used,
            None => return self.calls.extend(has_prompt.then_some((at, name))),
        };
        let (is_call, scopes) = (call.is_some(), self.scopes.clone());
        self.mentions.push(Mention { at, name, used, is_call, scopes });
    }

    /// Notes `owner.key` in any of its spellings, if that is one of the built-in functions.
    fn look_up(&mut self, owner: &Expr, key: Option<&str>) {
        let used = key.and_then(Use::of_builtin);
        let used = used.filter(|_| self.text[owner.range()].contains("builtins"));
        self.certain.extend(used.map(|used| (owner.start().into(), used)));
    }

    /// Beginners often call a variable `input`. Nobody calls such a variable, but for a function of
    /// their own.
    fn is_shadowed(&self, mention: &Mention) -> bool {
        let kinds: &[bool] = if mention.is_call { &[true] } else { &[true, false] };
        // Outside a function, a name has its old meaning until it is bound.
        let is_outside = mention.scopes == [MODULE];
        let is_seen =
            |scope: &&usize| !self.classes.contains(scope) || mention.scopes.last() == Some(scope);
        mention.scopes.iter().filter(is_seen).any(|&scope| {
            let mut bound =
                kinds.iter().filter_map(|&it| self.bindings.get(&(mention.name, scope, it)));
            bound.any(|&at| !is_outside || at < mention.at)
        })
    }

    /// Each with its place in the text.
    pub(super) fn finish(self) -> Vec<(usize, Use)> {
        let mentions = self.mentions.iter().filter(|mention| !self.is_shadowed(mention));
        let mut uses = Vec::from_iter(mentions.map(|mention| (mention.at, mention.used)));
        if uses.iter().any(|(_, used)| matches!(used, Use::Input { .. })) {
            let prompts = self.calls.iter().filter(|(_, name)| self.input_aliases.contains(name));
            uses.extend(prompts.map(|&(at, _)| (at, Use::Input { has_prompt: true })));
        }
        uses.extend(self.certain);
        uses
    }
}
