//! What happens in a room without anyone asking: the computer's moves, and the clock running out.

use std::sync::{Arc, Weak};
use std::time::Duration;

use battleship_ai::{Prior, Strategy};
use battleship_core::{Side, Turn};
use tokio::sync::watch;

use super::table::HOST;
use super::{Room, Scene, Table};
use crate::queue::Queue;
use crate::refusal::Refusal;
use crate::store::Moment;

enum Duty {
    Place(Side, Strategy),
    Shoot(Turn, Strategy),
    KeepTime(Moment),
}

impl Duty {
    fn at(table: &Table) -> Option<Duty> {
        let view = table.view();
        if table.is_gone() || view.ending().is_some() {
            return None;
        }
        match (table.computer_at(!HOST), view.turn()) {
            (Some(strategy), None) if !view.is_placed(!HOST) => Some(Duty::Place(!HOST, strategy)),
            (Some(strategy), Some(turn)) if turn.side != HOST => Some(Duty::Shoot(turn, strategy)),
            _ => table.deadline().map(Duty::KeepTime),
        }
    }
}

/// Gives `room` an attendant if it could ever need one.
pub(super) fn attend(room: &Arc<Room>, solver: &Arc<Queue>) {
    let table = room.table();
    if table.computer_at(!HOST).is_some() || table.view().turn_seconds().is_some() {
        tokio::spawn(serve(Arc::downgrade(room), room.watch(), solver.clone()));
    }
}

/// Holds the room open only while it has a duty there.
async fn serve(room: Weak<Room>, mut scenes: watch::Receiver<Scene>, solver: Arc<Queue>) {
    while let Some(room) = room.upgrade() {
        let table = scenes.borrow_and_update().table.clone();
        let done = match Duty::at(&table) {
            None => {
                drop(room);
                let _ = scenes.changed().await;
                continue;
            }
            Some(Duty::Place(side, strategy)) => place(&room, &solver, table, side, strategy).await,
            Some(Duty::Shoot(turn, strategy)) => shoot(&room, &solver, table, turn, strategy).await,
            Some(Duty::KeepTime(deadline)) => tokio::select! {
                _ = scenes.changed() => continue,
                () = tokio::time::sleep(room.store.uptime.until(deadline)) => {
                    room.change(Table::check_clock).await
                }
            },
        };
        // A full queue or a full disk passes, and the duty is still there.
        if done.is_err() {
            tokio::time::sleep(Duration::from_secs(1)).await;
        }
    }
}

async fn place(
    room: &Arc<Room>,
    solver: &Queue,
    table: Arc<Table>,
    side: Side,
    strategy: Strategy,
) -> Result<(), Refusal> {
    let draw = move || {
        let layout = strategy.placement().layout(table.view().rules(), rand::random());
        layout.map_err(|_| Refusal::Failed)
    };
    let ships = solver.run(draw).await?.to_named();
    room.change(move |table, now| table.place(side, &ships, now)).await
}

async fn shoot(
    room: &Arc<Room>,
    solver: &Queue,
    table: Arc<Table>,
    turn: Turn,
    strategy: Strategy,
) -> Result<(), Refusal> {
    let (number, target) =
        (table.view().events().len() + 1, table.view().target(turn.side).clone());
    let choose = move || Ok(strategy.choose(&target, turn.shots, rand::random(), Prior::Human));
    let cells = solver.run(choose).await?;
    room.change(move |table, now| table.fire(turn.side, number, &cells, now)).await
}
