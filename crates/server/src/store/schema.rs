//! The tables, and how an older database comes to have them.

use rusqlite::Connection;

use super::OpenError;

/// `SHIP`, in the file's header.
const APPLICATION_ID: i64 = 0x5348_4950;

/// The schema's version is the number of these that have run. Add to them; never change one.
const MIGRATIONS: &[&str] = &[
    "
    CREATE TABLE games (
        id TEXT PRIMARY KEY,
        seat_one BLOB NOT NULL,     -- digests of secrets
        seat_two BLOB,
        invitation BLOB,
        rematch_offer INTEGER,      -- 1 or 2
        rematch TEXT,
        moved_at INTEGER NOT NULL,  -- in uptime
        open INTEGER NOT NULL,
        address TEXT,               -- the creator's, while the game is open
        record TEXT NOT NULL
    ) STRICT;
    CREATE INDEX open_games ON games (address) WHERE open;

    -- The events since a game's record was written: a row is far cheaper than a new record.
    CREATE TABLE moves (
        game TEXT NOT NULL,
        number INTEGER NOT NULL,
        cells TEXT NOT NULL,
        moved_at INTEGER NOT NULL,
        PRIMARY KEY (game, number)
    ) STRICT, WITHOUT ROWID;

    CREATE TABLE uptime (milliseconds INTEGER NOT NULL) STRICT;
    INSERT INTO uptime VALUES (0);
",
    "
    DROP INDEX open_games;
    ALTER TABLE games DROP COLUMN address;
    CREATE INDEX open_games ON games (id) WHERE open;

    ALTER TABLE games ADD COLUMN seed INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN hinted INTEGER;
    ALTER TABLE games ADD COLUMN screen_shared INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN clock_waits INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN awaited INTEGER NOT NULL DEFAULT 0;  -- the sum of the sides' numbers
    ALTER TABLE games ADD COLUMN rematch_declined INTEGER;
    UPDATE games SET
        seed = random(),
        clock_waits = instr(record, '\"turn_seconds\":') AND instr(record, '\"state\":\"unplaced\"')
    WHERE open;

    UPDATE games SET rematch = NULL WHERE rematch NOT IN (SELECT id FROM games);
    CREATE INDEX rematches ON games (rematch) WHERE rematch IS NOT NULL;
",
    "
    ALTER TABLE games ADD COLUMN player BLOB;  -- the digest of a browser's secret, against Master

    -- The finished games that Master has not been told to forget, in the order that they ended.
    CREATE TABLE memories (number INTEGER PRIMARY KEY, player BLOB NOT NULL, game TEXT NOT NULL) STRICT;
    CREATE INDEX memories_by_player ON memories (player, number);
",
    "
    ALTER TABLE games DROP COLUMN awaited;
    ALTER TABLE games ADD COLUMN rematch_cancelled INTEGER;
    -- The running score before a rematch.
    ALTER TABLE games ADD COLUMN wins_one INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN wins_two INTEGER NOT NULL DEFAULT 0;
",
];

/// Who started each open game, to count them by. It is in memory, so no address reaches the disk.
const CREATORS: &str = "
    PRAGMA temp_store = MEMORY;
    CREATE TEMP TABLE creators (game TEXT PRIMARY KEY, address TEXT) STRICT, WITHOUT ROWID;
    CREATE INDEX creators_by_address ON creators (address);
";

pub(super) fn prepare(connection: &mut Connection, warn: fn(&str)) -> Result<(), OpenError> {
    // Version 1 kept addresses, and what is deleted stays in the file until it is rewritten.
    if migrate(connection, MIGRATIONS)? == 1
        && let Err(error) = connection.execute_batch("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")
    {
        warn(&format!("old addresses may still be in the database, until it is vacuumed: {error}"));
    }
    // In this mode a commit is on the disk when it returns, and readers do not wait for it.
    connection.pragma_update(None, "journal_mode", "WAL")?;
    connection.pragma_update(None, "synchronous", "FULL")?;
    // A plain flush on macOS leaves the data in the drive's cache. Other systems ignore this.
    connection.pragma_update(None, "fullfsync", true)?;
    connection.pragma_update(None, "cache_size", -32 << 10)?;
    Ok(connection.execute_batch(CREATORS)?)
}

/// Runs all of the migrations that are due, or none, and returns the version that it found. A file
/// that is not ours is left as it is.
fn migrate(connection: &mut Connection, migrations: &[&str]) -> Result<i64, OpenError> {
    let transaction = connection.transaction()?;
    let number = |query| transaction.query_row(query, [], |row| row.get::<_, i64>(0));
    let version = number("PRAGMA user_version")?;
    let is_new = version == 0 && number("SELECT count(*) FROM sqlite_schema")? == 0;
    if !is_new && number("PRAGMA application_id")? != APPLICATION_ID {
        return Err(OpenError::Foreign);
    }
    let due = migrations.get(version as usize..).ok_or(OpenError::Newer(version))?;
    for (migration, version) in due.iter().zip(version + 1..) {
        transaction.execute_batch(migration)?;
        transaction.pragma_update(None, "user_version", version)?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    }
    transaction.commit()?;
    Ok(version)
}

#[cfg(test)]
mod tests {
    use super::*;

    const STEPS: [&str; 3] =
        ["CREATE TABLE a (x); INSERT INTO a VALUES (1)", "UPDATE a SET x = x + 1", "nonsense"];

    #[test]
    fn each_migration_runs_once_and_a_failure_changes_nothing() {
        let mut connection = Connection::open_in_memory().unwrap();
        let mut after = |steps: usize| {
            let migrated = migrate(&mut connection, &STEPS[..steps]).is_ok();
            (migrated, connection.query_row("SELECT x FROM a", [], |row| row.get(0)).unwrap())
        };
        assert_eq!([1, 3, 2, 2].map(&mut after), [(true, 1), (false, 1), (true, 2), (true, 2)]);
        assert!(matches!(migrate(&mut connection, &STEPS[..1]), Err(OpenError::Newer(2))));
    }

    #[test]
    fn the_database_of_another_program_is_refused() {
        let mut connection = Connection::open_in_memory().unwrap();
        connection.execute_batch("CREATE TABLE marks (student)").unwrap();
        assert!(matches!(prepare(&mut connection, |_| {}), Err(OpenError::Foreign)));
    }
}
