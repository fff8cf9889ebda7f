"""Runs a student's program, and records where the text of its outputs comes from.

This is dynamic taint tracking. Each string literal becomes a `Text`, a string that knows the line
of each of its characters, and keeps that through concatenation, formatting and slicing. It equals
the plain string, so only a test such as `type(x) == str` can tell. Text that then differs from the
first run's is not reported on.

This file takes the program's place, with a call of `trace` at its end.
"""

from __future__ import annotations

import ast
import builtins
import json
import os
import sys
import time
import types
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from typing import Any

Place = tuple[str, int]

HOME = os.path.dirname(os.path.abspath(__file__))
# A loop is taken to be endless once it has made more passes than a game has turns, and has either
# gone on for this many seconds or made the output far too long.
MOST_TURNS = 200
LONGEST_LOOP = 1.0
# How many writes after an `except` are taken to be about its exception: two calls of `print`.
WRITES_BY_HANDLER = 4
UNKNOWN = "\0"

# An origin is one character: the index of a place here, and of whether it is a literal there.
origins: list[tuple[Place, bool]] = [(("", 0), False)]


def new_origin(place: Place, is_literal: bool) -> str:
    origins.append((place, is_literal))
    return chr(len(origins) - 1)


class Text(str):
    """A string with an origin for each character."""

    __slots__ = ("origins",)
    origins: str

    def __add__(self, other: str) -> str:
        return (
            joined([self, other], beside(self, -1))
            if isinstance(other, str)
            else NotImplemented
        )

    def __radd__(self, other: str) -> str:
        return (
            joined([other, self], beside(self, 0))
            if isinstance(other, str)
            else NotImplemented
        )

    def __mul__(self, times: Any) -> str:
        return text(str.__mul__(self, times), self.origins * times)

    __rmul__ = __mul__

    def __getitem__(self, index: Any) -> str:
        return text(str.__getitem__(self, index), self.origins[index])

    def __iter__(self) -> Iterator[str]:
        return map(text, str.__iter__(self), self.origins)

    def __str__(self) -> str:
        return self

    def __deepcopy__(self, _: object) -> str:
        return self

    def __mod__(self, values: Any) -> str:
        parts = values if isinstance(values, tuple) else (values,)
        return filled(str.__mod__(self, values), self, parts)

    def format(self, *values: object, **named: object) -> str:
        return filled(
            str.format(self, *values, **named), self, [*values, *named.values()]
        )

    def join(self, parts: Iterable[str]) -> str:
        parts = list(parts)
        str.join(self, parts)  # It raises just what the program would see.
        return joined(
            [it for part in parts for it in (self, part)][1:], beside(self, 0)
        )

    def replace(self, old: str, new: str, count: Any = -1) -> str:
        if not old:
            return str.replace(self, old, new, count)
        pieces = pieces_of(self, str.split(self, old, count), len(old))
        return joined([it for piece in pieces for it in (new, piece)][1:], UNKNOWN)

    def split(self, sep: str | None = None, maxsplit: Any = -1) -> list[str]:
        return pieces_of(self, str.split(self, sep, maxsplit), len(sep or " "))

    def splitlines(self, keepends: bool = False) -> list[str]:
        return pieces_of(self, str.splitlines(self, keepends), int(not keepends))

    def encode(self, *options: Any, **named: Any) -> bytes:
        encoded = Encoded(str.encode(self, *options, **named))
        encoded.text = self
        return encoded


# Messages of exceptions name the type.
Text.__name__ = "str"


class Encoded(bytes):
    text: str


def text(value: str, origins: str) -> str:
    made = Text(value)
    made.origins = origins
    return made


def origins_of(value: str, otherwise: str) -> str:
    return value.origins if isinstance(value, Text) else otherwise * len(value)


def beside(value: Text, index: int) -> str:
    """The origin for what is not a literal, but is put beside one. It follows the literal's own."""
    origin = ord(value.origins[index]) if value else 0
    return chr(origin + origins[origin][1])


def joined(parts: Sequence[str], otherwise: str) -> str:
    return text(
        "".join(parts), "".join([origins_of(part, otherwise) for part in parts])
    )


def pieces_of(whole: Text, pieces: list[str], gap: int) -> list[str]:
    traced, at = [], 0
    for piece in pieces:
        at = max(str.find(whole, piece, at), at)
        traced.append(
            text(piece, whole.origins[at : at + len(piece)].ljust(len(piece), UNKNOWN))
        )
        at += len(piece) + gap
    return traced


