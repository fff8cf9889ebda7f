import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import battleship

NAME = "battleship.envs:Battleship-v0"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", [*battleship.Rules.names(), battleship.Rules(3, 5, [("Punt", 2)])], ids=str)
def test_it_passes_gymnasiums_checks(rules):
    check_env(gymnasium.make(NAME, rules=rules, odds=rules in ("classic", "salvo")).unwrapped)


@pytest.mark.parametrize("rules", ["classic", "salvo", "hasbro", "ultimate"])
def test_the_vector_form_is_gymnasiums_own_vector_of_single_ones(rules):
    ours, theirs = (gymnasium.make_vec(NAME, 3, mode, rules=rules) for mode in ("vector_entry_point", "sync"))
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)
    assert ours.metadata["autoreset_mode"] == theirs.metadata["autoreset_mode"]
    ours.action_space.seed(1)
    results, ends = [env.reset(seed=5) for env in (ours, theirs)], 0
    for _ in range(1200):
        np.testing.assert_equal(*results)
        assert results[0][0] in ours.observation_space
        actions = ours.action_space.sample()
        results = [env.step(actions) for env in (ours, theirs)]
        ends += results[0][2].sum()
    assert ends > 3


@pytest.mark.parametrize("rules", ["classic", "salvo", "hasbro", "german"])
def test_an_observation_holds_the_answers_and_nothing_else(rules):
    """A bot in `measure` meets the same fleet, and has only the answers."""
    boards = []
    total = battleship.measure(lambda board: boards.append(board) or board.unshot[: board.due], rules, games=1, seed=9).mean
    env, earned = gymnasium.make(NAME, rules=rules, odds=rules != "german"), 0
    planes, info = env.reset(seed=9)
    for board in boards:
        wanted, names = np.zeros_like(planes), [ship.name for ship in board.rules.fleet]
        for cell, outcome, ship in board.shots:
            for plane in {"miss": [0], "hit": [1], "sunk": [1, 2]}[outcome] + ([4 + names.index(ship)] if ship else []):
                wanted[plane][board.rules.locate(cell)] = 1
        assert "odds" not in info or info["odds"].tolist() == battleship.solve(board).odds
        for action in np.flatnonzero(info["action_mask"])[: board.due]:
            np.testing.assert_equal(planes, wanted)
            planes, reward, is_sunk, _, info = env.step(action)
            wanted[3].flat[action], earned = 1, earned + reward
    assert is_sunk and earned == -total


def test_a_wasted_step_costs_and_a_wrong_one_is_refused():
    env = gymnasium.make(NAME, render_mode="ansi")
    env.reset(seed=1)
    steps = [env.step(0) for _ in range(1000)]
    assert [step[1:4] for step in steps] == [(-1, False, False)] * 999 + [(-1, False, True)]
    assert env.render()[0] in "oX" and env.unwrapped.action_masks().sum() == 99
    env.reset()
    for action in (-1, 100):
        with pytest.raises(ValueError, match="from 0 to 99"):
            env.step(action)
    many = gymnasium.make_vec(NAME, 2, odds=True)
    assert many.reset()[1]["odds"].sum() == pytest.approx(34)
    with pytest.raises(ValueError, match="2 actions are needed"):
        many.step([1])


def test_a_copy_goes_its_own_way_and_a_bot_can_advise():
    env = gymnasium.make(NAME, render_mode="rgb_array")
    env.reset(seed=1)
    twin, admiral, is_sunk = copy.deepcopy(env), battleship.bot("admiral"), False
    while not is_sunk:
        board = env.unwrapped.board
        is_sunk = env.step(board.rules.cells.index(admiral(board)[0]))[2]
    assert twin.unwrapped.board.shots == () and len(env.unwrapped.board.shots) < 70
    assert env.render().shape == (320, 320, 3)


def test_the_vector_form_takes_the_usual_keywords_and_seeds():
    many = gymnasium.make_vec(NAME, 2, render_mode=None, max_episode_steps=2)
    for seed in (None, 1, [None, None], [1, None], np.array([1, 2])):
        many.reset(seed=seed)
        assert [many.step([step, step])[3].all() for step in range(2)] == [False, True]


CORNER = [(name, f"A{row}", "right") for row, name in enumerate(["Carrier", "Battleship", "Cruiser", "Submarine", "Destroyer"], 1)]


def test_reset_takes_a_fleet_for_one_episode_and_refuses_other_options():
    env = gymnasium.make(NAME)
    env.reset(seed=1, options={"fleet": CORNER})
    ends = [env.step(10 * row + column)[2] for row, length in enumerate([5, 4, 3, 3, 2]) for column in range(length)]
    assert ends == [False] * 16 + [True]
    many = gymnasium.make_vec(NAME, 2)
    many.reset(seed=1, options={"fleets": [CORNER, [(name, "F" + at[1:], way) for name, at, way in CORNER]]})
    assert many.step([0, 0])[0][:, 1, 0, 0].tolist() == [1, 0]
    with pytest.raises(ValueError, match="may have 'fleet'"):
        env.reset(options={"feet": CORNER})


@pytest.mark.parametrize("rules", ["classic", "salvo"])
def test_an_environment_goes_on_alike_after_pickling(rules):
    env = gymnasium.make_vec(NAME, 3, rules=rules)
    env.reset(seed=1, options={"fleet": CORNER})
    actions = np.random.default_rng(1).integers(100, size=(900, 3))
    for action in actions[:43]:
        env.step(action)
    twin = pickle.loads(pickle.dumps(env))
    for action in actions[43:]:
        assert all(np.array_equal(ours, theirs) for ours, theirs in zip(env.step(action)[:4], twin.step(action)[:4], strict=True))
