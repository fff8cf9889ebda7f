"""Plants one fault at a time in the right solutions, and holds `battleship grade` to what was planted.

Usage: mutants.py BATTLESHIP SEED MUTANTS PAIRS [GRADE_OPTION ...]

It prints each miss, and last the counts as JSON. What a mutant does is found here, by running it
beside the right solution, and not from the marker. It needs `fork`.
"""

import ast
import contextlib
import io
import itertools
import json
import os
import random
import re
import signal
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

SOLUTIONS = Path(__file__).parent / "fixtures" / "solutions"
BUILDS = {
    "as_it_goes.py": "referee",
    "gathered.py": "referee",
    "printed_back.py": "referee",
    "templated.py": "ultimate",
}
# A screen has no more lines than this.
SCREEN = 26
NEAR = 3

TEXT_EDITS = [
    (r"(?<=[A-Za-z]{2})[a-z](?=[a-z])", ""),
    (r"(?<![\\\w])[A-Z](?=[a-z]{2})", str.lower),
    (r"\\t", " "),
    (r"\\t", ""),
    (r"\\n", ""),
    (r"\\n", r"\n\n"),
    (r"(?<=\w) (?=\w)", "  "),
    (r"[!:.](?=[ \\\"])", ""),
    (r'(?<=")[XO](?=")', str.lower),
]
OPERATORS = {
    "<": "<=",
    "<=": "<",
    ">": ">=",
    ">=": ">",
    "==": "!=",
    "!=": "==",
    "+": "-",
    "-": "+",
}
OPERATORS |= {
    "and": "or",
    "or": "and",
    "not in": "in",
    "True": "False",
    "False": "True",
}
STOPS = {
    "crash",
    "stops-early",
    "no-output",
    "timed-out",
    "flooded-output",
    "out-of-memory",
}
ERRORS = {
    "missing-error",
    "wrong-error",
    "needless-error",
    "explanation",
    "lost-turn",
    "extra-output",
}
# What a line is about, and the faults that it can be the first sign of.
SIGNS = {
    r"^\d+ *[-XO#!CBDSP]": {
        "board",
        "swapped",
        "ships-shown",
        "prompt",
        "move",
        "extra-boards",
    },
    r"^(Carrier|Battleship|Destroyer|Submarine|Patrol)\b.*[-X]": {"sinking"},
    r"Move$|Round|turn to": {"turn", "game-end", "lost-turn"},
    r"Wins|Draw|won|Final|Thanks": {"winner", "game-end"},
    r"Error|kaBOOM|try again|already been": ERRORS,
    r"^Enter your": {"move", "lost-turn"},
    r"^(Hit|Miss)": {"board", "turn"},
    r"^(Confirm|Type done|Choose)": {"prompt", "turn"},
    r"^Ships to": {"text", "move"},
}


@dataclass(frozen=True)
class Mutant:
    build: str
    line: int
    text: str
    is_literal: bool

    def apply(self, source: str) -> str:
        lines = source.split("\n")
        lines[self.line - 1] = self.text
        return "\n".join(lines)


def mutants(build: str) -> Iterator[Mutant]:
    source = (SOLUTIONS / build).read_text()
    lines, tree = source.split("\n"), ast.parse(source)
    in_strings = {
        inner
        for node in ast.walk(tree)
        if isinstance(node, ast.JoinedStr)
        for inner in itertools.islice(ast.walk(node), 1, None)
    }
    for node in ast.walk(tree):
        if (
            not isinstance(node, (ast.expr, ast.stmt))
            or node in in_strings
            or node.lineno != node.end_lineno
        ):
            continue
        line = lines[node.lineno - 1]
        before, after = line[: node.col_offset], line[node.end_col_offset :]
        is_literal = isinstance(node, ast.JoinedStr) or isinstance(
            getattr(node, "value", 0), str
        )
        for new in changes(
            node, line[node.col_offset : node.end_col_offset], is_literal
        ):
            yield Mutant(build, node.lineno, before + new + after, is_literal)