def filled(result: str, template: Text, values: Iterable[object]) -> str:
    """Gives `result` the origins of `values` where it has them, and elsewhere those of `template`."""
    lines = template.origins
    marks = (
        aligned(result, template)
        if len(set(lines)) > 1
        else (lines[:1] or UNKNOWN) * len(result)
    )
    at = 0
    for value in values:
        if isinstance(value, Text) and (start := str.find(result, value, at)) >= 0:
            at = start + len(value)
            marks = marks[:start] + value.origins + marks[at:]
    return text(result, marks)


def aligned(result: str, source: Text) -> str:
    """Origins for `result`, which is `source` with some characters added or changed."""
    if len(result) == len(source):
        return source.origins
    if (start := str.find(source, result)) >= 0:
        return source.origins[start : start + len(result)]
    marks, at, plain = [], 0, "".join(str.__iter__(source))
    for character in result:
        near = plain.find(character, at, at + 8)
        at = near if near >= 0 and not character.isspace() else at
        marks.append(source.origins[min(at, len(plain) - 1)] if plain else UNKNOWN)
        at += plain[at : at + 1] == character
    return "".join(marks)


def keeping_origins(name: str) -> Callable[..., str]:
    def method(self: Text, *arguments: object, **named: object) -> str:
        result = getattr(str, name)(self, *arguments, **named)
        return text(result, aligned(result, self))

    return method


for method in (
    "__format__",
    "capitalize",
    "center",
    "expandtabs",
    "ljust",
    "lower",
    "lstrip",
):
    setattr(Text, method, keeping_origins(method))
for method in ("rjust", "rstrip", "strip", "title", "upper"):
    setattr(Text, method, keeping_origins(method))


class Stream:
    """All that is written to one output, and the circumstances of each write."""

    def __init__(self) -> None:
        self.writes: list[
            tuple[str, list[Place], Place | None, tuple[str, Place] | None]
        ] = []
        self.size = 0

    def note(self, data: Any) -> None:
        value = data if isinstance(data, str) else getattr(data, "text", None)
        value = bytes(data).decode(errors="replace") if value is None else value
        is_recent = (
            run.caught
            and len(self.writes) <= run.caught_after.get(self, 0) + WRITES_BY_HANDLER
        )
        self.writes.append(
            (value, callers(value), run.read, run.caught if is_recent else None)
        )
        self.size += len(value)

    def whole(self) -> str:
        return "".join(write[0] for write in self.writes)

    def find(self, line: int, column: int, wanted: str) -> dict[str, object] | None:
        """What is known of the characters at a place, if they are the `wanted` ones."""
        whole = self.whole().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
        start = sum(len(it) + 1 for it in whole.split("\n")[: line - 1]) + column
        return (
            self.describe(start, len(wanted))
            if wanted and whole.startswith(wanted, start)
            else None
        )

    def describe(self, start: int, length: int) -> dict[str, object] | None:
        marks, at, first = "", 0, None
        for index, write in enumerate(self.writes):
            value = write[0]
            if at + len(value) > start and at < start + length:
                # What is read back from the file and printed has its origins there.
                is_copy = (
                    index >= run.read_back_at
                    and self is run.stdout
                    and not isinstance(value, Text)
                )
                if (
                    is_copy
                    and not first
                    and (copied := run.file.whole().find(value)) >= 0
                ):
                    return run.file.describe(copied + start - at, length)
                marks += origins_of(value, UNKNOWN)[
                    max(start - at, 0) : start + length - at
                ]
                first = first or write
            at += len(value)
        known = [origins[ord(mark)] for mark in marks if mark != UNKNOWN]
        return first and {
            "literals": [place for place, is_literal in known if is_literal],
            "others": [place for place, is_literal in known if not is_literal],
            "calls": first[1][:4],
            "read": first[2],
            "caught": first[3],
        }


