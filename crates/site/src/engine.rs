//! Each question, by its route. Those that the server answers too have the same routes there.

use battleship_session::web::analysis::Marked;
use battleship_session::web::habits::Noticed;
use battleship_session::web::messages::Hint;
use battleship_session::web::placing::Draft;
use battleship_session::web::practice::{Retry, Scores};
use battleship_session::web::records::{Opened, OpenedRetry};
use battleship_session::web::review::Review;
use battleship_session::web::rules::Proposal;
use battleship_session::web::start::{self, Summary};
use battleship_session::web::students::Submission;
use battleship_session::web::{Moment, Refusal, WebGame};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::kept::{self, Kept};
use crate::sitting::{Recognised, Sitting};
use crate::table::{self, Computer};

/// One for each worker.
pub struct Engine {
    clock: fn() -> Moment,
    computer: Computer,
    sitting: Option<Sitting>,
}

/// A question about a game.
#[derive(Deserialize)]
struct About<T> {
    game: Kept,
    body: T,
}

type Answer = Result<String, Refusal>;

fn parse<T: DeserializeOwned>(json: &str) -> Result<T, Refusal> {
    serde_json::from_str(json).map_err(Refusal::malformed)
}

fn reply(answer: impl Serialize) -> Answer {
    serde_json::to_string(&answer).map_err(|_| Refusal::Failed)
}

fn game_of(json: &str) -> Result<WebGame, Refusal> {
    parse::<About<()>>(json)?.game.open()
}

impl Engine {
    pub fn new(clock: fn() -> Moment) -> Engine {
        Engine { clock, computer: Computer::default(), sitting: None }
    }

    /// `seed` decides whatever the answer leaves to chance.
    pub fn ask(&mut self, route: &str, json: &str, seed: u64) -> Answer {
        match route {
            "options" => reply(start::options()),
            "rules" => reply(parse::<Proposal>(json)?.check()?),
            "fleet/check" => reply(parse::<Draft>(json)?.check()?),
            "fleet/shuffle" => reply(parse::<Draft>(json)?.shuffle(seed)?),
            "odds" => reply(parse::<Marked>(json)?.solve()?),
            "referee" => reply(parse::<Submission>(json)?.judge()?),
            "progress" => reply(parse::<Scores>(json)?.sentences()),
            "habits" => reply(Noticed::of(&kept::recall(&parse::<Vec<Kept>>(json)?))),
            "records/review" => reply(parse::<Opened>(json)?.review()?),
            "records/retry" => reply(parse::<OpenedRetry>(json)?.judge()?),

            "games" => reply(table::begin(parse(json)?, seed, (self.clock)())?),
            "games/summary" => reply(Summary::new(&game_of(json)?)),
            "games/record" => reply(game_of(json)?.finished()?.to_record()),
            "games/review" => reply(Review::of(game_of(json)?.finished()?)?),
            "games/retry" => {
                let About::<Retry> { game, body } = parse(json)?;
                reply(body.judge(game.open()?.finished()?)?)
            }
            "games/hint" => {
                let game = game_of(json)?;
                reply(Hint::new(&game, game.check_hint(table::viewer(&game))?)?)
            }
            "games/look" => {
                let About { game, body: since } = parse(json)?;
                reply(table::look(&game, since, (self.clock)())?)
            }
            "games/change" => {
                let About { game, body: action } = parse(json)?;
                reply(table::change(&game, action, &mut self.computer, seed, self.clock)?)
            }

            "program/recognise" => reply(Recognised::among(parse(json)?)?),
            "program/sit" => reply(self.sitting.insert(parse(json)?).papers()),
            "program/reveal" => {
                self.sitting()?.reveal(parse(json)?);
                reply(())
            }
            "program/marks" => reply(self.sitting()?.marks()),
            _ => Err(Refusal::NotNow("that needs a server, and this site has none")),
        }
    }

    /// Takes what the program did with its next case, and answers with any copy of it that must be
    /// run on that case too. The outputs are large, so they do not come as JSON.
    pub fn hand_in(
        &mut self,
        ran: &str,
        stdout: Vec<u8>,
        stderr: Vec<u8>,
        file: Option<Vec<u8>>,
    ) -> Answer {
        reply(self.sitting()?.hand_in(parse(ran)?, stdout, stderr, file))
    }

    fn sitting(&mut self) -> Result<&mut Sitting, Refusal> {
        self.sitting.as_mut().ok_or(Refusal::Failed)
    }
}