def changes(node: ast.AST, code: str, is_literal: bool) -> Iterator[str]:
    if is_literal:
        masked = re.sub(r"\{.*?\}", lambda field: "\0" * len(field[0]), code)
        for pattern, new in TEXT_EDITS:
            for found in itertools.islice(re.finditer(pattern, masked), 2):
                yield (
                    code[: found.start()]
                    + (new(found[0]) if callable(new) else str(new))
                    + code[found.end() :]
                )
    elif isinstance(node, ast.Constant) and type(node.value) is int:
        yield from (str(node.value + step) for step in (-1, 1))
    elif isinstance(node, (ast.Compare, ast.BoolOp, ast.BinOp, ast.Constant)):
        spaced = f" {code} "
        yield from (
            spaced.replace(f" {a} ", f" {b} ", 1).strip()
            for a, b in OPERATORS.items()
            if f" {a} " in spaced
        )
    elif isinstance(node, ast.Call) and node.args:
        yield code.replace("(", "s(", 1)
    elif isinstance(
        node, (ast.Expr, ast.AugAssign, ast.Assert, ast.Raise, ast.Continue)
    ):
        yield "pass"


class Output(io.StringIO):
    def write(self, text: str) -> int:
        return super().write(text) if self.tell() < 1 << 18 else 0


