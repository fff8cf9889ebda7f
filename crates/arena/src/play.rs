//! One game between contestants, or one layout for a contestant to sink.

use std::time::Duration;

use battleship_ai::simulation_layout;
use battleship_core::{
    Bot, BySide, Forfeit, Game, Layout, Player, PlayerKind, Rules, Side, Target, derive_seed,
};
use battleship_session::{Answer, Driver};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::contestant::Contestant;

const DRAWABLE: &str = "the command has checked that layouts can be drawn evenly";
const SEATED: &str = "whoever has the turn has a driver";

/// A game that was played to its end. A contest's journals store it, so its fields keep their names.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Played {
    /// Its number, from 1. In solitaire each bot has a game of each number.
    pub number: u64,
    /// The game, without a loser's extra shots.
    #[serde(serialize_with = "write_record", deserialize_with = "read_record")]
    pub game: Game,
    /// Player 1's part, then Player 2's unless it is solitaire.
    pub parts: Vec<Part>,
    /// Whether it was lost unplayed, because a bot had been stopped.
    pub(crate) is_walkover: bool,
}

fn write_record<S: Serializer>(game: &Game, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&game.to_record())
}

fn read_record<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Game, D::Error> {
    Game::from_record(String::deserialize(deserializer)?.as_bytes()).map_err(de::Error::custom)
}

impl Played {
    /// A walkover that `entrant` brought about there and then, by refusing the game.
    pub(crate) fn asked_of(mut self, entrant: usize, log: String) -> Played {
        if let Some(part) = self.parts.iter_mut().find(|part| part.entrant == entrant) {
            (part.has_refused, part.log) = (true, log);
        }
        self
    }
}

/// What one bot did in one game.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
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
    pub(crate) has_started: bool,
    pub(crate) has_refused: bool,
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
pub(crate) enum Unplayed {
    /// The entrant at this place refused the rules.
    Refused {
        entrant: usize,
        reason: String,
        log: String,
    },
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

/// Takes bots through a game, Player 1's first.
type Drivers<'a> = Vec<(Side, Driver<&'a mut Contestant>)>;

