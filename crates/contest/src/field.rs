//! The bots that play, and their pairings.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use battleship_ai::Strategy;
use battleship_arena::{Entrant, Format, MOST_BOTS, Played, Replay, Spectator, Tally, Tournament};
use battleship_core::derive_seed;
use battleship_grader::TempCopy;
use battleship_platform::interrupted;
use battleship_runner::Program;
use battleship_submissions::Files;
use rayon::prelude::*;
use sha2::{Digest, Sha256};

use crate::admission::Built;
use crate::journal::{Journal, Writer};
use crate::{Contest, Entry, Error, Failure, Host, Notice, Stage};

/// An entry that has passed before is checked again, or a missing `--env` or language would cost it its
/// games. But a rare fault should not take it out of the tables.
const SECOND_CHANCES: usize = 2;

pub struct Field {
    pub(crate) contest: Contest,
    host: Host,
    /// By name.
    members: Vec<Member>,
    pub(crate) failed: Vec<Failure>,
}

struct Member {
    name: String,
    /// Of its files. When they change, it is another bot.
    digest: String,
    seed: u64,
    bot: Bot,
}

enum Bot {
    BuiltIn(Strategy),
    Entry(Built),
}

/// The places of two members, the earlier first.
pub(crate) type Pairing = [usize; 2];

fn hash<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> u128 {
    let add = |hasher: Sha256, part: &[u8]| {
        hasher.chain_update((part.len() as u64).to_le_bytes()).chain_update(part)
    };
    let hash = parts.into_iter().fold(Sha256::new(), add).finalize();
    u128::from_le_bytes(std::array::from_fn(|at| hash[at]))
}

fn digest(files: &Files) -> String {
    format!("{:032x}", hash(files.files().flat_map(|(path, bytes, _)| [path.as_bytes(), bytes])))
}

impl Contest {
    /// Builds and checks every entry, on rayon's current pool.
    pub fn admit(
        mut self,
        entries: &[Entry],
        host: Host,
        tell: impl Fn(Notice<'_>) + Sync,
    ) -> Result<Field, Error> {
        let built_in = BTreeSet::from_iter(
            self.state.built_in.iter().filter_map(|name| name.parse::<Strategy>().ok()),
        );
        let mut names = BTreeSet::from_iter(built_in.iter().map(|bot| bot.name()));
        if let Some(twin) = entries.iter().find(|entry| !names.insert(&entry.name)) {
            return Err(Error::SameName(twin.name.clone()));
        } else if names.len() > MOST_BOTS {
            return Err(Error::TooMany(names.len()));
        }
        let admit = |entry: &Entry| {
            let member = self.examine(entry, &host)?;
            match (&member, self.state.admitted.get(&entry.name)) {
                // An interrupt fails whatever is running.
                _ if interrupted() => return Err(Error::Interrupted),
                (Err(failure), _) => tell(Notice::Failed(failure)),
                (Ok(member), Some(known)) if known.contains_key(&member.digest) => {}
                (Ok(_), Some(_)) => tell(Notice::Changed(&entry.name)),
                (Ok(_), None) => tell(Notice::Admitted(&entry.name)),
            }
            Ok(member)
        };
        let examined: Vec<_> =
            entries.par_iter().with_max_len(1).map(admit).collect::<Result<_, _>>()?;
        let house = built_in
            .into_iter()
            .map(|bot| self.member(bot.name(), "built in".into(), Bot::BuiltIn(bot)));
        let (mut members, mut failed) = (Vec::from_iter(house), Vec::new());
        for result in examined {
            result
                .map(|member| members.push(member))
                .unwrap_or_else(|failure| failed.push(failure));
        }
        members.sort_by(|a, b| a.name.cmp(&b.name));
        for Member { name, digest, seed, .. } in &members {
            self.state.admitted.entry(name.clone()).or_default().insert(digest.clone(), *seed);
        }
        Ok(Field { contest: self, host, members, failed })
    }

    fn known_seed(&self, name: &str, digest: &str) -> Option<u64> {
        self.state.admitted.get(name)?.get(digest).copied()
    }

    fn member(&self, name: &str, digest: String, bot: Bot) -> Member {
        let fresh = derive_seed(self.seed, "entry", hash([name.as_bytes()]) as u64);
        Member {
            name: name.into(),
            seed: self.known_seed(name, &digest).unwrap_or(fresh),
            digest,
            bot,
        }
    }

    fn examine(&self, entry: &Entry, host: &Host) -> Result<Result<Member, Failure>, Error> {
        let name = &entry.name;
        let (files, recipe) = match entry.read() {
            Ok(read) => read,
            Err(reason) => return Ok(Err(Failure::new(name, Stage::Read, reason))),
        };
        let digest = digest(&files);
        let built = match host.build(name, files, recipe)? {
            Ok(built) => built,
            Err(failure) => return Ok(Err(failure)),
        };
        let check = || host.check(name, &built, &self.rules, self.state.allowance);
        let mut failure = check()?;
        for _ in 0..if self.known_seed(name, &digest).is_some() { SECOND_CHANCES } else { 0 } {
            failure = if failure.is_some() { check()? } else { None };
        }
        if let Some(failure) = failure {
            return Ok(Err(failure));
        }
        Ok(Ok(self.member(name, digest, Bot::Entry(built))))
    }
}

impl Field {
    fn tournament_of(&self, entrants: Vec<Entrant>, seed: u64) -> Tournament {
        let state = &self.contest.state;
        Tournament {
            is_series: state.series || entrants.iter().any(Entrant::learns),
            entrants,
            format: Format::Match { assign_fleets: state.assign_fleets, test: None },
            rules: self.contest.rules.clone(),
            seed,
            games: state.games,
            allowance: state.allowance,
            have_accepted: true,
        }
    }

