//! One game and its seats: all that is stored, and who may see which part.

use std::error::Error;

use battleship_ai::Strategy;
use battleship_core::{BySide, Cell, Game, Layout, Player, PlayerKind, Rules, Side, View};

use crate::limits;
use crate::refusal::Refusal;
use crate::secret::{Secret, new_game_id};
use crate::store::{GameRow, Heading, Moment, MoveRow, millis};

/// The side of whoever started a game. The guest or the computer has the other.
pub(super) const HOST: Side = Side::One;

/// The game stays inside `play`. Fleets leave only by [`Table::fleets_seen_by`] and
/// [`Table::record`].
#[derive(Clone)]
pub(crate) struct Table {
    pub(super) heading: Heading,
    pub(super) game: Game,
    /// Cancelled or expired.
    pub(super) gone: bool,
}

/// What the host of a new game chooses.
pub(crate) struct Terms {
    pub(crate) rules: Rules,
    pub(crate) name: String,
    pub(crate) computer: Option<Strategy>,
    pub(crate) first: Side,
    pub(crate) turn_seconds: Option<u32>,
}

pub(super) fn person(name: &str, side: Side) -> Result<Player, Refusal> {
    match name.trim() {
        "" => Ok(Player::new(&side.to_string(), PlayerKind::Human)),
        name if name.chars().count() > limits::NAME_CHARACTERS => Err(Refusal::malformed(
            format_args!("a name may have at most {} characters", limits::NAME_CHARACTERS),
        )),
        name => Ok(Player::new(name, PlayerKind::Human)),
    }
}

impl Table {
    pub(super) fn new(terms: Terms, token: &Secret, now: Moment) -> Result<Table, Refusal> {
        if terms.turn_seconds.is_some_and(|seconds| !limits::TURN_SECONDS.contains(&seconds)) {
            let (least, most) = limits::TURN_SECONDS.into_inner();
            return Err(Refusal::Malformed(format!("a turn may last {least} to {most} seconds")));
        }
        let guest = match terms.computer {
            Some(strategy) => Player::new(strategy.name(), PlayerKind::Bot),
            None => person("", !HOST)?,
        };
        let players = BySide { one: person(&terms.name, HOST)?, two: guest };
        let mut game = Game::between(terms.rules, players, terms.first);
        game.set_turn_seconds(terms.turn_seconds);
        let heading = Heading {
            id: new_game_id(),
            seats: BySide { one: Some(token.digest()), two: None },
            invitation: terms.computer.is_none().then(|| token.invitation().digest()),
            rematch_offer: None,
            rematch: None,
            moved_at: now,
        };
        Ok(Table { heading, game, gone: false })
    }

    /// The same players on the same terms, with the other first to shoot. Their tokens stay good.
    pub(super) fn sequel(&self, now: Moment) -> Table {
        let view = self.view();
        let players = BySide::from_fn(|side| view.player(side).clone());
        let mut game = Game::between(view.rules().clone(), players, !view.first());
        game.set_turn_seconds(view.turn_seconds());
        let heading = Heading {
            id: new_game_id(),
            rematch_offer: None,
            rematch: None,
            moved_at: now,
            ..self.heading
        };
        Table { heading, game, gone: false }
    }

    pub(super) fn restore(row: GameRow, moves: &[MoveRow]) -> Result<Table, Box<dyn Error>> {
        let (mut heading, mut game) = (row.heading, Game::from_record(row.record.as_bytes())?);
        for row in moves {
            let cells: Vec<Cell> =
                row.cells.split(' ').map(str::parse).collect::<Result<_, _>>()?;
            let turn = game.view().turn().ok_or("it has a move when it was nobody's turn")?;
            game.fire(turn.side, &cells)?;
            heading.moved_at = row.moved_at;
        }
        Ok(Table { heading, game, gone: false })
    }

    pub(super) fn to_row(&self) -> GameRow {
        let open = self.view().ending().is_none();
        GameRow { heading: self.heading.clone(), open, record: self.game.to_record() }
    }

    pub(crate) fn id(&self) -> &str {
        &self.heading.id
    }

    pub(crate) fn view(&self) -> &View {
        self.game.view()
    }

    pub(crate) fn is_gone(&self) -> bool {
        self.gone
    }

    /// A player sees their own fleet and a spectator neither, until the game ends.
    pub(crate) fn fleets_seen_by(&self, viewer: Option<Side>) -> BySide<Option<&Layout>> {
        let is_over = self.view().ending().is_some();
        BySide::from_fn(|side| self.game.layout(side).filter(|_| is_over || viewer == Some(side)))
    }

    /// The record, which holds both fleets, once the game has ended.
    pub(crate) fn record(&self) -> Result<String, Refusal> {
        self.check_over().map(|()| self.game.to_record())
    }

    pub(crate) fn check_over(&self) -> Result<(), Refusal> {
        self.view().ending().map(drop).ok_or(Refusal::NotNow("the game has not ended"))
    }

    pub(crate) fn side_of(&self, token: &Secret) -> Option<Side> {
        let digest = Some(token.digest());
        Side::BOTH.into_iter().find(|&side| self.heading.seats[side] == digest)
    }

    pub(crate) fn is_seated(&self, side: Side) -> bool {
        side == HOST || self.heading.invitation.is_none()
    }

    /// The computer's strategy, if it plays `side`.
    pub(crate) fn computer_at(&self, side: Side) -> Option<Strategy> {
        let player = self.view().player(side);
        (player.kind() == PlayerKind::Bot).then(|| player.name().parse().ok()).flatten()
    }

    /// Who has offered a rematch, and its id once it is agreed.
    pub(crate) fn rematch(&self) -> (Option<Side>, Option<&str>) {
        (self.heading.rematch_offer, self.heading.rematch.as_deref())
    }

    /// When the person who must shoot runs out of time.
    pub(crate) fn deadline(&self) -> Option<Moment> {
        let (seconds, turn) = (self.view().turn_seconds()?, self.view().turn()?);
        let deadline = self.heading.moved_at + Moment::from(seconds) * 1000;
        self.computer_at(turn.side).is_none().then_some(deadline)
    }

    pub(super) fn is_abandoned(&self, now: Moment) -> bool {
        let started = !self.view().events().is_empty();
        let life = if started { limits::UNFINISHED_LIFE } else { limits::UNSTARTED_LIFE };
        self.view().ending().is_none() && now > self.heading.moved_at + millis(life)
    }
}
