//! Starting, accepting connections, and stopping.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{fs, io};

use axum::extract::ConnectInfo;
use axum::{Router, http};
use battleship_platform::{files, on_interrupt};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::runtime::Runtime;
use tokio::sync::Notify;
use tokio::time::{interval, sleep, timeout};
use tokio_io_timeout::TimeoutWriter;

use crate::http::{App, Site};
use crate::store::{OpenError, Store};
use crate::throttle::Visitor;
use crate::{Config, limits};

/// Why a server did not start.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    /// The address is taken, or is not this machine's.
    #[error("cannot listen on {0} (choose another address or port with --listen)")]
    Listen(SocketAddr, #[source] io::Error),
    /// The database cannot be used.
    #[error("cannot open the database {}", .0.display())]
    Database(PathBuf, #[source] OpenError),
    /// The user has no home.
    #[error("there is no data folder for this user, so name a database with --db")]
    NoDataFolder,
    /// The system refused a thread or a signal handler.
    #[error("cannot start the server")]
    System(#[from] io::Error),
}

/// A server that is listening, and will answer once it is [run](Server::run).
pub struct Server {
    runtime: Runtime,
    listener: TcpListener,
    stop: Arc<Notify>,
    app: Arc<App>,
    database: PathBuf,
}

impl Server {
    /// Takes the address and opens the database.
    pub fn start(config: Config) -> Result<Server, StartError> {
        // Each player needs one.
        files::allow_open_files(u64::MAX);
        let runtime = Runtime::new()?;
        let _context = runtime.enter();
        let listener = listen(config.listen).map_err(|e| StartError::Listen(config.listen, e))?;
        let database = config.database.map_or_else(default_database, Ok)?;
        let store = Store::open(&database, config.warn)
            .map_err(|error| StartError::Database(database.clone(), error))?;
        let site = Site::new(listener.local_addr()?, config.public_url);
        let app = Arc::new(App::new(site, store).map_err(io::Error::other)?);
        // Caught from before anyone hears that the server is up.
        let stop = Arc::new(Notify::new());
        let signal = stop.clone();
        on_interrupt(move || signal.notify_one())?;
        Ok(Server { runtime, listener, stop, app, database })
    }

    /// Where a browser on this machine finds the server.
    pub fn local_url(&self) -> String {
        self.app.site.local_url()
    }

    /// Where other machines find it, if any can.
    pub fn shared_url(&self) -> Option<String> {
        self.app.site.shared_url()
    }

    /// The address that it listens on.
    pub fn address(&self) -> SocketAddr {
        self.app.site.address
    }

    /// The file that holds the games.
    pub fn database(&self) -> &Path {
        &self.database
    }

    /// Serves until Ctrl-C, SIGTERM or a hang-up.
    pub fn run(self) {
        let Server { runtime, listener, stop, app, .. } = self;
        runtime.block_on(async {
            tokio::select! {
                () = accept(listener, &app) => {}
                () = tidy(&app) => {}
                () = stop.notified() => {}
            }
            app.stopping.send_replace(true);
            let _ = timeout(Duration::from_secs(2), app.stopping.closed()).await;
            app.lobby.store.close().await;
        });
        runtime.shutdown_background();
    }
}

fn default_database() -> Result<PathBuf, StartError> {
    let folder = files::data_folder().ok_or(StartError::NoDataFolder)?;
    let path = folder.join("server.sqlite");
    fs::create_dir_all(folder).map_err(|error| StartError::Database(path.clone(), error.into()))?;
    Ok(path)
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // A restart needs the port at once. On Windows this option would let two servers share it.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    // After a restart, everyone comes back together.
    socket.listen(4096)
}

async fn accept(listener: TcpListener, app: &Arc<App>) {
    let router = crate::http::router(app.clone());
    let mut failing = false;
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => {
                failing = false;
                tokio::spawn(answer(stream, peer, app.clone(), router.clone()));
            }
            Err(error) => {
                if !std::mem::replace(&mut failing, true) {
                    (app.lobby.store.warn)(&format!("cannot accept a connection: {error}"));
                }
                sleep(Duration::from_millis(100)).await;
            }
        }
    }
}

/// Does what `axum::serve` would, with limits on idle or stalled connections and on each address.
async fn answer(stream: TcpStream, peer: SocketAddr, app: Arc<App>, router: Router) {
    let Ok(_pass) = app.throttle.connection(Visitor::at(peer.ip())) else { return };
    let _ = stream.set_nodelay(true);
    let mut stream = TimeoutWriter::new(stream);
    stream.set_timeout(Some(limits::IO_TIMEOUT));
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: http::Request<_>| {
        request.extensions_mut().insert(ConnectInfo(peer));
        router.call(request)
    });
    let _ = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(limits::IO_TIMEOUT)
        .max_buf_size(64 << 10)
        .serve_connection(TokioIo::new(Box::pin(stream)), service)
        .with_upgrades()
        .await;
}

async fn tidy(app: &App) {
    let mut ticks = interval(Duration::from_secs(600));
    loop {
        ticks.tick().await;
        app.throttle.sweep();
        app.lobby.sweep().await;
    }
}
