"""Reads what `solve` and `layouts` are asked: a position, and what is assumed of the fleet."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple, TypeAlias

from . import _native
from ._board import Board, Shot
from ._numbers import as_seed
from ._rules import Rules, as_rules

# Shots in order, such as `["E5:miss", "F6:hit"]`; the same in one string; or a `Board`.
History: TypeAlias = Iterable[str | Shot] | str | Board
# Text as `solve --grid` reads it, or rows of "-", "O" and "X", or of 0, -1 and 1 for the same.
Grid: TypeAlias = str | Iterable[Iterable[str | int]]
# A name, or by row and column the weight of a ship's being on each cell.
Prior: TypeAlias = Literal["uniform", "human"] | Iterable[Iterable[float]]

_MARKS: dict[Any, str] = {0: "-", -1: "O", 1: "X"} | {mark: mark for mark in "-.OXox"}


class Question(NamedTuple):
    rules: Rules
    words: list[str]
    grid: str | None
    exact: bool
    human: bool
    weights: list[list[float]]
    seed: int

    @property
    def handle(self) -> _native.Rules:
        return self.rules._handle


def read(
    shots: History, rules: Rules | str | None, grid: Grid | None, sunk: Iterable[str], exact: bool, prior: Prior, seed: int | None
) -> Question:
    if isinstance(shots, Board):
        if rules is not None and as_rules(rules) != shots.rules:
            raise ValueError("a Board has rules of its own, and these differ")
        rules, shots = shots.rules, shots.shots
    rules = as_rules("classic" if rules is None else rules)
    words = [shots] if isinstance(shots, str) else [_word(shot) for shot in shots]
    if isinstance(sunk, Mapping):
        sunk = [f"{name}={cells}" for name, cells in sunk.items()]
    ships = [sunk] if isinstance(sunk, str) else list(sunk)
    if words if grid is not None else ships:
        raise ValueError("give either shots in order, or a grid and the ships that have sunk")
    if isinstance(prior, str) and prior not in ("uniform", "human"):
        raise ValueError(f"{prior!r} is no prior: use 'uniform', 'human' or a weight for each cell")
    is_human, weights = (prior == "human", []) if isinstance(prior, str) else (False, _weights(rules, prior))
    text = grid if grid is None or isinstance(grid, str) else _text(rules, grid)
    return Question(rules, words or ships, text, bool(exact), is_human, weights, as_seed(seed))


def _word(shot: str | Shot) -> str:
    if isinstance(shot, str):
        return shot
    if len(shot) not in (2, 3) or not isinstance(shot[0], str):
        raise TypeError('a shot is a Shot or such as "E5:miss"; give an array of marks as grid=')
    return str(Shot(*shot))


def _rows(rules: Rules, what: str, array: Any) -> list[list[Any]]:
    shape = f"{what} needs {rules.rows} rows of {rules.columns}"
    try:
        rows = [list(row) for row in array]
    except TypeError:
        raise TypeError(shape) from None
    if len(rows) != rules.rows or any(len(row) != rules.columns for row in rows):
        raise ValueError(shape)
    return rows


def _text(rules: Rules, grid: Grid) -> str:
    def mark(value: Any) -> str:
        if value not in _MARKS:
            raise ValueError(f"{value!r} is no mark: use '-', 'O' and 'X', or 0, -1 for a miss and 1 for a hit")
        return _MARKS[value]

    rows = list(grid) if isinstance(grid, Iterable) else grid
    # Lines of text are the same picture, joined or not.
    if isinstance(rows, list) and all(isinstance(row, str) for row in rows):
        return "\n".join(map(str, rows))
    return "\n".join(f"{number} {''.join(map(mark, row))}" for number, row in enumerate(_rows(rules, "a grid", rows), 1))


def _weights(rules: Rules, prior: Prior) -> list[list[float]]:
    rows = [[float(weight) for weight in row] for row in _rows(rules, "a prior", prior)]
    if not all(0 <= weight < math.inf for row in rows for weight in row):
        raise ValueError("each weight of a prior must be a finite number, and not below 0")
    return rows