    /// The contest as one tournament, for tallying. It cannot be played.
    pub fn tournament(&self) -> Tournament {
        let entrant = |member: &Member| match member.bot {
            Bot::BuiltIn(bot) => Entrant::built_in(bot),
            Bot::Entry(_) => Entrant::of_program(&member.name, Program::new([""; 0])),
        };
        self.tournament_of(self.members.iter().map(entrant).collect(), self.contest.state.seed)
    }

    /// The tournament of one pairing, with the copies that its entries run in.
    fn install(&self, pairing: Pairing) -> Result<(Tournament, Vec<TempCopy>), Error> {
        let (mut entrants, mut copies) = (Vec::new(), Vec::new());
        let [one, two] = pairing.map(|place| &self.members[place]);
        for member in [one, two] {
            match &member.bot {
                Bot::BuiltIn(bot) => entrants.push(Entrant::built_in(*bot)),
                Bot::Entry(built) => {
                    let (entrant, copy) = self.host.install(&member.name, built)?;
                    entrants.push(entrant);
                    copies.push(copy);
                }
            }
        }
        Ok((self.tournament_of(entrants, derive_seed(one.seed, "pairing", two.seed)), copies))
    }

    /// In the order in which their games are numbered.
    pub(crate) fn pairings(&self) -> Vec<Pairing> {
        let count = self.members.len();
        (0..count).flat_map(|one| (one + 1..count).map(move |two| [one, two])).collect()
    }

    pub(crate) fn journal(&self, pairing: Pairing) -> Journal {
        let members = pairing.map(|place| &self.members[place]);
        let parts = members.iter().flat_map(|it| [it.name.as_bytes(), it.digest.as_bytes()]);
        Journal(self.contest.state_path(&format!("{:032x}.jsonl", hash(parts))))
    }

    /// Each pairing that is not finished, with the pairs of games that it goes on from.
    fn unfinished(&self) -> Result<Vec<(Pairing, u64)>, Error> {
        let (whole, mut left) = (self.tournament(), Vec::new());
        for pairing in self.pairings() {
            let played = self.journal(pairing).count()?;
            // What a bot had learned went with its process, so a series begins again.
            let is_series =
                self.contest.state.series || pairing.iter().any(|&it| whole.entrants[it].learns());
            left.extend(
                (2 * played < whole.games).then_some((pairing, if is_series { 0 } else { played })),
            );
        }
        // Pairings with one sum have no bot in common, so all bots play early, as by the circle method.
        left.sort_by_key(|([one, two], _)| (one + two) % self.members.len());
        Ok(left)
    }

    /// Plays the games that are left, a pairing on each thread of rayon's current pool. `begin` is told how
    /// many there are, and gives what counts them as they end.
    pub fn play<P: Fn(u64) + Sync>(&self, begin: impl FnOnce(u64) -> P) -> Result<(), Error> {
        // Until a game can be played, nothing binds the next run to these options.
        if self.members.len() > 1 {
            self.contest.save()?;
        }
        let left = self.unfinished()?;
        let progress =
            &begin(left.iter().map(|(_, pairs)| self.contest.state.games - 2 * pairs).sum());
        left.into_iter().par_bridge().filter(|_| !interrupted()).try_for_each(|(pairing, pairs)| {
            let (tournament, copies) = self.install(pairing)?;
            let journal = self.journal(pairing).after(pairs)?;
            let mut recorder = Recorder { journal, copies: &copies, progress, failure: None };
            tournament.resume(pairs, 1, &mut recorder)?;
            recorder.failure.map_or_else(|| recorder.journal.close(), Err)
        })
    }

    /// Plays one game again, and gives the tournament of its pairing too.
    pub fn replay(&self, game: u64) -> Result<(Tournament, Replay), Error> {
        let (pairings, each) = (self.pairings(), self.contest.state.games);
        let pairing = pairings.get(((game - 1) / each) as usize);
        let (tournament, _copies) =
            self.install(*pairing.ok_or(Error::NoSuchGame(game, each * pairings.len() as u64))?)?;
        let replay = tournament.replay((game - 1) % each + 1)?;
        Ok((tournament, replay))
    }
}

/// Writes each pair of games to the journal as it ends.
struct Recorder<'a> {
    journal: Writer,
    copies: &'a [TempCopy],
    progress: &'a dyn Fn(u64),
    failure: Option<Error>,
}

impl Spectator for Recorder<'_> {
    fn round(&mut self, games: &[Played], _: &Tally<'_>) -> ControlFlow<()> {
        let mut games = games.to_vec();
        for part in games.iter_mut().flat_map(|played| &mut played.parts) {
            self.copies.iter().for_each(|copy| part.log = copy.without_root(&part.log));
        }
        (self.progress)(games.len() as u64);
        self.failure = self.journal.add(games).err();
        if self.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
