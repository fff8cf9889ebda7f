//! Tallies the journals. What it holds does not grow with the number of games.

use std::path::PathBuf;

use battleship_arena::{Played, Report, Stop, Tally};
use battleship_core::{Game, Rules, Side};
use serde::Serialize;

use crate::page::{self, Replays};
use crate::{Error, Failure, Field, spreadsheet};

/// The games at the start of each pairing, and at its end, that the page can replay.
const REPLAYS_AT_EACH_END: u64 = 6;

#[derive(Serialize)]
pub struct Results {
    #[serde(flatten)]
    pub report: Report,
    /// The entries that did not play.
    pub failed: Vec<Failure>,
    /// The games of the whole contest, played or not.
    pub games_in_all: u64,
    #[serde(skip)]
    pub page: PathBuf,
}

/// Where one bot puts its ships, and where it looks first.
#[derive(Clone, Serialize)]
pub(crate) struct HeatMaps {
    /// The games in which both fleets were placed.
    games: u64,
    /// How many shots count as the first.
    first_shots: usize,
    /// By row and column, the games that had a ship there, and those that had one of the first shots.
    ships: Vec<Vec<u64>>,
    shots: Vec<Vec<u64>>,
}

impl HeatMaps {
    fn new(rules: &Rules) -> HeatMaps {
        let none = vec![vec![0; rules.columns()]; rules.rows()];
        HeatMaps {
            games: 0,
            first_shots: rules.cells().count().div_ceil(7),
            ships: none.clone(),
            shots: none,
        }
    }

    fn add(&mut self, game: &Game, side: Side) {
        let (Some(fleet), Some(_)) = (game.layout(side), game.layout(!side)) else { return };
        self.games += 1;
        fleet.cells().iter().for_each(|at| self.ships[at.row()][at.column()] += 1);
        let first = game.view().target(side).shots().iter().take(self.first_shots);
        first.for_each(|shot| self.shots[shot.at.row()][shot.at.column()] += 1);
    }
}

impl Field {
    /// Writes the page and the spreadsheet. `see` gets every game in order, and `replay_command` says how
    /// the game of a number is played again.
    pub fn publish(
        &self,
        mut see: impl FnMut(&Played),
        replay_command: impl Fn(u64) -> String,
    ) -> Result<Results, Error> {
        let (whole, folder) = (self.tournament(), &self.contest.folder);
        let (mut tally, mut replays) = (Tally::new(&whole), Replays::begin(folder)?);
        let mut maps = vec![HeatMaps::new(&whole.rules); whole.entrants.len()];
        let pairings = self.pairings();
        for (index, &pairing) in (0..).zip(&pairings) {
            let journal = self.journal(pairing);
            for pair in journal.pairs()?.take((whole.games / 2) as usize) {
                let mut pair = pair?;
                if pair.iter().any(|played| *played.game.view().rules() != whole.rules) {
                    return Err(Error::Damaged(journal.0.clone(), "a game has other rules".into()));
                }
                let number = pair[1].number;
                for played in &mut pair {
                    played.number += index * whole.games;
                    for ((side, part), place) in
                        Side::BOTH.into_iter().zip(&mut played.parts).zip(pairing)
                    {
                        part.entrant = place;
                        maps[place].add(&played.game, side);
                    }
                    see(played);
                }
                let incidents = tally.incidents().len();
                tally.add_round(&pair, |game, _| replay_command(game));
                let is_at_an_end =
                    number <= REPLAYS_AT_EACH_END || number + REPLAYS_AT_EACH_END > whole.games;
                if is_at_an_end || tally.incidents().len() > incidents {
                    pair.iter().for_each(|played| replays.add(played));
                }
            }
            replays.write(pairing)?;
        }
        let games_in_all = whole.games * pairings.len() as u64;
        let stop = match tally.games() {
            _ if pairings.is_empty() => Stop::Refused,
            games if games < games_in_all => Stop::Interrupted,
            _ => Stop::Finished,
        };
        let (report, failed) = (tally.report(stop), self.failed.clone());
        let results = Results { report, failed, games_in_all, page: folder.join("index.html") };
        spreadsheet::write(&folder.join("ranking.csv"), &results)?;
        page::write(&results, &whole, &maps)?;
        Ok(results)
    }
}
