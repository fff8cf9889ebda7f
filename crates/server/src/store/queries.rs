//! What is read and written, and the SQL for it.

use battleship_core::{BySide, Side};
use battleship_session::tendencies::GAMES_READ;
use battleship_web::{GameStatus, Moment, Refusal, Rematch};
use rusqlite::{Connection, OptionalExtension, Result, Row, params};

use crate::limits;
use crate::secret::Digest;
use crate::throttle::Visitor;

/// A game's id, and the digests of the secrets that give its seats.
#[derive(Clone)]
pub(crate) struct Access {
    pub(crate) id: String,
    pub(crate) seats: BySide<Option<Digest>>,
    pub(crate) invitation: Option<Digest>,
    /// The browser that Master remembers this game of.
    pub(crate) player: Option<Digest>,
}

pub(crate) struct GameRow {
    pub(crate) access: Access,
    pub(crate) status: GameStatus,
    pub(crate) open: bool,
    pub(crate) record: String,
    pub(crate) seed: u64,
    pub(crate) hinted: Option<usize>,
    pub(crate) is_screen_shared: bool,
}

pub(crate) struct MoveRow {
    /// The cells, with spaces between.
    pub(crate) cells: String,
    pub(crate) moved_at: Moment,
}

pub(crate) enum Write {
    Create(GameRow, Visitor),
    /// Replaces a game, and with it the moves that its record now holds.
    Save(GameRow),
    Move {
        game: String,
        number: usize,
        row: MoveRow,
    },
    Delete(String),
    /// Has Master forget the finished games of a player.
    Forget(Digest),
}

/// Does all of `writes`, or none if one would open a game too many.
pub(super) fn apply(db: &Connection, writes: &[Write]) -> Result<Result<(), Refusal>> {
    for write in writes {
        if let Write::Create(_, creator) = write
            && let Some(complaint) = crowding(db, *creator)?
        {
            return Ok(Err(Refusal::TooMany(complaint)));
        }
    }
    writes.iter().try_for_each(|write| execute(db, write)).map(Ok)
}

fn address(visitor: Visitor) -> Option<String> {
    visitor.address().map(|address| address.to_string())
}

fn crowding(db: &Connection, creator: Visitor) -> Result<Option<&'static str>> {
    let mut count = db.prepare_cached(
        "SELECT (SELECT count(*) FROM games WHERE open),
                (SELECT count(*) FROM creators WHERE address = ?)",
    )?;
    let (all, own): (i64, i64) = count.query_row([address(creator)], |row| row.try_into())?;
    Ok(if own >= limits::OPEN_GAMES_BY_ADDRESS {
        Some("too many games from your address are open; finish or cancel some")
    } else {
        (all >= limits::OPEN_GAMES).then_some("the server has as many open games as it can hold")
    })
}

fn execute(db: &Connection, write: &Write) -> Result<()> {
    let run = |sql: &str, id: &str| db.prepare_cached(sql)?.execute([id]).map(drop);
    let forget_moves = |id: &str| run("DELETE FROM moves WHERE game = ?", id);
    let forget_creator = |id: &str| run("DELETE FROM creators WHERE game = ?", id);
    match write {
        Write::Create(game, creator) => {
            put(db, game)?;
            let mut note = db.prepare_cached("INSERT INTO creators VALUES (?, ?)")?;
            note.execute(params![game.access.id, address(*creator)]).map(drop)
        }
        Write::Save(game) => {
            if !game.open {
                let remember = "INSERT INTO memories (player, game)
                    SELECT player, id FROM games WHERE id = ? AND open AND player IS NOT NULL";
                run(remember, &game.access.id)?;
            }
            put(db, game)?;
            forget_moves(&game.access.id)?;
            if game.open { Ok(()) } else { forget_creator(&game.access.id) }
        }
        Write::Move { game, number, row } => db
            .prepare_cached("INSERT OR REPLACE INTO moves VALUES (?, ?, ?, ?)")?
            .execute(params![game, *number as i64, row.cells, row.moved_at])
            .map(drop),
        Write::Delete(id) => {
            run("DELETE FROM games WHERE id = ?", id)?;
            forget_moves(id)?;
            forget_creator(id)
        }
        Write::Forget(player) => {
            db.execute("DELETE FROM memories WHERE player = ?", [player]).map(drop)
        }
    }
}

