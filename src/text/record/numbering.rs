//! Checking a record's move numbers, which show where a move has been left out or written twice.
//!
//! A number may count rounds or plies, and a removal may count as a move of its own. Any of these
//! will do, if the record keeps to one of the first two.

use crate::game::{Setup, Side};

/// A number as it is written, and the position in which it stands.
#[derive(Clone, Copy)]
pub(super) struct Label {
    pub number: u32,
    /// Black, if it has three dots.
    pub side: Side,
    pub at: Setup,
}

impl Label {
    /// Whether it can be the number of its turn, in a line whose latest number is `last`.
    pub fn agrees_with(self, last: Option<Label>) -> bool {
        let shift = |label: Label| i64::from(label.number) - i64::from(label.at.number);
        // Where numbers count the plies, Black's have one dot too.
        let is_as_last = last.is_some_and(|last| (last.side, last.at) == (self.side, self.at));
        shift(self) == last.map_or(0, shift) && (self.side == self.at.state.side() || is_as_last)
    }
}

/// How far a game has come where a number stands.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub number: u32,
    pub turns: usize,
    /// The moves as they were written, with each removal that stands apart.
    pub words: usize,
}

/// What the numbers of a game have shown so far.
pub(super) struct Numbering {
    last: Option<Mark>,
    /// The moves to a number that fit all of them.
    paces: Vec<usize>,
    has_counted: bool,
}

impl Default for Numbering {
    fn default() -> Numbering {
        Numbering { last: None, paces: vec![1, 2], has_counted: false }
    }
}

impl Numbering {
    /// Takes the next number, and tells whether the moves since the last one fit it.
    pub fn fits(&mut self, mark: Mark) -> bool {
        match self.last {
            Some(last) if last.number == mark.number => return true,
            Some(last) => {
                let numbers = mark.number.saturating_sub(last.number) as usize;
                let moves = [mark.turns.saturating_sub(last.turns), mark.words - last.words];
                self.paces.retain(|pace| moves.contains(&numbers.saturating_mul(*pace)));
                self.has_counted = true;
            }
            None => {}
        }
        self.last = Some(mark);
        !self.paces.is_empty()
    }

    /// The last number, if more turns follow it in a game of `turns` than follow the others.
    pub fn overrun(&self, turns: usize) -> Option<u32> {
        let (last, pace) = (self.last.filter(|_| self.has_counted)?, self.paces.last()?);
        (turns > last.turns + pace).then_some(last.number)
    }
}
