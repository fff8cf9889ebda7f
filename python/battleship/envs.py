"""Gymnasium environments, in which one player sinks a random fleet.

    gymnasium.make("battleship.envs:Battleship-v0", rules="classic")
    gymnasium.make_vec("battleship.envs:Battleship-v0", num_envs=256)

An action is a cell's number, `row * columns + column`, and each step's reward is -1. An observation
is planes of 0 and 1, each the shape of the board: misses, hits, the hits that sank a ship, the cells
called in a volley that is not yet answered, and then for each class of the fleet the hits that named it.
"""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

try:
    import gymnasium
    import numpy as np
    from gymnasium.vector.utils import batch_space
    from numpy.typing import NDArray
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("battleship.envs needs Gymnasium: pip install gymnasium", name=error.name) from error

from ._board import Board, Shot, as_placed
from ._native import Boards
from ._numbers import as_seed, within
from ._rules import Rules, as_rules

__all__ = ["BattleshipEnv", "BattleshipVectorEnv"]

_Planes: TypeAlias = NDArray[np.int8]
_Info: TypeAlias = dict[str, Any]

_MOST_ENVS = 65_536
# A step may waste its shot, so an episode could go on for ever.
_STEPS_A_CELL = 10
# For water that is not shot, a miss, a hit, a sinking and a cell of the volley.
_MARKS = ".oX#?"
_COLOURS = [(217, 234, 244), (81, 120, 150), (207, 63, 30), (38, 50, 63), (240, 200, 60)]


class _Sea:
    """What both environments are: boards in the engine, and what is seen of them."""

    def __init__(self, rules: Rules | str, lead: tuple[int, ...], odds: bool, most_steps: int | None = None) -> None:
        self.rules, self._lead, self._has_odds = as_rules(rules), lead, odds
        usual = _STEPS_A_CELL * len(self.rules.cells)
        self._most_steps = usual if most_steps is None else within("max_episode_steps", most_steps, 1, 2**31)
        planes = (Boards.PLANES + len(self.rules.fleet), self.rules.rows, self.rules.columns)
        self.observation_space = gymnasium.spaces.Box(0, 1, planes, np.int8)
        self.action_space = gymnasium.spaces.Discrete(len(self.rules.cells))
        self._shapes = ((*lead, *planes), (*lead, len(self.rules.cells)))
        self._boards: Boards | None = None

    @property
    def boards(self) -> Boards:
        if self._boards is None:
            raise gymnasium.error.ResetNeeded("call reset first")
        return self._boards

    def _fleets(self, options: _Info) -> list[list[tuple[str, str, str]]]:
        """One for each board, or none."""
        count, known = self._lead[0] if self._lead else 1, ["fleet", "fleets"][: 1 + len(self._lead)]
        if len(options) > 1 or not options.keys() <= set(known):
            raise ValueError(f"the options of reset may have {' or '.join(map(repr, known))}, not {list(options)}")
        if "fleet" in options:
            return [as_placed(self.rules, options["fleet"])] * count
        fleets = [as_placed(self.rules, fleet) for fleet in options.get("fleets", [])]
        if options and len(fleets) != count:
            raise ValueError(f"{count} fleets are needed, not {len(fleets)}")
        return fleets

    def reset(
        self, seeds: Sequence[int | None] | None, generator: np.random.Generator, options: _Info | None
    ) -> tuple[_Planes, _Info]:
        fleets = self._fleets(options or {})
        if seeds is None and self._boards is not None:
            self._boards.begin_next()
        else:
            drawn = generator.integers(1 << 53, size=self._lead or 1).tolist()
            chosen = [as_seed(own if seed is None else seed) for seed, own in zip(seeds or drawn, drawn, strict=True)]
            self._boards = Boards(self.rules._handle, chosen, self._most_steps)
        self._boards.set_fleets(fleets)
        return self.show(self._boards.seen())[:2]

    def show(self, seen: list[bytearray]) -> tuple[_Planes, _Info, bytearray]:
        planes, mask, states = seen
        info: _Info = {"action_mask": np.ndarray(self._shapes[1], np.int8, mask)}
        if self._has_odds:
            info["odds"] = np.ndarray((*self._lead, self.rules.rows, self.rules.columns), np.float64, self.boards.odds())
        return np.ndarray(self._shapes[0], np.int8, planes), info, states

    def mask(self) -> NDArray[np.bool_]:
        return np.ndarray(self._shapes[1], np.bool_, self.boards.seen()[1])


