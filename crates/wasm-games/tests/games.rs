//! Games as a browser keeps them. `tests/site` in the project's root has the same engine in a browser.

use battleship_wasm_games::Engine;
use serde_json::{Value, json};

fn ask(call: Value) -> Value {
    match Engine::new(|| 0).ask(&call.to_string(), 1) {
        Ok(json) => serde_json::from_str::<Value>(&json).unwrap()["answer"].take(),
        Err(why) => json!(why.explain()),
    }
}

/// It is never to be remade.
fn of_release_2() -> Value {
    serde_json::from_str(include_str!("../../../tests/fixtures/release-2/in-browser.json")).unwrap()
}

#[test]
fn a_game_of_release_2_opens_whole() {
    let snapshot = ask(json!({"type": "look", "game": of_release_2(), "since": 0}));
    let update = &snapshot["update"];
    assert_eq!(snapshot["welcome"]["turn_seconds"], 60);
    assert_eq!((&update["played"], &update["rematch"]), (&json!(2), &json!("00107faf8797")));
    assert_eq!(update["ending"]["winner"], "two");
    assert_eq!(update["ending"]["to_player"]["one"]["detail"], "You resigned.");
    assert_eq!(update["fleets"]["two"][0]["at"], "J5");
    let request = json!({"type": "tendencies", "player": ""});
    let noticed = ask(json!({"type": "page", "request": request, "memories": [of_release_2()]}));
    assert_eq!(noticed["answer"]["tendencies"].as_array().unwrap().len(), 1);
}

#[test]
fn a_game_of_a_later_release_is_refused_with_the_reason() {
    let mut game = of_release_2();
    game["save"] =
        game["save"].as_str().unwrap().replace(r#""version":1"#, r#""version":99"#).into();
    let refusal = ask(json!({"type": "record", "game": game}));
    assert!(refusal["message"].as_str().unwrap().contains("from a newer battleship"), "{refusal}");
}

#[test]
fn what_needs_a_second_device_is_refused() {
    let link = json!({"type": "page", "request": {"type": "link", "path": ""}});
    for call in [json!({"type": "begin", "terms": {}}), link] {
        assert!(ask(call)["message"].as_str().unwrap().contains("needs a server"));
    }
}
