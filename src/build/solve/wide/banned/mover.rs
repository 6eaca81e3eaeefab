//! The moves that close a mill, one by one, for the movers who have a slide that a ban concerns.
//!
//! All other turns are the same with or without bans, and have been made on whole rows of a grid.

use rayon::prelude::*;

use super::super::spot::Scores;
use super::NewBans;
use crate::game::{Arrangement, Arrival, Banned, PointSet, Slide, TableId};
use crate::table::index::{BanIndex, Row};
use crate::vector::Vectors;

/// What the moves of one table's mover lead to.
pub(in super::super) struct Closing<'a> {
    pub simd: Vectors,
    pub table: TableId,
    pub movement: Arrival,
    /// The gains without bans, by the removals earned. The last also serves for more.
    pub sources: Vec<Option<Scores<'a>>>,
    pub new_bans: &'a NewBans,
    /// The best of the turns that are no such move, or `None` where there are none.
    pub others: Option<Scores<'a>>,
    /// The score of having no turn.
    pub stuck: u8,
}

#[derive(Default)]
struct Scratch {
    opponents: Vec<PointSet>,
    /// The positions to look up, and the slots of the row that they are for.
    positions: Vec<Arrangement>,
    slots: Vec<u32>,
    scores: Vec<u8>,
}

impl Closing<'_> {
    /// The score of each slot of the table's [`BanIndex`]. If the mover is banned there, it is
    /// without the slide of the row.
    pub fn scores(&self) -> Vec<u8> {
        let index = BanIndex::of(self.table);
        let mut scores = vec![self.stuck; index.len()];
        let rows = scores.par_chunks_mut(index.row_len().max(1)).zip(index.rows());
        rows.for_each_init(Scratch::default, |scratch, (out, &row)| {
            scratch.opponents.clear();
            scratch.opponents.extend(index.others(row));
            self.fill_row(row, scratch, out);
        });
        scores
    }

    fn fill_row(&self, row: Row, scratch: &mut Scratch, out: &mut [u8]) {
        let (rules, men) = (self.table.rules(), row.men);
        if let Some(others) = &self.others {
            let position = |&opponent| Arrangement { mover: men, opponent };
            scratch.positions.clear();
            scratch.positions.extend(scratch.opponents.iter().map(position));
            others.read(self.simd, &scratch.positions, &mut scratch.scores);
            out.copy_from_slice(&scratch.scores);
        }
        let banned = (self.table.banned() == Some(Banned::Mover)).then_some(row.slide);
        for from in men.iter() {
            for to in (rules.reach(self.movement, from) - men).iter() {
                let slide = Slide { from, to };
                if Some(slide) != banned && slide.closes_mill(rules.board, men) {
                    self.make(men, slide, scratch, out);
                }
            }
        }
    }

    /// Improves a row with one move of its `men`.
    fn make(&self, men: PointSet, slide: Slide, scratch: &mut Scratch, out: &mut [u8]) {
        let (rules, moved) = (self.table.rules(), slide.made_by(men));
        let owed = usize::from(rules.removals_for(slide.to, moved)).min(self.sources.len() - 1);
        let Some(source) = &self.sources[owed] else { return };
        let Scratch { opponents, positions, slots, scores } = scratch;
        // Every slot is written, and only those with room for the move are kept.
        positions.resize(opponents.len(), Arrangement::default());
        slots.resize(opponents.len(), 0);
        let mut kept = 0;
        for (slot, &mover) in (0..).zip(&*opponents) {
            (positions[kept], slots[kept]) = (Arrangement { mover, opponent: moved }, slot);
            kept += usize::from(!mover.contains(slide.to));
        }
        source.read(self.simd, &positions[..kept], scores);

        let may_ban = slide.changes_mills(rules.board, men);
        let view = if may_ban { self.new_bans.view(men, slide) } else { None };
        for ((&slot, position), &bound) in slots.iter().zip(&*positions).zip(&*scores) {
            let best = &mut out[slot as usize];
            *best = (*best).max(match view {
                Some(view) if bound > *best => {
                    self.new_bans.best(rules, view, (position.mover, None), owed, bound)
                }
                _ => bound,
            });
        }
    }
}
