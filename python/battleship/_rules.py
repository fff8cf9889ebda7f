"""Rules: a board, a fleet, and how turns and answers go."""

from __future__ import annotations

import functools
import json
import operator
import os
import string
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any, Literal

from . import _native


@dataclass(frozen=True)
class ShipClass:
    """One kind of ship in a fleet, with how many there are."""

    name: str
    length: int
    count: int = 1


@dataclass(frozen=True)
class Rules:
    """The rules of a game. Wherever rules are wanted, the name of a set will do too.

    The fields are those of a rules file. Rules that cannot be played raise `ValueError`.

    >>> Rules(6, 6, [("Ferry", 3), ("Canoe", 2, 2)], touching="never").cells[:3]
    ('A1', 'B1', 'C1')
    >>> Rules.named("russian").fleet[0].length
    4
    """

    rows: int
    columns: int
    fleet: tuple[ShipClass, ...]
    touching: Literal["allowed", "corners", "never"]
    sinkings: Literal["by-class", "every-hit", "unnamed", "silent"]
    turn: Literal["one-shot", "again-on-hit", "salvo"]
    volley: int | None
    finish_round: bool
    if TYPE_CHECKING:
        _handle: _native.Rules

    def __init__(
        self,
        rows: int,
        columns: int,
        fleet: Iterable[ShipClass | tuple[str, int] | tuple[str, int, int]],
        *,
        touching: Literal["allowed", "corners", "never"] = "allowed",
        sinkings: Literal["by-class", "every-hit", "unnamed", "silent"] = "by-class",
        turn: Literal["one-shot", "again-on-hit", "salvo"] = "one-shot",
        volley: int | None = None,
        finish_round: bool = False,
    ) -> None:
        classes = [asdict(_as_class(ships)) for ships in fleet]
        spec = {"rows": rows, "columns": columns, "fleet": classes, "touching": touching, "sinkings": sinkings}
        spec |= {"turn": turn, "volley": volley, "finish_round": finish_round}
        for name, number in [*spec.items(), *(item for ships in classes for item in ships.items())]:
            if isinstance(number, int) and number < 0:
                raise ValueError(f"{name} cannot be {number}")
        self._adopt(_native.Rules(json.dumps(spec, default=operator.index)))

    def _adopt(self, handle: _native.Rules) -> Rules:
        spec = json.loads(handle.json())
        fleet = tuple(ShipClass(**ships) for ships in spec["fleet"])
        vars(self).update({"volley": None, **spec, "fleet": fleet, "_handle": handle})
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _from_json, (self._handle.json(),)

    @staticmethod
    def names() -> list[str]:
        """The names of the built-in rule sets."""
        return _native.Rules.names()

    @staticmethod
    def named(name: str) -> Rules:
        """One of the built-in rule sets."""
        return _named(name)

    @staticmethod
    def load(path: str | os.PathLike[str]) -> Rules:
        """The rules in a TOML rules file."""
        with open(os.fspath(path), "rb") as file:
            return wrap(_native.Rules.from_toml(file.read(_native.Rules.MAX_FILE_SIZE + 1)))

    @property
    def name(self) -> str | None:
        """The name of the built-in set that these rules are, if any."""
        return self._handle.name()

    @functools.cached_property
    def cells(self) -> tuple[str, ...]:
        """Every cell, in reading order."""
        letters = string.ascii_uppercase[: self.columns]
        return tuple(f"{letter}{row + 1}" for row in range(self.rows) for letter in letters)

    def locate(self, cell: str) -> tuple[int, int]:
        """The row and column of a cell, from 0.

        >>> Rules.named("classic").locate("B7")
        (6, 1)
        """
        name = cell.upper().strip() if isinstance(cell, str) else None
        if name is None or name not in self.cells:
            raise ValueError(f"{cell!r} is no cell of this board: they are A1 to {self.cells[-1]}")
        return divmod(self.cells.index(name), self.columns)


def _as_class(ships: object) -> ShipClass:
    if isinstance(ships, ShipClass):
        return ships
    if isinstance(ships, tuple | list) and len(ships) in (2, 3):
        return ShipClass(*ships)
    raise TypeError(f"a fleet is a list of (name, length) or (name, length, count), and {ships!r} is neither")


_known: dict[str, Rules] = {}


def wrap(handle: _native.Rules) -> Rules:
    """A bot is given its rules at every shot, so the last ones are kept."""
    text = handle.json()
    rules = _known.get(text)
    if rules is None:
        _known.clear()
        rules = _known[text] = object.__new__(Rules)._adopt(handle)
    return rules


def _from_json(text: str) -> Rules:
    return wrap(_native.Rules(text))


@functools.cache
def _named(name: str) -> Rules:
    return wrap(_native.Rules.named(name))


def as_rules(rules: Rules | str) -> Rules:
    if isinstance(rules, Rules):
        return rules
    if isinstance(rules, str):
        return _named(rules)
    raise TypeError(f"rules must be a name or Rules, not {type(rules).__name__}; Rules.load reads a file")
