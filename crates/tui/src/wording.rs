//! The sentences that the full screen and the plain game share.

use battleship_core::View;
use battleship_session::words;

pub(crate) fn rematch(view: &View) -> String {
    format!("Rematch. First to shoot: {}.", view.player(view.first()).name())
}

/// Whose fleet has sunk and what their last turn can still do, if it has come to that.
pub(crate) fn last_turn(view: &View) -> Option<String> {
    let stakes = words::last_turn(view)?;
    Some(format!("{} fleet has sunk. {stakes}", words::whose(view, view.turn()?.side)))
}
