//! `battleship serve`.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use battleship_core::text::printable;
use battleship_server::{Config, PublicUrl, Server, parse_listen};

use crate::output;

/// Host the game for browsers: against the computer, or with friends
///
/// The page and the database are built in. Every move is saved before it is shown, so games
/// outlive a restart. Ctrl-C or SIGTERM stops the server.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Where to listen: 0.0.0.0:8080 lets the local network in, and port 0 picks a free port
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:8080", value_parser = parse_listen)]
    listen: SocketAddr,

    /// The SQLite file for the games [default: server.sqlite in the platform's data folder, or in
    /// BATTLESHIP_DATA_DIR]
    #[arg(long, value_name = "FILE")]
    db: Option<PathBuf>,

    /// The address for invitations, such as that of a reverse proxy
    #[arg(long, value_name = "URL")]
    public_url: Option<PublicUrl>,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let server = Server::start(Config {
        listen: args.listen,
        database: args.db,
        public_url: args.public_url,
        warn: |trouble| output::warn(trouble),
    })?;
    output::print(format_args!("Battleship is at {}\n", server.local_url()))?;
    let reach = match server.shared_url() {
        Some(url) => format!("Others can join at {url}"),
        None if server.address().ip().is_loopback() => format!(
            "Only this computer can reach it. To open it to the local network, add --listen 0.0.0.0:{}",
            server.address().port()
        ),
        None => "This computer seems to be on no network, so nobody else can join yet.".to_owned(),
    };
    let database = printable(&server.database().to_string_lossy());
    output::note(format_args!("{reach}\nGames are kept in {database}. Ctrl-C stops the server."));
    server.run();
    Ok(ExitCode::SUCCESS)
}
