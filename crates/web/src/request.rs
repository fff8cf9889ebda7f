//! Every request of the page, and the answer to each.
//!
//! A new one is a variant of [`Request`], a variant of [`Response`] with the same name, and an arm of
//! [`Request::answer`]. The server's `http/requests.rs` then asks which queue it waits in.

use battleship_core::Game;
use battleship_session::tendencies::known_before;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::analysis::{OddsRequest, Position};
use crate::daily::{Daily, DailyShots};
use crate::links::{Link, LinkBase};
use crate::placing::{Checked, Draft, Shuffled};
use crate::practice::{Progress, Retried, Retry, Scores};
use crate::records::{Opened, OpenedRetry};
use crate::review::Review;
use crate::rules::{Proposal, RulesShape};
use crate::start::{self, Join, NewGame, Options, Seat, Summary};
use crate::tendencies::Noticed;
use crate::{Refusal, WebGame};

/// It has no `Debug`, so a secret cannot reach a log. An `id` is a game's, and a `player` is the
/// browser's secret, by which Master knows it.
#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Request {
    Options,
    CheckRules(Proposal),
    CheckFleet(Draft),
    ShuffleFleet(Draft),
    RateFleet(Draft),
    SuggestFleet(Draft),
    Odds(OddsRequest),
    NewGame(NewGame),
    Join(Join),
    Summary { id: String },
    Review { id: String },
    Retry { id: String, retry: Retry },
    ReviewRecord(Opened),
    RetryRecord(OpenedRetry),
    Progress(Scores),
    Tendencies { player: String },
    ForgetTendencies { player: String },
    KnownBefore { id: String, player: String },
    Daily(DailyShots),
    Link { path: String },
}

#[derive(Serialize, TS)]
#[serde(tag = "type", content = "answer", rename_all = "kebab-case")]
pub enum Response {
    Options(Options),
    CheckRules(RulesShape),
    CheckFleet(Checked),
    ShuffleFleet(Shuffled),
    RateFleet(String),
    SuggestFleet(Shuffled),
    Odds(Position),
    NewGame(Seat),
    Join(Seat),
    Summary(Summary),
    Review(Review),
    Retry(Retried),
    ReviewRecord(Review),
    RetryRecord(Retried),
    Progress(Progress),
    Tendencies(Noticed),
    ForgetTendencies(Noticed),
    KnownBefore(Option<String>),
    Daily(Daily),
    Link(Link),
}

/// What the shell has looked up for a request.
#[derive(Default)]
pub struct Context<'a> {
    /// The one that [`Request::game_id`] names.
    pub game: Option<&'a WebGame>,
    /// The games that Master remembers of the player, the latest first.
    pub memories: &'a [Game],
    /// Missing where no other device could follow a link.
    pub links: Option<LinkBase>,
    /// It decides whatever the answer leaves to chance.
    pub seed: u64,
}

impl Request {
    /// The stored game that answering it needs.
    pub fn game_id(&self) -> Option<&str> {
        match self {
            Request::Summary { id }
            | Request::Review { id }
            | Request::Retry { id, .. }
            | Request::KnownBefore { id, .. } => Some(id),
            _ => None,
        }
    }

    /// Some answers are slow. Starting a game and joining one change what is stored, so a shell that
    /// can do those answers them itself.
    pub fn answer(self, context: &Context<'_>) -> Result<Response, Refusal> {
        let game = context.game.ok_or(Refusal::NoSuchGame);
        let no_server = Refusal::NotNow("that needs a server, and this site has none");
        Ok(match self {
            Request::Options => Response::Options(start::options()),
            Request::CheckRules(proposal) => Response::CheckRules(proposal.check()?),
            Request::CheckFleet(draft) => Response::CheckFleet(draft.check()?),
            Request::ShuffleFleet(draft) => Response::ShuffleFleet(draft.shuffle(context.seed)?),
            Request::RateFleet(draft) => Response::RateFleet(draft.rate()?),
            Request::SuggestFleet(draft) => Response::SuggestFleet(draft.suggest(context.seed)?),
            Request::Odds(marked) => Response::Odds(marked.solve()?),
            Request::NewGame(_) | Request::Join(_) => return Err(no_server),
            Request::Summary { .. } => Response::Summary(Summary::new(game?)),
            Request::Review { .. } => Response::Review(Review::of(game?.finished()?)?),
            Request::Retry { retry, .. } => Response::Retry(retry.judge(game?.finished()?)?),
            Request::ReviewRecord(opened) => Response::ReviewRecord(opened.review()?),
            Request::RetryRecord(retry) => Response::RetryRecord(retry.judge()?),
            Request::Progress(scores) => Response::Progress(scores.progress()),
            Request::Tendencies { .. } => Response::Tendencies(Noticed::of(context.memories)),
            Request::ForgetTendencies { .. } => Response::ForgetTendencies(Noticed::of(&[])),
            Request::KnownBefore { .. } => {
                Response::KnownBefore(known_before(game?.finished()?, context.memories))
            }
            Request::Daily(shots) => Response::Daily(shots.play()?),
            Request::Link { path } => {
                Response::Link(context.links.as_ref().ok_or(no_server)?.link(&path))
            }
        })
    }
}
