//! One game between a person and an [`Opponent`], whatever shows it and wherever it is kept.

use battleship_ai::{Computer, Prior, Strategy};
use battleship_core::{
    Bot, BySide, Cell, Game, Layout, MoveError, Player, PlayerKind, Rules, Shot, Side, Turn,
    TurnRule, View, derive_seed,
};

use crate::tendencies::{RememberedGames, is_same};
use crate::words::YOU;
use crate::{Answer, Driver, Opponent, Viewer};

/// What is chosen before a game.
pub struct Terms {
    pub rules: Rules,
    pub opponent: Opponent,
    /// The names of the people who gave one.
    pub names: BySide<Option<String>>,
    pub first: Side,
    pub turn_seconds: Option<u32>,
}

/// What a game at one screen is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// This person's fleet.
    Placing(Side),
    /// A person's shot or volley.
    Aiming(Turn),
    /// The bot's fleet or shot.
    Thinking,
    Over,
}

impl Phase {
    /// The person who must act.
    pub fn person(self) -> Option<Side> {
        match self {
            Phase::Placing(side) => Some(side),
            Phase::Aiming(turn) => Some(turn.side),
            Phase::Thinking | Phase::Over => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum UndoError {
    #[error("there is no undo against a friend")]
    AgainstFriend,
    #[error("the game is over")]
    GameOver,
    #[error("there is no shot to take back")]
    NoShot,
}

/// Fleets leave it only for a [`Viewer`], for a [`Driver`], or to be stored.
#[derive(Clone)]
pub struct Session {
    game: Game,
    opponent: Opponent,
    /// It fixes the bot's fleet and shots, and so is as secret as they are.
    seed: u64,
    /// How many events there were at the last hint.
    hinted: Option<usize>,
}

impl Session {
    pub fn new(terms: Terms, seed: u64) -> Session {
        let Terms { rules, opponent, names, first, turn_seconds } = terms;
        let (one, two) = match &opponent {
            Opponent::Friend | Opponent::SharedScreen => {
                let one = person(names.one.as_deref(), Side::One, "");
                let two = person(names.two.as_deref(), Side::Two, one.name());
                (Some(one), two)
            }
            Opponent::Computer(bot) => (None, Player::new(bot.name(), PlayerKind::Bot)),
            Opponent::External(name) => (None, Player::new(name, PlayerKind::External)),
            Opponent::Paper => (None, Player::new("a real board", PlayerKind::Human)),
        };
        let alone = || Session::lone_player(names.one.as_deref());
        Session::between(
            rules,
            BySide { one: one.unwrap_or_else(alone), two },
            first,
            opponent,
            seed,
        )
        .timed(turn_seconds)
    }

    /// The only person in a game, who needs no name to tell them from another.
    pub fn lone_player(name: Option<&str>) -> Player {
        Player::new(name.unwrap_or(YOU), PlayerKind::Human)
    }

    /// The same players on the same terms, with the other first to shoot.
    pub fn rematch(&self, seed: u64) -> Session {
        let view = self.view();
        let players = BySide::from_fn(|side| view.player(side).clone());
        Session::between(view.rules().clone(), players, !view.first(), self.opponent.clone(), seed)
            .timed(view.turn_seconds())
    }

    fn between(
        rules: Rules,
        players: BySide<Player>,
        first: Side,
        opponent: Opponent,
        seed: u64,
    ) -> Session {
        let game = if opponent == Opponent::Paper {
            let mut game = Game::solitaire(rules, players);
            game.place_on_paper(Side::Two).expect("a new game has no fleet");
            game
        } else {
            Game::between(rules, players, first)
        };
        Session::resume(game, opponent, seed, None)
    }

    fn timed(mut self, turn_seconds: Option<u32>) -> Session {
        self.game.set_turn_seconds(turn_seconds);
        self
    }

    /// Goes on from what was stored of [`Session::whole_game`], [`Session::seed`] and
    /// [`Session::hinted`].
    pub fn resume(game: Game, opponent: Opponent, seed: u64, hinted: Option<usize>) -> Session {
        Session { game, opponent, seed, hinted }
    }

    /// Both fleets, whoever may see them: to be stored, or given to a [`Driver`].
    pub fn whole_game(&self) -> &Game {
        &self.game
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn hinted(&self) -> Option<usize> {
        self.hinted
    }

    pub fn view(&self) -> &View {
        self.game.view()
    }

    pub fn rules(&self) -> &Rules {
        self.view().rules()
    }

    pub fn opponent(&self) -> &Opponent {
        &self.opponent
    }

    pub fn has_volleys(&self) -> bool {
        self.rules().spec().turn == TurnRule::Salvo
    }

    pub fn is_bot(&self, side: Side) -> bool {
        side == Side::Two && self.opponent.is_bot()
    }

    /// Who is looking when the player at `side` is.
    pub fn viewer(&self, side: Side) -> Viewer {
        if self.opponent == Opponent::SharedScreen { Viewer::Both } else { Viewer::Player(side) }
    }

    pub fn fleets_seen_by(&self, viewer: Viewer) -> BySide<Option<&Layout>> {
        viewer.fleets(&self.game)
    }

    /// The whole game, once it is over and holds no secret.
    pub fn revealed(&self) -> Option<&Game> {
        self.view().ending().map(|_| &self.game)
    }

    pub fn phase(&self) -> Phase {
        let view = self.view();
        let unplaced = Side::BOTH.into_iter().find(|&side| !view.is_placed(side));
        match (view.ending(), unplaced, view.turn()) {
            (Some(_), ..) => Phase::Over,
            (_, Some(side), _) if !self.is_bot(side) => Phase::Placing(side),
            (.., Some(turn)) if !self.is_bot(turn.side) => Phase::Aiming(turn),
            _ => Phase::Thinking,
        }
    }

    /// The built-in opponent, if it is one. It plays a person, and so expects a person's fleet.
    /// `games` are that person's, the latest first, for a bot that [learns](Opponent::learns).
    pub fn computer(&self, games: &[Game]) -> Option<Box<dyn Bot>> {
        let name = self.view().player(Side::One).name();
        match self.opponent {
            Opponent::Computer(Strategy::Nemesis) => {
                // A copy of this game may have been played to its end, from a save.
                let others = games.iter().filter(|game| !is_same(game, &self.game));
                Some(Box::new(RememberedGames::under(self.rules(), others).nemesis(name)))
            }
            Opponent::Computer(bot) => Some(Box::new(Computer::new(bot).with_prior(Prior::Human))),
            _ => None,
        }
    }

    /// Seats `bot` as this game's opponent.
    pub fn driver(&self, mut bot: Box<dyn Bot>) -> Driver<Box<dyn Bot>> {
        bot.meet(Some(self.view().player(Side::One).name()));
        Driver::new(bot, Side::Two, derive_seed(self.seed, "bot", 0))
    }

    /// Whether a bot owes its fleet or a shot.
    pub fn is_bot_due(&self) -> bool {
        let view = self.view();
        let owes = view.turn().map_or(!view.is_placed(Side::Two), |turn| turn.side == Side::Two);
        self.opponent.is_bot() && view.ending().is_none() && owes
    }

    /// Plays the bot's answer, and says whether the game changed.
    pub fn play_answer(&mut self, answer: Answer) -> bool {
        answer.play(&mut self.game, Side::Two)
    }

    /// Names the friend, who may give a name only on arriving.
    pub fn name_friend(&mut self, name: Option<&str>) {
        let friend = person(name, Side::Two, self.view().player(Side::One).name());
        self.game.set_player(Side::Two, friend);
    }

    pub fn place(&mut self, side: Side, layout: Layout) -> Result<(), MoveError> {
        self.game.place(side, layout)
    }

    pub fn fire(&mut self, side: Side, cells: &[Cell]) -> Result<(), MoveError> {
        self.game.fire(side, cells).map(drop)
    }

    /// Notes what shots at a real board did. The odds are always on show there.
    pub fn report(&mut self, shots: &[Shot]) -> Result<(), MoveError> {
        self.game.report(Side::One, shots)?;
        self.note_heat_map(Side::One);
        Ok(())
    }

    pub fn resign(&mut self, side: Side) -> Result<(), MoveError> {
        self.game.resign(side)
    }

    pub fn time_out(&mut self, side: Side) -> Result<(), MoveError> {
        self.game.time_out(side)
    }

    /// Takes back the player's last shot or volley and all that followed, and returns it.
    pub fn undo(&mut self) -> Result<Vec<Shot>, UndoError> {
        if self.opponent.is_person() {
            return Err(UndoError::AgainstFriend);
        }
        if self.opponent.is_bot() && self.phase() == Phase::Over {
            return Err(UndoError::GameOver);
        }
        let events = self.view().events();
        let last =
            events.iter().rposition(|event| event.by == Side::One).ok_or(UndoError::NoShot)?;
        let shots = events[last].shots.clone();
        (self.game, self.hinted) = (self.game.rewound(last), None);
        let undos = &mut self.game.help_mut(Side::One).undos;
        *undos = undos.saturating_add(1);
        Ok(shots)
    }

    /// Counts a hint, and says whether it was new. Asking again in one turn tells nothing more.
    pub fn note_hint(&mut self, side: Side) -> bool {
        let turn = self.view().events().len();
        let is_new = self.hinted.replace(turn) != Some(turn);
        let hints = &mut self.game.help_mut(side).hints;
        *hints = hints.saturating_add(is_new.into());
        is_new
    }

    /// Notes that the odds were on show, and says whether that was new.
    pub fn note_heat_map(&mut self, side: Side) -> bool {
        !std::mem::replace(&mut self.game.help_mut(side).heat_map, true)
    }
}

/// What a reader tells a name by: neither case, nor spaces, nor characters that are not drawn.
pub fn as_seen(name: &str) -> String {
    // Unicode's default ignorable code points, and the blank of Braille.
    let is_blank = |it: char| {
        matches!(u32::from(it),
            0xad | 0x34f | 0x61c | 0x115f..=0x1160 | 0x17b4..=0x17b5 | 0x180b..=0x180f
            | 0x200b..=0x200f | 0x202a..=0x202e | 0x2060..=0x206f | 0x2800 | 0x3164
            | 0xfe00..=0xfe0f | 0xfeff | 0xffa0 | 0xfff0..=0xfff8 | 0x1bca0..=0x1bca3
            | 0x1d173..=0x1d17a | 0xe0000..=0xe0fff)
    };
    name.to_lowercase().replace(|it: char| it.is_whitespace() || is_blank(it), "")
}

/// One of two people, numbered where their name would read as the other's, or as "you".
fn person(name: Option<&str>, side: Side, other: &str) -> Player {
    let mut player = Player::new(name.unwrap_or(&side.to_string()), PlayerKind::Human);
    while [other, YOU].iter().any(|taken| as_seen(taken) == as_seen(player.name())) {
        player = Player::new(&format!("{} ({})", player.name(), side.number()), PlayerKind::Human);
    }
    player
}

#[cfg(test)]
mod tests {
    use battleship_ai::Strategy;

    use super::*;

    fn session(opponent: Opponent, names: [Option<&str>; 2]) -> Session {
        let [one, two] = names.map(|name| name.map(String::from));
        let (rules, names) = (Rules::classic(), BySide { one, two });
        Session::new(Terms { rules, opponent, names, first: Side::One, turn_seconds: None }, 1)
    }

    #[test]
    fn two_people_never_share_a_name() {
        for (given, expected) in [
            ([Some("Ada"), Some("ada")], ["Ada", "ada (2)"]),
            ([Some("Ada L"), Some("Ada\u{a0} L")], ["Ada L", "Ada\u{a0} L (2)"]),
            ([Some("Ada"), Some("A\u{200d}da\u{3164}")], ["Ada", "A\u{200d}da\u{3164} (2)"]),
            ([Some("Ada"), Some("Ada\u{2800}")], ["Ada", "Ada\u{2800} (2)"]),
            ([Some("รัก"), Some("รก")], ["รัก", "รก"]),
            ([Some("Player 2"), None], ["Player 2", "Player 2 (2)"]),
            ([Some("you"), Some("You")], ["you (1)", "You (2)"]),
            ([Some("You (2)"), Some("You")], ["You (2)", "You (2) (2)"]),
        ] {
            let session = session(Opponent::Friend, given);
            assert_eq!(Side::BOTH.map(|side| session.view().player(side).name()), expected);
        }
    }

    #[test]
    fn a_hint_counts_once_in_a_turn() {
        let mut session = session(Opponent::Computer(Strategy::Random), [None; 2]);
        let mut bot = session.driver(session.computer(&[]).unwrap());
        session.place(Side::One, Layout::random(session.rules(), 1).unwrap()).unwrap();
        for cell in ["A1", "A2"] {
            session.play_answer(bot.answer(session.whole_game()));
            assert_eq!([(); 3].map(|()| session.note_hint(Side::One)), [true, false, false]);
            session.fire(Side::One, &[cell.parse().unwrap()]).unwrap();
        }
        assert_eq!(session.view().help(Side::One).hints, 2);
    }
}
