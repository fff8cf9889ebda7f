//! Starting and resuming games: what both menus offer.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, ensure};
use battleship_ai::Strategy;
use battleship_core::text::excerpt;
use battleship_core::{Bot, BySide, Layout, NamedShip, Rules, Side, derive_seed};
use battleship_session::{Opponent, Session, Terms};

use crate::local::LocalGame;
use crate::store::{self, Slot, Store};

/// An external bot that the user named on the command line. A save holds only its name.
#[derive(Clone)]
pub struct Program {
    /// What records call it.
    pub name: String,
    /// Makes the bot for one game.
    pub launch: Rc<dyn Fn() -> Box<dyn Bot>>,
}

impl Program {
    /// This program, as the opponent in a game.
    pub fn opponent(&self) -> Opponent {
        Opponent::External(self.name.clone())
    }
}

/// An opponent in a menu: a word, a name to go with it, and a line about it.
pub(crate) fn describe(opponent: &Opponent) -> (&str, &str, &str) {
    match opponent {
        Opponent::Computer(bot) => (bot.difficulty(), bot.name(), bot.summary()),
        Opponent::External(name) => ("External", name, "The program given with --external"),
        Opponent::Friend => {
            ("Friend", "at this keyboard", "Take turns; ships are hidden as you swap seats")
        }
        Opponent::SharedScreen => {
            ("Hidden", "side by side", "Play a friend, with both fleets hidden")
        }
        Opponent::Paper => (
            "Assist",
            "for a real board",
            "Say what each shot did, and get the odds and the best shot",
        ),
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
#[derive(Clone)]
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
        let bots = Strategy::ALL.iter().copied().map(Opponent::Computer);
        let external = self.program.as_ref().map(Program::opponent);
        bots.chain(external)
            .chain([Opponent::Friend, Opponent::Paper, Opponent::SharedScreen])
            .collect()
    }

    /// The name by which Master knows whoever starts a game now.
    pub(crate) fn person(&self) -> String {
        Session::lone_player(self.names.one.as_deref()).name().to_owned()
    }

    pub(crate) fn rule_sets(&self) -> Vec<Rules> {
        let custom = self.rules.name().is_none().then(|| self.rules.clone());
        Rules::names().filter_map(Rules::named).chain(custom).collect()
    }

    /// The game that `start` asks for, if any.
    pub(crate) fn begin(&mut self, start: Start) -> Result<Option<LocalGame>> {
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

    pub(crate) fn start(&mut self, opponent: Opponent, rules: Rules) -> LocalGame {
        let (names, first) = (self.names.clone(), self.first);
        let terms = Terms { rules, opponent, names, first, turn_seconds: None };
        let session = Session::new(terms, self.next_seed());
        let has_fleet = *session.opponent() != Opponent::Paper;
        let board = self.board.iter().filter(|board| has_fleet && board.rules() == session.rules());
        let ships: Vec<NamedShip> = board.flat_map(Layout::to_named).collect();
        self.host(session, &ships, self.store.new_slot())
    }

    /// The game after `last`. Its seed follows from that game's, so a break changes nothing.
    pub(crate) fn rematch(&self, last: &Session) -> LocalGame {
        let session = last.rematch(derive_seed(last.seed(), "rematch", 0));
        self.host(session, &[], self.store.new_slot())
    }

    pub(crate) fn resume(&mut self, path: &Path) -> Result<LocalGame> {
        let (save, slot) = self.store.open(path)?;
        let resume = || {
            let is_over = save.game.view().ending().is_some();
            ensure!(!is_over, "the game is over: open it with `battleship review`");
            let (session, ships) = save.resume(|| self.next_seed()).map_err(|why| anyhow!(why))?;
            if let Opponent::External(name) = session.opponent() {
                ensure!(
                    self.program.as_ref().is_some_and(|program| program.name == *name),
                    "the opponent is the program `{}`, and a save never starts a program: \
                     give its command again, with --resume and --external",
                    excerpt(name)
                );
            }
            Ok(self.host(session, &ships, slot))
        };
        resume().with_context(|| store::shown(path))
    }

    fn host(&self, session: Session, ships: &[NamedShip], slot: Slot) -> LocalGame {
        let bot = match session.opponent() {
            Opponent::External(_) => self.program.as_ref().map(|program| (program.launch)()),
            other => {
                let person = session.view().player(Side::One).name();
                // With a store that cannot be read it knows nothing, and saving says why.
                let games = other.learns().then(|| self.store.memories(person).ok()).flatten();
                session.computer(&games.unwrap_or_default())
            }
        };
        LocalGame::new(session, bot, ships, slot)
    }

    fn next_seed(&mut self) -> u64 {
        self.seed = derive_seed(self.seed, "game", 0);
        self.seed
    }
}
