"""A game, judged shot by shot. docs/review.md explains the measures."""

from __future__ import annotations

import json
from dataclasses import dataclass, field, fields
from typing import Any, Literal

_PLAYERS = {"one": 1, "two": 2}


@dataclass(frozen=True, kw_only=True)
class ShotReview:
    """One shot, judged by what was known before it.

    Attributes:
        number: Its place among both players' shots, from 1. The summary counts each player's own.
        odds: Its chance of a hit.
        shots_lost: What it added to the expected length of the game, beyond the `advised` shot.
        reason: Why that was better, unless this shot was as good.
        fault: The kind of mistake that the reason names, such as "hit-left".
        best: The likeliest cell on offer, which need not be the advised one.
        stderr: The largest standard error of the odds.
    """

    number: int
    player: int
    cell: str
    hit: bool
    odds: float
    shots_lost: float
    verdict: Literal["best", "good", "inaccuracy", "mistake", "blunder"]
    advised: str
    reason: str | None
    fault: str | None
    best: str
    best_odds: float
    stderr: float


@dataclass(frozen=True, kw_only=True)
class Performance:
    """One player's game in figures.

    Attributes:
        par: The shots that best play takes to sink the fleet, on average.
        shots_needed: What the rest of the fleet would take.
        luck_in_shots: Par, plus the shots lost, less those taken and those still needed.
        skill: The odds taken, as a share of those on offer.
        expected_hits: The sum of the shots' odds.
    """

    shots: int
    hits: int
    par: float
    shots_lost: float
    shots_needed: float
    luck_in_shots: float
    skill: float
    expected_hits: float


@dataclass(frozen=True, kw_only=True)
class Review:
    """Every shot of a game, and how each player did. It prints as `battleship review` does.

    Attributes:
        players: By player, for those who fired.
        rough: Whether the figures are rough, as they are under volleys and most rules.
    """

    shots: list[ShotReview] = field(repr=False)
    players: dict[int, Performance]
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
    return Review(shots=[ShotReview(**taken(ShotReview, it)) for it in shots], players=players, rough=review["rough"], _summary=summary)