class Recorder:
    """Stands for a file that is open for writing. Only one that may be read back `writes`."""

    def __init__(self, stream: Stream, file: Any, writes: bool) -> None:
        self._stream, self._file, self._writes = stream, file, writes

    def write(self, data: Any) -> int:
        if self._writes or not isinstance(data, (str, bytes)):
            self._file.write(data)
        self._stream.note(data)
        return len(data)

    def writelines(self, lines: Iterable[Any]) -> None:
        for line in lines:
            self.write(line)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("read"):
            run.read_back()
        value = getattr(self._file, name)
        return (
            Recorder(self._stream, value, self._writes) if name == "buffer" else value
        )

    def __iter__(self) -> Iterator[Any]:
        run.read_back()
        yield from self._file

    def __enter__(self) -> Recorder:  # noqa: PYI034 (`Self` needs Python 3.11)
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()


def own_place(frame: types.FrameType, line: int) -> Place | None:
    name = (
        run.files.get(frame.f_code.co_filename)
        if frame.f_globals is not globals()
        else None
    )
    return (name, line) if name else None


def callers(value: object) -> list[Place]:
    """The student's lines that are being run, but for helpers that were handed `value` to print."""
    places, frame = [], sys._getframe(1)
    while frame.f_back:
        if place := own_place(frame, frame.f_lineno):
            names = frame.f_code.co_varnames[: frame.f_code.co_argcount]
            given = [frame.f_locals.get(name) for name in names]
            places.append(
                (value is not None and any(it is value for it in given), place)
            )
        frame = frame.f_back
    return [place for is_helper, place in places if not is_helper]


class Run:
    """What the rewritten program calls."""

    def __init__(self) -> None:
        self.orders: dict[str, Any] = {}
        self.files: dict[str, str] = {}
        self.literals: list[str] = []
        self.loops: dict[Place, tuple[int, float]] = {}
        self.stdout, self.file = Stream(), Stream()
        # How many writes standard output had when the file was first read back.
        self.read_back_at = sys.maxsize
        self.read: Place | None = None
        self.caught: tuple[str, Place] | None = None
        self.caught_after: dict[Stream, int] = {}

    def field(self, value: object, conversion: int, spec: str) -> str:
        convert = {ord("r"): repr, ord("a"): ascii, ord("s"): str}.get(conversion)
        return format(convert(value) if convert else value, spec)

    def string(self, origin: str, *parts: str) -> str:
        return joined(parts, origin)

    def read_back(self) -> None:
        self.read_back_at = min(self.read_back_at, len(self.stdout.writes))

    def enter_loop(self, place: Place) -> None:
        self.loops[place] = (0, time.monotonic())

    def pass_loop(self, place: Place) -> None:
        passes, start = self.loops[place]
        self.loops[place] = (passes + 1, start)
        is_flood = max(self.stdout.size, self.file.size) > self.orders["flood"]
        if passes > MOST_TURNS and (
            is_flood or time.monotonic() - start > LONGEST_LOOP
        ):
            # The program's own `except` would catch an exception.
            self.report(place)
            os._exit(0)

    def catch(self) -> None:
        _, error, link = sys.exc_info()
        place = None
        while link:
            place, link = (
                own_place(link.tb_frame, link.tb_lineno) or place,
                link.tb_next,
            )
        self.caught = place and (f"{type(error).__name__}: {error}".rstrip(": "), place)
        self.caught_after = {it: len(it.writes) for it in (self.stdout, self.file)}

    def report(self, endless: Place | None) -> None:
        probes = [
            it
            and (self.file if is_in_file else self.stdout).find(
                it["line"], it["column"], it["text"]
            )
            for it, is_in_file in self.orders["probes"]
        ]
        record = (
            self.orders["record"]
            + json.dumps({"probes": probes, "endless": endless})
            + "\n"
        )
        os.write(2, record.encode())


run = Run()


def call(method: str, *arguments: Any) -> ast.Call:
    function = ast.Attribute(ast.Name("__trace__", ast.Load()), method, ast.Load())
    return ast.Call(
        function,
        [it if isinstance(it, ast.expr) else ast.Constant(it) for it in arguments],
        [],
    )


