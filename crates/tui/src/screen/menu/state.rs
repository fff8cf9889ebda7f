//! What is chosen in the menu, and what keys do to it.

use anyhow::{Context, Result, anyhow};
use battleship_core::Rules;
use battleship_session::Opponent;
use ratatui::crossterm::event::KeyCode;

use super::own_rules::RulesEditor;
use crate::lobby::Lobby;
use crate::local::LocalGame;
use crate::screen::game::GameScreen;
use crate::screen::input::{Input, Spot, shifted};
use crate::screen::navigation::{Next, Screen};
use crate::screen::progress::ProgressScreen;
use crate::screen::review::ReviewScreen;
use crate::screen::tendencies::TendenciesScreen;
use crate::screen::widgets::chrome::Status;
use crate::store::{self, Entry, HeadToHead, standings};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Page {
    New,
    Resume,
    Finished,
    Results,
}

/// Each page with its key and its name.
pub(super) const PAGES: [(Page, char, &str); 4] = [
    (Page::New, 'n', "New game"),
    (Page::Resume, 'r', "Resume"),
    (Page::Finished, 'f', "Finished"),
    (Page::Results, 's', "Statistics"),
];

/// The lists, as clicks name them. The pages of saved games share one.
pub(super) const OPPONENTS: usize = 0;
pub(super) const RULES: usize = 1;
pub(super) const GAMES: usize = 2;

pub(crate) struct Menu {
    lobby: Lobby,
    pub(super) page: Page,
    pub(super) opponents: Vec<Opponent>,
    pub(super) rule_sets: Vec<Rules>,
    /// The list that has the keys, and the row chosen in each.
    pub(super) focus: usize,
    pub(super) chosen: [usize; 3],
    pub(super) unfinished: Vec<Entry>,
    finished: Vec<Entry>,
    pub(super) standings: Vec<HeadToHead>,
    pub(super) editor: Option<RulesEditor>,
    pub(super) is_deleting: bool,
    pub(super) error: Option<Status>,
}

impl Menu {
    /// A menu that offers a game like the one `begun` on the command line, if there was one.
    pub(crate) fn new(lobby: Lobby, begun: Option<&LocalGame>) -> Menu {
        let (opponents, rule_sets) = (lobby.opponents(), lobby.rule_sets());
        let met = begun.map(|game| game.opponent());
        let opponent = opponents.iter().position(|opponent| Some(opponent) == met);
        let played = begun.map_or(&lobby.rules, |game| game.rules());
        let rules = rule_sets.iter().position(|rules| rules == played);
        let mut menu = Menu {
            lobby,
            page: Page::New,
            opponents,
            rule_sets,
            focus: OPPONENTS,
            chosen: [opponent.unwrap_or(1), rules.unwrap_or(0), 0],
            unfinished: Vec::new(),
            finished: Vec::new(),
            standings: Vec::new(),
            editor: None,
            is_deleting: false,
            error: None,
        };
        menu.read_store();
        menu
    }

    pub(super) fn read_store(&mut self) {
        let entries = self.lobby.store.entries();
        self.error = entries.as_ref().err().map(Status::bad);
        let entries = entries.unwrap_or_default();
        self.standings = standings(&entries);
        // With no others of the player's own on offer, the latest that were played come back.
        if self.rule_sets.iter().all(|rules| rules.name().is_some()) {
            let mut played = entries.iter().filter_map(Entry::view).map(|view| view.rules());
            self.rule_sets.extend(played.find(|rules| rules.name().is_none()).cloned());
        }
        (self.finished, self.unfinished) = entries.into_iter().partition(Entry::is_finished);
        self.chosen[GAMES] = shifted(self.chosen[GAMES], 0, self.length(GAMES));
    }

    pub(super) fn entries(&self) -> &[Entry] {
        match self.page {
            Page::Resume => &self.unfinished,
            Page::Finished => &self.finished,
            Page::New | Page::Results => &[],
        }
    }

    pub(super) fn entry(&self) -> Option<&Entry> {
        self.entries().get(self.chosen[GAMES])
    }

    fn length(&self, list: usize) -> usize {
        match list {
            OPPONENTS => self.opponents.len(),
            // The last row leads to the editor.
            RULES => self.rule_sets.len() + 1,
            _ if self.page == Page::Results => self.standings.len(),
            _ => self.entries().len(),
        }
    }

    fn turn_to(&mut self, page: Page) {
        self.page = page;
        self.focus = if page == Page::New { OPPONENTS } else { GAMES };
        self.chosen[GAMES] = 0;
    }

