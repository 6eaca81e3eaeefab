//! Which positions of a table a pocket file covers, which of those it stores, and how finely.
//!
//! All of it follows from the game and the counts, so that no file can ask for a search without end.

use std::ops::{Range, RangeInclusive};

use super::Entry;
use super::features::Features;
use crate::game::{Arrangement, Arrival, Board, Capture, Game, Material, Outcome, Plies, TableId};
use crate::table::index::{Index, Slot};

/// How a pocket file holds one table.
#[derive(Clone, Debug)]
pub struct Layout {
    pub table: TableId,
    pub features: Features,
    /// It has none if the mover must place, which makes every dtz 1.
    pub scale: Option<Scale>,
    share: Share,
    /// The numbers of mills that each player can have. The second pair is for the case that the
    /// mover was the second player.
    mills: [[Range<u8>; 2]; 2],
}

/// The covered positions of a table that are stored. The others are worth the best of their turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Share {
    Nothing,
    /// Those with an even number of men on these points. Each slide changes that.
    Even(u32),
    All,
}

/// The bands into which a table's dtz are sorted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    /// The greatest dtz of a win in the first band. That of a loss is one more.
    pub near: u16,
    /// The plies in each later band.
    pub width: u16,
}

impl Layout {
    /// The slots of a page are so many bits.
    pub const PAGE_SHIFT: u8 = 18;

    pub fn new(game: Game, table: TableId) -> Layout {
        let ([first, second], material) = (game.men(), table.material());
        let mills = |starts: [u8; 2]| {
            let swapped = [starts[1], starts[0]];
            [movers_mills(game, material, starts), movers_mills(game, material.swapped(), swapped)]
        };
        Layout {
            table,
            features: Features::new(game.rules().board),
            scale: Scale::of(table),
            share: Share::of(table),
            mills: [mills([first, second]), mills([second, first])],
        }
    }

    /// Whether any of its positions are stored.
    #[inline(always)]
    pub fn is_stored(&self) -> bool {
        self.share != Share::Nothing
    }

    /// Whether `men` may arise in play. If so, then so may all that follows from them.
    #[inline(always)]
    pub fn covers(&self, men: Arrangement) -> bool {
        let [mover, opponent] = self.features.mills(men);
        let has = |range: &Range<u8>, mills| (range.start <= mills) & (mills < range.end);
        let allows = |[a, b]: &[Range<u8>; 2]| has(a, mover) & has(b, opponent);
        allows(&self.mills[0]) | allows(&self.mills[1])
    }

    /// Whether `men` have an entry.
    #[inline(always)]
    pub fn stores(&self, men: Arrangement) -> bool {
        let counted = if let Share::Even(points) = self.share { points } else { 0 };
        let is_even = (men.occupied().bits() & counted).count_ones().is_multiple_of(2);
        self.is_stored() & is_even & self.covers(men)
    }

    /// Whether a position that a removal wins may have any entry.
    #[inline(always)]
    pub fn counts_removals(&self) -> bool {
        self.table.material().hands_are_empty()
    }

    #[inline]
    pub fn index(&self) -> &'static Index {
        Index::of(self.table)
    }

    /// The slots of a block are so many bits. It is one more where most slots have no entry.
    #[inline]
    pub fn block_shift(&self) -> u8 {
        if self.share == Share::All && self.scale.is_some() { 11 } else { 12 }
    }

    pub fn pages(&self) -> usize {
        self.index().len().div_ceil(1 << Layout::PAGE_SHIFT)
    }

    pub fn page_slots(&self, page: usize) -> Range<Slot> {
        self.slots(page, Layout::PAGE_SHIFT)
    }

    /// The numbers, within the table, of the blocks of a page.
    pub fn blocks(&self, page: usize) -> Range<usize> {
        let Range { start, end } = self.page_slots(page);
        start >> self.block_shift()..end.div_ceil(1 << self.block_shift())
    }

    pub fn block_slots(&self, block: usize) -> Range<Slot> {
        self.slots(block, self.block_shift())
    }

    fn slots(&self, number: usize, shift: u8) -> Range<Slot> {
        number << shift..self.index().len().min((number + 1) << shift)
    }
}

/// How many mills the mover can have, if he and his opponent began with `starts` men.
fn movers_mills(game: Game, material: Material, starts: [u8; 2]) -> Range<u8> {
    let (rules, totals) = (game.rules(), material.totals());
    let (Some(lost), Some(removed)) =
        (starts[0].checked_sub(totals[0]), starts[1].checked_sub(totals[1]))
    else {
        return 0..0;
    };
    // Each removal took a mill, and they all still stand unless a man has moved or been lost.
    let none_broken = lost == 0 && material.hands[0] > 0 && !rules.lasker;
    // Each turn that closed mills removed a man, unless men in mills are safe.
    let at_once = if rules.board == Board::Diagonal { 3 } else { 2 };
    let most = if rules.capture == Capture::OutsideMillsOnly { 20 } else { removed * at_once };
    (if none_broken { removed } else { 0 })..most + 1
}