class Rewriter(ast.NodeTransformer):
    """Makes a file's literals `Text`, and its loops and handlers tell the run."""

    def __init__(self, name: str, source: str) -> None:
        self.name, self.lines = name, source.split("\n")
        self.known: dict[int, str] = {}

    def origin(self, line: int) -> str:
        if line not in self.known:
            self.known[line] = new_origin((self.name, line), True)
            new_origin((self.name, line), False)
        return self.known[line]

    def literal(self, value: str, node: ast.expr) -> ast.expr:
        # One over several lines is placed word by word.
        line, marks = node.lineno, ""
        for part in value.splitlines(keepends=True):
            word = max(part.split() or [""], key=len)
            later = range(line, (node.end_lineno or line) + 1)
            line = next((it for it in later if word in self.lines[it - 1]), line)
            marks += self.origin(line) * len(part)
        run.literals.append(text(value, marks))
        table = ast.Attribute(ast.Name("__trace__", ast.Load()), "literals", ast.Load())
        return ast.copy_location(
            ast.Subscript(table, ast.Constant(len(run.literals) - 1), ast.Load()), node
        )

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        return self.literal(node.value, node) if isinstance(node.value, str) else node

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.expr:
        origin = chr(ord(self.origin(node.lineno)) + 1)
        return ast.copy_location(
            call("string", origin, *map(self.visit, node.values)), node
        )

    def visit_FormattedValue(self, node: ast.FormattedValue) -> ast.expr:
        spec = self.visit(node.format_spec) if node.format_spec else ""
        return ast.copy_location(
            call("field", self.visit(node.value), node.conversion, spec), node
        )

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        # A docstring must stay one.
        return (
            node if isinstance(node.value, ast.Constant) else self.generic_visit(node)
        )

    def visit_arguments(self, node: ast.AST) -> ast.AST:
        # A default such as `end="\n"` is a helper's, and is better put down to the text beside it.
        return node

    def visit_MatchValue(self, node: ast.AST) -> ast.AST:
        return node

    visit_MatchMapping = visit_TemplateStr = visit_MatchValue

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> ast.AST:
        self.generic_visit(node)
        node.body.insert(0, ast.copy_location(ast.Expr(call("catch")), node))
        return node

    def visit_While(self, node: ast.While | ast.For) -> ast.AST | list[ast.AST]:
        self.generic_visit(node)
        if not run.orders["seeks_loop"]:
            return node
        place = (self.name, node.lineno)
        node.body.insert(
            0,
            ast.copy_location(ast.Expr(call("pass_loop", place)), node),
        )
        return [ast.copy_location(ast.Expr(call("enter_loop", place)), node), node]

    visit_For = visit_While


def compiled(source: str, path: str) -> types.CodeType:
    name = run.files[path] = os.path.relpath(path, HOME).replace(os.sep, "/")
    tree = Rewriter(name, source).visit(ast.parse(source, path))
    code: types.CodeType = compile(
        ast.fix_missing_locations(tree), path, "exec", dont_inherit=True
    )
    return code


class Loader(SourceFileLoader):
    def get_code(self, fullname: str) -> types.CodeType:
        return compiled(self.get_source(fullname) or "", self.path)


class Finder:
    """Has the student's own modules rewritten too."""

    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None = None, _: object = None
    ) -> ModuleSpec | None:
        spec = (
            None
            if name in sys.builtin_module_names
            else PathFinder.find_spec(name, path)
        )
        if (
            spec
            and spec.origin
            and spec.origin.startswith(HOME)
            and spec.origin.endswith(".py")
        ):
            spec.loader = Loader(name, spec.origin)
            return spec
        return None


def trace(orders: dict[str, Any]) -> None:
    plain_open, plain_input = open, input

    def traced_open(file: Any, mode: str = "r", *rest: Any, **named: Any) -> Any:
        opened = plain_open(file, mode, *rest, **named)
        is_output = os.path.basename(str(file)) == orders["output"]
        if is_output and not opened.writable():
            run.read_back()
        if not is_output or not opened.writable():
            return opened
        if "w" in mode:
            run.file = Stream()
        return Recorder(run.file, opened, True)

    def traced_input(*prompt: object) -> str:
        line = plain_input(*prompt)
        run.read = next(iter(callers(None)), None)
        return line

    run.orders = orders
    vars(builtins).update(open=traced_open, input=traced_input, __trace__=run)
    sys.stdout = Recorder(run.stdout, sys.stdout, False)
    sys.meta_path = [Finder, *sys.meta_path]
    tracer, main = sys.modules["__main__"], types.ModuleType("__main__")
    main.__file__, sys.modules["__main__"] = __file__, main
    try:
        exec(compiled(orders["source"], __file__), vars(main))  # noqa: S102
    finally:
        sys.modules["__main__"] = tracer
        run.report(None)
