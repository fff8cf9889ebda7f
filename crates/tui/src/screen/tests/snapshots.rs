//! Each screen as it is drawn. After a deliberate change, run with `INSTA_UPDATE=always`.

use battleship_ai::Strategy;
use battleship_session::Opponent;
use insta::assert_snapshot;

use super::driver::{BARE, COLOUR, Driver, HUNTER, named};
use crate::Start;

/// Five ships, the last of them vertical, and some shots.
const OPENING: &str = "a1\na3\nc5\nf8\nrj2\n\ne5\nb2\ng7\nc8\nh3\nd1\n";

#[test]
fn menu() {
    assert_snapshot!(Driver::new(named("classic"), Start::Menu, COLOUR).text());
}

#[test]
fn placement_says_why_a_spot_is_illegal() {
    assert_snapshot!(Driver::against(HUNTER, "russian").play("b2\nrd3").text());
}

#[test]
fn the_smallest_screen_shows_how_many_ships_are_left() {
    let mut game = Driver::against(HUNTER, "classic");
    game.size = (60, 16);
    let text = game.text();
    assert_eq!(text.matches("1 left").count(), 5, "{text}");
}

#[test]
fn battle_at_three_sizes() {
    let mut game = Driver::against(HUNTER, "classic");
    assert_snapshot!("battle", game.play(OPENING).text());
    game.size = (100, 30);
    assert_snapshot!("battle_with_heat_map", game.play("of4").text());
    game.size = (60, 16);
    assert_snapshot!("battle_smallest", game.play("o").text());
}

#[test]
fn battle_without_colour_or_unicode() {
    assert_snapshot!(Driver::new(named("classic"), Start::New(HUNTER), BARE).play(OPENING).text());
}

#[test]
fn volley() {
    assert_snapshot!(
        Driver::against(HUNTER, "salvo").play("s\na1\nb2\nc3\nd4\ne5\n\nf6\ng7\nh8").text()
    );
}

#[test]
fn hand_over() {
    assert_snapshot!(Driver::against(Opponent::Friend, "classic").play("ys\n").text());
}

#[test]
fn assist() {
    let mut game = Driver::against(Opponent::Paper, "classic");
    assert_snapshot!("assist_question", game.play("e5\nh").play("\n").text());
    assert_snapshot!("assist_impossible", game.play("1").text());
}

#[test]
fn ending_review_and_statistics() {
    let mut game = Driver::new(named("classic"), Start::New(HUNTER), BARE);
    assert_snapshot!("ending", game.play(OPENING).play("xy").text());
    assert_snapshot!("review", game.play("r").play("n").text());
    assert_snapshot!("statistics", game.play("qqs").text());
}

#[test]
fn side_by_side() {
    let mut game = Driver::against(Opponent::SharedScreen, "classic");
    assert_snapshot!("side_by_side", game.play("y\n\n\n\n\n\nys\nya1\nj9\nb1\n").text());
    game.size = (60, 16);
    assert_snapshot!("side_by_side_smallest", game.text());
}

#[test]
fn turned_board() {
    assert_snapshot!(Driver::against(HUNTER, "hasbro").play(OPENING).text());
}

#[test]
fn own_rules() {
    assert_snapshot!(Driver::new(named("german"), Start::Menu, COLOUR).play("e").text());
}

#[test]
fn what_master_knows_and_forgets() {
    let mut game = Driver::against(Opponent::Computer(Strategy::Nemesis), "classic");
    game.play(OPENING).play("xy").play("q").press("m");
    assert_snapshot!("habits", game.sees("Where it expects ships").text());
    game.press("xn").sees("Where it expects ships").press("xy").sees("It has forgotten you");
    game.press("qm").sees("Master knows nothing of you");
    assert_eq!(game.saves(), 1);
}

#[test]
fn practice_and_progress() {
    let mut game = Driver::against(HUNTER, "classic");
    game.play("s\na1\nxy").play("r").press("t\n");
    assert_snapshot!("practice", game.sees("Try again").text());
    game.press("jjjjllll\n").sees("Well found").press("\n").sees("Review");
    game.play("q").play("q").press("p").sees("Finish a game of 15 shots");

    let mut game = Driver::against(HUNTER, "classic");
    game.play("s\n");
    for row in 1..=8 {
        game.play(&format!("a{row}\n")).play(&format!("i{row}\n"));
    }
    game.play("xy").play("q").press("p");
    assert_snapshot!("progress", game.sees("Your commonest").text());
}
