//! What the solved tables say of a position, and which answers a pocket file may give for it.

use crate::game::{Arrangement, Measure, Outcome, Plies, Value};
use crate::table::pocket::{Chance, Entry, Layout, Question};
use crate::table::{Cells, Code};

/// What there is to know of one position.
#[derive(Clone, Copy)]
pub struct Truth {
    exact: Entry,
    /// Whether a removal wins. A reader finds that by himself, so any entry will do.
    is_free: bool,
}

impl Truth {
    pub const DRAW: Truth = Truth { exact: Entry::DRAW, is_free: false };

    /// It takes any win with a dtz of 1 for one by a removal.
    fn of(layout: &Layout, value: Value) -> Truth {
        let (outcome, dtz) = (value.outcome(), value.dtz());
        let band = layout.scale.zip(dtz).map_or(0, |(scale, dtz)| scale.band(outcome, dtz));
        let is_free = layout.counts_removals() && (outcome, dtz) == (Outcome::Win, Some(Plies(1)));
        Truth { exact: Entry { outcome, band }, is_free }
    }

    /// The answer to a `question` whose yes has this `chance`.
    #[inline(always)]
    pub fn answer(self, question: Question, chance: Chance) -> bool {
        let exact = match question {
            Question::Loses => self.exact.outcome == Outcome::Loss,
            Question::Wins => self.exact.outcome == Outcome::Win,
            Question::Beyond(so_far) => return so_far.band < self.exact.band,
        };
        if self.is_free { chance.is_likely() } else { exact }
    }
}

/// The truths of one table.
pub struct Truths<'a> {
    pub layout: &'a Layout,
    /// For each code but [`Code::DEEP`].
    by_code: Vec<Truth>,
}

impl Truths<'_> {
    /// For a table whose cells are in this `measure`.
    pub fn new(layout: &Layout, measure: Measure) -> Truths<'_> {
        let truth = |code| Truth::of(layout, measure.value(Code::grade(code)));
        Truths { layout, by_code: (0..Code::DEEP).map(truth).collect() }
    }

    /// The truth about `men`, whose value is at `place` in `cells`.
    #[inline(always)]
    pub fn of(&self, cells: &Cells, place: usize, men: Arrangement) -> Truth {
        let known = self.by_code.get(usize::from(cells.codes[place])).copied();
        let truth = known.unwrap_or_else(|| Truth::of(self.layout, cells.value(place)));
        // The only other way to a dtz of 1 is a blockade.
        Truth { is_free: truth.is_free & self.layout.features.opponent_has_room(men), ..truth }
    }
}
