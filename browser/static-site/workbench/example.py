"""The beginning of a Battle of Ships program.

It reports missing files and shows the first turn, with
one slip in its wording. Open that fault, go to its line,
mend it, and mark the program again.
"""

import os
import sys
from typing import TextIO

COLUMNS = "A B C D E F G H I J"
FLEET = ["Carrier\t\t-", "Battleship\t- -", "Destroyer\t-", "Submarine\t-", "Patrol Boat\t- - - -"]


def report(output: TextIO, text: str = "") -> None:
    print(text)
    output.write(text + "\n")


def show_turn(output: TextIO) -> None:
    report(output, "Player1's Move\n")
    report(output, "Round : 1\t\t\t\t\tGrid Size: 10x10\n")
    report(output, "Player1's Hidden Board\t\tPlayer2's Hidden Board")
    report(output, f"  {COLUMNS}\t\t  {COLUMNS}")
    for number in range(1, 11):
        row = f"{number:<2}" + " ".join("-" * 10)
        report(output, f"{row}\t\t{row}")
    report(output)
    for ship in FLEET:
        report(output, ship + ("\t" * 3 if ship.startswith("Patrol") else "\t" * 4) + ship)


def main() -> None:
    with open("Battleship.out", "w", encoding="utf-8") as output:
        missing = [name for name in sys.argv[1:5] if not os.path.exists(name)]
        if missing:
            report(output, f"IOError: input file(s) {', '.join(missing)} is/are not reachable.")
            return
        report(output, "Battle of Ship Game\n")
        show_turn(output)
        raise NotImplementedError("read the files and play the game")


main()
