"""Bots, each of which is one function."""

from __future__ import annotations

import contextlib
import math
import signal
import statistics
import sys
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeAlias

from . import _native
from ._board import Board, FinishedGame, Placement, Ship, as_placed, as_ships, as_shots
from ._game import Game
from ._numbers import as_seed, within
from ._rules import Rules, as_rules, wrap

if TYPE_CHECKING:
    from ._native import _Aim, _Learn

# Given what it knows, a bot returns a cell, or `board.due` cells in a volley.
Bot: TypeAlias = Callable[[Board], str | Iterable[str]]

MOST_GAMES = 10_000_000


@dataclass(frozen=True)
class _BuiltIn:
    __name__: str

    def __call__(self, board: Board) -> list[str]:
        shots, due = [str(shot) for shot in board.shots], within("due", board.due, 0, len(board.rules.cells))
        return _native.choose(self.__name__, board.rules._handle, shots, due, as_seed(board.seed))


def bot(name: str) -> Callable[[Board], list[str]]:
    """A built-in bot: "random", "hunter", "density" or "admiral". Its name will do wherever a bot is wanted.

    >>> from battleship import Shot
    >>> bot("admiral")(Board(Rules.named("classic"), (Shot("A1", "hit"), Shot("A2", "miss"))))
    ['B1']
    """
    built_in = _BuiltIn(name)
    built_in(Board(as_rules("classic"), due=0))
    return built_in


def _as_bot(player: Bot | str) -> Bot:
    if isinstance(player, str):
        return bot(player)
    if callable(player):
        return player
    raise TypeError(f"a bot must be a function or a name, not {type(player).__name__}")


def _name(player: Bot) -> str:
    return str(getattr(player, "__name__", type(player).__name__))


def _call(player: Bot, board: Board) -> list[str]:
    answer = player(board)
    cells = list(answer) if isinstance(answer, Iterable) and not isinstance(answer, str) else [answer]
    if not all(isinstance(cell, str) for cell in cells):
        raise TypeError(f'{_name(player)} returned {answer!r}, but a cell is a name such as "E5"')
    if len(cells) != board.due:
        raise ValueError(f"{_name(player)} returned {answer!r}, but board.due is {board.due}")
    return cells


def _aim(player: Bot) -> _Aim:
    return lambda rules, shots, incoming, due, seed: _call(player, Board(wrap(rules), as_shots(shots), due, seed, as_shots(incoming)))


def _learn(learn: Callable[[FinishedGame], object]) -> _Learn:
    return lambda rules, opponent, won, shots, incoming, fleet, revealed: learn(
        FinishedGame(
            rules=wrap(rules),
            opponent=opponent,
            won=won,
            shots=as_shots(shots),
            incoming=as_shots(incoming),
            fleet=as_ships(fleet),
            revealed=None if revealed is None else as_ships(revealed),
        )
    )


@dataclass(frozen=True, kw_only=True)
class Measurement:
    """How many shots a bot needs to sink a fleet.

    Attributes:
        stderr: The standard error of the mean. One game has none, and gives NaN.
        shots: Those of each game.
    """

    mean: float
    stderr: float
    seed: int
    shots: list[int] = field(repr=False)


def measure(
    bot: Bot | str,
    rules: Rules | str = "classic",
    *,
    games: int | None = None,
    seed: int | None = None,
    fleets: Iterable[Placement] | None = None,
) -> Measurement:
    """Has a bot sink `games` random fleets, or 1,000. One seed gives every bot the fleets of `battleship simulate`.

    Given `fleets`, it meets those in turn instead: once each, unless `games` says otherwise.

    >>> measure(lambda board: board.unshot[0], games=20, seed=1).mean > 80
    True
    """
    player, rules = _as_bot(bot), as_rules(rules)
    fleets = None if fleets is None else list(fleets)
    if any(isinstance(fleet, Ship) for fleet in fleets or []):
        raise TypeError("fleets is a list of fleets: give one as [fleet]")
    handle, placed = rules._handle, [] if fleets is None else [as_placed(rules, fleet) for fleet in fleets]
    if fleets is not None and not placed:
        raise ValueError("fleets is empty")
    games, seed = within("games", (len(placed) or 1000) if games is None else games, 1, MOST_GAMES), as_seed(seed)
    if isinstance(player, _BuiltIn):
        shots = _native.measure_built_in(player.__name__, handle, games, seed, placed)
    else:
        shots = _native.measure(_aim(player), handle, games, seed, placed)
    stderr = statistics.stdev(shots) / math.sqrt(games) if games > 1 else math.nan
    return Measurement(mean=statistics.fmean(shots), stderr=stderr, seed=seed, shots=shots)


def play(
    one: Bot | str,
    two: Bot | str,
    rules: Rules | str = "classic",
    *,
    seed: int | None = None,
    fleets: tuple[Placement | None, Placement | None] = (None, None),
) -> Game:
    """Plays a whole game between two bots. `one` shoots first. A fleet of their own that is not given is random.

    >>> play("admiral", "random", seed=1).winner
    1
    """
    players = {1: _as_bot(one), 2: _as_bot(two)}
    game = Game(rules, fleets=fleets, names=(_name(players[1]), _name(players[2])), seed=seed)
    for number, player in players.items():
        game._handle.seat_bot(number, isinstance(player, _BuiltIn))
    while number := game.turn or 0:
        game.fire(_call(players[number], game.board(number)))
    return game


def serve(
    bot: Bot | str,
    *,
    fleet: Callable[[Rules, int], Placement] | None = None,
    learn: Callable[[FinishedGame], object] | None = None,
    name: str | None = None,
    version: str = "1",
) -> None:
    """Makes this program a bot for `battleship arena` and `battleship play`, until its input ends.

    `fleet(rules, seed)` places its ships, which otherwise lie at random. `learn` is given each game as it
    ends, and its time counts towards the next answer. What it prints from here on goes
    to its log. Print nothing before, since standard output is how it speaks to the arena.
    """
    player = _as_bot(bot)
    place = None if fleet is None else lambda rules, seed: as_placed(wrap(rules), fleet(wrap(rules), seed))
    if sys.stdin.isatty():
        print('Waiting for the arena. Enter this bot with: battleship arena match "python THIS_FILE" density', file=sys.stderr)
    with contextlib.ExitStack() as stack:
        stack.enter_context(contextlib.redirect_stdout(sys.stderr))
        # Python would hold Ctrl-C back until the next message came.
        if threading.current_thread() is threading.main_thread():
            stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_DFL))
        _native.serve(_aim(player), place, None if learn is None else _learn(learn), name or _name(player), version)
