//! Starting and resuming games: what both menus offer.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use battleship_ai::{Computer, Prior, Strategy};
use battleship_classroom::{MAX_FILE_SIZE, board};
use battleship_core::text::excerpt;
use battleship_core::{
    Bot, BySide, Game, Layout, Player, PlayerKind, Rules, Side, View, derive_seed,
};

use crate::session::Session;
use crate::store::{self, Store};
use crate::words::{self, YOU};

/// Who sits on the other side.
#[derive(Clone)]
pub enum Opponent {
    /// A built-in bot.
    Computer(Strategy),
    /// A program behind the bot protocol.
    External(Program),
    /// Someone at the same keyboard.
    Friend,
    /// A real board, whose answers the player types in.
    Paper,
}

/// An external bot that the user named on the command line. A save holds only its name.
#[derive(Clone)]
pub struct Program {
    /// What records call it.
    pub name: String,
    /// Makes the bot for one game.
    pub launch: Rc<dyn Fn() -> Box<dyn Bot>>,
}

impl Opponent {
    /// A word for menus, and a name to go with it.
    pub(crate) fn label(&self) -> (&str, &str) {
        match self {
            Opponent::Computer(strategy) => (strategy.difficulty(), strategy.name()),
            Opponent::External(program) => ("External", &program.name),
            Opponent::Friend => ("Friend", "at this keyboard"),
            Opponent::Paper => ("Assist", "for a real board"),
        }
    }

    pub(crate) fn summary(&self) -> &str {
        match self {
            Opponent::Computer(strategy) => strategy.summary(),
            Opponent::External(_) => "The program given with --external",
            Opponent::Friend => "Take turns; ships are hidden as you swap seats",
            Opponent::Paper => "Say what each shot did, and get the odds and the best shot",
        }
    }

    pub(crate) fn bot(&self) -> Option<Box<dyn Bot>> {
        match self {
            Opponent::Computer(bot) => Some(Box::new(Computer::new(*bot).with_prior(Prior::Human))),
            Opponent::External(program) => Some((program.launch)()),
            Opponent::Friend | Opponent::Paper => None,
        }
    }
}

/// Where play begins.
pub enum Start {
    /// At the menu.
    Menu,
    /// In a new game.
    New(Opponent),
    /// In a saved game: this one, or else the latest that is unfinished.
    Resume(Option<PathBuf>),
}

/// The choices that hold for every game of one run.
pub struct Lobby {
    /// Where games are saved.
    pub store: Store,
    /// The rules to offer first.
    pub rules: Rules,
    /// The external bot on offer.
    pub program: Option<Program>,
    /// The players' names, where they gave one.
    pub names: BySide<Option<String>>,
    /// Player 1's fleet, for games under its rules.
    pub board: Option<Layout>,
    /// Who shoots first.
    pub first: Side,
    /// The seed of the next game.
    pub seed: u64,
}

impl Lobby {
    /// A lobby with the classic rules and nothing else chosen.
    pub fn new(store: Store, seed: u64) -> Lobby {
        let (rules, names) = (Rules::classic(), BySide::default());
        Lobby { store, rules, program: None, names, board: None, first: Side::One, seed }
    }

    pub(crate) fn opponents(&self) -> Vec<Opponent> {
        let bots = Strategy::ALL.into_iter().map(Opponent::Computer);
        let external = self.program.clone().map(Opponent::External);
        bots.chain(external).chain([Opponent::Friend, Opponent::Paper]).collect()
    }

    pub(crate) fn rule_sets(&self) -> Vec<Rules> {
        let custom = self.rules.name().is_none().then(|| self.rules.clone());
        Rules::names().filter_map(Rules::named).chain(custom).collect()
    }

