//! A contest's folder: its settings, and the entries that have passed.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use battleship_ai::Strategy;
use battleship_arena::Allowance;
use battleship_core::{Layout, Rules, RulesSpec};
use battleship_platform::files::replace;
use serde::{Deserialize, Serialize};

use crate::Error;

/// The folder of all that is needed to go on.
const STATE: &str = "state";
const SETTINGS: &str = "contest.json";
const VERSION: u32 = 1;

/// What the organiser asks for. Whatever is left out is as the contest began, or else the usual.
pub struct Options<'a> {
    pub rules: Option<Rules>,
    pub games: Option<u64>,
    pub seed: Option<u64>,
    pub assign_fleets: bool,
    pub series: bool,
    /// Puts the limits that were asked for in the place of others.
    pub limits: &'a dyn Fn(Allowance) -> Allowance,
    pub built_in: Vec<Strategy>,
    pub usual_games: u64,
    pub usual_allowance: Allowance,
    /// A seed that nobody can guess.
    pub fresh_seed: u64,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct State {
    version: u32,
    rules: RulesSpec,
    pub(crate) games: u64,
    pub(crate) seed: u64,
    is_seed_given: bool,
    pub(crate) assign_fleets: bool,
    pub(crate) series: bool,
    pub(crate) allowance: Allowance,
    pub(crate) built_in: Vec<String>,
    /// By name, then the digest of its files: the seed of each bot that has passed.
    pub(crate) admitted: BTreeMap<String, BTreeMap<String, u64>>,
}

pub struct Contest {
    pub(crate) folder: PathBuf,
    pub(crate) rules: Rules,
    pub(crate) state: State,
    /// What the seeds of new entries come from. Unless the organiser chose one, it is new in each run, so
    /// that a late entry learns nothing from results that were published.
    pub(crate) seed: u64,
    _lock: File,
}

impl Contest {
    /// Takes up the contest in `folder`, or begins one there.
    pub fn open(folder: &Path, options: Options<'_>) -> Result<Contest, Error> {
        let (own, path) = (folder.join(STATE), folder.join(STATE).join(SETTINGS));
        let lock_path = own.join("lock");
        if !lock_path.exists()
            && !path.exists()
            && fs::read_dir(folder).is_ok_and(|mut it| it.next().is_some())
        {
            return Err(Error::NotOurs(folder.into()));
        }
        fs::create_dir_all(&own).map_err(Error::writing(folder))?;
        let lock = File::create(&lock_path).map_err(Error::writing(&lock_path))?;
        lock.try_lock().map_err(|_| Error::Busy(folder.into()))?;

        let damaged = |cause: String| Error::Damaged(path.clone(), cause);
        let mut state = match fs::read(&path) {
            Ok(bytes) => serde_json::from_slice(&bytes).map_err(|it| damaged(it.to_string()))?,
            Err(cause) if cause.kind() == ErrorKind::NotFound => State::new(&options),
            Err(cause) => return Err(Error::Read(path, cause)),
        };
        if state.version != VERSION {
            return Err(damaged(format!("its version is {}", state.version)));
        }
        let rules = Rules::new(state.rules.clone()).map_err(|it| damaged(it.to_string()))?;
        state.follow(&options).map_err(|option| Error::OtherOption(folder.into(), option))?;
        if state.assign_fleets {
            Layout::check_uniform(&rules)?;
        }
        let seed = if state.is_seed_given { state.seed } else { options.fresh_seed };
        Ok(Contest { folder: folder.into(), rules, state, seed, _lock: lock })
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(crate) fn state_path(&self, name: &str) -> PathBuf {
        self.folder.join(STATE).join(name)
    }

    pub(crate) fn save(&self) -> Result<(), Error> {
        let path = self.state_path(SETTINGS);
        let save = || {
            let mut draft = tempfile::NamedTempFile::new_in(self.folder.join(STATE))?;
            draft.write_all(&serde_json::to_vec_pretty(&self.state)?)?;
            draft.as_file().sync_all()?;
            replace(draft, &path)
        };
        save().map_err(Error::writing(&path))
    }
}

impl State {
    fn new(options: &Options<'_>) -> State {
        State {
            version: VERSION,
            rules: options.rules.clone().unwrap_or_else(Rules::classic).spec().clone(),
            games: options.usual_games,
            seed: options.seed.unwrap_or(options.fresh_seed),
            is_seed_given: options.seed.is_some(),
            assign_fleets: options.assign_fleets,
            series: options.series,
            allowance: (options.limits)(options.usual_allowance),
            built_in: Vec::new(),
            admitted: BTreeMap::new(),
        }
    }

    /// Fails with an option under which the games so far would have gone otherwise.
    fn follow(&mut self, options: &Options<'_>) -> Result<(), &'static str> {
        let changes = [
            ("--rules", options.rules.as_ref().is_some_and(|it| *it.spec() != self.rules)),
            ("--seed", options.seed.is_some_and(|it| it != self.seed)),
            ("choice of --assign-fleets", options.assign_fleets && !self.assign_fleets),
            ("choice of --series", options.series && !self.series),
            (
                "--move-ms, --start-ms or --memory",
                (options.limits)(self.allowance) != self.allowance,
            ),
        ];
        changes
            .into_iter()
            .try_for_each(|(option, is_changed)| if is_changed { Err(option) } else { Ok(()) })?;
        self.games = options.games.unwrap_or(self.games).next_multiple_of(2);
        if !options.built_in.is_empty() {
            self.built_in = options.built_in.iter().map(|bot| bot.name().into()).collect();
        }
        Ok(())
    }
}
