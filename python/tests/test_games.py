import copy
import json
import sys

import pytest
from conftest import ROOT

import battleship
from battleship import Game, Ship, Shot


def in_rows(rules):
    return [(ship.name, f"A{row}", "right") for row, ship in enumerate(battleship.Rules.named(rules).fleet, 1)]


def likeliest(board):
    return battleship.solve(board).ranked[: board.due]


def test_a_game_is_played_and_a_refused_move_changes_nothing():
    game = Game("hasbro", fleets=(None, in_rows("hasbro")), seed=1)
    assert game.fire("a1") == [Shot("A1", "hit", "Carrier")]
    game.fire("J10")
    before = game.to_record()
    for cells in (["A1"], ["K1"], [], ["B1", "B2"]):
        with pytest.raises(ValueError):
            game.fire(cells)
    assert game.to_record() == before == copy.deepcopy(game).to_record()
    game.resign(1)
    assert (game.turn, game.is_over, game.winner) == (None, True, 2)
    assert Game("hasbro", fleets=(game.fleet(2), None)).fleet(1) == game.fleet(2)


@pytest.mark.parametrize("rules", ["classic", "salvo"])
def test_a_review_is_that_of_the_command(command, tmp_path, rules):
    game = battleship.play(likeliest, "hunter", rules, seed=2)
    game.save(tmp_path / "game.json")
    review, told = Game.load(tmp_path / "game.json").review(), command("review", "game.json", "--json")
    assert [(shot.cell, shot.shots_lost, shot.reason) for shot in review.shots] == [
        (shot["at"], shot["shots_lost"], shot["reason"]) for shot in told["shots"]
    ]
    assert review.players[2].shots_lost == told["players"]["two"]["shots_lost"]
    assert str(review) == command("review", "game.json").rstrip()


@pytest.mark.parametrize("path", sorted(ROOT.glob("tests/fixtures/release-*/[rs][ea]*.json")), ids=str)
def test_the_records_of_every_release_open(path):
    assert Game.load(path).board(1).shots


@pytest.mark.parametrize("rules", ["classic", "salvo", "hasbro", "german"])
def test_a_function_meets_the_fleets_of_a_simulation(command, rules):
    density, told = battleship.bot("density"), command("simulate", "--json", "--bot", "density", "--rules", rules, "-n", "20", "--seed", "7")
    measured = battleship.measure("density", rules, games=20, seed=7)
    assert (measured.mean, measured.stderr) == pytest.approx((told["mean"], told["stderr"]))
    assert battleship.measure(lambda board: density(board), rules, games=20, seed=7) == measured


def test_the_same_function_enters_the_arena_and_may_print(command, tmp_path):
    (tmp_path / "bot.py").write_text(
        "import battleship\n"
        "def aim(board):\n    print('thinking')\n    return board.unshot[: board.due]\n"
        f"battleship.serve(aim, fleet=lambda rules, seed: {in_rows('classic')})\n"
    )
    bot, options = f"'{sys.executable}' bot.py", ["--games", "4", "--seed", "3", "--move-ms", "0", "--json"]
    told = command("arena", "solitaire", bot, "--rules", "salvo", *options)
    here = battleship.measure(lambda board: board.unshot[: board.due], "salvo", games=4, seed=3)
    assert told["bots"][0]["mean_shots"]["value"] == here.mean
    command("arena", "match", bot, "random", "--save", "games", *options)
    assert all(Game.load(path).fleet(1)[0].cells[0] == "A1" for path in (tmp_path / "games").glob("*.json"))


def test_a_served_bot_hears_of_incoming_shots_and_of_each_games_end(command, tmp_path):
    (tmp_path / "bot.py").write_text(
        "import json, battleship\n"
        "heard = []\n"
        "def aim(board):\n    heard.append(len(board.incoming))\n    return board.unshot[0]\n"
        "def learn(game):\n"
        "    told = [game.opponent, game.won, game.incoming, game.fleet, game.revealed, heard[:3]]\n"
        "    heard.clear()\n"
        "    with open('games.jsonl', 'a') as file:\n        print(json.dumps(told), file=file)\n"
        "battleship.serve(aim, learn=learn)\n"
    )
    options = ["--games", "2", "--seed", "3", "--move-ms", "0", "--series", "--save", "games"]
    command("arena", "match", f"'{sys.executable}' bot.py", "density", *options)
    told = [json.loads(line) for line in (tmp_path / "games.jsonl").read_text().splitlines()]
    games = [Game.load(path) for path in sorted((tmp_path / "games").glob("*.json"))]
    assert games[0].board(1).incoming == games[0].board(2).shots
    expected = [
        ["density", game.winner == 1, game.board(2).shots, game.fleet(1), game.fleet(2), heard]
        for game, heard in zip(games, [[0, 1, 2], [1, 2, 3]], strict=True)
    ]
    assert told == json.loads(json.dumps(expected))


def test_a_bot_that_raises_shows_its_traceback(command, tmp_path):
    with pytest.raises(ZeroDivisionError):
        battleship.measure(lambda board: 1 / 0)
    (tmp_path / "bot.py").write_text("import battleship\nbattleship.serve(lambda board: 1 / 0)\n")
    assert "ZeroDivisionError" in command("arena", "check", f"'{sys.executable}' bot.py", status=1)


def test_a_ship_lies_on_just_the_cells_that_it_was_given():
    rules = battleship.Rules(5, 5, [("Tug", 3)])
    assert Game(rules, fleets=([Ship("Tug", ("C1", "B1", "A1"))], None)).fleet(1) == [Ship("Tug", ("A1", "B1", "C1"))]
    for cells in [(), ("A1", "A2"), ("A1", "A2", "E5")]:
        with pytest.raises(ValueError, match="3 cells in a line"):
            Game(rules, fleets=([Ship("Tug", cells)], None))


def test_a_game_of_bots_can_be_played_again():
    game = battleship.play("hunter", lambda board: board.unshot[0])
    assert battleship.play("hunter", lambda board: board.unshot[0], seed=game.seed).to_record() == game.to_record()
    assert '"human"' not in game.to_record()


def test_the_bot_that_learns_is_not_passed_off_as_another():
    with pytest.raises(ValueError, match="must remember its games"):
        battleship.play("nemesis", "random")