    /// The game that `start` asks for, if any.
    pub(crate) fn begin(&mut self, start: Start) -> Result<Option<Session>> {
        let path = match start {
            Start::Menu => return Ok(None),
            Start::New(opponent) => return Ok(Some(self.start(opponent, self.rules.clone()))),
            Start::Resume(Some(path)) => path,
            Start::Resume(None) => {
                let mut entries = self.store.entries()?.into_iter();
                let latest = entries.find(|entry| !entry.is_finished());
                latest.context("there is no unfinished game to resume")?.path
            }
        };
        self.resume(&path).map(Some)
    }

    pub(crate) fn start(&mut self, opponent: Opponent, rules: Rules) -> Session {
        let person = |side: Side, unnamed: &str| {
            Player::new(self.names[side].as_deref().unwrap_or(unnamed), PlayerKind::Human)
        };
        let you = person(Side::One, YOU);
        let (one, two) = match &opponent {
            Opponent::Computer(bot) => (you, Player::new(bot.name(), PlayerKind::Bot)),
            Opponent::External(bot) => (you, Player::new(&bot.name, PlayerKind::External)),
            Opponent::Friend => (person(Side::One, "Player 1"), person(Side::Two, "Player 2")),
            Opponent::Paper => (you, Player::new("a real board", PlayerKind::Human)),
        };
        let players = BySide { one, two };
        let mut ships = Vec::new();
        let game = if matches!(opponent, Opponent::Paper) {
            let mut game = Game::solitaire(rules, players);
            game.place_on_paper(Side::Two).expect("a new game has no fleet");
            game
        } else {
            let board = self.board.iter().filter(|board| *board.rules() == rules);
            ships.extend(board.flat_map(Layout::to_named));
            Game::between(rules, players, self.first)
        };
        Session::new(game, opponent, self.next_seed(), &ships, self.store.new_slot())
    }

    pub(crate) fn resume(&mut self, path: &Path) -> Result<Session> {
        let (saved, slot) = self.store.open(path)?;
        let opponent = self.opponent_in(&saved.game).with_context(|| store::shown(path))?;
        let (seed, ships) = match saved.play {
            Some(play) => (play.seed, play.placing),
            None => (self.next_seed(), Vec::new()),
        };
        Ok(Session::new(saved.game, opponent, seed, &ships, slot))
    }

    fn next_seed(&mut self) -> u64 {
        self.seed = derive_seed(self.seed, "game", 0);
        self.seed
    }

    fn opponent_in(&self, game: &Game) -> Result<Opponent> {
        let view: &View = game.view();
        let on_paper = |side: Side| view.is_placed(side) && game.layout(side).is_none();
        ensure!(view.ending().is_none(), "the game is over: open it with `battleship review`");
        if view.is_solitaire() && on_paper(Side::Two) {
            return Ok(Opponent::Paper);
        }
        let is_ours = view.player(Side::One).kind() == PlayerKind::Human;
        ensure!(
            is_ours && !Side::BOTH.into_iter().any(on_paper),
            "only a game with a person as Player 1 and both fleets on record can be played on"
        );
        let other = view.player(Side::Two);
        let name = excerpt(other.name());
        match (other.kind(), &self.program) {
            (PlayerKind::Human, _) => Ok(Opponent::Friend),
            (PlayerKind::Bot, _) => {
                let unknown = |_| anyhow!("this version has no bot called `{name}`");
                other.name().parse().map(Opponent::Computer).map_err(unknown)
            }
            (_, Some(program)) if program.name == other.name() => {
                Ok(Opponent::External(program.clone()))
            }
            _ => bail!(
                "the opponent is the program `{name}`, and a save never starts a program: \
                 give its command again, with --resume and --external"
            ),
        }
    }
}

/// Reads a Battle of Ships board, for a game under `rules`.
pub fn read_board(path: &Path, rules: &Rules) -> Result<Layout> {
    let name = store::shown(path);
    let layout = board::read_layout(&name, &store::read(path, MAX_FILE_SIZE)?)?;
    Layout::from_named(rules, &layout.to_named()).map_err(|_| {
        let rules = words::rules_name(rules);
        anyhow!("{name} holds the battle-of-ships fleet, which does not suit the {rules} rules")
    })
}
