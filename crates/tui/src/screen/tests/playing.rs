//! What keys and clicks do to the game on disk.

use std::rc::Rc;
use std::sync::{Arc, Mutex};

use battleship_ai::{Computer, Strategy};
use battleship_core::{Bot, BotError, Cell, Class, Layout, Rules, RulesSpec, Side, Target};
use battleship_session::{Opponent, own_rules, words};
use ratatui::crossterm::event::{Event, MouseButton, MouseEventKind};

use super::driver::{COLOUR, Driver, HUNTER};
use crate::{Program, Start};

fn shots(game: &Driver, side: Side) -> String {
    words::list(game.saved().view().target(side).shots().iter().map(|shot| shot.at))
}

#[test]
fn hjkl_both_move_and_name_columns() {
    let mut game = Driver::against(HUNTER, "classic");
    game.play("s\nh\njj\nh5\nj10\nkl\n");
    assert_eq!(shots(&game, Side::One), "D5, D7, H5, J10, J9");
}

#[test]
fn a_mistyped_or_repeated_cell_costs_nothing() {
    let mut game = Driver::against(HUNTER, "classic");
    game.play("s\na11\n").sees("A11 is off the board").play("b\n").sees("now type the row");
    game.play("c3\nc3\n").sees("C3 has already been shot");
    assert_eq!(shots(&game, Side::One), "C3");
}

#[test]
fn a_half_typed_cell_never_fires_elsewhere() {
    let mut game = Driver::against(HUNTER, "classic");
    game.play("s\ng 9\nh 2\n9\n").sees("9 is no cell").play("ı5\n").sees("ı5 is no cell");
    game.play("z4\n").sees("4 is no cell").play("9c1\n");
    assert_eq!(shots(&game, Side::One), "G9, H2, C1");
}

#[test]
fn pasted_text_is_never_commands() {
    let mut game = Driver::against(HUNTER, "classic");
    game.play("s\n");
    for text in ["proxy", "cd ..\nls -a\n", "q", "b7\n"] {
        game.app.handle(&Event::Paste(text.into()));
    }
    assert_eq!((shots(&game, Side::One), game.saved().view().ending()), (String::new(), None));
    assert_eq!(shots(game.play("\n"), Side::One), "B7");
}

#[test]
fn a_fleet_is_placed_and_a_shot_fired_by_mouse_alone() {
    let mut game = Driver::against(HUNTER, "classic");
    // A1 is at column 8 and row 6 while placing.
    game.click(8, 6).click(8, 7).click(11, 6).sees("1 of 5 placed");
    game.mouse(MouseEventKind::Down(MouseButton::Right), 0, 0);
    game.mouse(MouseEventKind::Moved, 8, 6).sees("The Carrier overlaps the Battleship");
    game.click(35, 6).click(8, 9).click(11, 9).click(14, 9).sees("The fleet is ready");
    game.click(22, 22).sees("Aiming").click(9, 5).sees("B3: ");
    let saved = game.saved();
    let ships = saved.layout(Side::One).unwrap().ships().iter();
    assert_eq!(
        words::list(ships.map(|&ship| words::ship(saved.view().rules(), ship))),
        "Carrier J1 to J5, Battleship A2 to D2, Cruiser A4 to A6, Submarine B4 to B6, Destroyer C4 to C5"
    );
}

#[test]
fn half_a_fleet_survives_leaving() {
    let mut game = Driver::against(HUNTER, "classic");
    game.play("b2\nb4\nqr\n").sees("2 of 5 placed").sees("Enter places: Cruiser");
}

#[test]
fn a_volley_can_be_changed_until_it_is_fired() {
    let mut game = Driver::against(HUNTER, "salvo");
    game.play("s\na1\nb1\nc1\nd1\n\n").sees("Mark 1 more cell");
    game.play("e1\nf1\n").sees("The volley is full").play("b1 j9\n");
    assert_eq!(shots(&game, Side::One), "");
    game.play("\n");
    assert_eq!(shots(&game, Side::One), "A1, C1, D1, E1, J9");
}

