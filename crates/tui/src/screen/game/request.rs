//! What placing and the battle ask of the screen that holds them.

use super::overlay::Overlay;
use crate::screen::widgets::chrome::Status;

pub(super) enum Request {
    Redraw,
    Say(Status),
    Show(Overlay),
}
