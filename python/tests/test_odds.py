import pickle

import numpy as np
import pytest

import battleship
from battleship import Rules

SHOTS = ["E5:miss", "F6:hit", "F7:sunk=destroyer", "C3:hit"]


@pytest.mark.parametrize("rules", Rules.names())
def test_odds_are_those_of_the_command(command, rules):
    solution, told = battleship.solve(["E5:miss"], rules), command("solve", "--json", "--rules", rules, "E5:miss")
    assert (solution.odds, solution.best, solution.exact) == (told["odds"], told["best"], told["exact"])
    assert solution.layouts == (told["layouts"] and int(told["layouts"]))


def test_a_solution_goes_into_numpy_a_notebook_and_a_pickle():
    solution = battleship.solve(" ".join(SHOTS))
    assert solution.layouts == 22_325_774
    assert np.array(solution).sum() == np.array(solution.odds).sum() == pytest.approx(17)
    assert solution.at("c4") == solution.odds[3][2]
    assert solution.ranked[0] == "C4" and len(solution.ranked) == 96
    assert solution._repr_html_().count("<td") == 121 and "[49]" in str(solution)
    assert pickle.loads(pickle.dumps(solution)).ships == solution.ships


def test_ships_go_by_name_and_drawn_fleets_have_their_odds():
    solution, fleets = battleship.solve(SHOTS), battleship.layouts(SHOTS, count=3000, seed=1)
    assert list(solution.ships) == ["Carrier", "Battleship", "Cruiser", "Submarine", "Destroyer"]
    assert np.allclose(np.sum(list(solution.ships.values()), axis=0), solution.odds)
    seen = {name: np.zeros((10, 10)) for name in solution.ships}
    for name, cells in (ship for fleet in fleets for ship in fleet):
        for cell in cells:
            seen[name][solution.rules.locate(cell)] += 1 / len(fleets)
    assert max(np.abs(seen[name] - odds).max() for name, odds in solution.ships.items()) < 0.04
    assert fleets == battleship.layouts(SHOTS, count=3000, seed=1)


def test_an_impossible_history_names_its_first_fault():
    for ask in (battleship.solve, battleship.layouts):
        with pytest.raises(battleship.ImpossibleError, match="shot 3, B1:miss") as raised:
            ask(["A1:hit", ("A2", "miss"), "B1:miss,J9:hit"])
        assert raised.value.index == 2


def test_rules_are_made_read_compared_and_pickled(tmp_path):
    path = tmp_path / "rules.toml"
    path.write_text('rows = 3\ncolumns = 4\n[[fleet]]\nname = "Fishing Boat"\nlength = 2\ncount = 1\n', encoding="utf-16")
    rules = Rules(np.int64(3), 4, [("Fishing Boat", 2)])
    assert {rules} == {Rules.load(path), pickle.loads(pickle.dumps(rules))}
    assert (rules.name, battleship.solve([], rules).layouts) == (None, 17)
    assert battleship.solve("A1:hit A2:sunk=Fishing Boat", rules).best is None
