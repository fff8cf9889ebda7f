"""How well a fleet hides. docs/hiding.md has the method."""

from __future__ import annotations

from dataclasses import dataclass, field

from . import _native
from ._board import Placement, Ship, as_placed, as_ships
from ._numbers import as_seed
from ._rules import Rules, as_rules


@dataclass(frozen=True)
class Rating:
    """How long a fleet lasts against a mix of good searchers. `print` says it in words.

    Attributes:
        shots: Those that it takes to sink, on average.
        stderr: The standard error of that.
        usual_shots: The same average for random fleets.
        rank: The share of random fleets that it outlasts, which is good to about a tenth.
        found_at: For each ship, the shot that first hits it, on average.
        giveaway: The ship that is found soonest for its length, if any is found early.
    """

    shots: float
    stderr: float
    usual_shots: float
    rank: float
    found_at: dict[Ship, float] = field(repr=False)
    giveaway: Ship | None
    _words: str = field(repr=False)

    def __str__(self) -> str:
        return self._words


def rate(fleet: Placement, rules: Rules | str = "classic") -> Rating:
    """Rates a fleet, on all cores. The first under a set of rules takes a second or two."""
    rules = as_rules(rules)
    figures, placed, found_at, giveaway, words = _native.rate(rules._handle, as_placed(rules, fleet))
    ships = as_ships(placed)
    return Rating(*figures, dict(zip(ships, found_at, strict=True)), None if giveaway is None else ships[giveaway], words)


def suggest(rules: Rules | str = "classic", *, seed: int | None = None) -> list[Ship]:
    """A fleet that hides well. Each seed gives another."""
    return as_ships(_native.suggest(as_rules(rules)._handle, as_seed(seed)))