impl Fixture<'_> {
    /// The game before any bot has a fleet. Player 1 shoots first in the odd ones. Solitaire has
    /// the layout that `simulate` uses for a game of this number.
    fn game(&self, one: Player, two: Option<Player>) -> Game {
        if let Some(two) = two {
            let first = if self.number % 2 == 1 { Side::One } else { Side::Two };
            return Game::between(self.rules.clone(), BySide { one, two }, first);
        }
        let fleet = simulation_layout(self.rules, self.seed, self.number - 1).expect(DRAWABLE);
        let players = BySide { one, two: Player::new("arena", PlayerKind::Bot) };
        let mut game = Game::solitaire(self.rules.clone(), players);
        game.place(Side::Two, fleet).expect("it was drawn for these rules");
        game
    }

    pub(crate) fn duel(
        &self,
        BySide { one, two }: BySide<&mut Contestant>,
        assign_fleets: bool,
    ) -> Result<Played, Unplayed> {
        one.meet(Some(&two.name));
        two.meet(Some(&one.name));
        self.play(
            self.game(one.player.clone(), Some(two.player.clone())),
            [one, two],
            assign_fleets,
        )
    }

    pub(crate) fn solitaire(&self, contestant: &mut Contestant) -> Result<Played, Unplayed> {
        contestant.meet(None);
        // Nobody shoots back, so placing a fleet is no part of the test.
        self.play(self.game(contestant.player.clone(), None), [contestant], true)
    }

    /// A game that is lost unplayed, by whichever of `parts` has a forfeit and was to move first.
    pub(crate) fn walkover(&self, one: Player, two: Option<Player>, parts: Vec<Part>) -> Played {
        let mut game = self.game(one, two);
        let first = game.view().first();
        for side in [first, !first] {
            let part = parts.get(usize::from(side == Side::Two));
            if let Some(fault) = part.and_then(|part| part.forfeit.clone()) {
                Answer::Forfeit(fault).play(&mut game, side);
            }
        }
        Played { number: self.number, game, parts, is_walkover: true }
    }

    /// Every game has its own seeds, so no process can meet a layout that it has seen revealed.
    pub(crate) fn driver<'a>(
        &self,
        contestant: &'a mut Contestant,
        side: Side,
    ) -> Driver<&'a mut Contestant> {
        let seed = match side {
            // The seed that `simulate` gives, so that a built-in bot's solitaire is the same game.
            Side::One => derive_seed(self.seed, "bot", self.number - 1),
            Side::Two => self.seed_for("seat", side),
        };
        Driver::new(contestant, side, seed)
    }

    fn seed_for(&self, what: &str, side: Side) -> u64 {
        derive_seed(self.seed, &format!("arena {what} {side}"), self.number)
    }

    /// `contestants` has Player 1, and Player 2 unless it is solitaire.
    fn play<const N: usize>(
        &self,
        mut game: Game,
        mut contestants: [&mut Contestant; N],
        assign_fleets: bool,
    ) -> Result<Played, Unplayed> {
        let seated = Side::BOTH.into_iter().zip(&mut contestants);
        let mut drivers: Drivers<'_> =
            seated.map(|(side, contestant)| (side, self.driver(contestant, side))).collect();
        if let Err((index, reason)) = self.place_fleets(&mut game, &mut drivers, assign_fleets) {
            drop(drivers);
            let Part { entrant, log, .. } =
                contestants[index].take_part(&Target::new(self.rules), None);
            return Err(Unplayed::Refused { entrant, reason, log });
        }
        while let Some(turn) = game.view().turn() {
            self.check_halt()?;
            let (_, shooter) =
                drivers.iter_mut().find(|(side, _)| *side == turn.side).expect(SEATED);
            let has_moved = shooter.answer(&game).play(&mut game, turn.side);
            assert!(has_moved, "a bot that has begun a game shoots or forfeits");
            shooter.tell(&game);
            drivers.iter_mut().for_each(|(_, driver)| driver.tell(&game));
        }
        let finish = |(_, mut driver): (Side, Driver<&mut Contestant>)| {
            // Without shooting on, a bot's mean would come only from the games that it won.
            let target = driver.shoot_on(&game, self.is_halted);
            driver.finish(&game);
            (target, driver.forfeit().cloned())
        };
        let counts: Vec<_> = drivers.into_iter().map(finish).collect();
        self.check_halt()?;
        let parts = contestants.into_iter().zip(counts);
        let parts = parts.map(|(contestant, (target, fault))| contestant.take_part(&target, fault));
        Ok(Played { number: self.number, game, parts: parts.collect(), is_walkover: false })
    }

    /// Fails with the place in `drivers` of a bot that refuses the rules, and its reason.
    fn place_fleets(
        &self,
        game: &mut Game,
        drivers: &mut Drivers<'_>,
        assign: bool,
    ) -> Result<(), (usize, String)> {
        let mut order: Vec<usize> = (0..drivers.len()).collect();
        order.sort_by_key(|&index| drivers[index].0 != game.view().first());
        // Both are asked before either forfeits, so that the other still gets its count of shots.
        let mut forfeits = Vec::new();
        for index in order {
            let (side, driver) = &mut drivers[index];
            let draw =
                || Layout::random(self.rules, self.seed_for("fleet", *side)).expect(DRAWABLE);
            match driver.start(self.rules, assign.then(draw).as_ref()) {
                Answer::Refusal(reason) => {
                    drivers.iter_mut().for_each(|(_, driver)| driver.finish(game));
                    return Err((index, reason));
                }
                forfeit @ Answer::Forfeit(_) => forfeits.push((*side, forfeit)),
                _ if game.view().is_solitaire() => {}
                fleet => _ = fleet.play(game, *side),
            }
        }
        for (side, forfeit) in forfeits {
            forfeit.play(game, side);
        }
        Ok(())
    }

    fn check_halt(&self) -> Result<(), Unplayed> {
        if (self.is_halted)() { Err(Unplayed::Halted) } else { Ok(()) }
    }
}
