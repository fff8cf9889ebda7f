"""Bad input, Ctrl-C, threads, the command, and the examples."""

import doctest
import importlib
import os
import pkgutil
import random
import signal
import subprocess
import sys
import threading

import pytest
from conftest import ROOT

import battleship
from battleship import Board, Game, Rules, Shot

CLASSIC = Rules.named("classic")
JUNK = [None, -1, 0, 2, 10**30, 1.5, float("nan"), True, "", "A1", "Z99", "A1:sunk", "\0\x1b", "\ud800", b"\xff"]
JUNK += [[], [None], ["A1:hit"] * 2, [("x", 99)], [("Carrier", "J10", "up")], ([], []), {}, object(), CLASSIC, "salvo"]
JUNK += [Board(CLASSIC, (Shot("A1", "sunk", "?"),), 999), Board(CLASSIC, (Shot("A1", "sunk", "Carrier"),), 100, -5)]


def test_junk_raises_only_ordinary_exceptions():
    game, chance = Game(seed=1), random.Random(1)
    calls = [
        (battleship.solve, {"shots": [], "rules": "classic", "prior": "human", "seed": 1}),
        (battleship.layouts, {"shots": [], "rules": "classic", "count": 1, "seed": 1}),
        (Rules, {"rows": 5, "columns": 5, "fleet": [("a", 2)], "touching": "never", "turn": "salvo", "volley": 2}),
        (Game, {"rules": "classic", "fleets": (None, None), "names": ("a", "b"), "first": 1, "seed": 1}),
        (battleship.measure, {"bot": "random", "rules": "classic", "games": 1}),
        (battleship.play, {"one": "random", "two": "random", "rules": "classic"}),
    ]
    singles = [game.fire, game.board, game.fleet, Game.from_record, Rules.named, CLASSIC.locate, battleship.bot]
    singles += [battleship.bot(name) for name in ("hunter", "admiral")]
    singles += [lambda answer: battleship.measure(lambda board: answer, games=1)]
    ordinary = (TypeError, ValueError, AttributeError)
    refused = 0
    for junk in JUNK:
        tries = [(call, (junk,), {}) for call in singles]
        for call, usual in calls:
            tries += [(call, (), {**usual, name: junk}) for name in usual]
            tries += [(call, (), {**usual, chance.choice(list(usual)): chance.choice(JUNK), chance.choice(list(usual)): junk})]
        for call, arguments, keywords in tries:
            try:
                call(*arguments, **keywords)
            except ordinary:
                refused += 1
    assert refused > 800


LONG_CALLS = [
    'battleship.solve([], "battle-of-ships", exact=True)',
    'battleship.measure("admiral", games=1_000_000)',
    "battleship.measure(lambda board: board.unshot[0], games=1_000_000)",
    'battleship.layouts([], "german", count=1_000_000)',
]


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
@pytest.mark.parametrize("call", LONG_CALLS)
def test_a_long_call_leaves_python_free_and_answers_ctrl_c(call):
    """The signal comes from another thread, which could not run if the call held Python."""
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    finished = []
    with pytest.raises(KeyboardInterrupt):
        exec(f"finished.append({call})", {"battleship": battleship, "finished": finished})  # noqa: S102
    signal.signal(signal.SIGINT, handler)
    assert not finished and battleship.solve().best == "E5"


@pytest.mark.skipif(os.name != "posix", reason="it forks")
def test_a_forked_process_can_use_every_core_too():
    measure = 'battleship.measure("hunter", games=50, seed=1)'
    script = f"import battleship, os\nfirst = {measure}\nif not os.fork(): print(first == {measure})\nelse: os.wait()"
    assert subprocess.check_output([sys.executable, "-c", script], timeout=120) == b"True\n"


def test_the_command_referees_marks_and_reports_bad_usage(command):
    files = [ROOT / "examples" / f"Player{side}.{kind}" for kind in ("txt", "in") for side in (1, 2)]
    assert "Player2 Wins!" in command(*files)
    assert "50 of 50 points" in command("grade", ROOT / "tests/fixtures/solutions/Assignment4.py", "--case", "draw")
    assert "Usage: battleship" in command("solve", "--nonsense", status=2)
    assert command("--version").split() == ["battleship", battleship.__version__]


def test_every_example_holds(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    modules = [battleship, *(importlib.import_module(it.name) for it in pkgutil.iter_modules(battleship.__path__, "battleship."))]
    results = [doctest.testmod(module, optionflags=flags) for module in modules]
    for page in ("README.md", "docs/python.md"):
        text = (ROOT / page).read_text(encoding="utf-8").replace("```", "")
        results.append(doctest.DocTestRunner(optionflags=flags).run(doctest.DocTestParser().get_doctest(text, {}, page, page, 0)))
    assert sum(it.failed for it in results) == 0 < results[-1].attempted
