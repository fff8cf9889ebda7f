//! A socket, within its limits: on size, rate, silence and slowness.

use axum::extract::ws::{CloseFrame, Message as Frame, WebSocket, close_code};
use battleship_web::Refusal;
use battleship_web::TicketedCommand;
use battleship_web::messages::Message;
use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at, timeout};

use super::guard::parse;
use crate::limits;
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

pub(super) struct Socket {
    socket: WebSocket,
    allowance: Allowance,
    pings: Interval,
    unanswered: u8,
}

impl Socket {
    pub(super) fn new(socket: WebSocket) -> Socket {
        let mut pings = interval_at(Instant::now() + limits::PING_EVERY, limits::PING_EVERY);
        pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
        Socket {
            socket,
            allowance: Allowance::new(limits::MESSAGES_BY_SOCKET),
            pings,
            unanswered: 0,
        }
    }

    /// The next message, or why it could not be read. Nothing is lost if this is cancelled.
    pub(super) async fn receive(&mut self) -> Result<Result<TicketedCommand, Refusal>, Hangup> {
        loop {
            let message = tokio::select! {
                message = self.socket.recv() => message.ok_or(Hangup::Lost)?,
                _ = self.pings.tick() => {
                    self.ping().await?;
                    continue;
                }
            };
            // Only a message that was too large leaves a socket that can still be told why.
            let message =
                message.map_err(|_| Refusal::TooLarge("a message", limits::MESSAGE_BYTES))?;
            self.allowance.spend("too many messages came on this connection")?;
            match message {
                Frame::Text(_) | Frame::Binary(_) => return Ok(parse(&message.into_data())),
                // Only this shows that the other end has read what came before.
                Frame::Pong(_) => self.unanswered = 0,
                Frame::Ping(_) | Frame::Close(_) => {}
            }
        }
    }

    async fn ping(&mut self) -> Result<(), Hangup> {
        self.unanswered += 1;
        if self.unanswered > 2 {
            return Err(Hangup::Lost);
        }
        self.write(Frame::Ping(Default::default())).await
    }

    pub(super) async fn send(&mut self, message: Message) -> Result<(), Hangup> {
        let text = serde_json::to_string(&message).map_err(|_| Refusal::Failed)?;
        self.write(Frame::text(text)).await
    }

    async fn write(&mut self, message: Frame) -> Result<(), Hangup> {
        let sent = timeout(limits::IO_TIMEOUT, self.socket.send(message)).await;
        sent.ok().and_then(Result::ok).ok_or(Hangup::Lost)
    }

    pub(super) async fn close(mut self, hangup: Hangup) {
        let code = match hangup {
            Hangup::Lost => return,
            Hangup::Stopping => close_code::RESTART,
            Hangup::Refused(refusal) => {
                let _ = self
                    .send(Message::Error { ticket: None, explanation: refusal.explain() })
                    .await;
                close_code::POLICY
            }
        };
        let _ = self.write(Frame::Close(Some(CloseFrame { code, reason: "".into() }))).await;
    }
}
