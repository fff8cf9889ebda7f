"""A game, judged shot by shot. docs/review.md explains the measures."""

from __future__ import annotations

import json
from dataclasses import dataclass, field, fields
from typing import Any, Literal

_PLAYERS = {"one": 1, "two": 2}


@dataclass(frozen=True)
class ShotReview:
    """One shot, judged by what was known before it."""

    #: Its place among both players' shots, from 1.
    number: int
    player: int
    cell: str
    hit: bool
    #: Its chance of a hit.
    odds: float
    #: What it added to the expected length of the game, beyond the `advised` shot.
    shots_lost: float
    verdict: Literal["best", "good", "inaccuracy", "mistake", "blunder"]
    advised: str
    #: Why that was better, unless this shot was as good.
    reason: str | None


@dataclass(frozen=True)
class Performance:
    """One player's game in figures."""

    shots: int
    hits: int
    #: The shots that best play takes to sink the fleet, on average.
    par: float
    shots_lost: float
    #: What the rest of the fleet would take.
    shots_needed: float
    #: Par, plus the shots lost, less those taken and those still needed.
    luck_in_shots: float


@dataclass(frozen=True)
class Review:
    """Every shot of a game, and how each player did. It prints as `battleship review` does."""

    shots: list[ShotReview] = field(repr=False)
    #: By player, for those who fired.
    players: dict[int, Performance]
    #: Whether the figures come from a rule of thumb, as they do under most rules.
    rough: bool
    _summary: str = field(repr=False)

    def __str__(self) -> str:
        return self._summary.rstrip()


def read_review(text: str, summary: str) -> Review:
    def taken(kind: type, figures: dict[str, Any]) -> dict[str, Any]:
        return {it.name: figures[it.name] for it in fields(kind)}

    review = json.loads(text)
    shots = [{**shot, "player": _PLAYERS[shot["by"]], "cell": shot["at"]} for shot in review["shots"]]
    players = {_PLAYERS[side]: Performance(**taken(Performance, it)) for side, it in review["players"].items() if it}
    return Review([ShotReview(**taken(ShotReview, shot)) for shot in shots], players, review["rough"], summary)
