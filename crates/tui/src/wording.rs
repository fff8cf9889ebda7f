//! The sentences that the full screen and the plain game share.

use battleship_core::View;

pub(crate) fn rematch(view: &View) -> String {
    format!("Rematch. First to shoot: {}.", view.player(view.first()).name())
}
