//! The constructs of Python that a scheme can ban, because the course has not covered them.

use ruff_python_ast::AnyNodeRef;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Construct {
    Assert,
    Break,
    Class,
    Comprehension,
    Continue,
    Decorator,
    Def,
    Dict,
    FString,
    For,
    Generator,
    Global,
    Lambda,
    Match,
    Raise,
    Set,
    Try,
    Walrus,
    While,
    With,
}

use Construct::*;

impl Construct {
    #[rustfmt::skip]
    pub(crate) const ALL: [Construct; 20] = [
        Assert, Break, Class, Comprehension, Continue, Decorator, Def, Dict, FString, For,
        Generator, Global, Lambda, Match, Raise, Set, Try, Walrus, While, With,
    ];

    /// Its key in a marking scheme.
    pub(crate) fn name(self) -> &'static str {
        self.words().0
    }

    /// What follows "uses".
    pub(super) fn noun(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Assert => ("assert", "`assert`"),
            Break => ("break", "`break`"),
            Class => ("class", "`class`"),
            Comprehension => ("comprehension", "a comprehension"),
            Continue => ("continue", "`continue`"),
            Decorator => ("decorator", "a decorator"),
            Def => ("def", "`def`"),
            Dict => ("dict", "a dictionary"),
            FString => ("f-string", "an f-string"),
            For => ("for", "a `for` loop"),
            Generator => ("generator", "a generator"),
            Global => ("global", "`global` or `nonlocal`"),
            Lambda => ("lambda", "`lambda`"),
            Match => ("match", "`match`"),
            Raise => ("raise", "`raise`"),
            Set => ("set", "a set"),
            Try => ("try", "`try`"),
            Walrus => ("walrus", "`:=`"),
            While => ("while", "a `while` loop"),
            With => ("with", "`with`"),
        }
    }

    /// Those that `node` is. A call of `dict` or `set` is none if the program `has_defined` that.
    pub(super) fn of(node: AnyNodeRef, has_defined: impl Fn(&str) -> bool) -> &'static [Construct] {
        use AnyNodeRef as Node;
        match node {
            Node::StmtAssert(_) => &[Assert],
            Node::StmtBreak(_) => &[Break],
            Node::StmtClassDef(_) => &[Class],
            Node::ExprListComp(_) => &[Comprehension],
            Node::ExprDictComp(_) => &[Comprehension, Dict],
            Node::ExprSetComp(_) => &[Comprehension, Set],
            Node::StmtContinue(_) => &[Continue],
            Node::Decorator(_) => &[Decorator],
            Node::StmtFunctionDef(_) => &[Def],
            Node::ExprDict(_) => &[Dict],
            Node::ExprFString(_) => &[FString],
            Node::StmtFor(_) => &[For],
            Node::ExprGenerator(_) | Node::ExprYield(_) | Node::ExprYieldFrom(_) => &[Generator],
            Node::StmtGlobal(_) | Node::StmtNonlocal(_) => &[Global],
            Node::ExprLambda(_) => &[Lambda],
            Node::StmtMatch(_) => &[Match],
            Node::StmtRaise(_) => &[Raise],
            Node::ExprSet(_) => &[Set],
            Node::StmtTry(_) => &[Try],
            Node::ExprNamed(_) => &[Walrus],
            Node::StmtWhile(_) => &[While],
            Node::StmtWith(_) => &[With],
            Node::ExprCall(call) => match call.func.as_name_expr().map(|name| name.id.as_str()) {
                Some(name @ "dict") if !has_defined(name) => &[Dict],
                Some(name @ ("set" | "frozenset")) if !has_defined(name) => &[Set],
                _ => &[],
            },
            _ => &[],
        }
    }
}
