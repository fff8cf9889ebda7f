"""Shots, ships, and what one player knows."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from ._rules import Rules


class Shot(NamedTuple):
    """A shot and its answer. `ship` is a name, if the answer gave one. It prints as `E5:sunk=Cruiser`."""

    cell: str
    outcome: Literal["miss", "hit", "sunk"]
    ship: str | None = None

    def __str__(self) -> str:
        return f"{self.cell}:{self.outcome}" + (f"={self.ship}" if self.ship else "")


class Ship(NamedTuple):
    """A ship in its place, with its cells from the top left."""

    name: str
    cells: tuple[str, ...]

    @property
    def direction(self) -> Literal["right", "down"]:
        """The way that it lies from its first cell."""
        return "right" if self.cells[0][1:] == self.cells[-1][1:] else "down"


# Ships to place: each a `Ship`, or a name, a first cell and a direction, as in `("Carrier", "A1", "down")`.
Placement: TypeAlias = Iterable[Ship | tuple[str, str, str]]


def as_placed(rules: Rules, fleet: Placement) -> list[tuple[str, str, str]]:
    ships = list(fleet)
    for ship in ships:
        if not isinstance(ship, Ship) and (isinstance(ship, str) or len(ship) != 3):
            raise TypeError(f'a fleet is a list of ships, each a Ship or such as ("Carrier", "A1", "down"), not {ship!r}')
    return [_placed(rules, ship) if isinstance(ship, Ship) else ship for ship in ships]


def _placed(rules: Rules, ship: Ship) -> tuple[str, str, str]:
    places = sorted(map(rules.locate, ship.cells))
    # The engine knows a name in any spelling, and says if it is none of the fleet's.
    lengths = (it.length for it in rules.fleet if it.name.lower() == ship.name.lower())
    length = next(lengths, len(places))
    for row, column in places[:1]:
        for direction, down, right in (("right", 0, 1), ("down", 1, 0)):
            if places == [(row + step * down, column + step * right) for step in range(length)]:
                return ship.name, rules.cells[row * rules.columns + column], direction
    raise ValueError(f"the {ship.name} needs {length} cells in a line, which {ship.cells!r} are not")


def as_ships(fleet: Iterable[tuple[str, list[str]]]) -> list[Ship]:
    return [Ship(name, tuple(cells)) for name, cells in fleet]


@dataclass(frozen=True)
class Board:
    """All that a player knows of the other's fleet. A bot is given one for each turn.

    Attributes:
        shots: The player's shots so far, in order.
        due: How many cells to call now: one, except in a volley.
        seed: The same through one game. A bot that takes its chances from it can be replayed.
        incoming: The opponent's shots so far, in order.
    """

    rules: Rules
    shots: tuple[Shot, ...] = ()
    due: int = 1
    seed: int = 0
    incoming: tuple[Shot, ...] = ()

    def __post_init__(self) -> None:
        if not isinstance(self.rules, Rules) or not all(isinstance(shot, Shot) for shot in self.shots):
            raise TypeError("a Board takes Rules and Shots; solve also takes a name, and shots as text")

    @property
    def unshot(self) -> list[str]:
        """The cells that may still be shot, in reading order."""
        shot = {shot.cell.upper() for shot in self.shots}
        return [cell for cell in self.rules.cells if cell not in shot]


@dataclass(frozen=True, kw_only=True)
class FinishedGame:
    """What a bot knows when a game has ended.

    Attributes:
        opponent: Their name, if the arena gave one.
        won: None for a draw.
        shots: The bot's own, with those that it fired on after it had lost.
        incoming: The opponent's.
        fleet: The bot's own.
        revealed: The opponent's fleet, if it was shown.
    """

    rules: Rules
    opponent: str | None
    won: bool | None
    shots: tuple[Shot, ...]
    incoming: tuple[Shot, ...]
    fleet: list[Ship]
    revealed: list[Ship] | None


def as_shots(shots: Iterable[tuple[str, Literal["miss", "hit", "sunk"], str | None]]) -> tuple[Shot, ...]:
    return tuple(Shot(*shot) for shot in shots)
