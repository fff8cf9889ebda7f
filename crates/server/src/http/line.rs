//! A socket, within its limits: on size, rate, silence and slowness.

use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at, timeout};

use super::guard::parse;
use super::messages::{Incoming, Outgoing};
use crate::limits;
use crate::refusal::Refusal;
use crate::throttle::Allowance;

/// Why a conversation is over.
pub(super) enum Hangup {
    /// The other end has gone, or has stopped reading.
    Lost,
    Refused(Refusal),
    Stopping,
}

impl From<Refusal> for Hangup {
    fn from(refusal: Refusal) -> Hangup {
        Hangup::Refused(refusal)
    }
}

pub(super) struct Line {
    socket: WebSocket,
    allowance: Allowance,
    pings: Interval,
    unanswered: u8,
}

impl Line {
    pub(super) fn new(socket: WebSocket) -> Line {
        let mut pings = interval_at(Instant::now() + limits::PING_EVERY, limits::PING_EVERY);
        pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
        Line { socket, allowance: Allowance::new(limits::MESSAGES_BY_SOCKET), pings, unanswered: 0 }
    }

    /// The next message, or why it could not be read. Nothing is lost if this is cancelled.
    pub(super) async fn receive(&mut self) -> Result<Result<Incoming, Refusal>, Hangup> {
        loop {
            let message = tokio::select! {
                message = self.socket.recv() => message.ok_or(Hangup::Lost)?,
                _ = self.pings.tick() => {
                    self.ping().await?;
                    continue;
                }
            };
            // Unless it was the size, the other end is past hearing the complaint.
            let message =
                message.map_err(|_| Refusal::TooLarge("a message", limits::MESSAGE_BYTES))?;
            self.allowance.spend("too many messages came on this connection")?;
            match message {
                Message::Text(_) | Message::Binary(_) => return Ok(parse(&message.into_data())),
                // Only this shows that the other end has read what came before.
                Message::Pong(_) => self.unanswered = 0,
                Message::Ping(_) | Message::Close(_) => {}
            }
        }
    }

    async fn ping(&mut self) -> Result<(), Hangup> {
        self.unanswered += 1;
        if self.unanswered > 2 {
            return Err(Hangup::Lost);
        }
        self.write(Message::Ping(Default::default())).await
    }

    pub(super) async fn send(&mut self, message: Outgoing<'_>) -> Result<(), Hangup> {
        let text = serde_json::to_string(&message).map_err(|_| Refusal::Failed)?;
        self.write(Message::text(text)).await
    }

    async fn write(&mut self, message: Message) -> Result<(), Hangup> {
        let sent = timeout(limits::PATIENCE, self.socket.send(message)).await;
        sent.ok().and_then(Result::ok).ok_or(Hangup::Lost)
    }

    pub(super) async fn close(mut self, hangup: Hangup) {
        let code = match hangup {
            Hangup::Lost => return,
            Hangup::Stopping => close_code::RESTART,
            Hangup::Refused(refusal) => {
                let _ = self.send(Outgoing::Error(refusal.explain())).await;
                close_code::POLICY
            }
        };
        let _ = self.write(Message::Close(Some(CloseFrame { code, reason: "".into() }))).await;
    }
}
