"""A game between two players, and its record."""

from __future__ import annotations

import os
import random
from collections.abc import Iterable
from typing import Any

from . import _native
from ._board import Board, Placement, Ship, Shot, as_placed, as_ships, as_shots
from ._numbers import as_seed, within
from ._review import Review, read_review
from ._rules import Rules, as_rules, wrap


class Game:
    """A game between players 1 and 2. A move that is refused raises `ValueError`, and changes nothing.

    A fleet that is not given is drawn from `seed`.

    >>> game = Game("classic", seed=1)
    >>> [shot] = game.fire("E5")
    >>> game.turn, len(game.board(1).unshot)
    (2, 99)
    """

    def __init__(
        self,
        rules: Rules | str = "classic",
        *,
        fleets: tuple[Placement | None, Placement | None] = (None, None),
        names: tuple[str, str] = ("Player 1", "Player 2"),
        first: int = 1,
        seed: int | None = None,
    ) -> None:
        rules, self._seed = as_rules(rules), as_seed(seed)
        placed = [None if fleet is None else as_placed(rules, fleet) for fleet in fleets]
        self._handle = _native.Game(rules._handle, names, placed, _player(first), self._seed)

    @staticmethod
    def from_record(record: str | bytes) -> Game:
        """The game in the text of a record or a save."""
        return _restore(record.encode() if isinstance(record, str) else record, 0)

    @staticmethod
    def load(path: str | os.PathLike[str]) -> Game:
        """The game in a file from the command, the arena or the browser."""
        with open(os.fspath(path), "rb") as file:
            return Game.from_record(file.read(_native.Game.MAX_RECORD_SIZE + 1))

    def to_record(self) -> str:
        """The text of its record, which holds both fleets."""
        return self._handle.to_record()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes its record, which `battleship review` and the browser can open."""
        with open(os.fspath(path), "wb") as file:
            file.write(self.to_record().encode())

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.to_record().encode(), self._seed)

    def __repr__(self) -> str:
        shots = sum(len(self._handle.shots(player)) for player in (1, 2))
        return f"<Game of {self.names[0]!r} and {self.names[1]!r}, {'over' if self.is_over else 'open'}, shots: {shots}>"

    @property
    def rules(self) -> Rules:
        """The rules in play."""
        return wrap(self._handle.rules())

    @property
    def seed(self) -> int:
        """With this, `Game` and `play` make the same game again. A game that was loaded has 0."""
        return self._seed

    @property
    def names(self) -> tuple[str, str]:
        """Those of players 1 and 2."""
        one, two = self._handle.names()
        return one, two

    @property
    def turn(self) -> int | None:
        """The player who must shoot, or None once the game is over."""
        turn = self._handle.turn()
        return turn[0] if turn else None

    @property
    def is_over(self) -> bool:
        """Whether it has been won or drawn."""
        return self._handle.ending()[0]

    @property
    def winner(self) -> int | None:
        """None in a draw, and until the end."""
        return self._handle.ending()[1]

    def board(self, player: int) -> Board:
        """What `player` knows of the other's fleet. Its `due` is 0 unless it is their turn."""
        shots, incoming = (as_shots(self._handle.shots(it)) for it in (_player(player), 3 - player))
        shooter, due = self._handle.turn() or (None, 0)
        # A bot must not be able to work out the fleets from its seed.
        seed = random.Random(f"{self._seed} {player}").getrandbits(53)
        return Board(self.rules, shots, due if shooter == player else 0, seed, incoming)

    def fleet(self, player: int) -> list[Ship] | None:
        """The ships of `player`, or None if the record does not have them."""
        ships = self._handle.fleet(_player(player))
        return None if ships is None else as_ships(ships)

    def fire(self, cells: str | Iterable[str]) -> list[Shot]:
        """Fires one cell, or the cells of a volley, for whoever must shoot, and returns the answers."""
        return [Shot(*shot) for shot in self._handle.fire([cells] if isinstance(cells, str) else list(cells))]

    def resign(self, player: int) -> None:
        """Ends the game, with the other player as its winner."""
        self._handle.resign(_player(player))

    def review(self) -> Review:
        """Judges every shot so far, on all cores."""
        return read_review(*self._handle.review())


def _player(player: int) -> int:
    return within("a player", player, 1, 2)


def _restore(record: bytes, seed: int) -> Game:
    game = object.__new__(Game)
    game._handle, game._seed = _native.Game.from_record(record), seed
    return game
