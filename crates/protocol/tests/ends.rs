//! Each end of the protocol against lines written out in full.

use std::sync::mpsc;
use std::time::Duration;

use battleship_core::{
    Bot, BotError, Cell, Class, ForfeitCause, Layout, News, Rules, RulesSpec, Shot, Sinkings,
    Target,
};
use battleship_protocol::{External, Line, read_fleet, read_shots, serve};
use serde_json::{Value, json};

const RULES: &str = r#"{"rows":2,"columns":3,"touching":"allowed","sinkings":"by-class","turn":"one-shot","finish_round":false,"fleet":[{"name":"Tug","length":2,"count":1}]}"#;
const SHIPS: &str = r#"[{"name":"Tug","at":"A1","direction":"right"}]"#;

fn rules() -> Rules {
    Rules::new(RulesSpec::new(2, 3, vec![Class::new("Tug", 2, 1)])).unwrap()
}

fn cause<T: std::fmt::Debug>(result: Result<T, BotError>) -> ForfeitCause {
    match result {
        Err(BotError::Forfeit(forfeit)) => forfeit.cause,
        other => panic!("{other:?}"),
    }
}

fn script(text: &str) -> External {
    External::new(["python3", "-uc", text].map(String::from).into())
}

fn sent(lines: &mpsc::Receiver<Line>) -> Vec<String> {
    let sent = lines.try_iter().filter_map(|line| match line {
        Line::Sent(text) => Some(text),
        _ => None,
    });
    sent.collect()
}

