//! Takes one process through every part of the protocol, and stops at its first fault.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use battleship_ai::Strategy;
use battleship_core::{
    BotError, BySide, Class, Forfeit, ForfeitCause, Game, Rules, RulesSpec, Side, Touching,
    TurnRule,
};
use battleship_platform::interrupted;
use battleship_session::Answer;
use serde::Serialize;
use serde_json::{Value, json};

use crate::contestant::Contestant;
use crate::eligibility::late_refusal;
use crate::play::{Fixture, Unplayed};
use crate::tournament::launched;
use crate::{Allowance, Entrant, Line, Played, StartError};

/// How many lines before a fault are shown.
const CONTEXT: usize = 8;
const EXIT_TIME: Duration = Duration::from_secs(5);

/// One thing that was tried.
#[derive(Clone, Debug, Serialize)]
pub struct Check {
    /// What a good bot does.
    pub name: String,
    /// What this one did.
    #[serde(flatten)]
    pub finding: Finding,
}

/// How a check went.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "result", rename_all = "kebab-case")]
#[allow(missing_docs, reason = "the fields explain themselves")]
pub enum Finding {
    /// All was well.
    Passed,
    /// The bot refused the rules, as it may.
    Refused { reason: String },
    /// It did something unwise that costs no game.
    Warning { advice: String },
    /// It did something that would forfeit a game.
    Failed(Failure),
}

/// A fault, with the lines around it as they were written.
#[derive(Clone, Debug, Serialize)]
pub struct Failure {
    /// What was wrong.
    #[serde(flatten)]
    pub fault: Forfeit,
    /// What should have come.
    pub expected: &'static str,
    /// The last lines before the bad one. Each begins `> ` if it went to the bot, or else `< `.
    pub before: Vec<String>,
    /// The bad line, if a whole one came.
    pub line: Option<String>,
    /// The last lines of the bot's log.
    pub log: Vec<String>,
}

/// Checks an external bot under `rules`, or else under every named set and on two boards of its own.
/// `show` gets each check as it ends. After an interrupt there are no more.
pub fn check(
    entrant: &Entrant,
    rules: Option<Rules>,
    seed: u64,
    allowance: Allowance,
    mut show: impl FnMut(Check),
) -> Result<(), StartError> {
    let (observer, lines) = mpsc::channel();
    let contestant =
        Contestant::new(0, entrant, allowance).observed(move |line| drop(observer.send(line)));
    let mut exam = Exam {
        contestant: launched(contestant)?,
        allowance,
        seed,
        games: 0,
        lines,
        seen: Vec::new(),
    };
    exam.contestant.is_strict = true;
    // Says whether to go on.
    let mut record = |name: &str, result: Result<(), Finding>| {
        let finding = result.err().unwrap_or(Finding::Passed);
        let is_fault = matches!(finding, Finding::Failed(_));
        if !interrupted() {
            show(Check { name: name.to_owned(), finding });
        }
        !is_fault && !interrupted()
    };

    let every_set =
        || Rules::names().filter_map(Rules::named).chain([oblong(), rare_options()]).collect();
    let mut accepted = None;
    for rules in rules.map_or_else(every_set, |rules| vec![rules]) {
        let name = rules.name().map_or_else(
            || format!("plays on a board of {} rows and {} columns", rules.rows(), rules.columns()),
            |name| format!("plays by the {name} rules"),
        );
        let result = exam.matches(&rules);
        accepted = accepted.or(result.is_ok().then_some(rules));
        if !record(&name, result) {
            return Ok(());
        }
    }
    if let Some(rules) = accepted {
        for (name, trial) in TRIALS {
            if !record(name, trial(&mut exam, &rules)) {
                return Ok(());
            }
        }
    }
    record("exits when its input ends", exam.exit());
    Ok(())
}

type Trial = fn(&mut Exam, &Rules) -> Result<(), Finding>;

const TRIALS: [(&str, Trial); 5] = [
    ("takes an assigned fleet, in solitaire", |exam, rules| exam.solitaire(rules).map(drop)),
    ("takes a game that ends before any shot", Exam::early_end),
    ("ignores messages and fields that it does not know", Exam::novelties),
    ("plays the same game for the same seed", Exam::repetition),
    ("refuses rules that it does not know", Exam::unknown_rules),
];

/// Shows up a bot that swaps rows and columns, or takes the board or the fleet for granted.
fn oblong() -> Rules {
    let fleet = vec![Class::new("Long Barge", 8, 1), Class::new("Tug", 2, 2)];
    Rules::new(RulesSpec::new(6, 13, fleet)).expect("the fleet has room to spare")
}

/// What no named set has: ships that meet only at corners, and volleys of one size.
fn rare_options() -> Rules {
    let mut spec = RulesSpec::new(7, 7, vec![Class::new("Ferry", 3, 3), Class::new("Tug", 2, 3)]);
    (spec.touching, spec.turn, spec.volley) = (Touching::Corners, TurnRule::Salvo, Some(3));
    Rules::new(spec).expect("the fleet has room to spare")
}

struct Exam {
    contestant: Contestant,
    allowance: Allowance,
    seed: u64,
    games: u64,
    lines: Receiver<Line>,
    seen: Vec<Line>,
}

