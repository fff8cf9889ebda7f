//! A game: two targets, the fleets behind them, and the turn.

mod ending;
mod play;
mod player;
mod record;
mod view;

pub use ending::{Ending, Forfeit, ForfeitCause};
pub use play::MoveError;
pub use player::{Help, Player, PlayerKind};
pub use record::RecordError;
pub use view::{Event, Seat, Turn, View};

use crate::{BySide, Layout, Rules, Side, Target};

/// A whole game, secrets included. Give screens, bots and sockets a [`View`] or a [`Seat`] instead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    view: View,
    fleets: BySide<Fleet>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
enum Fleet {
    #[default]
    Unplaced,
    Paper,
    Known(Layout),
}

impl Game {
    /// A game between two people called `Player 1`, who shoots first, and `Player 2`.
    pub fn new(rules: Rules) -> Game {
        let players = BySide::from_fn(|side| Player::new(&side.to_string(), PlayerKind::Human));
        Game::between(rules, players, Side::One)
    }

    /// A game in which `first` shoots first. Both fleets are still to be placed.
    pub fn between(rules: Rules, players: BySide<Player>, first: Side) -> Game {
        let view = View {
            targets: BySide::from_fn(|_| Target::new(&rules)),
            rules,
            players,
            first,
            solitaire: false,
            placed: BySide::default(),
            events: Vec::new(),
            turn: None,
            ending: None,
            help: BySide::default(),
            turn_seconds: None,
        };
        Game { view, fleets: BySide::default() }
    }

    /// A game in which nobody shoots back: only Player 2 places a fleet, and Player 1 sinks it.
    /// Unless the rules fix their number, a volley has any number of shots up to one for each ship
    /// of the full fleet.
    pub fn solitaire(rules: Rules, players: BySide<Player>) -> Game {
        let mut game = Game::between(rules, players, Side::One);
        game.view.solitaire = true;
        game.view.placed.one = true;
        game.fleets.one = Fleet::Paper;
        game
    }

    /// What a spectator may know.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// What the player at `side` may know.
    pub fn seat(&self, side: Side) -> Seat<'_> {
        Seat { side, view: &self.view, layout: self.layout(side) }
    }

    /// The fleet of `side`, unless it is on paper or not yet placed.
    pub fn layout(&self, side: Side) -> Option<&Layout> {
        match &self.fleets[side] {
            Fleet::Known(layout) => Some(layout),
            Fleet::Unplaced | Fleet::Paper => None,
        }
    }

    /// Seats another player at `side`, as when an invited friend gives a name.
    pub fn set_player(&mut self, side: Side, player: Player) {
        self.view.players[side] = player;
    }

    /// Notes the time allowed for a turn.
    pub fn set_turn_seconds(&mut self, seconds: Option<u32>) {
        self.view.turn_seconds = seconds;
    }

    /// The note of the help that `side` has taken.
    pub fn help_mut(&mut self, side: Side) -> &mut Help {
        &mut self.view.help[side]
    }

    /// The game as it stood after its first `events` events, before any resignation, time-out or
    /// forfeit. The notes of help are kept, so that undo cannot hide itself.
    pub fn rewound(&self, events: usize) -> Game {
        let view = &self.view;
        let mut earlier = Game::between(view.rules.clone(), view.players.clone(), view.first);
        earlier.view.solitaire = view.solitaire;
        earlier.view.help = view.help;
        earlier.view.turn_seconds = view.turn_seconds;
        for side in Side::BOTH {
            earlier.restore(side, self.fleets[side].clone()).expect("this fleet was placed before");
        }
        for event in view.events.iter().take(events) {
            earlier.report(event.by, &event.shots).expect("this event was played before");
        }
        earlier
    }

    fn restore(&mut self, side: Side, fleet: Fleet) -> Result<(), MoveError> {
        match fleet {
            Fleet::Unplaced => Ok(()),
            Fleet::Paper => self.place_on_paper(side),
            Fleet::Known(layout) => self.place(side, layout),
        }
    }
}
