//! What a pocket file stores for a position, as answers to a row of questions.

use crate::game::Outcome;

/// A result, and for a win or loss its band on the table's [`Scale`](super::Scale).
///
/// Where [removals count](super::Layout::counts_removals), it says nothing of a position that a
/// removal wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub outcome: Outcome,
    pub band: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Loses,
    /// It is asked of what is no loss.
    Wins,
    /// Whether the result of this entry lies in a later band than its own.
    Beyond(Entry),
}

impl Entry {
    pub const DRAW: Entry = Entry { outcome: Outcome::Draw, band: 0 };

    /// The entry that `answer` describes, in a table whose last band is `last_band`.
    #[inline(always)]
    pub fn by_asking(last_band: u16, mut answer: impl FnMut(Question) -> bool) -> Entry {
        let outcome = if answer(Question::Loses) {
            Outcome::Loss
        } else if answer(Question::Wins) {
            Outcome::Win
        } else {
            return Entry::DRAW;
        };
        let mut entry = Entry { outcome, band: 0 };
        while entry.band < last_band && answer(Question::Beyond(entry)) {
            entry.band += 1;
        }
        entry
    }
}

impl Question {
    /// The number of values that [`Question::kind`] has.
    pub const KINDS: usize = 6;

    /// How many questions there are in a table whose last band is `last_band`.
    pub fn count(last_band: u16) -> usize {
        2 + 2 * usize::from(last_band)
    }

    #[inline(always)]
    pub fn number(self) -> usize {
        match self {
            Question::Loses => 0,
            Question::Wins => 1,
            Question::Beyond(Entry { outcome, band }) => {
                2 + 2 * usize::from(band) + usize::from(outcome == Outcome::Win)
            }
        }
    }

    /// The same, but all bands after the first count as one.
    #[inline(always)]
    pub fn kind(self) -> usize {
        self.number().min(4 + self.number() % 2)
    }
}