impl Share {
    fn of(table: TableId) -> Share {
        /// Tables with no more men on the board take too little room to be worth a search.
        const FEW_MEN: u8 = 6;
        let (rules, material @ Material { men, hands }) = (table.rules(), table.material());
        match rules.movement(material) {
            Some(_) if material.is_ahead() => Share::Nothing,
            Some(Arrival::Slide) if material == material.swapped() => {
                Share::Even(if rules.board == Board::Small { 0xAA_0055 } else { 0x55_AA55 })
            }
            Some(_) => Share::All,
            None => {
                let both_place = !rules.lasker && hands[0].abs_diff(hands[1]) <= 1;
                let is_between = (hands[0] + hands[1]) % 3 != 0 && men[0] + men[1] > FEW_MEN;
                if both_place && is_between { Share::Nothing } else { Share::All }
            }
        }
    }
}

impl Scale {
    /// No band starts beyond this dtz.
    pub const FARTHEST: Plies = Plies(1024);

    fn of(table: TableId) -> Option<Scale> {
        let (rules, material) = (table.rules(), table.material());
        let movements = [rules.movement(material)?.into(), rules.movement(material.swapped())];
        // Where a player flies or may place, a search sees less far.
        let is_wide = movements.contains(&Some(Arrival::Fly)) || !material.hands_are_empty();
        let (near, width) = if is_wide { (5, 4) } else { (9, 8) };
        Some(Scale { near, width: if table.limit().is_some() { 1 } else { width } })
    }

    /// The band of a win or loss with this `dtz`.
    #[cfg(feature = "solve")]
    #[inline(always)]
    pub fn band(self, outcome: Outcome, Plies(dtz): Plies) -> u16 {
        match dtz.checked_sub(self.near + u16::from(outcome == Outcome::Loss) + 1) {
            None => 0,
            Some(beyond) => beyond / self.width + 1,
        }
    }

    /// The dtz that a win or loss with this `entry` can have.
    #[inline]
    pub fn span(self, Entry { outcome, band }: Entry) -> RangeInclusive<u16> {
        let most = self.near + u16::from(outcome == Outcome::Loss) + band * self.width;
        (if band == 0 { 0 } else { most + 1 - self.width })..=most
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::game::{Position, random};

    fn layout(game: Game, position: &Position) -> Layout {
        Layout::new(game, TableId::new(game.rules(), position.material()))
    }

    #[test]
    fn the_start_is_covered_and_so_is_all_that_follows_a_covered_position() {
        let (mut rng, mut uncovered) = (random::seeded(23), 0);
        for _ in 0..300 {
            let game = random::game(&mut rng);
            let covers = |it: &Position| layout(game, it).covers(it.arrangement());
            assert!(covers(&game.start()));
            let tables = crate::game::Catalog::new(game).tables();
            for _ in 0..30 {
                let table = *tables.choose(&mut rng).unwrap();
                let position = random::position(&mut rng, table);
                uncovered += usize::from(!covers(&position));
                for turn in game.rules().turns(&position).into_iter().filter(|_| covers(&position))
                {
                    let next = position.play(turn);
                    assert!(next.material().is_lost() || covers(&next), "{game}: {position:?}");
                }
            }
        }
        assert!(uncovered > 500);
    }

    #[test]
    fn a_move_from_a_position_without_an_entry_leads_to_one_with_an_entry_or_a_placement() {
        let (mut rng, mut moves) = (random::seeded(24), 0);
        for _ in 0..3000 {
            let game = random::game(&mut rng);
            let table = random::table_of(&mut rng, game);
            let position = random::position(&mut rng, table);
            let (here, men) = (layout(game, &position), position.arrangement());
            assert_eq!(here.stores(men), {
                here.stores(
                    random::image(&position, crate::game::Symmetry::new(5), true).arrangement(),
                )
            });
            let turns = game.rules().turns(&position).into_iter();
            let turns = turns.filter(|turn| turn.from().is_some() && here.covers(men));
            for next in turns.map(|turn| position.play(turn)).filter(|it| !it.material().is_lost())
            {
                let there = layout(game, &next);
                assert!(
                    here.stores(men) || there.stores(next.arrangement()) || there.scale.is_none()
                );
                moves += 1;
            }
        }
        assert!(moves > 5000);
    }
}