#[test]
fn help_is_noted_and_undo_does_not_reroll_the_bot() {
    let mut game = Driver::against(HUNTER, "classic");
    game.play("s\na1\nb2\n");
    assert!(!game.saved().view().help(Side::One).was_used());
    let outcomes = shots(&game, Side::Two);
    game.play("u").sees("Took back B2").play("t").play("t").play("o").play("c3\n");
    assert_eq!((shots(&game, Side::One), shots(&game, Side::Two)), ("A1, C3".into(), outcomes));
    let help = game.saved().view().help(Side::One);
    assert_eq!((help.hints, help.heat_map, help.undos), (1, true, 1));
}

#[test]
fn friends_never_see_each_other_s_ships() {
    // Only a Carrier lying along a row is drawn so.
    const CARRIER: &str = "C  C  C  C  C";
    let mut game = Driver::against(Opponent::Friend, "classic");
    assert!(game.play("y\n\n\n\n\n").text().contains(CARRIER));
    for keys in ["\n", "\n\n", "y", "r\n\n\n\n\n", "\n"] {
        assert!(!game.play(keys).text().contains(CARRIER), "after {keys:?}");
    }
    assert!(game.sees("Pass the keyboard to Player 1").play("yj10\n").text().contains(CARRIER));
    for keys in ["\n", "\n", "y", "u", "qr\n", "y"] {
        assert!(!game.play(keys).text().contains(CARRIER), "after {keys:?}");
    }
    assert_eq!(shots(game.sees("Player 2's fleet"), Side::One), "J10");
}

#[test]
fn an_impossible_answer_blocks_play_until_it_is_taken_back() {
    let mut game = Driver::against(Opponent::Paper, "classic");
    game.play("a2\nm").play("b1\nm").play("a1\nh").sees("A1 cannot be a hit");
    game.play("e5\n").sees("Take it back").play("u").play("\nm");
    assert!(game.saved().view().target(Side::One).hits().is_empty());
    assert_eq!(shots(&game, Side::One), "A2, B1, A1");
}

#[test]
fn a_large_board_scrolls_and_takes_its_commands_with_ctrl() {
    let rules = Rules::new(RulesSpec::new(26, 26, vec![Class::new("Raft", 2, 3)])).unwrap();
    let mut game = Driver::new(rules, Start::New(HUNTER), COLOUR);
    game.play("\x13\nu26\nq1\n\x15").sees("Took back Q1").sees("^U undo");
    assert_eq!(shots(&game, Side::One), "U26");
    assert!(!game.text().contains("┃ 26 "));
    game.play("\tz26").sees("Looking over").sees("X  Y  Z").sees("┃ 26 ");
}

/// Thinks for as long as the test holds the lock.
struct Slow(Arc<Mutex<()>>, Computer);

impl Bot for Slow {
    fn start(
        &mut self,
        rules: &Rules,
        seed: u64,
        own: Option<&Layout>,
    ) -> Result<Layout, BotError> {
        self.1.start(rules, seed, own)
    }

    fn fire(&mut self, target: &Target, shots: usize) -> Result<Vec<Cell>, BotError> {
        drop(self.0.lock());
        self.1.fire(target, shots)
    }
}

#[test]
fn keys_work_while_the_bot_thinks() {
    let gate = Arc::new(Mutex::new(()));
    let (thinking, shared) = (gate.lock().unwrap(), Arc::clone(&gate));
    let launch =
        move || Box::new(Slow(shared.clone(), Computer::new(Strategy::Random))) as Box<dyn Bot>;
    let slow = Program { name: "slow".into(), launch: Rc::new(launch) };
    let mut game = Driver::against_program(slow);
    game.play("s\n").press("a1\n").sees("slow is thinking");
    game.press("u").sees("Took back A1").press("b2\n").sees("slow is thinking");
    game.press("c3\n").sees("[+]");
    drop(thinking);
    game.sees("C3: ").settled();
    assert_eq!(shots(&game, Side::One), "B2, C3");
    assert_eq!(game.saved().view().target(Side::Two).shots().len(), 2);
}

