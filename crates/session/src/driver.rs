//! Taking a bot through a game: what it is asked and told, in which order, and what its faults cost.

use std::ops::DerefMut;

use battleship_core::{
    Bot, BotError, Cell, Ending, Event, Forfeit, ForfeitCause, Game, Layout, MoveError, News,
    PlayerKind, Rules, Side, Target,
};

use crate::Viewer;

/// What a bot made of a question. Asking may be slow, so it is a step apart from playing the answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Answer {
    Fleet(Layout),
    Shots(Vec<Cell>),
    Forfeit(Forfeit),
    /// It does not play these rules, for this reason.
    Refusal(String),
    /// Nothing was due.
    Nothing,
}

impl Answer {
    /// Plays it for `side`, and says whether the game changed. An illegal move forfeits.
    pub fn play(self, game: &mut Game, side: Side) -> bool {
        let played = match self {
            _ if game.view().ending().is_some() => return false,
            Answer::Refusal(_) | Answer::Nothing => return false,
            Answer::Fleet(layout) => game.place(side, layout).map_err(Forfeit::from),
            Answer::Shots(cells) => game.fire(side, &cells).map(drop).map_err(Forfeit::from),
            Answer::Forfeit(forfeit) => Err(forfeit),
        };
        played.or_else(|forfeit| game.forfeit(side, forfeit)).is_ok()
    }
}

/// A bot at one side of one game, and how much of that game it has heard.
///
/// A driver may be made at any point of a game, or be shown one that was rewound. It then starts
/// the bot again with the same seed and tells it everything so far, so a break changes no shot.
pub struct Driver<B> {
    bot: B,
    side: Side,
    seed: u64,
    /// `None` while the bot is in no game.
    told: Option<Vec<Event>>,
    /// Its last call, until it hears the outcome.
    called: Option<Vec<Cell>>,
    forfeit: Option<Forfeit>,
}

impl<B: DerefMut<Target: Bot>> Driver<B> {
    pub fn new(bot: B, side: Side, seed: u64) -> Driver<B> {
        Driver { bot, side, seed, told: None, called: None, forfeit: None }
    }

    /// Its first fault. After one it is asked nothing more.
    pub fn forfeit(&self) -> Option<&Forfeit> {
        self.forfeit.as_ref()
    }

    /// Asks for its fleet, which is `assigned` if there is one.
    pub fn start(&mut self, rules: &Rules, assigned: Option<&Layout>) -> Answer {
        self.attempt(|driver| driver.begin(rules, assigned).map(Answer::Fleet))
    }

    /// Tells the bot what it has missed, and asks for whatever is due: its fleet or its shots.
    pub fn answer(&mut self, game: &Game) -> Answer {
        let view = game.view();
        if view.ending().is_some() {
            self.finish(game);
            return Answer::Nothing;
        }
        if !view.is_placed(self.side) {
            return self.start(view.rules(), None);
        }
        self.attempt(|driver| {
            driver.catch_up(game)?;
            let Some(turn) = view.turn().filter(|turn| turn.side == driver.side) else {
                return Ok(Answer::Nothing);
            };
            let cells = match driver.called.take() {
                Some(cells) => cells,
                None => driver.bot.fire(view.target(turn.side), turn.shots)?,
            };
            Ok(Answer::Shots(driver.called.insert(cells).clone()))
        })
    }

    /// Tells the bot what it has missed. A fault that shows now is its next answer.
    pub fn tell(&mut self, game: &Game) {
        if let Some(Ending::Forfeit { winner, forfeit }) = game.view().ending()
            && *winner != self.side
        {
            self.forfeit.get_or_insert_with(|| forfeit.clone());
        }
        if self.told.is_some() {
            let _ = self.attempt(|driver| driver.catch_up(game).map(|()| Answer::Nothing));
        }
    }

    /// Once the game is over, has the bot shoot on until the other fleet sinks or `stop` says so.
    /// Returns all of its shots.
    pub fn shoot_on(&mut self, game: &Game, stop: impl Fn() -> bool) -> Target {
        self.tell(game);
        let mut target = game.view().target(self.side).clone();
        let Some(fleet) = self.revealed(game) else { return target };
        let _ = self.attempt(|driver| {
            while !target.is_fleet_sunk() && !stop() {
                let cells = driver.bot.fire(&target, 1)?;
                let shot = match cells[..] {
                    [cell] => target.fire(fleet, cell).map_err(MoveError::from),
                    _ => Err(MoveError::ShotCount(1, cells.len())),
                };
                driver.bot.notify(News::Result(shot.map_err(|e| BotError::Forfeit(e.into()))?))?;
            }
            Ok(Answer::Nothing)
        });
        target
    }

