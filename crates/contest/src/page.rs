//! The page of results. A page that is opened from a disk can import no module and fetch nothing, so its
//! code is inside it, and replays are classic scripts. `browser/contest/contest.js` reads what is written here.

use std::fs;
use std::path::{Path, PathBuf};

use battleship_arena::{Played, Tournament};
use battleship_core::text::printable;
use battleship_coursework::Replay;
use battleship_runner::log;
use serde_json::{Value, json};

use crate::field::Pairing;
use crate::results::HeatMaps;
use crate::{Error, Results};

macro_rules! browser_files {
    ($($path:literal),*) => { [$(include_str!(concat!("../../../browser/", $path))),*] };
}

const PAGE: [&str; 1] = browser_files!("contest/index.html");
const STYLES: [&str; 5] = browser_files!(
    "page/style/base.css",
    "page/style/board.css",
    "page/style/game.css",
    "page/style/screens.css",
    "contest/contest.css"
);
/// Each comes after those that it imports. They become one module, so no two may define one name.
const MODULES: [&str; 10] = browser_files!(
    "page/lib/cells.js",
    "page/lib/dom.js",
    "page/lib/words.js",
    "page/parts/hull.js",
    "page/parts/board.js",
    "page/parts/stepper.js",
    "page/parts/replay.js",
    "contest/tables.js",
    "contest/screens.js",
    "contest/contest.js"
);

/// JSON that cannot end the script element that it stands in.
fn script_text(value: &Value) -> String {
    value.to_string().replace('<', "\\u003c")
}

/// It has no seed, and none of the organiser's paths.
pub(crate) fn write(results: &Results, whole: &Tournament, maps: &[HeatMaps]) -> Result<(), Error> {
    let report = &results.report;
    let place = |name: &str| report.bots.iter().position(|bot| bot.name == name);
    let ranking = report
        .ranking()
        .into_iter()
        .map(|(rank, bot)| json!({"rank": rank, "bot": place(&bot.name)}));
    let failed = results
        .failed
        .iter()
        .map(|it| json!({"name": it.name, "summary": it.summary(), "log": it.log}));
    let forfeits = report.forfeits.iter().map(|it| {
        let log = Vec::from_iter(log::excerpt(&it.log).iter().map(|line| printable(line)));
        json!({"game": it.game, "bot": it.bot, "cause": it.cause, "detail": it.detail, "log": log})
    });
    let data = json!({
        "rules": whole.rules.spec(),
        "rules_name": whole.rules.name(),
        "games": report.games,
        "games_each": whole.games,
        "games_in_all": results.games_in_all,
        "series": report.series,
        "bots": report.bots,
        "ranking": Vec::from_iter(ranking),
        "pairings": report.pairings,
        "maps": maps,
        "forfeits": Vec::from_iter(forfeits),
        "failed": Vec::from_iter(failed),
    });
    let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
    let code = String::from_iter(lines.filter(|line| !line.starts_with("import ")));
    // The entries' own text goes in last, so that none of it is taken for a place to fill.
    let page = PAGE[0].replace("/* styles */", &STYLES.concat()).replace("/* code */", &code);
    fs::write(&results.page, page.replace("/* data */", &script_text(&data)))
        .map_err(Error::writing(&results.page))
}

/// The replays of one pairing at a time.
pub(crate) struct Replays {
    folder: PathBuf,
    games: Vec<Value>,
}

impl Replays {
    /// Removes those of the last run, whose bots may have had other places.
    pub(crate) fn begin(contest: &Path) -> Result<Replays, Error> {
        let folder = contest.join("replays");
        let clear = || {
            fs::create_dir_all(&folder)?;
            let paths = fs::read_dir(&folder)?.flatten().map(|item| item.path());
            paths
                .filter(|path| path.extension().is_some_and(|it| it == "js"))
                .try_for_each(fs::remove_file)
        };
        clear().map_err(Error::writing(&folder))?;
        Ok(Replays { folder, games: Vec::new() })
    }

    pub(crate) fn add(&mut self, played: &Played) {
        self.games.push(json!({"number": played.number, "replay": Replay::of_game(&played.game)}));
    }

    pub(crate) fn write(&mut self, [one, two]: Pairing) -> Result<(), Error> {
        let (path, games) =
            (self.folder.join(format!("{one}-{two}.js")), std::mem::take(&mut self.games));
        fs::write(
            &path,
            format!("document.currentScript.games = {};\n", script_text(&games.into())),
        )
        .map_err(Error::writing(&path))
    }
}
