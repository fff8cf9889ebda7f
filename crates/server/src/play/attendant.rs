//! What happens in a room without anyone asking: the computer's moves, and the clock running out.

use std::sync::{Arc, Weak};
use std::time::Duration;

use tokio::sync::watch;

use super::computer::Computer;
use super::hosted::HostedGame;
use super::room::{Room, Snapshot};

/// Gives `room` an attendant if it could ever need one.
pub(super) fn attend(room: &Arc<Room>, computer: &Arc<Computer>) {
    let hosted = room.hosted();
    let session = hosted.game().session();
    if session.opponent().is_bot() || session.view().turn_seconds().is_some() {
        tokio::spawn(serve(Arc::downgrade(room), room.watch(), computer.clone()));
    }
}

/// Holds the room open only while it has a duty there.
async fn serve(
    room: Weak<Room>,
    mut snapshots: watch::Receiver<Snapshot>,
    computer: Arc<Computer>,
) {
    let mut seat = None;
    while let Some(room) = room.upgrade() {
        let hosted = snapshots.borrow_and_update().hosted.clone();
        let done = match hosted.game().deadline() {
            _ if hosted.is_gone() => return,
            _ if hosted.game().session().is_bot_due() => {
                match computer.answer(&mut seat, hosted).await {
                    Ok(answer) => room.change(|hosted, now| hosted.play_answer(answer, now)).await,
                    Err(refusal) => Err(refusal),
                }
            }
            Some(deadline) => tokio::select! {
                _ = snapshots.changed() => continue,
                () = tokio::time::sleep(room.store.uptime.until(deadline)) => {
                    room.change(HostedGame::check_clock).await
                }
            },
            None => {
                drop(room);
                let _ = snapshots.changed().await;
                continue;
            }
        };
        // A full queue or a full disk passes, and the duty is still there.
        if done.is_err() {
            tokio::time::sleep(Duration::from_secs(1)).await;
        }
    }
}
