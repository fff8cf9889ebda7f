//! Everything that can change a table. Each change returns the writes that would store it, and
//! none where it has been made before, so a client may safely send anything twice.

use battleship_core::{Cell, Layout, MoveError, NamedShip, Side};

use super::table::{HOST, Table, person};
use crate::refusal::Refusal;
use crate::secret::Secret;
use crate::store::{Moment, MoveRow, Write};
use crate::throttle::Visitor;

pub(super) type Change = Result<Vec<Write>, Refusal>;

const UNCHANGED: Change = Ok(Vec::new());

impl Table {
    pub(crate) fn join(
        &mut self,
        invitation: &Secret,
        token: &Secret,
        name: &str,
        now: Moment,
    ) -> Change {
        match self.heading.invitation {
            None if self.side_of(token) == Some(!HOST) => return UNCHANGED,
            None => return Err(Refusal::NotNow("the seat has been taken")),
            Some(digest) if digest != invitation.digest() => {
                return Err(Refusal::Forbidden("this invitation is wrong, or was cut short"));
            }
            Some(_) => self.game.set_player(!HOST, person(name, !HOST)?),
        }
        self.heading.seats[!HOST] = Some(token.digest());
        self.heading.invitation = None;
        self.heading.moved_at = now;
        self.save()
    }

    pub(crate) fn place(&mut self, side: Side, ships: &[NamedShip], now: Moment) -> Change {
        let layout = Layout::from_named(self.view().rules(), ships).map_err(Refusal::malformed)?;
        if self.game.layout(side) == Some(&layout) {
            return UNCHANGED;
        }
        self.game.place(side, layout)?;
        self.heading.moved_at = now;
        self.save()
    }

    /// Makes `cells` the event with this `number`, counted from 1.
    pub(crate) fn fire(
        &mut self,
        side: Side,
        number: usize,
        cells: &[Cell],
        now: Moment,
    ) -> Change {
        let events = self.view().events();
        if number != events.len() + 1 {
            let earlier = number.checked_sub(1).and_then(|index| events.get(index));
            let is_repeat = earlier.is_some_and(|event| {
                event.by == side && event.shots.iter().map(|shot| &shot.at).eq(cells)
            });
            let stale = Refusal::NotNow("that shot was meant for another turn");
            return if is_repeat { UNCHANGED } else { Err(stale) };
        }
        if self.is_overdue(now) {
            return Err(MoveError::GameOver.into());
        }
        self.game.fire(side, cells)?;
        self.heading.moved_at = now;
        if self.view().ending().is_some() {
            return self.save();
        }
        let cells = cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ");
        let row = MoveRow { cells, moved_at: now };
        Ok(vec![Write::Move { game: self.id().to_owned(), number, row }])
    }

    /// Gives up, which cancels a game that nobody has joined.
    pub(crate) fn resign(&mut self, side: Side) -> Change {
        if !self.is_seated(!side) {
            return self.delete();
        }
        self.game.resign(side)?;
        self.save()
    }

    /// Says why `side` may not have a hint now.
    pub(crate) fn check_hint(&self, side: Side) -> Result<(), Refusal> {
        self.computer_at(!side)
            .ok_or(Refusal::Forbidden("hints are for games against the computer"))?;
        let own_turn = self.view().turn().filter(|turn| turn.side == side);
        own_turn.map(drop).ok_or(Refusal::NotNow("a hint needs your turn"))
    }

    pub(crate) fn note_hint(&mut self, side: Side) -> Change {
        self.check_hint(side)?;
        let help = self.game.help_mut(side);
        help.hints = help.hints.saturating_add(1);
        help.heat_map = true;
        self.save()
    }

    /// Offers a rematch, or agrees to one. The computer always agrees.
    pub(crate) fn ask_rematch(&mut self, side: Side, visitor: Visitor, now: Moment) -> Change {
        self.check_over()?;
        if self.heading.rematch.is_some() || self.heading.rematch_offer == Some(side) {
            return UNCHANGED;
        }
        if self.heading.rematch_offer.is_none() && self.computer_at(!side).is_none() {
            self.heading.rematch_offer = Some(side);
            return self.save();
        }
        let sequel = self.sequel(now);
        self.heading.rematch = Some(sequel.id().to_owned());
        Ok(vec![Write::Create(sequel.to_row(), visitor), Write::Save(self.to_row())])
    }

    pub(super) fn check_clock(&mut self, now: Moment) -> Change {
        match self.view().turn() {
            Some(turn) if self.is_overdue(now) => self.game.time_out(turn.side)?,
            _ => return UNCHANGED,
        }
        self.save()
    }

    /// Deletes an abandoned game. One that was lost on time while nobody looked is finished instead.
    pub(super) fn expire(&mut self, now: Moment) -> Change {
        if self.is_abandoned(now) && !self.is_overdue(now) {
            self.delete()
        } else {
            self.check_clock(now)
        }
    }

    fn is_overdue(&self, now: Moment) -> bool {
        self.deadline().is_some_and(|deadline| now >= deadline)
    }

    fn save(&self) -> Change {
        Ok(vec![Write::Save(self.to_row())])
    }

    fn delete(&mut self) -> Change {
        self.gone = true;
        Ok(vec![Write::Delete(self.id().to_owned())])
    }
}
