import numpy as np
import pytest

import battleship

SMALL = battleship.Rules(7, 7, [("Ferry", 3), ("Canoe", 2)])


def test_a_grid_may_be_text_or_an_array_and_is_never_turned_as_an_array():
    array = np.zeros((10, 10), np.int8)
    array[2, 3:6], array[8, 1] = 1, -1
    text = "\n".join("".join("-XO"[mark] for mark in row) for row in array)
    solution = battleship.solve(grid=array, sunk=["destroyer"])
    assert solution == battleship.solve(grid=text, sunk="destroyer")
    assert battleship.solve(grid=array, rules="hasbro").at("D3") == 1
    for fleet in battleship.layouts(grid=array, sunk=["destroyer"], count=20, seed=1):
        assert next(ship.cells for ship in fleet if ship.name == "Destroyer") in [("D3", "E3"), ("E3", "F3")]
    with pytest.raises(battleship.ImpossibleError, match="Carrier cannot have sunk"):
        battleship.solve(grid=array, sunk=["carrier"])
    with pytest.raises(ValueError, match="either shots"):
        battleship.solve("A1:miss", grid=array)
    with pytest.raises(ValueError, match="10 rows of 10"):
        battleship.solve(grid=array[1:])


def test_a_prior_may_be_a_weight_for_each_cell():
    weights = np.ones((10, 10))
    weights[4] = 0
    solution = battleship.solve(prior=weights)
    assert np.allclose(solution.odds, battleship.solve([f"{letter}5:miss" for letter in "ABCDEFGHIJ"]).odds)
    assert solution.at(solution.advised[0]) > 0.15
    for wrong, cause in [(weights[1:], "10 rows of 10"), (-weights, "not below 0"), (0 * weights, "weight is 0")]:
        with pytest.raises(ValueError, match=cause):
            battleship.solve(prior=wrong)


def test_the_advice_under_salvo_is_a_volley():
    assert len(set(battleship.solve(rules="salvo").advised)) == 5


def test_a_suggested_fleet_can_be_rated_measured_and_played():
    fleet = battleship.suggest(SMALL, seed=1)
    rating = battleship.rate(fleet, SMALL)
    assert list(rating.found_at) == fleet and f"about {rating.shots:.0f} shots" in str(rating)
    cells = [cell for ship in fleet for cell in ship.cells]

    def knowing(board):
        return next(cell for cell in cells + board.unshot if cell in board.unshot)

    assert battleship.measure(knowing, SMALL, fleets=[fleet], games=3).shots == [5, 5, 5]
    assert len(battleship.measure("hunter", SMALL, fleets=[fleet, fleet]).shots) == 2
    assert len(battleship.play(knowing, "random", SMALL, fleets=(None, fleet), seed=1).board(1).shots) == 5


def test_only_bots_that_can_be_had_are_offered():
    with pytest.raises(ValueError, match=r"use random, hunter, density, admiral$"):
        battleship.bot("nelson")


def test_a_picture_and_its_sunk_ships_mean_the_same_however_they_are_given():
    lines = ["----XO----", *["-" * 10] * 9]
    assert battleship.solve(grid=lines, rules="hasbro") == battleship.solve(grid="\n".join(lines), rules="hasbro")
    lines = ["XXX-------", "-" * 10, "XXX-------", *["-" * 10] * 7]
    assert battleship.solve(grid=lines, sunk={"cruiser": "A3-C3"}).ships["Cruiser"][2][0] == 1
    with pytest.raises(TypeError, match="grid="):
        battleship.solve([[0] * 10] * 10)
    with pytest.raises(TypeError, match=r"\[fleet\]"):
        battleship.measure("density", fleets=battleship.layouts(seed=1)[0])