#[test]
fn the_referee_says_exactly_what_the_protocol_shows() {
    let (lines, seen) = mpsc::channel();
    let mut bot = script(&format!(
        r#"input(); print(r'{{"name":"tug\u001b","version":2,"ships":{SHIPS},"new":0}}')
input(); print('{{"at":["b2"]}}'); open(0).read()"#
    ))
    .with_move_time(Some(Duration::from_secs(60)))
    .with_observer(move |line| lines.send(line).unwrap());
    let rules = rules();
    let fleet = bot.start(&rules, 7, None).unwrap();
    assert_eq!((bot.name(), bot.version()), (Some(r"tug\u{1b}"), Some("2")));
    assert_eq!(bot.fire(&Target::new(&rules), 1).unwrap(), ["B2".parse().unwrap()]);
    bot.notify(News::Result(Shot::parse("B2:sunk=tug", &rules).unwrap())).unwrap();
    bot.notify(News::Incoming(Shot::parse("C1:miss", &rules).unwrap())).unwrap();
    bot.notify(News::End { won: None, revealed: Some(&fleet) }).unwrap();
    bot.finish(Duration::from_secs(60)).unwrap();
    assert_eq!(
        sent(&seen),
        [
            &format!(r#"{{"type":"start","protocol":1,"seed":7,"move_ms":60000,"rules":{RULES}}}"#),
            r#"{"type":"fire","shots":1}"#,
            r#"{"type":"result","at":"B2","outcome":"sunk","ship":"Tug"}"#,
            r#"{"type":"incoming","at":"C1","outcome":"miss"}"#,
            &format!(r#"{{"type":"end","result":"draw","ships":{SHIPS}}}"#),
        ]
    );
}

#[test]
fn a_richer_reply_comes_only_after_rules_that_announce_it() {
    for (sinkings, word, shot, told) in [
        (Sinkings::EveryHit, "every-hit", "A1:hit=tug", r#""outcome":"hit","ship":"Tug"}"#),
        (Sinkings::Unnamed, "unnamed", "A1:sunk", r#""outcome":"sunk"}"#),
    ] {
        let (lines, seen) = mpsc::channel();
        let mut bot = script(&format!(r#"input(); print('{{"ships":{SHIPS}}}'); open(0).read()"#))
            .with_observer(move |line| lines.send(line).unwrap());
        let mut spec = rules().spec().clone();
        spec.sinkings = sinkings;
        let rules = Rules::new(spec).unwrap();
        bot.start(&rules, 7, None).unwrap();
        bot.notify(News::Result(Shot::parse(shot, &rules).unwrap())).unwrap();
        bot.notify(News::End { won: None, revealed: None }).unwrap();
        bot.finish(Duration::from_secs(60)).unwrap();
        let sent = sent(&seen);
        assert!(sent[0].contains(&format!(r#""sinkings":"{word}""#)), "{sent:?}");
        assert_eq!(sent[1], format!(r#"{{"type":"result","at":"A1",{told}"#));
        assert_eq!(answers(&sent.join("\n")).unwrap()[0]["name"], "order");
    }
}

#[test]
fn a_forfeit_keeps_the_log_and_the_next_game_has_a_new_process() {
    let mut bot =
        script(&format!(r#"input(); print('{{"ships":{SHIPS}}}'); input(); exit("why")"#));
    for _ in 0..2 {
        bot.start(&rules(), 1, None).unwrap();
        assert_eq!(cause(bot.fire(&Target::new(&rules()), 1)), ForfeitCause::Crash);
        assert_eq!(bot.take_log().trim_end(), "why");
    }
}

#[test]
fn each_bad_answer_has_its_name() {
    use ForfeitCause::*;
    let mut target = Target::new(&rules());
    target.record(Shot::parse("A1:miss", &rules()).unwrap()).unwrap();
    for (line, expected) in [
        ("", BrokenJson),
        ("thinking", BrokenJson),
        (r#"["A2","B2"]"#, BrokenJson),
        (r#"{"at":"A2"}"#, BrokenJson),
        (r#"{"at":["A2",[1,1]]}"#, BrokenJson),
        (r#"{"at":["A2"]}"#, WrongShotCount),
        (r#"{"at":["A2","a2"]}"#, RepeatedShot),
        (r#"{"at":["A2","A1"]}"#, RepeatedShot),
        (r#"{"at":["A2","D1"]}"#, OffBoardShot),
        (r#"{"at":["A2","A0"]}"#, OffBoardShot),
    ] {
        assert_eq!(cause(read_shots(line.as_bytes(), &target, 2)), expected, "{line}");
    }
    assert!(read_shots(b"\xef\xbb\xbf{\"at\":[\"A2\"]}\r", &target, 1).is_ok());

    let assigned = Layout::random(&rules(), 1).unwrap();
    for (line, expected) in [
        ("{}", BrokenJson),
        (r#"{"ships":[]}"#, IllegalFleet),
        (r#"{"ships":[{"name":"Tug","at":"C1","direction":"right"}]}"#, IllegalFleet),
        (r#"{"ships":[{"name":"Tug","at":"B1","direction":"left"}]}"#, IllegalFleet),
    ] {
        assert_eq!(cause(read_fleet(line.as_bytes(), &rules(), None)), expected, "{line}");
        assert_eq!(read_fleet(line.as_bytes(), &rules(), Some(&assigned)).unwrap(), assigned);
    }
}

struct InOrder;

impl Bot for InOrder {
    fn start(&mut self, rules: &Rules, _: u64, given: Option<&Layout>) -> Result<Layout, BotError> {
        Ok(given.cloned().unwrap_or_else(|| Layout::random(rules, 0).unwrap()))
    }

    fn fire(&mut self, target: &Target, shots: usize) -> Result<Vec<Cell>, BotError> {
        Ok(target.unshot().take(shots).collect())
    }
}

fn answers(input: &str) -> Result<Vec<Value>, String> {
    let mut output = Vec::new();
    serve(&mut InOrder, "order", "1", input.as_bytes(), &mut output).map_err(|e| e.to_string())?;
    Ok(str::from_utf8(&output).unwrap().lines().map(|line| line.parse().unwrap()).collect())
}

fn start() -> String {
    format!(r#"{{"type":"start","protocol":1,"seed":7,"rules":{RULES},"ships":{SHIPS},"new":0}}"#)
}

#[test]
fn a_served_bot_answers_questions_and_ignores_what_it_does_not_know() {
    let game = start()
        + r#"
        {"type":"chat","at":5}

        {"type":"result","at":"A1","outcome":"hit","new":0}
        {"type":"incoming","at":"B1","outcome":"miss"}
        {"type":"fire","shots":2}
        {"type":"end","result":"win"}
        "#;
    let fleet = json!({"name": "order", "version": "1", "ships": SHIPS.parse::<Value>().unwrap()});
    let shots = json!({"at": ["B1", "C1"]});
    assert_eq!(answers(&game.repeat(2)).unwrap(), [fleet.clone(), shots.clone(), fleet, shots]);
}

#[test]
fn a_served_bot_refuses_a_start_that_it_cannot_play() {
    for (good, bad, reason) in [
        (r#""protocol":1"#, r#""protocol":2"#, "protocol 1"),
        ("one-shot", "torpedo", "torpedo"),
        (r#""rows":2"#, r#""rows":200"#, "2 to 26"),
        (r#""count":1"#, r#""count":4"#, "cannot fit"),
    ] {
        let answers = answers(&(start().replace(good, bad) + "\n" + &start())).unwrap();
        assert!(answers[0]["refuse"].as_str().unwrap().contains(reason), "{}", answers[0]);
        assert_eq!(answers[1]["name"], "order");
    }
}

#[test]
fn a_served_bot_names_the_line_that_makes_no_sense() {
    for (line, error) in [
        ("hello", "line 2: `hello` is not JSON"),
        (r#"{"type":"fire","shots":7}"#, "line 2: cannot fire 7 shot(s) at 6 cell(s)"),
        (r#"{"type":"result","at":"J9","outcome":"hit"}"#, "line 2: J9 is off the board"),
        (&"x".repeat(2 << 20), "line 2: a message may hold at most 1 MiB"),
    ] {
        assert_eq!(answers(&(start() + "\n" + line)).unwrap_err(), error);
    }
}