def outputs(source: str, cases: list[Path]) -> dict[str, list[str]]:
    """The lines that `source` prints in each case, and last how it ended. A hang ends them all."""
    results: dict[str, list[str]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        record = Path(scratch, "record")
        if not os.fork():

            def leave(*_: object) -> None:
                record.write_text(json.dumps(results))
                os._exit(0)

            signal.signal(signal.SIGVTALRM, leave)
            os.chdir(scratch)
            for case in cases:
                names = sorted(
                    case.glob("Player*"), key=lambda it: (it.suffix == ".in", it.name)
                )
                usual = [
                    case / f"Player{n}.{end}" for end in ("txt", "in") for n in (1, 2)
                ]
                sys.argv = ["", *map(str, names if len(names) == 4 else usual)]
                typed = case / "input.txt"
                sys.stdin, printed = (
                    io.StringIO(typed.read_text() if typed.exists() else ""),
                    Output(),
                )
                results[case.name], ending = ["hangs"], "ends"
                signal.setitimer(signal.ITIMER_VIRTUAL, 0.5)
                with contextlib.redirect_stdout(printed):
                    try:
                        exec(source, {"__name__": "__main__"})  # noqa: S102
                    except BaseException:  # noqa: BLE001
                        ending = "crashes"
                results[case.name] = [*printed.getvalue().split("\n"), ending]
            leave()
        os.wait()
        return dict(json.loads(record.read_text()))


def first_difference(right: list[str], wrong: list[str]) -> int | None:
    """The assignments leave explanations and the opening rules to the student."""

    def marked(line: str) -> str:
        return re.sub(
            r"^((Index|Value)Error: |Ultimate|ultimate|Ul\w+ Battle).*", "free", line
        )

    pairs = itertools.zip_longest(right, wrong, fillvalue="")
    return next((at for at, (a, b) in enumerate(pairs) if marked(a) != marked(b)), None)


def marked_lines(lines: list[str]) -> list[str]:
    """The layout around an error of Battle of Ships is the student's too."""
    has_error = any("Error" in line or "kaBOOM" in line for line in lines)
    return [line for line in lines if line or not has_error]


def is_planted(
    finding: dict[str, Any], right: list[str], wrong: list[str], is_literal: bool
) -> bool:
    """Whether `finding` is at the first line that differs, and of a kind that such a line shows."""
    at = first_difference(right, wrong)
    if at is None:
        return finding["outputs"] == ["Battleship.out"] or finding["fault"] in {
            "explanation",
            "file-not-written",
        }
    rest = [line for line in wrong[at:-1] if line.strip()]
    if finding["fault"] in STOPS:
        return wrong[-1] != "ends" or len(rest) <= 1 or len(wrong) > 2 * len(right)
    near = [
        next((it for it in lines[at : at + 3] if it.strip()), "")
        for lines in (right, wrong)
    ]
    parts = [part for line in near for part in (line, line.rpartition(" : ")[2])]
    kinds = {
        kind
        for sign, faults in SIGNS.items()
        for kind in faults
        if any(re.search(sign, it) for it in parts)
    }
    is_slip = finding["habit"] is not None or (
        is_literal and finding["fault"] == "text"
    )
    return abs(finding.get("line", at) - at) <= SCREEN and (
        is_slip or finding["fault"] in kinds
    )


def main(binary: str, seed: str, count: str, pairs: str, *options: str) -> None:
    rng, counts = random.Random(seed), Counter[str]()
    folder = tempfile.TemporaryDirectory()
    scratch = Path(folder.name)
    for game in set(BUILDS.values()):
        command = [binary, "cases", "--game", game, "--seed", seed, str(scratch / game)]
        subprocess.run(command, check=True, capture_output=True)
    cases = {
        build: sorted((scratch / game).iterdir()) for build, game in BUILDS.items()
    }
    sources = {build: (SOLUTIONS / build).read_text() for build in BUILDS}
    right = {build: outputs(sources[build], cases[build]) for build in BUILDS}

    def grade(build: str, source: str) -> Any:
        (scratch / build).write_text(source)
        command = [
            binary,
            "grade",
            str(scratch / build),
            "--cases",
            str(scratch / BUILDS[build]),
            "--json",
            *options,
        ]
        return json.loads(
            subprocess.run(command, check=False, capture_output=True).stdout
        )

    pool = sorted({it for build in BUILDS for it in mutants(build)}, key=str)
    rng.shuffle(pool)
    marked: list[tuple[Mutant, float]] = []
    for mutant in pool:
        if counts["mutants"] == int(count):
            break
        build, source = mutant.build, mutant.apply(sources[mutant.build])
        wrong = outputs(source, cases[build])
        if all(
            first_difference(marked_lines(right[build][it]), marked_lines(wrong[it]))
            is None
            for it in wrong
        ):
            continue
        report = grade(build, source)
        marked.append((mutant, 100 * report["points"] / report["out_of"]))
        first = next((it for it in report["deductions"] if it["cases"]), None)
        told = f"{build}:{mutant.line}: {mutant.text.strip()}\n    {first and (first['cases'][0], first['diagnosis'])}"
        counts["mutants"] += 1
        if not first:
            counts["passed"] += 1
            print("passed:", told, flush=True)
            continue
        name = first["cases"][0]
        findings = next(
            case["findings"] for case in report["cases"] if case["name"] == name
        )
        finding = next(
            it for it in findings if first["diagnosis"].endswith(it["message"])
        )
        is_right = is_planted(
            finding, right[build][name], wrong.get(name, ["hangs"]), mutant.is_literal
        )
        counts["planted"] += is_right
        counts["one deduction"] += len(report["deductions"]) == 1
        if not is_right:
            print("other fault:", told, flush=True)
        if mutant.is_literal or finding["fault"] == "crash":
            line = (finding["source"] or {}).get("line")
            verdict = (
                "none"
                if line is None
                else "near"
                if abs(line - mutant.line) <= NEAR
                else "far"
            )
            counts[f"{'literal' if mutant.is_literal else 'crash'} {verdict}"] += 1
            if verdict != "near":
                print(f"pointer {line}:", told, flush=True)

    both = [
        (a, b)
        for a, b in itertools.combinations(marked, 2)
        if a[0].build == b[0].build and a[0].line != b[0].line
    ]
    for (a, mark_a), (b, mark_b) in rng.sample(both, min(len(both), int(pairs))):
        report = grade(a.build, a.apply(b.apply(sources[a.build])))
        mark = 100 * report["points"] / report["out_of"]
        counts["pairs"] += 1
        if mark > min(mark_a, mark_b) + 1:
            counts["raised"] += 1
            print(f"raised to {mark}: {a} {mark_a}, {b} {mark_b}", flush=True)
    folder.cleanup()
    print(json.dumps(counts, sort_keys=True))


if __name__ == "__main__":
    main(*sys.argv[1:])