    /// Tells the bot that the game is over. One with no ending was called off.
    pub fn finish(&mut self, game: &Game) {
        self.tell(game);
        let winner = game.view().ending().and_then(Ending::winner);
        let (won, revealed) = (winner.map(|winner| winner == self.side), self.revealed(game));
        let _ = self.attempt(|driver| driver.end(won, revealed).map(|()| Answer::Nothing));
    }

    fn revealed<'a>(&self, game: &'a Game) -> Option<&'a Layout> {
        Viewer::Player(self.side).fleets(game)[!self.side]
    }

    /// The one place where a bot's error becomes a forfeit. Only a game not yet begun can be refused.
    fn attempt(&mut self, step: impl FnOnce(&mut Self) -> Result<Answer, BotError>) -> Answer {
        if let Some(forfeit) = &self.forfeit {
            return Answer::Forfeit(forfeit.clone());
        }
        let forfeit = match step(self) {
            Ok(answer) => return answer,
            Err(BotError::Refused(reason)) if self.told.is_none() => {
                return Answer::Refusal(reason);
            }
            Err(BotError::Forfeit(forfeit)) => forfeit,
            Err(other) => Forfeit::new(ForfeitCause::Crash, other),
        };
        Answer::Forfeit(self.forfeit.insert(forfeit).clone())
    }

    fn begin(&mut self, rules: &Rules, assigned: Option<&Layout>) -> Result<Layout, BotError> {
        self.end(None, None)?;
        let layout = self.bot.start(rules, self.seed, assigned)?;
        (self.told, self.called) = (Some(Vec::new()), None);
        Ok(layout)
    }

    fn end(&mut self, won: Option<bool>, revealed: Option<&Layout>) -> Result<(), BotError> {
        self.told.take().map_or(Ok(()), |_| self.bot.notify(News::End { won, revealed }))
    }

    fn catch_up(&mut self, game: &Game) -> Result<(), BotError> {
        let (side, view) = (self.side, game.view());
        if !self.told.as_ref().is_some_and(|told| view.events().starts_with(told)) {
            self.begin(view.rules(), Viewer::Player(side).fleets(game)[side])?;
        }
        let told = self.told.get_or_insert_default();
        for event in &view.events()[told.len()..] {
            let is_own = event.by == side;
            // A program may count on having been asked for each shot that it hears the result of.
            if is_own && self.called.take().is_none() && view.player(side).kind() != PlayerKind::Bot
            {
                let fired = told.iter().filter(|old| old.by == side).map(|old| old.shots.len());
                self.bot.fire(&view.target(side).rewound(fired.sum()), event.shots.len())?;
            }
            for &shot in &event.shots {
                self.bot.notify(if is_own { News::Result(shot) } else { News::Incoming(shot) })?;
            }
            told.push(event.clone());
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Shoots A1 whatever happens.
    struct Stuck;

    impl Bot for Stuck {
        fn start(&mut self, rules: &Rules, _: u64, _: Option<&Layout>) -> Result<Layout, BotError> {
            Ok(Layout::random(rules, 1).unwrap())
        }

        fn fire(&mut self, _: &Target, _: usize) -> Result<Vec<Cell>, BotError> {
            Ok(vec!["A1".parse().unwrap()])
        }
    }

    #[test]
    fn an_illegal_shot_forfeits_in_a_game_and_after_it() {
        let mut game = Game::new(Rules::classic());
        let mut drivers = Side::BOTH.map(|side| Driver::new(Box::new(Stuck), side, 0));
        while game.view().ending().is_none() {
            for (driver, side) in drivers.iter_mut().zip(Side::BOTH) {
                driver.answer(&game).play(&mut game, side);
            }
        }
        assert_eq!(game.view().ending().unwrap().winner(), Some(Side::Two));
        for driver in &mut drivers {
            assert_eq!(driver.shoot_on(&game, || false).shots().len(), 1);
            assert_eq!(driver.forfeit().unwrap().cause, ForfeitCause::RepeatedShot);
        }
    }
}
