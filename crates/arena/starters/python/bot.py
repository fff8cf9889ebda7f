"""A Battleship bot. Make `priority` cleverer, and print only to sys.stderr."""

import json
import random
import sys
from typing import Any

Cell = tuple[int, int]  # row and column, from 0
KNOWN = {
    "touching": ["allowed", "corners", "never"],
    "sinkings": ["by-class", "every-hit", "unnamed", "silent"],
    "turn": ["one-shot", "again-on-hit", "salvo"],
}


def priority(cell: Cell, hits: set[Cell], misses: set[Cell], sunk: dict[Cell, str]) -> float:
    """The cell with the highest priority is shot next. Ties fall at random.

    `sunk` has each hit that sank a ship, with the ship's name, or "" if the rules do not tell it.
    """
    return 0


def name(row: int, column: int) -> str:
    return f"{chr(ord('A') + column)}{row + 1}"


def place(rules: dict[str, Any], board: list[Cell]) -> list[dict[str, str]]:
    """Drops the ships at random, and starts again if one finds no room."""
    steps = KNOWN["touching"].index(rules["touching"])  # to a side, and then to a corner
    margin = [(i, j) for i in (-1, 0, 1) for j in (-1, 0, 1) if abs(i) + abs(j) <= steps]
    free, ships = set(board), []
    for ship in [kind for kind in rules["fleet"] for _ in range(kind["count"])]:
        for _ in range(10_000):
            (row, column), down = random.choice(board), random.randrange(2)
            cells = [(row + i * down, column + i * (1 - down)) for i in range(ship["length"])]
            if free.issuperset(cells):
                break
        else:
            return place(rules, board)
        free -= {(r + i, c + j) for r, c in cells for i, j in margin}
        direction = "down" if down else "right"
        ships.append({"name": ship["name"], "at": name(row, column), "direction": direction})
    return ships


def answer(**fields: object) -> None:
    print(json.dumps(fields), flush=True)


unshot: list[Cell] = []
hits: set[Cell] = set()
misses: set[Cell] = set()
sunk: dict[Cell, str] = {}
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        rules = message["rules"]
        if any(rules[key] not in values for key, values in KNOWN.items()):
            answer(refuse="these rules are new to me")
            continue
        random.seed(message["seed"])  # so that any game can be replayed
        unshot = [(r, c) for r in range(rules["rows"]) for c in range(rules["columns"])]
        hits, misses, sunk = set(), set(), {}
        random.shuffle(unshot)
        answer(name="starter", version="1", ships=message.get("ships") or place(rules, unshot))
    elif message["type"] == "fire":
        ranked = sorted(unshot, key=lambda cell: -priority(cell, hits, misses, sunk))[: message["shots"]]
        unshot = [cell for cell in unshot if cell not in ranked]
        answer(at=[name(*cell) for cell in ranked])
    elif message["type"] == "result":
        at = (int(message["at"][1:]) - 1, ord(message["at"][0]) - ord("A"))
        (misses if message["outcome"] == "miss" else hits).add(at)
        if message["outcome"] == "sunk":
            sunk[at] = message.get("ship", "")
