//! What happens in a room without anyone asking: the computer's moves, and the clock running out.

use std::sync::{Arc, Weak};
use std::time::Duration;

use battleship_web::Duty;
use tokio::sync::watch;

use super::bots::Bots;
use super::hosted::HostedGame;
use super::room::{Room, Snapshot};

/// Starts a task for the duties of `room`, if it could ever have any.
pub(super) fn start(room: &Arc<Room>, bots: &Arc<Bots>) {
    let hosted = room.hosted();
    let session = hosted.game().session();
    if session.opponent().is_bot() || session.view().turn_seconds().is_some() {
        tokio::spawn(serve(Arc::downgrade(room), room.watch(), bots.clone()));
    }
}

/// Holds the room open only while it has a duty there.
async fn serve(room: Weak<Room>, mut snapshots: watch::Receiver<Snapshot>, bots: Arc<Bots>) {
    let mut driver = None;
    while let Some(room) = room.upgrade() {
        let hosted = snapshots.borrow_and_update().hosted.clone();
        let done = match hosted.game().duty(room.store.uptime.now()) {
            _ if hosted.is_gone() => return,
            Some(Duty::MoveBot) => match bots.answer(&mut driver, hosted).await {
                Ok(answer) => room.change(|hosted, now| hosted.play_answer(answer, now)).await,
                Err(refusal) => Err(refusal),
            },
            Some(Duty::CheckClock { after }) => tokio::select! {
                _ = snapshots.changed() => continue,
                () = tokio::time::sleep(Duration::from_millis(after.unsigned_abs())) => {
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
