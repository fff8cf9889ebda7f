//! What is read and written, and the SQL for it.

use battleship_core::{BySide, Side};
use rusqlite::{Connection, OptionalExtension, Result, params};

use super::Moment;
use crate::limits;
use crate::refusal::Refusal;
use crate::secret::Digest;
use crate::throttle::Visitor;

/// All that is kept about a game beside its record.
#[derive(Clone)]
pub(crate) struct Heading {
    pub(crate) id: String,
    pub(crate) seats: BySide<Option<Digest>>,
    pub(crate) invitation: Option<Digest>,
    pub(crate) rematch_offer: Option<Side>,
    pub(crate) rematch: Option<String>,
    pub(crate) moved_at: Moment,
}

pub(crate) struct GameRow {
    pub(crate) heading: Heading,
    pub(crate) open: bool,
    pub(crate) record: String,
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
                (SELECT count(*) FROM games WHERE open AND address = ?)",
    )?;
    let (all, own): (i64, i64) = count.query_row([address(creator)], |row| row.try_into())?;
    Ok(if own >= limits::OPEN_GAMES_BY_ADDRESS {
        Some("too many games from your address are open; finish or cancel some")
    } else {
        (all >= limits::OPEN_GAMES).then_some("the server has as many open games as it can hold")
    })
}

fn execute(db: &Connection, write: &Write) -> Result<()> {
    let forget_moves = |id| db.prepare_cached("DELETE FROM moves WHERE game = ?")?.execute([id]);
    match write {
        Write::Create(game, creator) => put(db, game, address(*creator)),
        Write::Save(game) => put(db, game, None).and_then(|_| forget_moves(&game.heading.id)),
        Write::Move { game, number, row } => db
            .prepare_cached("INSERT OR REPLACE INTO moves VALUES (?, ?, ?, ?)")?
            .execute(params![game, *number as i64, row.cells, row.moved_at]),
        Write::Delete(id) => {
            db.execute("DELETE FROM games WHERE id = ?", [id]).and_then(|_| forget_moves(id))
        }
    }
    .map(drop)
}

fn put(db: &Connection, game: &GameRow, address: Option<String>) -> Result<usize> {
    let GameRow { heading, open, record } = game;
    db.prepare_cached(
        "INSERT INTO games
             (id, seat_one, seat_two, invitation, rematch_offer, rematch, moved_at, open, address, record)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)
         ON CONFLICT (id) DO UPDATE SET
             seat_two = ?3, invitation = ?4, rematch_offer = ?5, rematch = ?6, moved_at = ?7,
             open = ?8, address = iif(?8, address, NULL), record = ?10",
    )?
    .execute(params![
        heading.id,
        heading.seats.one,
        heading.seats.two,
        heading.invitation,
        heading.rematch_offer.map(Side::number),
        heading.rematch,
        heading.moved_at,
        open,
        address,
        record,
    ])
}

pub(super) fn load(db: &Connection, id: &str) -> Result<Option<(GameRow, Vec<MoveRow>)>> {
    let mut game = db.prepare_cached("SELECT * FROM games WHERE id = ?")?;
    let game = game.query_row([id], |row| {
        let offer: Option<u8> = row.get("rematch_offer")?;
        let heading = Heading {
            id: row.get("id")?,
            seats: BySide { one: row.get("seat_one")?, two: row.get("seat_two")? },
            invitation: row.get("invitation")?,
            rematch_offer: Side::BOTH.into_iter().find(|side| Some(side.number()) == offer),
            rematch: row.get("rematch")?,
            moved_at: row.get("moved_at")?,
        };
        Ok(GameRow { heading, open: row.get("open")?, record: row.get("record")? })
    });
    let Some(game) = game.optional()? else { return Ok(None) };
    let moves = db
        .prepare_cached("SELECT cells, moved_at FROM moves WHERE game = ? ORDER BY number")?
        .query_map([id], |row| Ok(MoveRow { cells: row.get(0)?, moved_at: row.get(1)? }))?
        .collect::<Result<_>>()?;
    Ok(Some((game, moves)))
}

/// The open games whose records were last written before `moment`.
pub(super) fn idle_since(db: &Connection, moment: Moment) -> Result<Vec<String>> {
    db.prepare("SELECT id FROM games WHERE open AND moved_at < ?")?
        .query_map([moment], |row| row.get(0))?
        .collect()
}