    fn turn_by(&mut self, pages: usize) {
        let now = PAGES.iter().position(|&(page, ..)| page == self.page).unwrap_or(0);
        self.turn_to(PAGES[(now + pages) % PAGES.len()].0);
    }

    fn step(&mut self, rows: isize, columns: isize) {
        self.chosen[self.focus] = shifted(self.chosen[self.focus], rows, self.length(self.focus));
        match (self.focus, columns) {
            (OPPONENTS, 1) => self.focus = RULES,
            (RULES, -1) => self.focus = OPPONENTS,
            (_, 1) => self.turn_by(1),
            (_, -1) => self.turn_by(PAGES.len() - 1),
            _ => {}
        }
    }

    fn open(&mut self) -> Result<Next> {
        let screen: Box<dyn Screen> = match (self.page, self.entry()) {
            (Page::New, _) => {
                let Some(rules) = self.rule_sets.get(self.chosen[RULES]).cloned() else {
                    self.edit_rules();
                    return Ok(Next::Stay);
                };
                let opponent = self.opponents[self.chosen[OPPONENTS]].clone();
                Box::new(GameScreen::new(self.lobby.start(opponent, rules), &self.lobby))
            }
            (Page::Resume, Some(entry)) => {
                Box::new(GameScreen::new(self.lobby.resume(&entry.path.clone())?, &self.lobby))
            }
            (_, Some(entry)) => {
                Box::new(ReviewScreen::new(entry.game.clone().map_err(|error| anyhow!(error))?))
            }
            (_, None) => return Ok(Next::Stay),
        };
        Ok(Next::Open(screen))
    }

    /// Opens the editor on the chosen rules, or else on the latest of the player's own.
    fn edit_rules(&mut self) {
        let rules = self.rule_sets.get(self.chosen[RULES]).unwrap_or(&self.lobby.rules);
        self.editor = Some(RulesEditor::new(rules));
    }

    fn obey_in_editor(&mut self, mut editor: RulesEditor, input: Input) -> Result<Next> {
        let starts = input == Input::Key(KeyCode::Enter);
        match editor.rules() {
            Some(rules) if starts || input.is_back() => {
                self.lobby.rules = rules.clone();
                self.rule_sets = self.lobby.rule_sets();
                self.chosen[RULES] =
                    self.rule_sets.iter().position(|set| set == rules).unwrap_or(0);
                if starts {
                    return self.open();
                }
            }
            None if input.is_back() => {}
            _ => {
                editor.handle(input);
                self.editor = Some(editor);
            }
        }
        Ok(Next::Stay)
    }

    fn delete(&mut self) -> Result<()> {
        if let Some(Entry { path, .. }) = self.entry() {
            std::fs::remove_file(path)
                .with_context(|| format!("cannot delete {}", store::shown(path)))?;
        }
        self.read_store();
        Ok(())
    }

    pub(super) fn obey(&mut self, input: Input) -> Result<Next> {
        if let Some(editor) = self.editor.take() {
            return self.obey_in_editor(editor, input);
        }
        if std::mem::take(&mut self.is_deleting) {
            if input.letter() == Some('y') {
                self.delete()?;
            }
            return Ok(Next::Stay);
        }
        if let Some((rows, columns)) = input.step() {
            self.step(rows, columns);
        } else if let Some(&(page, ..)) = PAGES.iter().find(|page| input.letter() == Some(page.1)) {
            self.turn_to(page);
        }
        match input {
            Input::Key(KeyCode::Enter) => return self.open(),
            Input::Key(KeyCode::Tab) => self.turn_by(1),
            Input::Key(KeyCode::BackTab) => self.turn_by(PAGES.len() - 1),
            Input::Key(KeyCode::PageUp) => self.step(-10, 0),
            Input::Key(KeyCode::PageDown) => self.step(10, 0),
            Input::Key(KeyCode::Esc) => self.turn_to(Page::New),
            Input::Click(Spot::Item { list, row }) if row < self.length(list) => {
                if (self.focus, self.chosen[list]) == (list, row) {
                    return self.open();
                }
                (self.focus, self.chosen[list]) = (list, row);
            }
            _ if input.letter() == Some('e') && self.page == Page::New => self.edit_rules(),
            _ if input.letter() == Some('m') => {
                return Ok(Next::Open(Box::new(TendenciesScreen::new(&self.lobby)?)));
            }
            _ if input.letter() == Some('p') => {
                return Ok(Next::Open(Box::new(ProgressScreen::new(&self.lobby))));
            }
            _ if input.letter() == Some('x') => self.is_deleting = self.entry().is_some(),
            _ if input.letter() == Some('q') => return Ok(Next::Back),
            _ => {}
        }
        Ok(Next::Stay)
    }
}
