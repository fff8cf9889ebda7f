//! The database: one SQLite file.

mod queries;
mod schema;
mod uptime;
mod writer;

use std::fs::{File, TryLockError};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::{io, thread};

use battleship_platform::files::open_privately;
use battleship_web::{Moment, Refusal};
pub(crate) use queries::{Access, GameRow, MoveRow, Write};
use rusqlite::{Connection, OpenFlags};
use tokio::sync::oneshot;
pub(crate) use uptime::{Uptime, millis};
use writer::{Job, Writer};

use crate::secret::Digest;

/// Why a database cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("another `battleship serve` is using it")]
    InUse,
    #[error("it is the database of another program")]
    Foreign,
    #[error("it is not a file")]
    NotAFile,
    #[error("it has schema version {0}, from a newer battleship: upgrade to open it")]
    Newer(i64),
    #[error("{0}")]
    Sqlite(String),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl From<rusqlite::Error> for OpenError {
    fn from(error: rusqlite::Error) -> OpenError {
        OpenError::Sqlite(error.to_string())
    }
}

pub(crate) struct Store {
    pub(crate) uptime: Arc<Uptime>,
    pub(crate) warn: fn(&str),
    jobs: mpsc::Sender<Job>,
    writer: Mutex<Option<thread::JoinHandle<()>>>,
    reader: Arc<tokio::sync::Mutex<Option<Connection>>>,
}

impl Store {
    pub(crate) fn open(path: &Path, warn: fn(&str)) -> Result<Store, OpenError> {
        // SQLite would read some names, such as `:memory:`, as a wish to keep nothing.
        let path = std::path::absolute(path)?;
        if path.exists() && !path.is_file() {
            return Err(OpenError::NotAFile);
        }
        // It holds every fleet.
        drop(open_privately(&path)?);
        let lock = lock(&path.canonicalize()?)?;
        let mut connection = Connection::open(&path)?;
        schema::prepare(&mut connection, warn)?;
        let reader = Connection::open_with_flags(&path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        let saved_uptime = reader.query_row("SELECT * FROM uptime", [], |row| row.get(0))?;
        let uptime = Arc::new(Uptime::resume(saved_uptime));
        let writer =
            Writer { connection, uptime: uptime.clone(), saved_uptime, failing: false, warn };
        let (jobs, inbox) = mpsc::channel();
        let writer = thread::Builder::new().name("store".into()).spawn(move || {
            writer.run(&inbox);
            drop(lock);
        })?;
        let reader = Arc::new(Some(reader).into());
        Ok(Store { uptime, warn, jobs, writer: Some(writer).into(), reader })
    }

    /// Returns once all of `writes` are on the disk. After a refusal, none is.
    pub(crate) async fn write(&self, writes: Vec<Write>) -> Result<(), Refusal> {
        let (reply, outcome) = oneshot::channel();
        let _ = self.jobs.send(Job::Write(writes, reply));
        outcome.await.unwrap_or(Err(Refusal::NotSaved))
    }

    pub(crate) async fn load(&self, id: &str) -> Result<(GameRow, Vec<MoveRow>), Refusal> {
        let id = id.to_owned();
        self.read(move |db| queries::load(db, &id)).await?.ok_or(Refusal::NoSuchGame)
    }

    pub(crate) async fn game_before(&self, id: String) -> Result<Option<String>, Refusal> {
        self.read(move |db| queries::game_before(db, &id)).await
    }

    pub(crate) async fn memories(&self, player: Digest) -> Result<Vec<String>, Refusal> {
        self.read(move |db| queries::memories(db, player)).await
    }

    pub(crate) async fn idle_since(&self, moment: Moment) -> Result<Vec<String>, Refusal> {
        self.read(move |db| queries::idle_since(db, moment)).await
    }

    async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        let reader = self.reader.clone().lock_owned().await;
        let read = tokio::task::spawn_blocking(move || reader.as_ref().map(query)).await;
        read.ok().flatten().ok_or(Refusal::Busy)?.map_err(|error| {
            (self.warn)(&format!("cannot read the database: {error}"));
            Refusal::Unreadable
        })
    }

    /// Commits what is waiting, and leaves the database as one file.
    pub(crate) async fn close(&self) {
        // It is the last connection to close that folds the log into the file.
        self.reader.lock().await.take();
        let _ = self.jobs.send(Job::Close);
        let writer = self.writer.lock().unwrap_or_else(PoisonError::into_inner).take();
        let _ = tokio::task::spawn_blocking(|| writer.map(thread::JoinHandle::join)).await;
    }
}

/// Two servers would each believe their own copy of a game, so only one may have the database.
fn lock(database: &Path) -> Result<File, OpenError> {
    let mut path = database.as_os_str().to_owned();
    path.push("-lock");
    let file = open_privately(path.as_ref())?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(OpenError::InUse),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}