#[test]
fn a_game_that_cannot_be_saved_says_so_and_asks_before_it_is_lost() {
    let mut game = Driver::against(HUNTER, "classic");
    std::fs::write(game.data.path().join("games"), "a file in the folder's place").unwrap();
    // Windows's longer path and error move the line break into the question.
    let question = if cfg!(windows) { "y leave" } else { "lose this game?" };
    game.play("s\n").sees("NOT SAVED").play("q").sees(question).play("n");
    std::fs::remove_file(game.data.path().join("games")).unwrap();
    assert!(!game.play("e5\n").text().contains("NOT SAVED"));
    assert_eq!(shots(&game, Side::One), "E5");
}

#[test]
#[cfg_attr(windows, ignore = "no file can have such a name")]
fn a_damaged_save_is_listed_and_left_alone_until_it_is_deleted() {
    let mut game = Driver::against(HUNTER, "classic");
    let path = game.data.path().join("games/\x1b[2J.json");
    std::fs::create_dir(path.parent().unwrap()).unwrap();
    std::fs::write(&path, r#"{"format":"battleship-record","version":99}"#).unwrap();
    game.play("qr\n").sees("Cannot be opened").sees("newer").sees(r"\u{1b}[2J").play("xn");
    assert!(path.exists());
    game.play("xy");
    assert!(!path.exists());
}

#[test]
fn each_letter_on_a_board_is_explained() {
    let mut game = Driver::against(HUNTER, "classic");
    game.sees("Cruiser        RRR").play("\n\n\n\n\n\n").sees("R  R  R").sees("Cruiser RRR");
    game.size = (60, 16);
    game.play("?\t").sees("R Cruiser").play("\x1ba1\nxyrs").sees("? letters");
    game.play("?").sees("R Cruiser").play("\x1b").sees("Your shot 1 of 1");
}

#[test]
fn a_rematch_is_a_game_of_its_own_in_which_the_other_shoots_first() {
    let mut game = Driver::against(HUNTER, "classic");
    game.play("s\nn").sees("Aiming").play("xy").sees("n rematch");
    game.play("n").sees("First to shoot: hunter").sees("0 of 5 placed");
    assert!(game.play("s\n").text().contains("│   1  "));
    assert_eq!(game.saves(), 2);
}

#[test]
fn a_rematch_asks_before_it_loses_an_unsaved_game() {
    let mut game = Driver::against(HUNTER, "classic");
    std::fs::write(game.data.path().join("games"), "a file in the folder's place").unwrap();
    game.play("s\nxyn").sees("y leave").play("n").sees("hunter won");
    game.play("ny").sees("0 of 5 placed");
}

#[test]
fn friends_side_by_side_see_no_ship_and_need_no_hand_over() {
    let mut game = Driver::against(Opponent::SharedScreen, "classic");
    game.play("y\n\n\n\n\n\n").sees("Pass the keyboard to Player 2").play("y\n\n\n\n\n\n\n");
    game.sees("Both of you may look");
    for (keys, wanted) in [
        ("y", "Player 1's turn"),
        ("a1\n", "Player 1: A1 hit! Player 2's turn"),
        ("qr\n", "Player 1: A1 hit! Player 2's turn"),
        ("\t", "Looking over"),
        ("\tj9\n", "Player 2: J9 miss. Player 1's turn"),
    ] {
        game.play(keys);
        for size in [(60, 16), (80, 24), (140, 50)] {
            game.size = size;
            let text = game.sees(wanted).text();
            // No column of this board is called R or S.
            assert!(["R ", "S ", "RRR"].iter().all(|ship| !text.contains(ship)), "{text}");
            let place = |title: &str| text.find(title).unwrap();
            assert!(place("Player 2's waters") < place("Player 1's waters"), "{text}");
        }
    }
    game.play("x").sees("up, Player 1?").play("y").sees("Player 2 won").sees("Cruiser RRR");
    game.play("nys\nys\ny").sees("Player 2's turn");
}

#[test]
fn enter_pressed_twice_does_not_fire_the_friends_shot() {
    let mut game = Driver::against(Opponent::SharedScreen, "classic");
    game.play("ys\nys\ny\n\n").sees("Player 2: aim first");
    assert_eq!(game.saved().view().events().len(), 1);
    assert_eq!(game.play("e5\n").saved().view().events().len(), 2);
}

#[test]
fn the_last_turn_of_a_sunk_fleet_is_announced() {
    for (opponent, placing, whose) in [
        (Opponent::Computer(Strategy::Random), "s\n", "random's"),
        (Opponent::SharedScreen, "ys\nys\ny", "Player 2's"),
    ] {
        let mut game = Driver::against(opponent.clone(), "battle-of-ships");
        let fleet = game.play(placing).saved().layout(Side::Two).unwrap().cells();
        for (index, cell) in fleet.iter().enumerate() {
            let shot = format!("{cell}\n");
            if index > 0 && opponent.is_person() {
                game.press(&format!(
                    "{}\n",
                    game.saved().view().target(Side::Two).unshot().next().unwrap()
                ));
            }
            assert!(!game.settled().contains("One last"));
            game.press(&shot);
        }
        game.sees(&format!("{whose} fleet has sunk. One last shot ends the round"));
    }
}

#[test]
fn assist_asks_for_a_ship_only_where_several_fit() {
    let told = |game: &Driver| {
        let saved = game.saved();
        let shots = saved.view().target(Side::One).shots().iter();
        words::list(shots.map(|shot| shot.notation(saved.view().rules())))
    };
    let mut game = Driver::against(Opponent::Paper, "russian");
    game.play("e5\nh").play("e6\ns").sees("Destroyer sunk");
    assert_eq!(told(&game), "E5:hit, E6:sunk=destroyer");

    // The friend may say "sunk", or only name the ship again.
    for last in ["s", "h5"] {
        let mut game = Driver::against(Opponent::Paper, "hasbro");
        game.play("e5\nh").sees("Which ship did E5 hit?").play("5").play("e6\n").play(last);
        assert_eq!(told(&game), "E5:hit=patrol-boat, E6:sunk=patrol-boat");
        game.play("a1\nh3").sees("taken to have 3 cells");
    }
}

#[test]
fn keys_and_clicks_follow_a_turned_board() {
    let mut game = Driver::against(HUNTER, "hasbro");
    game.play("s\nc3\nl\nj\n").click(9, 5).settled();
    assert_eq!(shots(&game, Side::One), "C3, C4, D4, C2");
}

#[test]
fn rules_of_one_s_own_outlast_the_editor() {
    Driver::new(Rules::classic(), Start::Menu, COLOUR).play("ehhq").sees("custom 8x10");
}

#[test]
fn rules_of_one_s_own_start_only_once_the_fleet_fits() {
    let mut game = Driver::new(Rules::classic(), Start::Menu, COLOUR);
    game.play("ehhhhhhjhhhhhh")
        .sees("longer than either side")
        .play("\n")
        .sees("Rules of your own");
    game.play("kllljllllllljljljhjlll").play("a").sees("The fleet fits").play("\ns\n");
    assert_eq!(
        own_rules::describe(game.saved().view().rules().spec()),
        "7 rows by 11 columns. Carrier of 5; Battleship of 4; Cruiser of 3; Submarine of 3; \
         Destroyer of 2; Patrol Boat of 2. Ships may meet only at corners. Every hit names its \
         ship. A volley has 3 shots."
    );
}