fn put(db: &Connection, game: &GameRow) -> Result<usize> {
    let GameRow { access, status, .. } = game;
    let (offer, declined, cancelled, rematch) = match &status.rematch {
        Rematch::Unasked => (None, None, None, None),
        Rematch::OfferedBy(side) => (Some(side.number()), None, None, None),
        Rematch::DeclinedBy(side) => (None, Some(side.number()), None, None),
        Rematch::CancelledBy(side) => (None, None, Some(side.number()), None),
        Rematch::Agreed(id) => (None, None, None, Some(id)),
    };
    db.prepare_cached(
        "INSERT INTO games
             (id, seat_one, seed, screen_shared, seat_two, invitation, rematch_offer,
              rematch_declined, rematch, moved_at, clock_waits, hinted, open, record, player,
              wins_one, wins_two, rematch_cancelled)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18)
         ON CONFLICT (id) DO UPDATE SET
             seat_two = ?5, invitation = ?6, rematch_offer = ?7, rematch_declined = ?8, rematch = ?9,
             moved_at = ?10, clock_waits = ?11, hinted = ?12, open = ?13, record = ?14,
             rematch_cancelled = ?18",
    )?
    .execute(params![
        access.id,
        access.seats.one,
        game.seed.cast_signed(),
        game.is_screen_shared,
        access.seats.two,
        access.invitation,
        offer,
        declined,
        rematch,
        status.moved_at,
        status.clock_waits,
        game.hinted.map(|events| events as i64),
        game.open,
        game.record,
        access.player,
        status.earlier_wins.one,
        status.earlier_wins.two,
        cancelled,
    ])
}

fn read_game(row: &Row<'_>) -> Result<GameRow> {
    let side = |column: &str| {
        let number: Option<u8> = row.get(column)?;
        Result::<_>::Ok(Side::BOTH.into_iter().find(|side| Some(side.number()) == number))
    };
    let access = Access {
        id: row.get("id")?,
        seats: BySide { one: row.get("seat_one")?, two: row.get("seat_two")? },
        invitation: row.get("invitation")?,
        player: row.get("player")?,
    };
    let rematch = (row.get::<_, Option<String>>("rematch")?.map(Rematch::Agreed))
        .or(side("rematch_offer")?.map(Rematch::OfferedBy))
        .or(side("rematch_declined")?.map(Rematch::DeclinedBy))
        .or(side("rematch_cancelled")?.map(Rematch::CancelledBy));
    let status = GameStatus {
        moved_at: row.get("moved_at")?,
        is_seat_empty: access.invitation.is_some(),
        clock_waits: row.get("clock_waits")?,
        earlier_wins: BySide { one: row.get("wins_one")?, two: row.get("wins_two")? },
        rematch: rematch.unwrap_or(Rematch::Unasked),
    };
    Ok(GameRow {
        access,
        status,
        open: row.get("open")?,
        record: row.get("record")?,
        seed: row.get::<_, i64>("seed")?.cast_unsigned(),
        hinted: row.get::<_, Option<u32>>("hinted")?.map(|events| events as usize),
        is_screen_shared: row.get("screen_shared")?,
    })
}

pub(super) fn load(db: &Connection, id: &str) -> Result<Option<(GameRow, Vec<MoveRow>)>> {
    let game = db.prepare_cached("SELECT * FROM games WHERE id = ?")?.query_row([id], read_game);
    let Some(game) = game.optional()? else { return Ok(None) };
    let moves = db
        .prepare_cached("SELECT cells, moved_at FROM moves WHERE game = ? ORDER BY number")?
        .query_map([id], |row| Ok(MoveRow { cells: row.get(0)?, moved_at: row.get(1)? }))?
        .collect::<Result<_>>()?;
    Ok(Some((game, moves)))
}

/// The records of the games that Master remembers of `player`, the latest first.
pub(super) fn memories(db: &Connection, player: Digest) -> Result<Vec<String>> {
    db.prepare_cached(
        "SELECT record FROM memories JOIN games ON id = game
         WHERE memories.player = ? ORDER BY number DESC LIMIT ?",
    )?
    .query_map(params![player, GAMES_READ as i64], |row| row.get(0))?
    .collect()
}

/// The game of which `id` is the rematch.
pub(super) fn game_before(db: &Connection, id: &str) -> Result<Option<String>> {
    let mut query = db.prepare_cached("SELECT id FROM games WHERE rematch = ?")?;
    query.query_row([id], |row| row.get(0)).optional()
}

/// The open games whose records were last written before `moment`.
pub(super) fn idle_since(db: &Connection, moment: Moment) -> Result<Vec<String>> {
    db.prepare("SELECT id FROM games WHERE open AND moved_at < ?")?
        .query_map([moment], |row| row.get(0))?
        .collect()
}
