//! Telling apart the moves that keep a result: which wins soonest, and which holds out.

use super::search::Search;
use crate::game::{Outcome, Position};
use crate::table::Error;
use crate::table::pocket::Scale;

impl Search<'_> {
    /// The place of the first with the least dtz among `losses`, the positions after the winning
    /// moves of a player who has no winning placement or removal.
    ///
    /// A band ends on an even dtz for a loss, and only there does a search end within the band's
    /// width. So an odd dtz, which takes a loser with nothing left but to place or remove, counts as
    /// one more. That number too falls with every ply, so the winner never circles.
    pub fn nearest(&mut self, losses: &[Position]) -> Result<usize, Error> {
        let [first, _, ..] = losses else { return Ok(0) };
        let is_exact = self.rules.quiet_limit(first.material()).is_some();
        for plies in (0..=Scale::FARTHEST.0).step_by(if is_exact { 1 } else { 2 }) {
            for (place, loss) in losses.iter().enumerate() {
                if self.is_within(loss, Outcome::Loss, plies)? {
                    return Ok(place);
                }
            }
            if self.pending.is_some() {
                return Ok(0);
            }
        }
        Err(self.contradiction())
    }

    /// Whether the turns of a stored `position` bear out the band of its entry.
    #[cfg(feature = "cli")]
    pub fn is_in_band(&mut self, position: &Position) -> Result<bool, Error> {
        let table = self.pocket.table_of(position)?;
        let (layout, entry) = (&table.layout, self.entry(table, position)?);
        let Some(scale) = layout.scale.filter(|_| entry.outcome != Outcome::Draw) else {
            return Ok(true);
        };
        if layout.counts_removals() && self.some_removal_reaches(position, Outcome::Win)? {
            return Ok(true);
        }
        let span = scale.span(entry);
        let mut is_within = |plies| self.by_turns(position, entry.outcome, plies, None);
        Ok(is_within(*span.end())? && (entry.band == 0 || !is_within(span.start() - 1)?))
    }

    /// A bound on the dtz of a `win`, as close as little search gives it.
    pub fn delay(&mut self, win: &Position) -> Result<u16, Error> {
        let layout = &self.pocket.table_of(win)?.layout;
        let Some(scale) = layout.scale else { return Ok(1) };
        // A position without an entry is one ply from a loss that has one.
        let first = scale.near + if layout.stores(win.arrangement()) { 0 } else { 2 };
        let ends_of_bands = (first..=Scale::FARTHEST.0).step_by(scale.width.into());
        for plies in (1..scale.near / 2).step_by(2).chain(ends_of_bands) {
            if self.is_within(win, Outcome::Win, plies)? || self.pending.is_some() {
                return Ok(plies);
            }
        }
        Err(self.contradiction())
    }
}
