//! What a page is told about the game that it has open.

use battleship_core::{BySide, Cell, DrawnShip, NamedShot, Side};
use serde::Serialize;
use ts_rs::TS;

use crate::analysis::Position;
use crate::ending::EndingShape;
use crate::game::{Moment, PlayerShape, Presence, RematchShape, WebGame};
use crate::links::{Link, LinkBase};
use crate::refusal::Explanation;
use crate::refusal::Refusal;
use crate::rules::RulesShape;
use crate::shapes;
use battleship_session::advice::{self, NoOdds};
use battleship_session::{Viewer, words};

/// The most shots that a hint lists. More would push the board off a phone's screen.
const LISTED: usize = 5;

#[derive(Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Message {
    Welcome(Welcome),
    Update(Box<Update>),
    Hint(Hint),
    Error {
        ticket: Option<u32>,
        #[serde(flatten)]
        explanation: Explanation,
    },
    Pong,
}

#[derive(Serialize, TS)]
pub struct Hint {
    /// How many events there were, since the game may have gone on.
    pub played: usize,
    position: Position,
    /// The best shot or volley, what is said of it, and the other squares that this speaks of.
    cells: Vec<Cell>,
    text: String,
    squares: Vec<Cell>,
}

impl Hint {
    /// For the turn of `side`. This is slow.
    pub fn new(game: &WebGame, side: Side) -> Result<Hint, Refusal> {
        let (view, target) = (game.view(), game.view().target(side));
        let coach = advice::coach(target).map_err(|error| NoOdds::new(target, &error))?;
        let hint = view.turn().and_then(|turn| coach.hint(turn.shots)).ok_or(Refusal::Failed)?;
        Ok(Hint {
            played: view.events().len(),
            position: Position::new(target, coach.odds()),
            text: match hint.cells.len() {
                ..=LISTED => format!("Try {}", words::hint(coach.odds(), &hint)),
                shots => format!("Try the {shots} framed squares."),
            },
            cells: hint.cells,
            squares: hint.reason.squares,
        })
    }
}

/// What never changes.
#[derive(Serialize, TS)]
pub struct Welcome {
    /// The side that "you" means, which spectators and a shared screen lack.
    you: Option<Side>,
    /// The sides that this page moves for.
    plays: Vec<Side>,
    rules: RulesShape,
    turn_seconds: Option<u32>,
    watch_url: String,
    links_are_local: bool,
    invitation: Option<Link>,
}

impl Welcome {
    /// `invitation` is the word that would seat this viewer's friend.
    pub fn new(
        game: &WebGame,
        viewer: Viewer,
        id: &str,
        invitation: Option<&str>,
        base: &LinkBase,
    ) -> Welcome {
        let invitation = invitation.filter(|_| game.status.is_seat_empty);
        Welcome {
            you: viewer.side(),
            plays: viewer.sides().collect(),
            rules: RulesShape::new(game.view().rules()),
            turn_seconds: game.view().turn_seconds(),
            watch_url: format!("{}/game/{id}", base.url),
            links_are_local: base.local,
            // No browser sends what follows a `#`, so the invitation is in nobody's log.
            invitation: invitation.map(|word| base.link(&format!("join/{id}#{word}"))),
        }
    }
}

/// The events that a page lacks, and how the game stands after them.
#[derive(Serialize, TS)]
pub struct Update {
    /// The command that this settles.
    pub ticket: Option<u32>,
    events: Vec<GameEvent>,
    played: usize,
    players: BySide<PlayerShape>,
    connected: BySide<bool>,
    spectators: usize,
    fleets: BySide<Option<Vec<DrawnShip>>>,
    wrecks: BySide<Vec<DrawnShip>>,
    sunk: BySide<Vec<String>>,
    turn: Option<Turn>,
    /// Whether the clock has yet to start, since the players have not had the battle in sight together.
    clock_waits: bool,
    may_cancel: bool,
    /// The running score, once a game before this one has been won.
    wins: Option<BySide<u32>>,
    ending: Option<EndingShape>,
    #[serde(flatten)]
    rematch: RematchShape,
}

#[derive(Serialize, TS)]
struct GameEvent {
    number: usize,
    by: Side,
    shots: Vec<NamedShot>,
}

#[derive(Serialize, TS)]
struct Turn {
    side: Side,
    shots: usize,
    milliseconds_left: Option<Moment>,
    /// What is at stake, if this turn only finishes the last round.
    last: Option<String>,
}

impl Update {
    /// All that it says of the boards, but for the `fleets` that the viewer sees, comes from the spectator's view.
    pub fn new(
        game: &WebGame,
        presence: Presence,
        viewer: Viewer,
        since: usize,
        now: Moment,
    ) -> Update {
        let (view, rules) = (game.view(), game.view().rules());
        let events = view.events().iter().zip(1..).skip(since).map(|(event, number)| GameEvent {
            number,
            by: event.by,
            shots: shapes::shots(rules, &event.shots),
        });
        let fleets = game.session.fleets_seen_by(viewer);
        Update {
            ticket: None,
            events: events.collect(),
            played: view.events().len(),
            players: game.players(),
            connected: game.who_is_here(presence.players),
            spectators: presence.spectators,
            fleets: fleets.map(shapes::fleet),
            wrecks: BySide::from_fn(|side| shapes::wrecks(view.target(!side))),
            sunk: BySide::from_fn(|side| shapes::sunk(view.target(!side), fleets[side])),
            turn: view.turn().map(|turn| Turn {
                side: turn.side,
                shots: turn.shots,
                milliseconds_left: game.deadline().map(|deadline| (deadline - now).max(0)),
                last: words::last_turn(view),
            }),
            clock_waits: game.status.clock_waits,
            may_cancel: game.may_cancel(viewer),
            wins: (game.status.earlier_wins != BySide::default()).then(|| game.wins()),
            ending: EndingShape::of(view),
            rematch: game.rematch(),
        }
    }
}
