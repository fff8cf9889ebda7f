use std::fs;

use serde_json::json;

use crate::client::{Server, Stop, plain_fleet};
use crate::common::run;

#[tokio::test]
async fn a_signal_stops_it_cleanly_and_leaves_one_file_to_back_up() {
    for signal in [Stop::Service, Stop::CtrlC] {
        let mut server = Server::start();
        assert_eq!(server.request("/healthz", &[], None).status(), 200);
        assert!(server.log().contains("--listen 0.0.0.0:"), "{}", server.log());
        let mut duel = server.duel(json!({}), [&plain_fleet(); 2]).await;
        duel.fire(&["A1"]).await;
        assert_eq!(server.stop(signal).code(), Some(0));

        let backup = tempfile::tempdir().unwrap();
        fs::copy(server.database(), backup.path().join("games.sqlite")).unwrap();
        assert_eq!(Server::start_in(backup, &[]).sit(&duel.seats[0]).await.state["played"], 1);
    }
}

#[test]
fn what_cannot_be_used_is_named_and_left_as_it_is() {
    let mut server = Server::start();
    let folder = server.folder.path().to_owned();
    let fails = |listen: &str, db: &str, cause: &str| {
        let ran = run(&folder, &["serve", "--listen", listen, "--db", db]);
        assert_eq!((ran.code, ran.out.as_str()), (Some(1), ""), "{}", ran.err);
        assert!(ran.err.contains(cause), "{}", ran.err);
    };
    fails(server.url.strip_prefix("http://").unwrap(), "other.sqlite", "cannot listen on");
    fails("0", "games.sqlite", "another `battleship serve` is using it");
    fails("0", "missing/games.sqlite", "cannot open the database missing/games.sqlite");

    server.stop(Stop::Service);
    let mut newer = fs::read(server.database()).unwrap();
    // The last byte of `user_version`, in SQLite's header.
    newer[63] = 99;
    for (bytes, cause) in
        [(newer, "from a newer battleship"), (b"notes\n".repeat(99), "not a database")]
    {
        fs::write(server.database(), &bytes).unwrap();
        fails("0", "games.sqlite", cause);
        assert_eq!(fs::read(server.database()).unwrap(), bytes);
    }
}

#[test]
fn a_bad_address_is_bad_usage() {
    for (option, value) in [("--listen", "everywhere"), ("--public-url", "https://a.example/path")]
    {
        let ran = run(".", &["serve", option, value]);
        assert_eq!(ran.code, Some(2));
        assert!(ran.err.contains(option), "{}", ran.err);
    }
}

#[test]
fn a_file_that_the_browser_has_is_not_sent_again() {
    let server = Server::start();
    let first = server.request("/app.js", &[], None);
    let tag = first.headers()["etag"].to_str().unwrap();
    assert_eq!(server.request("/app.js", &[("if-none-match", tag)], None).status(), 304);
    assert_eq!(
        server.request("/app.js", &[("if-none-match", "\"old\"")], None).body(),
        first.body()
    );
}
