//! Master's memory of a browser.

use serde_json::{Value, json};

use crate::client::{Seat, Server, Socket, Stop, plain_fleet};

const ADA: &str = "a secret that only this browser knows";

/// Places the plain fleet against Master, and returns the game once Master has shot.
async fn begin(server: &Server, seat: &Seat) -> Socket {
    let mut socket = server.sit(seat).await;
    socket.send(json!({"type": "place", "ships": plain_fleet()})).await;
    socket.until(|state| state["turn"]["side"] == "one").await;
    socket
}

async fn resign(socket: &mut Socket) {
    socket.send(json!({"type": "resign"})).await;
    socket.until(|state| state["ending"].is_object()).await;
}

fn create(server: &Server, computer: &str) -> Seat {
    server.create(&json!({"computer": computer, "first": "two", "player": ADA}))
}

fn titles(server: &Server, player: &str) -> Vec<Value> {
    let (_, noticed) = server.ask("tendencies", &json!({"player": player}));
    noticed["tendencies"]
        .as_array()
        .unwrap()
        .iter()
        .map(|tendencies| tendencies["title"].clone())
        .collect()
}

#[tokio::test]
async fn master_remembers_a_browser_through_rematches_and_restarts_until_told_to_forget() {
    let mut server = Server::start();
    resign(&mut begin(&server, &create(&server, "admiral")).await).await;
    for _ in 0..3 {
        resign(&mut begin(&server, &create(&server, "nemesis")).await).await;
    }
    server.stop(Stop::Kill);
    server.start_again();

    let seat = create(&server, "nemesis");
    let mut socket = begin(&server, &seat).await;
    assert_eq!(titles(&server, ADA), ["classic, 3 games"]);
    assert_eq!(titles(&server, &ADA.to_uppercase()), [""; 0]);
    for (number, cell) in [(2, "J1"), (4, "J2"), (6, "J3"), (8, "J4")] {
        socket.fire(number, &[cell]).await;
        socket.until(|state| state["played"] == number + 1).await;
    }
    let events = server.connect(&seat.id, None, 0).await.state["events"].clone();
    let mut its_own = events.as_array().unwrap().iter().step_by(2);
    assert!(its_own.all(|event| event["shots"][0]["outcome"] != "miss"), "{events}");
    resign(&mut socket).await;

    assert_eq!(server.ask("forget-tendencies", &json!({"player": ADA})).0, 200);
    socket.send(json!({"type": "rematch"})).await;
    let id = socket.until(|state| state["rematch"].is_string()).await["rematch"].clone();
    assert_eq!(titles(&server, ADA), [""; 0]);
    assert_eq!(server.ask("summary", &json!({"id": seat.id})).0, 200);
    resign(&mut begin(&server, &Seat { id: id.as_str().unwrap().into(), ..seat }).await).await;
    assert_eq!(titles(&server, ADA), ["classic, 1 game"]);
}

#[test]
fn a_secret_that_could_be_guessed_is_refused() {
    let server = Server::start();
    for path in ["tendencies", "forget-tendencies", "new-game"] {
        assert_eq!(server.ask(path, &json!({"player": "ada"})).0, 400, "{path}");
    }
}
