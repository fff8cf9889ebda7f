"""The Python package against OpenSpiel and against the command. See docs/python.md.

It needs a release wheel, `pip install gymnasium open_spiel`, and `cargo build --release`.
"""

import importlib
import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import gymnasium
import numpy as np

import battleship

NAME = "battleship.envs:Battleship-v0"
BINARY = Path(__file__).parents[1] / "target/release/battleship"
ORDER: list[int] = np.random.default_rng(1).permutation(100).tolist()


def best_rate(work: Callable[[], int]) -> float:
    """`work` returns how many things it did."""
    rates = []
    for _ in range(5):
        start = time.perf_counter()
        rates.append(work() / (time.perf_counter() - start))
    return max(rates)


def open_spiel(observes: bool) -> int:
    """Whole games under its nearest rules to classic. Placing the fleets is part of a game, and its steps count."""
    sizes = "[5;4;3;3;2]"
    rules = {"board_width": 10, "board_height": 10, "ship_sizes": sizes, "ship_values": sizes, "num_shots": 100}
    game = importlib.import_module("pyspiel").load_game("battleship", {**rules, "allow_repeated_shots": False})
    steps = 0
    for _ in range(20):
        state = game.new_initial_state()
        while not state.is_terminal():
            if observes:
                state.information_state_tensor()
            actions = state.legal_actions()
            state.apply_action(actions[ORDER[steps % 100] % len(actions)])
            steps += 1
    return steps


def single() -> int:
    env, steps = gymnasium.make(NAME), 0
    env.reset(seed=1)
    for _ in range(500):
        for action in ORDER:
            steps += 1
            if env.step(action)[2]:
                break
        env.reset()
    return steps


def vector(count: int) -> int:
    """Any 100 steps in a row shoot different cells, so none is wasted."""
    env, actions = gymnasium.make_vec(NAME, count), [np.full(count, action) for action in ORDER]
    env.reset(seed=1)
    for action in actions * 30:
        env.step(action)
    return count * len(actions) * 30


def main() -> None:
    rival = best_rate(partial(open_spiel, False))
    print(f"OpenSpiel, with no observation: {rival:,.0f} steps a second")
    print(f"OpenSpiel, with one: {best_rate(partial(open_spiel, True)):,.0f}")
    works: dict[str, Callable[[], int]] = {f"vector of {count}": partial(vector, count) for count in (16, 256)}
    for name, work in ({"single": single} | works).items():
        rate = best_rate(work)
        print(f"{name}: {rate:,.0f}, {rate / rival:.1f} times")

    games = [battleship.play("admiral", "admiral", seed=seed).board(1).shots for seed in range(40)]
    positions = [[str(shot) for shot in shots[:count]] for shots in games for count in range(len(shots))]
    lines = "".join(" ".join(shots) + "\n" for shots in positions).encode()

    def in_rust() -> int:
        subprocess.run([BINARY, "solve", "-"], input=lines, stdout=subprocess.DEVNULL, check=True)
        return len(positions)

    rust, python = best_rate(in_rust), best_rate(lambda: sum(1 for _ in map(battleship.solve, positions)))
    print(f"solve, {len(positions)} positions: {1e6 / python:.0f} µs against {1e6 / rust:.0f} µs, {rust / python:.3f} times")


if __name__ == "__main__":
    main()
