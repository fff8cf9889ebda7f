//! One visitor's conversation with one game.

use std::convert::Infallible;
use std::sync::Arc;

use axum::Extension;
use axum::extract::{Path, State, WebSocketUpgrade};
use axum::http::HeaderMap;
use axum::response::Response;
use battleship_session::Viewer;
use battleship_web::links::LinkBase;
use battleship_web::messages::{Hint, Message, Update, Welcome};
use battleship_web::{Command, Refusal, TicketedCommand};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::timeout;

use super::App;
use super::guard::Refused;
use super::socket::{Hangup, Socket};
use crate::limits;
use crate::play::{Attendance, Room, Snapshot};
use crate::secret::Secret;
use crate::throttle::Visitor;

pub(super) async fn open(
    State(app): State<Arc<App>>,
    Path(id): Path<String>,
    Extension(visitor): Extension<Visitor>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Result<Response, Refused> {
    let pass = app.throttle.connection(visitor)?;
    let base = app.site.link_base(&headers);
    let upgrade = upgrade
        .max_message_size(limits::MESSAGE_BYTES)
        .max_frame_size(limits::MESSAGE_BYTES)
        // The usual buffers are 128 KiB each, which would be most of the server's memory.
        .read_buffer_size(512)
        .write_buffer_size(0);
    Ok(upgrade.on_upgrade(async move |socket| {
        let (mut socket, mut stopping) = (Socket::new(socket), app.stopping.subscribe());
        let hangup = tokio::select! {
            Err(hangup) = converse(&app, &mut socket, &id, visitor, base) => hangup,
            _ = stopping.wait_for(|&stopping| stopping) => Hangup::Stopping,
        };
        socket.close(hangup).await;
        drop(pass);
    }))
}

async fn converse(
    app: &Arc<App>,
    socket: &mut Socket,
    id: &str,
    visitor: Visitor,
    base: LinkBase,
) -> Result<Infallible, Hangup> {
    let greeting = timeout(limits::IO_TIMEOUT, socket.receive()).await.map_err(|_| Hangup::Lost)?;
    let Command::Hello { token, since, hidden } = greeting??.command else {
        return Err(Refusal::malformed("the first message must be a `hello`").into());
    };
    let (room, token) = (app.lobby.room(id).await?, token.map(Secret::from));
    let hosted = room.hosted();
    let side = token.as_ref().map(|token| hosted.side_of(token)).transpose()?;
    let attendance = room.enter(side, hidden).await?;
    let viewer = side.map_or(Viewer::Spectator, |side| hosted.game().session().viewer(side));
    let invitation = token.map(|token| token.invitation());
    let invitation = invitation.as_ref().map(Secret::reveal);
    socket
        .send(Message::Welcome(Welcome::new(hosted.game(), viewer, id, invitation, &base)))
        .await?;

    // A client that is ahead of the server has outlived a backup, and must start again.
    let sent = if since > hosted.game().view().events().len() { 0 } else { since };
    drop(hosted);
    let (snapshots, hints) = (room.watch(), JoinSet::new());
    Conversation { app, socket, room, attendance, snapshots, viewer, visitor, sent, hints }
        .run()
        .await
}

struct Conversation<'a> {
    app: &'a Arc<App>,
    socket: &'a mut Socket,
    room: Arc<Room>,
    attendance: Attendance,
    snapshots: watch::Receiver<Snapshot>,
    viewer: Viewer,
    visitor: Visitor,
    /// How many events the client has.
    sent: usize,
    /// A hint is worked out aside, so that a shot need not wait for it.
    hints: JoinSet<Result<Hint, Refusal>>,
}

impl Conversation<'_> {
    async fn run(mut self) -> Result<Infallible, Hangup> {
        self.snapshots.mark_changed();
        loop {
            let (ticket, answer) = tokio::select! {
                biased;
                _ = self.snapshots.changed() => (None, Ok(self.update(None)?)),
                Some(Ok(hint)) = self.hints.join_next() => (None, hint.map(Message::Hint)),
                request = self.socket.receive() => match request? {
                    Ok(request) => (request.ticket, self.answer(request).await),
                    Err(refusal) => (None, Err(refusal)),
                },
            };
            match answer {
                Ok(message) => self.socket.send(message).await?,
                Err(gone @ Refusal::NoSuchGame) => return Err(gone.into()),
                Err(refusal) => {
                    self.socket
                        .send(Message::Error { ticket, explanation: refusal.explain() })
                        .await?;
                }
            }
        }
    }

    fn update(&mut self, ticket: Option<u32>) -> Result<Message, Refusal> {
        let Snapshot { hosted, presence } = self.snapshots.borrow_and_update().clone();
        if hosted.is_gone() {
            return Err(Refusal::NoSuchGame);
        }
        let (game, now) = (hosted.game(), self.app.lobby.store.uptime.now());
        let mut update = Update::new(game, presence, self.viewer, self.sent, now);
        (update.ticket, self.sent) = (ticket, game.view().events().len());
        Ok(Message::Update(Box::new(update)))
    }

    /// A command is acknowledged by the update that shows it, which a repeated one gets again.
    async fn answer(&mut self, request: TicketedCommand) -> Result<Message, Refusal> {
        let (viewer, visitor, mut resend) = (self.viewer, self.visitor, self.sent);
        match request.command {
            Command::Ping { hidden } => {
                self.attendance.set_hidden(hidden).await;
                return Ok(Message::Pong);
            }
            // A hint may take longer than the page waits before it gives a silent socket up.
            Command::Hint => return self.begin_hint().map(|()| Message::Pong),
            Command::Rematch => self.app.throttle.new_game(visitor)?,
            Command::Fire { number, .. } => resend = resend.min(number.saturating_sub(1)),
            _ => {}
        }
        self.app
            .lobby
            .change(&self.room, viewer.side(), move |hosted, now| {
                hosted.obey(viewer, request.command, visitor, now)
            })
            .await?;
        self.sent = resend;
        self.update(request.ticket)
    }

    fn begin_hint(&mut self) -> Result<(), Refusal> {
        let (app, room, hosted) = (self.app.clone(), self.room.clone(), self.room.hosted());
        let (viewer, side) = (self.viewer, hosted.game().check_hint(self.viewer)?);
        if !self.hints.is_empty() {
            return Err(Refusal::NotNow("a hint is already on its way"));
        }
        self.hints.spawn(async move {
            let hint = app.positions.run(move || Hint::new(hosted.game(), side)).await?;
            let played = hint.played;
            room.change(move |hosted, _| hosted.count_hint(viewer, played)).await?;
            Ok(hint)
        });
        Ok(())
    }
}
