//! Games as a browser keeps them. `tests/site` in the project's root has the same engine in a browser.

use battleship_site::Engine;
use serde_json::{Value, json};

fn ask(route: &str, question: &Value) -> Value {
    let answer = Engine::new(|| 0).ask(route, &question.to_string(), 1);
    answer.map_or_else(|why| json!(why.explain()), |json| serde_json::from_str(&json).unwrap())
}

/// It is never to be remade.
fn of_release_2() -> Value {
    serde_json::from_str(include_str!("../../../tests/fixtures/release-2/in-browser.json")).unwrap()
}

#[test]
fn a_game_of_release_2_opens_whole() {
    let standing = ask("games/look", &json!({"game": of_release_2(), "body": 0}));
    let update = &standing["update"];
    assert_eq!(standing["welcome"]["turn_seconds"], 60);
    assert_eq!((&update["played"], &update["rematch"]), (&json!(2), &json!("00107faf8797")));
    assert_eq!(update["ending"], json!({"kind": "resigned", "winner": "two"}));
    assert_eq!(update["fleets"]["two"][0]["at"], "J5");
    assert_eq!(ask("habits", &json!([of_release_2()]))["habits"].as_array().unwrap().len(), 1);
}

#[test]
fn a_game_of_a_later_release_is_refused_with_the_reason() {
    let mut game = of_release_2();
    game["save"] =
        game["save"].as_str().unwrap().replace(r#""version":1"#, r#""version":99"#).into();
    let refusal = ask("games/summary", &json!({"game": game, "body": null}));
    assert!(refusal["message"].as_str().unwrap().contains("from a newer battleship"), "{refusal}");
}

#[test]
fn what_needs_a_second_device_is_refused() {
    for route in ["games", "links"] {
        assert!(ask(route, &json!({}))["message"].as_str().unwrap().contains("needs a server"));
    }
}
