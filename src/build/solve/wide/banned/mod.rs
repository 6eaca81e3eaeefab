//! The return ban.
//!
//! A ban begins with a removal and lapses within two plies, so it never lies on a cycle. But a
//! player with two double mills can go from one ban to the next for the rest of the game, and a
//! search of those chains for every exit would cost more than all else. So banned positions get
//! tables of their own, which are deleted after their last use. Each takes one pass:
//!
//! ```text
//!   no ban --mill to mill--> opponent banned --any reply--> mover banned --other turn--> no ban
//!                                 ^     |                        |
//!                                 '-----'------mill to mill------'
//! ```
//!
//! A ban only ever harms its player. So the sources without bans give each turn a bound, and the
//! tables of bans are read only where that bound could be the best.
//!
//! The rows of these tables are those of a [`BanIndex`], and are worked one position at a time.
//! [`mover`] fills them where the banned player is to move, and [`opponent`] where the other is.
//! [`mend`] puts right the exits of an ordinary table.

mod mend;
mod mover;
mod opponent;

pub(super) use mend::mend;
pub(super) use mover::Closing;
pub(super) use opponent::{Replies, Way};
use rayon::prelude::*;

use super::files::Gain;
use super::score::Score;
use crate::game::{PointSet, Rules, Slide};
use crate::table::index::{BanIndex, Row, View, slots};
use crate::table::{Cells, Code, Digest, Error, Table};
use crate::vector::{Translation, Vectors};

/// The gains of a table of bans.
pub(super) struct BanGains {
    index: BanIndex,
    /// As the cells of the file, or only the first part of them.
    bytes: Vec<u8>,
}

impl BanGains {
    /// Reads `table`. `with_spares` is for when both players may be banned.
    pub fn load(
        simd: Vectors,
        table: &Table,
        gain: Gain,
        with_spares: bool,
    ) -> Result<BanGains, Error> {
        let index = BanIndex::of(table.header().table);
        let mut bytes =
            vec![0; if with_spares { slots(table.header().table) } else { index.len() }];
        let gain = |grade| gain.of_grade(table.header(), grade);
        let translation = Translation::new(|code| gain(Code::grade(code)));
        bytes.par_chunks_mut(Digest::SECTION).enumerate().try_for_each_init(
            || (table.cursor(simd), Cells::default()),
            |(cursor, cells), (section, bytes)| {
                let start = section * Digest::SECTION;
                cursor.read(start..start + bytes.len(), cells)?;
                bytes.copy_from_slice(&cells.codes);
                let values = (2 * index.len()).saturating_sub(start).min(bytes.len());
                translation.apply(simd, &mut bytes[..values]);
                cells.deep.iter().for_each(|&(place, grade)| bytes[place] = gain(Some(grade)));
                Ok::<_, Error>(())
            },
        )?;
        Ok(BanGains { index, bytes })
    }

    #[inline(always)]
    fn of(&self, view: View, others: PointSet) -> u8 {
        self.bytes[self.index.slot(view, others)]
    }

    /// The gain where the opponent is banned, and the mover may not make the slide `own` either.
    #[inline]
    fn without(&self, view: View, mover: PointSet, own: Slide) -> u8 {
        let (slot, len) = (self.index.slot(view, mover), self.index.len());
        let was_best = self.bytes[2 * len + slot] == BanIndex::code(view.in_row(own));
        self.bytes[if was_best { len + slot } else { slot }]
    }
}

/// The gains of a slide from mill to mill, by the number of men that it removes. There are none
/// where it brings on no ban, as it removes nobody or ends the game.
pub(super) struct NewBans(pub Vec<Option<BanGains>>);

impl NewBans {
    /// Where the gains are once the player with these `men` has made `slide`, if there are any.
    #[inline]
    fn view(&self, men: PointSet, slide: Slide) -> Option<View> {
        let row = Row { men: slide.made_by(men), slide: slide.back() };
        Some(self.0.iter().flatten().next()?.index.view(row))
    }

    /// The gain of the best `owed` removals among `victims`, whose own way back may be barred.
    /// Without the new ban it would be `bound`.
    #[inline(always)]
    fn best(
        &self,
        rules: Rules,
        view: View,
        (victims, way_back): (PointSet, Option<Slide>),
        owed: usize,
        bound: u8,
    ) -> u8 {
        if let (1, None, Some(gains)) = (owed, way_back, &self.0[owed]) {
            // Nearly all of the work is this case.
            let left = rules.removable(victims).iter().map(|point| victims.without(point));
            return left.map(|left| gains.of(view, left)).max().unwrap_or(bound);
        }
        let mut best = Score::NO_MOVE;
        for_each_removal(rules, victims, owed, |left, removed| {
            let ban = way_back.filter(|slide| slide.closes_mill(rules.board, left));
            best = best.max(match (&self.0[removed], ban) {
                (None, _) => bound,
                (Some(gains), None) => gains.of(view, left),
                (Some(gains), Some(ban)) => gains.without(view, left, ban),
            });
        });
        best
    }
}

/// Calls `visit` with what each way of making `owed` removals leaves of `victims`, and with the
/// number that it removes. Several removals come once for each order.
#[inline]
fn for_each_removal(
    rules: Rules,
    victims: PointSet,
    owed: usize,
    mut visit: impl FnMut(PointSet, usize),
) {
    fn remove(
        rules: Rules,
        men: PointSet,
        (removed, owed): (usize, usize),
        visit: &mut impl FnMut(PointSet, usize),
    ) {
        let choices = if removed < owed { rules.removable(men) } else { PointSet::EMPTY };
        if choices.is_empty() {
            visit(men, removed);
        } else if removed + 1 == owed {
            choices.iter().for_each(|point| visit(men.without(point), owed));
        } else {
            choices
                .iter()
                .for_each(|it| remove(rules, men.without(it), (removed + 1, owed), visit));
        }
    }
    remove(rules, victims, (0, owed), &mut visit);
}
