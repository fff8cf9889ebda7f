//! One visitor's conversation with one game.

use std::convert::Infallible;
use std::sync::Arc;

use axum::Extension;
use axum::extract::{Path, State, WebSocketUpgrade};
use axum::http::HeaderMap;
use axum::response::Response;
use battleship_core::Side;
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::timeout;

use super::line::{Hangup, Line};
use super::messages::{Incoming, Outgoing, Update, Welcome};
use super::site::LinkBase;
use super::{App, tools};
use crate::limits;
use crate::play::{Room, Scene};
use crate::refusal::Refusal;
use crate::throttle::Visitor;

pub(super) async fn open(
    State(app): State<Arc<App>>,
    Path(id): Path<String>,
    Extension(visitor): Extension<Visitor>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Result<Response, Refusal> {
    let pass = app.throttle.connection(visitor)?;
    let base = app.site.link_base(&headers);
    let upgrade = upgrade
        .max_message_size(limits::MESSAGE_BYTES)
        .max_frame_size(limits::MESSAGE_BYTES)
        // The usual buffers are 128 KiB each, which would be most of the server's memory.
        .read_buffer_size(512)
        .write_buffer_size(0);
    Ok(upgrade.on_upgrade(async move |socket| {
        let (mut line, mut stopping) = (Line::new(socket), app.stopping.subscribe());
        let hangup = tokio::select! {
            Err(hangup) = converse(&app, &mut line, &id, visitor, base) => hangup,
            _ = stopping.wait_for(|&stopping| stopping) => Hangup::Stopping,
        };
        line.close(hangup).await;
        drop(pass);
    }))
}

async fn converse(
    app: &Arc<App>,
    line: &mut Line,
    id: &str,
    visitor: Visitor,
    base: LinkBase,
) -> Result<Infallible, Hangup> {
    let greeting = timeout(limits::PATIENCE, line.receive()).await.map_err(|_| Hangup::Lost)?;
    let Incoming::Hello { token, since } = greeting?? else {
        return Err(Refusal::malformed("the first message must be a `hello`").into());
    };
    let room = app.lobby.room(id).await?;
    let table = room.table();
    let stranger = Refusal::Forbidden("this token has no seat in this game");
    let viewer = token.as_ref().map(|token| table.side_of(token).ok_or(stranger)).transpose()?;
    let _attendance = room.enter(viewer)?;
    line.send(Outgoing::Welcome(Welcome::new(&table, viewer.zip(token.as_ref()), &base))).await?;

    // A client that is ahead of the server has outlived a backup, and must start again.
    let sent = if since > table.view().events().len() { 0 } else { since };
    drop(table);
    let (scenes, hints) = (room.watch(), JoinSet::new());
    Session { app, line, room, scenes, viewer, visitor, sent, hints }.run().await
}

struct Session<'a> {
    app: &'a Arc<App>,
    line: &'a mut Line,
    room: Arc<Room>,
    scenes: watch::Receiver<Scene>,
    viewer: Option<Side>,
    visitor: Visitor,
    /// How many events the client has.
    sent: usize,
    /// A hint is worked out aside, so that a shot need not wait for it.
    hints: JoinSet<Result<Outgoing<'static>, Refusal>>,
}

impl Session<'_> {
    async fn run(mut self) -> Result<Infallible, Hangup> {
        self.scenes.mark_changed();
        loop {
            let answer = tokio::select! {
                biased;
                _ = self.scenes.changed() => self.update().await.map(|()| Ok(None))?,
                Some(Ok(hint)) = self.hints.join_next() => hint.map(Some),
                message = self.line.receive() => match message? {
                    Ok(message) => self.obey(message).await,
                    Err(refusal) => Err(refusal),
                },
            };
            let answer = answer.unwrap_or_else(|refusal| Some(Outgoing::Error(refusal.explain())));
            if let Some(answer) = answer {
                self.line.send(answer).await?;
            }
        }
    }

    async fn update(&mut self) -> Result<(), Hangup> {
        let Scene { table, presence } = self.scenes.borrow_and_update().clone();
        if table.is_gone() {
            return Err(Refusal::NoSuchGame.into());
        }
        let uptime = &self.app.lobby.store.uptime;
        let update = Update::new(&table, presence, self.viewer, self.sent, uptime);
        self.sent = table.view().events().len();
        self.line.send(Outgoing::Update(Box::new(update))).await
    }

    /// A move is acknowledged by the update that shows it, which a repeated move gets again.
    async fn obey(&mut self, message: Incoming) -> Result<Option<Outgoing<'static>>, Refusal> {
        let (room, visitor) = (&self.room, self.visitor);
        match (message, self.viewer) {
            (Incoming::Ping, _) => return Ok(Some(Outgoing::Pong)),
            (Incoming::Hello { .. }, _) => return Err(Refusal::NotNow("you have said hello")),
            (_, None) => return Err(Refusal::Forbidden("a spectator can only watch")),
            (Incoming::Hint, Some(side)) => return self.begin_hint(side).map(|()| None),
            (Incoming::Place { ships }, Some(side)) => {
                room.change(move |table, now| table.place(side, &ships, now)).await?;
            }
            (Incoming::Fire { number, cells }, Some(side)) => {
                room.change(move |table, now| table.fire(side, number, &cells, now)).await?;
                self.sent = self.sent.min(number - 1);
            }
            (Incoming::Resign, Some(side)) => {
                room.change(move |table, _| table.resign(side)).await?
            }
            (Incoming::Rematch, Some(side)) => {
                self.app.throttle.new_game(visitor)?;
                room.change(move |table, now| table.ask_rematch(side, visitor, now)).await?;
            }
        }
        self.scenes.mark_changed();
        Ok(None)
    }

    fn begin_hint(&mut self, side: Side) -> Result<(), Refusal> {
        let (app, room, table) = (self.app.clone(), self.room.clone(), self.room.table());
        table.check_hint(side)?;
        if !self.hints.is_empty() {
            return Err(Refusal::NotNow("a hint is already on its way"));
        }
        self.hints.spawn(async move {
            let position = tools::solve(&app, table.view().target(side).clone()).await?;
            room.change(move |table, _| table.note_hint(side)).await?;
            Ok(Outgoing::Hint { played: table.view().events().len(), position })
        });
        Ok(())
    }
}
