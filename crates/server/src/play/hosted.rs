//! A game with its id and its seats' tokens, and the writes that store each change to it.

use std::error::Error;

use battleship_core::{BySide, Cell, Game, Side};
use battleship_session::{Answer, Opponent, Session, Viewer};
use battleship_web::{Change, Command, Moment, Presence, Refusal, WebGame};

use crate::limits;
use crate::secret::{Digest, Secret, new_game_id};
use crate::store::{Access, GameRow, MoveRow, Write, millis};
use crate::throttle::Visitor;

/// What must be stored, which is nothing if nothing changed.
pub(super) type Writes = Result<Vec<Write>, Refusal>;

#[derive(Clone)]
pub(crate) struct HostedGame {
    access: Access,
    game: WebGame,
    /// Cancelled or expired.
    gone: bool,
}

impl HostedGame {
    /// Whoever holds `token` is Player 1.
    pub(super) fn new(game: WebGame, token: &Secret, player: Option<Digest>) -> HostedGame {
        let access = Access {
            id: new_game_id(),
            seats: BySide { one: Some(token.digest()), two: None },
            invitation: game.status().is_seat_empty.then(|| token.invitation().digest()),
            player: player.filter(|_| game.session().opponent().learns()),
        };
        HostedGame { access, game, gone: false }
    }

    pub(super) fn restore(row: GameRow, moves: &[MoveRow]) -> Result<HostedGame, Box<dyn Error>> {
        let GameRow { access, mut status, record, seed, hinted, is_screen_shared, .. } = row;
        let mut game = Game::from_record(record.as_bytes())?;
        for row in moves {
            let cells: Vec<Cell> =
                row.cells.split(' ').map(str::parse).collect::<Result<_, _>>()?;
            let turn = game.view().turn().ok_or("it has a move when it was nobody's turn")?;
            game.fire(turn.side, &cells)?;
            status.moved_at = row.moved_at;
        }
        let opponent = Opponent::in_game(&game, is_screen_shared)?;
        let game = WebGame::resume(Session::resume(game, opponent, seed, hinted), status);
        Ok(HostedGame { access, game, gone: false })
    }

    pub(super) fn to_row(&self) -> GameRow {
        let session = self.game.session();
        GameRow {
            access: self.access.clone(),
            status: self.game.status().clone(),
            open: session.view().ending().is_none(),
            record: session.whole_game().to_record(),
            seed: session.seed(),
            hinted: session.hinted(),
            is_screen_shared: *session.opponent() == Opponent::SharedScreen,
        }
    }

    pub(crate) fn id(&self) -> &str {
        &self.access.id
    }

    pub(super) fn player(&self) -> Option<Digest> {
        self.access.player
    }

    pub(crate) fn game(&self) -> &WebGame {
        &self.game
    }

    pub(crate) fn is_gone(&self) -> bool {
        self.gone
    }

    pub(crate) fn side_of(&self, token: &Secret) -> Result<Side, Refusal> {
        let digest = Some(token.digest());
        let side = Side::BOTH.into_iter().find(|&side| self.access.seats[side] == digest);
        side.ok_or(Refusal::Forbidden("this token has no seat in this game"))
    }

    pub(crate) fn join(
        &mut self,
        invitation: &Secret,
        token: &Secret,
        name: &str,
        now: Moment,
    ) -> Writes {
        match self.access.invitation {
            None if self.side_of(token) == Ok(Side::Two) => return Ok(Vec::new()),
            None => return Err(Refusal::NotNow("the seat has been taken")),
            Some(digest) if digest != invitation.digest() => {
                return Err(Refusal::Forbidden("this invitation is wrong, or was cut short"));
            }
            Some(_) => self.game.join(name, now)?,
        }
        (self.access.seats.two, self.access.invitation) = (Some(token.digest()), None);
        Ok(self.store(Change::Whole))
    }

    /// A rematch counts as one of the open games of `visitor`. The tokens stay good for it.
    pub(crate) fn obey(
        &mut self,
        viewer: Viewer,
        command: Command,
        visitor: Visitor,
        now: Moment,
    ) -> Writes {
        let change = self.game.obey(viewer, command, now)?;
        let sequel = (change == Change::RematchAgreed).then(|| {
            let access = Access { id: new_game_id(), ..self.access };
            let game = self.game.begin_rematch(access.id.clone(), rand::random(), now);
            Write::Create(HostedGame { access, game, gone: false }.to_row(), visitor)
        });
        Ok(sequel.into_iter().chain(self.store(change)).collect())
    }

    pub(crate) fn count_hint(&mut self, viewer: Viewer, played: usize) -> Writes {
        self.game.count_hint(viewer, played).map(|change| self.store(change))
    }

    pub(super) fn play_answer(&mut self, answer: Answer, now: Moment) -> Writes {
        self.game.play_answer(answer, now).map(|change| self.store(change))
    }

    pub(super) fn forget_rematch(&mut self, by: Option<Side>) -> Writes {
        self.game.forget_rematch(by);
        Ok(self.store(Change::Whole))
    }

    pub(super) fn check_clock(&mut self, now: Moment) -> Writes {
        self.game.check_clock(now).map(|change| self.store(change))
    }

    pub(super) fn notice(&mut self, presence: Presence, now: Moment) -> Vec<Write> {
        let has_changed = !self.gone && self.game.notice(presence, now);
        self.store(if has_changed { Change::Whole } else { Change::None })
    }

    /// Deletes an abandoned game. One that was lost on time while nobody looked is finished instead.
    pub(super) fn expire(&mut self, now: Moment) -> Writes {
        let view = self.game.view();
        let life =
            if view.events().is_empty() { limits::UNSTARTED_LIFE } else { limits::UNFINISHED_LIFE };
        let is_idle = view.ending().is_none() && now > self.game.status().moved_at + millis(life);
        if is_idle && !self.game.is_overdue(now) {
            Ok(self.store(Change::Cancelled))
        } else {
            self.check_clock(now)
        }
    }

    fn store(&mut self, change: Change) -> Vec<Write> {
        let events = self.game.view().events();
        vec![match (change, events.last()) {
            (Change::None, _) => return Vec::new(),
            (Change::Cancelled, _) => {
                self.gone = true;
                Write::Delete(self.id().to_owned())
            }
            (Change::Event, Some(event)) => {
                let cells: Vec<String> =
                    event.shots.iter().map(|shot| shot.at.to_string()).collect();
                let row = MoveRow { cells: cells.join(" "), moved_at: self.game.status().moved_at };
                Write::Move { game: self.id().to_owned(), number: events.len(), row }
            }
            _ => Write::Save(self.to_row()),
        }]
    }
}