class BattleshipEnv(gymnasium.Env[_Planes, Any]):
    """One board. `info` has `action_mask`, and with `odds=True` also `odds`, as from `battleship.solve`.

    A cell that has been shot wastes its step. An episode is truncated after ten steps for each cell.
    """

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}  # noqa: RUF012

    def __init__(self, rules: Rules | str = "classic", odds: bool = False, render_mode: str | None = None) -> None:
        if render_mode not in (None, "ansi", "rgb_array"):
            raise ValueError(f"{render_mode!r} is no render mode: use 'ansi' or 'rgb_array'")
        self._sea, self._is_over, self.render_mode = _Sea(rules, (), odds), False, render_mode
        self.rules = self._sea.rules
        self.observation_space, self.action_space = self._sea.observation_space, self._sea.action_space

    def reset(self, *, seed: int | None = None, options: _Info | None = None) -> tuple[_Planes, _Info]:
        """Begins an episode. Those after a `seed` have the fleets of `battleship.measure` with that seed.

        `options={"fleet": ships}` gives this episode a fleet of your own.
        """
        super().reset(seed=seed)
        self._is_over = False
        return self._sea.reset(None if seed is None else [seed], self.np_random, options)

    def step(self, action: Any) -> tuple[_Planes, float, bool, bool, _Info]:
        """Shoots one cell, or under salvo rules adds it to the volley."""
        if self._is_over:
            raise gymnasium.error.ResetNeeded("the episode has ended: call reset")
        packed = within("an action", action, 0, len(self.rules.cells) - 1).to_bytes(8, sys.byteorder)
        planes, info, (state,) = self._sea.show(self._sea.boards.step(packed))
        is_sunk, is_cut_short = state == Boards.SUNK, state == Boards.CUT_SHORT
        self._is_over = is_sunk or is_cut_short
        return planes, -1.0, is_sunk, is_cut_short, info

    @property
    def board(self) -> Board:
        """The answers so far, for `battleship.solve` or a bot. `rules.cells.index(cell)` is a cell's action."""
        shots, due = self._sea.boards.shots(0) or ([], 0)
        return Board(self.rules, tuple(map(Shot._make, shots)), due)

    def action_masks(self) -> NDArray[np.bool_]:
        """The action mask as booleans, by the name that Stable-Baselines3 looks for."""
        return self._sea.mask()

    def render(self) -> Any:
        """The board as a picture, or as text: `o` a miss, `X` a hit, `#` a sinking and `?` a cell of the volley."""
        if self.render_mode is None:
            return None
        planes = np.ndarray(self._sea._shapes[0], np.int8, self._sea.boards.seen()[0])
        kinds = planes[0] + 2 * planes[1] + planes[2] + 4 * planes[3]
        if self.render_mode == "rgb_array":
            return np.array(_COLOURS, np.uint8)[kinds].repeat(32, axis=0).repeat(32, axis=1)
        return "\n".join(" ".join(_MARKS[kind] for kind in row) for row in kinds)


class BattleshipVectorEnv(gymnasium.vector.VectorEnv[_Planes, Any, Any]):
    """Many boards, stepped in one call to the engine. The step after an episode's end begins the next."""

    metadata = {"render_modes": [], "autoreset_mode": gymnasium.vector.AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        rules: Rules | str = "classic",
        odds: bool = False,
        render_mode: None = None,
        max_episode_steps: int | None = None,
    ) -> None:
        if render_mode is not None:
            raise ValueError("the vector form does not render: use vectorization_mode='sync'")
        self.num_envs = within("num_envs", num_envs, 1, _MOST_ENVS)
        self._sea = _Sea(rules, (self.num_envs,), odds, max_episode_steps)
        self.rules = self._sea.rules
        self.single_observation_space, self.single_action_space = self._sea.observation_space, self._sea.action_space
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def _flagged(self, info: _Info) -> _Info:
        """Gymnasium asks that each key says which environments have it."""
        return info | {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}

    def reset(self, *, seed: int | Iterable[int | None] | None = None, options: _Info | None = None) -> tuple[_Planes, _Info]:
        """Begins an episode on every board. One `seed` stands for `seed`, `seed + 1` and so on.

        `options` may give these episodes one `"fleet"`, or `"fleets"` with one for each board.
        """
        given = seed if seed is None or isinstance(seed, Iterable) else range(seed, seed + self.num_envs)
        seeds = None if given is None else list(given)
        if seeds is not None and len(seeds) != self.num_envs:
            raise ValueError(f"{self.num_envs} seeds are needed, not {len(seeds)}")
        if options and "reset_mask" in options:
            raise ValueError("boards cannot be reset one by one: each begins again by itself")
        super().reset(seed=None if seeds is None or seeds[0] is None else as_seed(seeds[0]))
        planes, info = self._sea.reset(seeds, self.np_random, options)
        return planes, self._flagged(info)

    def step(self, actions: Any) -> tuple[_Planes, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], _Info]:
        """Takes one action on each board."""
        if np.ndim(actions) != 1:
            raise ValueError(f"the actions must have the shape ({self.num_envs},), not {np.shape(actions)}")
        packed = np.asarray(actions).astype(np.int64, casting="same_kind", copy=False).tobytes()
        planes, info, ends = self._sea.show(self._sea.boards.step(packed))
        states = np.frombuffer(ends, np.uint8)
        rewards = np.where(states == Boards.BEGUN, 0.0, -1.0)
        return planes, rewards, states == Boards.SUNK, states == Boards.CUT_SHORT, self._flagged(info)

    def action_masks(self) -> NDArray[np.bool_]:
        """The action mask of every board."""
        return self._sea.mask()


gymnasium.register(
    "Battleship-v0",
    entry_point=f"{__name__}:BattleshipEnv",
    vector_entry_point=f"{__name__}:BattleshipVectorEnv",
)
