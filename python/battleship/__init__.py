"""Battleship: exact odds, games, reviews and bots.

>>> import battleship
>>> battleship.solve(["E5:miss", "F6:hit", "F7:sunk=destroyer", "C3:hit"]).best
'C4'

Cells are named as in "E5": the column's letter, and then the row from 1. Grids are indexed
`[row][column]`, from 0. The Gymnasium environments are in `battleship.envs`.
"""

from ._board import Board, FinishedGame, Placement, Ship, Shot
from ._bots import Bot, Measurement, bot, measure, play, serve
from ._game import Game
from ._hiding import Rating, rate, suggest
from ._native import VERSION, ImpossibleError
from ._odds import Solution, layouts, solve
from ._question import History
from ._review import Performance, Review, ShotReview
from ._rules import Rules, ShipClass

__version__ = VERSION
__all__ = [
    "Board",
    "Bot",
    "FinishedGame",
    "Game",
    "History",
    "ImpossibleError",
    "Measurement",
    "Performance",
    "Placement",
    "Rating",
    "Review",
    "Rules",
    "Ship",
    "ShipClass",
    "Shot",
    "ShotReview",
    "Solution",
    "bot",
    "layouts",
    "measure",
    "play",
    "rate",
    "serve",
    "solve",
    "suggest",
]
del VERSION