impl Exam {
    fn next_fixture<'a>(&mut self, rules: &'a Rules) -> Fixture<'a> {
        self.games += 1;
        Fixture { rules, seed: self.seed, number: self.games, is_halted: &interrupted }
    }

    /// Most bots win against the one opponent, and have to shoot on against the other.
    fn matches(&mut self, rules: &Rules) -> Result<(), Finding> {
        let opponents = [Strategy::Random, Strategy::Random, Strategy::Density, Strategy::Density];
        for (played, strategy) in opponents.into_iter().enumerate() {
            let mut opponent = Contestant::new(1, &Entrant::built_in(strategy), self.allowance);
            let fixture = self.next_fixture(rules);
            let result =
                fixture.duel(BySide { one: &mut self.contestant, two: &mut opponent }, false);
            match self.judge(result) {
                Err(Finding::Refused { reason }) if played > 0 && !interrupted() => {
                    let expected = "a fleet, since it has played under these rules before";
                    return Err(self.failure(late_refusal(&reason), Some(expected)));
                }
                judged => judged?,
            };
        }
        Ok(())
    }

    fn solitaire(&mut self, rules: &Rules) -> Result<Played, Finding> {
        let result = self.next_fixture(rules).solitaire(&mut self.contestant);
        self.judge(result)
    }

    fn early_end(&mut self, rules: &Rules) -> Result<(), Finding> {
        let mut driver = self.next_fixture(rules).driver(&mut self.contestant, Side::One);
        match driver.start(rules, None) {
            Answer::Refusal(reason) => return Err(Finding::Refused { reason }),
            Answer::Forfeit(fault) => return Err(self.failure(fault, None)),
            _ => driver.finish(&Game::new(rules.clone())),
        }
        self.solitaire(rules).map(drop)
    }

    fn novelties(&mut self, rules: &Rules) -> Result<(), Finding> {
        self.rewriting(rules, |line| {
            let mut message: Value = line.parse().expect("we wrote it");
            message["later"] = json!({"new": [1, null]});
            format!("{}\n{message}", json!({"type": "weather", "wind": 3}))
        })
    }

    fn unknown_rules(&mut self, rules: &Rules) -> Result<(), Finding> {
        match self.rewriting(rules, |line| line.replace("\"turn\":\"", "\"turn\":\"new-")) {
            Err(Finding::Refused { .. }) => Ok(()),
            _ => warning("it should answer an unknown `turn` with {\"refuse\":\"why\"}"),
        }
    }

    fn rewriting(&mut self, rules: &Rules, rewrite: fn(&str) -> String) -> Result<(), Finding> {
        self.contestant.external().into_iter().for_each(|bot| bot.set_rewrite(Some(rewrite)));
        let result = self.solitaire(rules);
        self.contestant.external().into_iter().for_each(|bot| bot.set_rewrite(None));
        result.map(drop)
    }

    /// The one place where a process meets a layout twice. Nothing is scored here.
    fn repetition(&mut self, rules: &Rules) -> Result<(), Finding> {
        let first = self.solitaire(rules)?;
        self.games -= 1;
        if self.solitaire(rules)?.game == first.game {
            return Ok(());
        }
        warning(
            "take all chance from `seed`, or results and forfeits cannot be replayed; \
             if it learns from game to game, measure it with --series",
        )
    }

    fn exit(&mut self) -> Result<(), Finding> {
        const EXPECTED: &str = "no more output, and exit status 0, once standard input has ended";
        match self.contestant.external().map(|bot| bot.finish(EXIT_TIME)) {
            Some(Err(BotError::Forfeit(fault))) => Err(self.failure(fault, Some(EXPECTED))),
            _ => Ok(()),
        }
    }

    fn judge(&mut self, result: Result<Played, Unplayed>) -> Result<Played, Finding> {
        let played = result.map_err(refusal)?;
        if let Some(fault) = played.parts[0].forfeit.clone() {
            return Err(self.failure(fault, None));
        }
        // Only the end of a good game can bear on a later fault.
        self.seen.extend(self.lines.try_iter().filter(|line| !matches!(line, Line::Log(_))));
        self.seen.drain(..self.seen.len().saturating_sub(CONTEXT));
        Ok(played)
    }

    fn failure(&mut self, fault: Forfeit, expected: Option<&'static str>) -> Finding {
        let (mut before, mut log) = (Vec::new(), Vec::new());
        for line in self.seen.drain(..).chain(self.lines.try_iter()) {
            match line {
                Line::Sent(text) => before.push(format!("> {text}")),
                Line::Received(text) => before.push(format!("< {text}")),
                Line::Log(text) => log.push(text),
                _ => {}
            }
        }
        let line = before.pop_if(|line| line.starts_with('<')).map(|line| line[2..].to_owned());
        let question = before.last().map_or("", String::as_str);
        let expected = expected.unwrap_or_else(|| expectation(fault.cause, question));
        before.drain(..before.len().saturating_sub(CONTEXT));
        let log = battleship_runner::log::excerpt(&log.join("\n"));
        Finding::Failed(Failure { fault, expected, before, line, log })
    }
}

fn warning(advice: &str) -> Result<(), Finding> {
    Err(Finding::Warning { advice: advice.to_owned() })
}

fn refusal(unplayed: Unplayed) -> Finding {
    match unplayed {
        Unplayed::Refused { reason, .. } => Finding::Refused { reason },
        Unplayed::Halted => Finding::Refused { reason: "the check was interrupted".into() },
    }
}

fn expectation(cause: ForfeitCause, question: &str) -> &'static str {
    match cause {
        ForfeitCause::LogFlood => "a shorter log",
        ForfeitCause::OutOfMemory => "less memory, or fewer processes",
        _ if question.starts_with(r#"> {"type":"start""#) => {
            "one flushed line with every ship of the fleet in a legal place, such as \
             {\"ships\":[{\"name\":\"Carrier\",\"at\":\"A1\",\"direction\":\"right\"},…]}, \
             or {\"refuse\":\"why\"}"
        }
        _ => {
            "one flushed line such as {\"at\":[\"E5\"]}, with as many cells as `shots`, each on the \
             board and not yet shot"
        }
    }
}
