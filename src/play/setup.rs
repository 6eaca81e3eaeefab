//! Hands for men that are being put on the board one by one.

use std::cmp::Reverse;

use crate::game::{InvalidPosition, Position, Side};
use crate::probe::Tablebase;

impl Tablebase {
    /// The men of `draft` as a position of the game, with hands that are as full as can be, and no
    /// fuller than its own. The side to move changes only if that keeps more men in hand.
    ///
    /// # Errors
    ///
    /// Those of `draft`, if no hands fit.
    #[doc(hidden)]
    pub fn with_fitting_hands(&self, draft: &Position) -> Result<Position, InvalidPosition> {
        let Err(objection) = self.check(draft) else { return Ok(*draft) };
        let men = [Side::White, Side::Black].map(|side| draft.men(side));
        let most = |side| draft.hand(side).min(self.game().rules().board.points().len());
        let hands = (0..=most(Side::White))
            .flat_map(|white| (0..=most(Side::Black)).map(move |black| [white, black]));
        let positions = hands.flat_map(|hands| {
            [draft.side(), !draft.side()].map(|side| Position::new(men, hands, side))
        });
        let fitting = positions.flatten().filter(|position| self.check(position).is_ok());
        let in_hand = |it: &Position| it.hand(Side::White) + it.hand(Side::Black);
        fitting.min_by_key(|position| Reverse(in_hand(position))).ok_or(objection)
    }
}
