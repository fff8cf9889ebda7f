"""What a history of shots, or a marked grid, tells of the fleet."""

from __future__ import annotations

import functools
import importlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from . import _native
from ._board import Ship, as_ships
from ._numbers import within
from ._question import Grid, History, Prior, Question, read
from ._rules import Rules

MOST_LAYOUTS = 1_000_000


@dataclass(frozen=True)
class Solution:
    """The chance of a ship on each cell. In a notebook it shows as a heat map.

    Attributes:
        odds: By row and then column: 1 on a hit, and 0 on a miss. `numpy.array` takes it as it is.
        layouts: How many layouts fit the shots, or None if they were sampled or weighted.
        best: The likeliest cell that has not been shot, or None once the fleet is sunk. See `advised` too.
        stderr: The largest standard error of any cell's odds. It is 0 when they are exact.
    """

    rules: Rules = field(repr=False)
    odds: list[list[float]] = field(repr=False)
    layouts: int | None
    best: str | None
    stderr: float
    _is_shot: bytes = field(repr=False)
    _question: Question = field(repr=False, compare=False)

    @property
    def exact(self) -> bool:
        """Whether every layout was counted."""
        return self.stderr == 0

    def at(self, cell: str) -> float:
        """The odds of one cell, such as "E5"."""
        row, column = self.rules.locate(cell)
        return self.odds[row][column]

    @property
    def ranked(self) -> list[str]:
        """The cells that have not been shot, the likeliest first."""
        chances = {cell: round(chance, 12) for cell, chance, is_shot in self._cells() if not is_shot}
        return sorted(chances, key=lambda cell: (cell != self.best, -chances[cell]))

    @functools.cached_property
    def advised(self) -> list[str]:
        """The coach's shot, which need not be the likeliest, or under salvo its whole volley."""
        return _native.advise(self._question)

    @functools.cached_property
    def ships(self) -> dict[str, list[list[float]]]:
        """By the name that the rules give a ship, its odds on each cell. They add up to `odds`."""
        grids = _native.odds_by_ship(self._question)
        return {ships.name: grid for ships, grid in zip(self.rules.fleet, grids, strict=True)}

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return importlib.import_module("numpy").array(self.odds, dtype)

    def _cells(self) -> Iterable[tuple[str, float, int]]:
        return zip(self.rules.cells, (chance for row in self.odds for chance in row), self._is_shot, strict=True)

    def _table(self) -> list[list[tuple[str, float | None]]]:
        """The label of each square, headings included, with its share of the best odds if it is unshot."""
        highest, columns = self.at(self.best) if self.best else 1.0, self.rules.columns
        squares: list[tuple[str, float | None]] = []
        for cell, chance, is_shot in self._cells():
            label = f"[{100 * chance:.0f}]" if cell == self.best else f"{100 * chance:.0f}" if chance else "."
            squares.append(("X" if chance else "o", None) if is_shot else (label, chance / highest))
        letters: list[tuple[str, float | None]] = [(cell[0], None) for cell in (" ", *self.rules.cells[:columns])]
        rows = range(self.rules.rows)
        return [letters] + [[(str(row + 1), None), *squares[row * columns : (row + 1) * columns]] for row in rows]

    def __str__(self) -> str:
        return "\n".join("".join(label.rjust(5) for label, _ in row)[3:] for row in self._table())

    def _repr_html_(self) -> str:
        def square(label: str, share: float | None) -> str:
            heat = "" if share is None else f";color:#000;background:hsl(172,65%,{97 - 52 * share:.0f}%)"
            return f'<td style="width:2.6em;height:2.6em;padding:0;text-align:center{heat}">{label}</td>'

        rows = "".join(f"<tr>{''.join(square(*it) for it in row)}</tr>" for row in self._table())
        caption = "Odds in percent" + ("" if self.exact else f", within about {200 * self.stderr:.1f}")
        return f'<table style="border-collapse:collapse"><caption>{caption}</caption>{rows}</table>'


def solve(
    shots: History = (),
    rules: Rules | str | None = None,
    *,
    grid: Grid | None = None,
    sunk: Iterable[str] = (),
    exact: bool = False,
    prior: Prior = "uniform",
    seed: int = 0,
) -> Solution:
    """The odds after `shots`, under classic rules unless others are given.

    Where the order of the shots is not known, give a `grid` instead, and each ship that has `sunk`: by its
    name, one of its cells, or as in "cruiser=C3-C5". A grid is text, or an array of "-", "O" and "X", or of
    0, -1 for a miss and 1 for a hit.

    A position that is too large to count at once is sampled, from `seed`. With `exact` it is counted
    however long that takes. The prior "human" weights layouts as people place them, and an array weights
    each by the product of its cells' weights.
    Shots that cannot all be true raise `ImpossibleError`, which names the first at fault.

    >>> solve(["A1:hit", "A2:miss"]).at("B1")
    1.0
    """
    question = read(shots, rules, grid, sunk, exact, prior, seed)
    return Solution(question.rules, *_native.solve(question), question)


def layouts(
    shots: History = (),
    rules: Rules | str | None = None,
    *,
    grid: Grid | None = None,
    sunk: Iterable[str] = (),
    count: int = 1,
    exact: bool = False,
    prior: Prior = "uniform",
    seed: int | None = None,
) -> list[list[Ship]]:
    """Draws `count` fleets that fit `shots`, each on its own, with every layout equally likely.

    `grid`, `sunk` and `prior` are as for `solve`. `exact` allows a count more memory, where one is needed.

    >>> [fleet] = layouts(["A1:hit", "B1:sunk=destroyer"], seed=1)
    >>> Ship("Destroyer", ("A1", "B1")) in fleet
    True
    """
    question = read(shots, rules, grid, sunk, exact, prior, seed)
    return [as_ships(fleet) for fleet in _native.layouts(question, within("count", count, 0, MOST_LAYOUTS))]
