//! One game between seats, or one layout for a seat to sink.

use std::time::Duration;

use battleship_ai::simulation_layout;
use battleship_core::{
    BySide, Forfeit, Game, Layout, News, Player, PlayerKind, Rules, Side, Target, derive_seed,
};

use crate::seat::Seat;

const DRAWABLE: &str = "layouts can be drawn for all rules that pass `Rules::new`";
const LEGAL: &str = "a seat passes on only legal answers";

/// A game that was played to its end.
#[derive(Clone, Debug)]
pub struct Played {
    /// Its number, from 1. In solitaire each bot has a game of each number.
    pub number: u64,
    /// The game, without a loser's extra shots.
    pub game: Game,
    /// Player 1's part, then Player 2's unless it is solitaire.
    pub parts: Vec<Part>,
}

/// What one bot did in one game.
#[derive(Clone, Debug, Default)]
pub struct Part {
    /// The bot's place among the entrants.
    pub entrant: usize,
    /// The shots that it took to sink the whole fleet, if it did.
    pub shots: Option<usize>,
    /// Its fault, even one made when it shot on after the game was decided.
    pub forfeit: Option<Forfeit>,
    /// What its last process did wrong between games, which cost it no game.
    pub restart: Option<Forfeit>,
    /// The end of its log.
    pub log: String,
    pub(crate) moves: u32,
    pub(crate) time: Duration,
    pub(crate) own_name: Option<String>,
    pub(crate) version: Option<String>,
}

impl Part {
    pub(crate) fn new(entrant: usize) -> Part {
        Part { entrant, ..Part::default() }
    }
}

/// Why a game was not played.
pub(crate) enum Void {
    /// The entrant at this place refused the rules.
    Refused(usize, String),
    Halted,
}

/// All that fixes a game, apart from the bots.
pub(crate) struct Fixture<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) seed: u64,
    pub(crate) number: u64,
    /// Asked before each move and at the end.
    pub(crate) is_halted: &'a (dyn Fn() -> bool + Sync),
}

impl Fixture<'_> {
    /// Plays a game. Player 1 shoots first in the odd ones.
    pub(crate) fn duel(
        &self,
        mut seats: BySide<&mut Seat>,
        assign_fleets: bool,
    ) -> Result<Played, Void> {
        let first = if self.number % 2 == 1 { Side::One } else { Side::Two };
        let players = seats.as_ref().map(|seat| seat.player.clone());
        let mut game = Game::between(self.rules.clone(), players, first);
        for side in [first, !first] {
            match self.start(seats[side], side, assign_fleets) {
                Ok(Some(fleet)) => game.place(side, fleet).expect(LEGAL),
                Ok(None) => {}
                Err(void) => {
                    if side != first {
                        seats[first].notify(News::End { won: None, revealed: None });
                    }
                    return Err(void);
                }
            }
        }
        while let Some(turn) = game.view().turn() {
            self.check_halt()?;
            let target = game.view().target(turn.side);
            let Some(cells) = seats[turn.side].fire(target, turn.shots) else { break };
            for &shot in &game.fire(turn.side, &cells).expect(LEGAL).shots {
                seats[turn.side].notify(News::Result(shot));
                seats[!turn.side].notify(News::Incoming(shot));
            }
        }
        for side in [first, !first] {
            note_forfeit(&mut game, side, seats[side]);
        }
        let winner = game.view().ending().and_then(|ending| ending.winner());
        let mut parts = Vec::new();
        for side in Side::BOTH {
            let mut target = game.view().target(side).clone();
            let revealed = game.layout(!side);
            if let Some(fleet) = revealed {
                self.shoot_on(seats[side], &mut target, fleet)?;
            }
            seats[side].notify(News::End { won: winner.map(|winner| winner == side), revealed });
            parts.push(seats[side].take_part(&target));
        }
        self.check_halt()?;
        Ok(Played { number: self.number, game, parts })
    }

    /// Has the bot sink the layout that `simulate` uses for a game of this number.
    pub(crate) fn solitaire(&self, seat: &mut Seat) -> Result<Played, Void> {
        let fleet = simulation_layout(self.rules, self.seed, self.number - 1).expect(DRAWABLE);
        let players =
            BySide { one: seat.player.clone(), two: Player::new("arena", PlayerKind::Bot) };
        let mut game = Game::solitaire(self.rules.clone(), players);
        game.place(Side::Two, fleet).expect("it was drawn for these rules");
        // Nobody shoots back, so placing a fleet is no part of the test.
        self.start(seat, Side::One, true)?;
        while let Some(turn) = game.view().turn() {
            self.check_halt()?;
            let Some(cells) = seat.fire(game.view().target(Side::One), turn.shots) else { break };
            for &shot in &game.fire(Side::One, &cells).expect(LEGAL).shots {
                seat.notify(News::Result(shot));
            }
        }
        note_forfeit(&mut game, Side::One, seat);
        seat.notify(News::End { won: Some(true), revealed: game.layout(Side::Two) });
        let parts = vec![seat.take_part(game.view().target(Side::One))];
        self.check_halt()?;
        Ok(Played { number: self.number, game, parts })
    }

    /// Every game has its own seeds, so no process can meet a layout that it has seen revealed.
    pub(crate) fn start(
        &self,
        seat: &mut Seat,
        side: Side,
        assign_fleet: bool,
    ) -> Result<Option<Layout>, Void> {
        let seed = |what| derive_seed(self.seed, &format!("arena {what} {side}"), self.number);
        let fleet =
            assign_fleet.then(|| Layout::random(self.rules, seed("fleet")).expect(DRAWABLE));
        let own_seed = match side {
            // The seed that `simulate` gives, so that a built-in bot's solitaire is the same game.
            Side::One => derive_seed(self.seed, "bot", self.number - 1),
            Side::Two => seed("seat"),
        };
        let answer = seat.start(self.rules, own_seed, fleet.as_ref());
        answer.map_err(|reason| Void::Refused(seat.entrant(), reason))
    }

    /// Finishes a count. Without it a bot's mean would come only from the games that it won.
    fn shoot_on(&self, seat: &mut Seat, target: &mut Target, fleet: &Layout) -> Result<(), Void> {
        while !target.is_fleet_sunk() {
            self.check_halt()?;
            let Some(cells) = seat.fire(target, 1) else { break };
            for cell in cells {
                seat.notify(News::Result(target.fire(fleet, cell).expect(LEGAL)));
            }
        }
        Ok(())
    }

    fn check_halt(&self) -> Result<(), Void> {
        if (self.is_halted)() { Err(Void::Halted) } else { Ok(()) }
    }
}

fn note_forfeit(game: &mut Game, side: Side, seat: &Seat) {
    if let (Some(forfeit), None) = (seat.forfeit(), game.view().ending()) {
        game.forfeit(side, forfeit.clone()).expect("the game has no ending yet");
    }
}
