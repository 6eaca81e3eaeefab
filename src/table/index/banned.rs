//! The slots of a table in which one player is under the return ban.
//!
//! Few sets of men allow a ban, so such a table has a *row* for each set and banned slide, up to
//! symmetry. A row has a slot for each way to put the other player's men on the points that are
//! left, but for the slide's target: a man there would make the ban idle.

use std::sync::OnceLock;

use super::Slot;
use super::subsets::{Free, Ranks, choose, subsets};
use crate::game::{Banned, Board, Capture, DoubleMill, PointSet, Rules, Slide, Symmetry, TableId};

/// The men of the banned player, and the slide that he may not make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    pub men: PointSet,
    pub slide: Slide,
}

/// Any image of a [`Row`], as the way from the other player's men to their slot.
#[derive(Clone, Copy)]
pub struct View {
    image: Image,
    free: Free,
}

/// A slide of some set of men, and the symmetry that takes the two to their row.
#[derive(Clone, Copy)]
struct Image {
    slide: Slide,
    row: u32,
    symmetry: Symmetry,
    flip: bool,
}

impl View {
    /// The banned slide.
    #[inline]
    pub fn slide(self) -> Slide {
        self.image.slide
    }

    /// What a slide of the other player is in the row itself.
    #[inline]
    pub fn in_row(self, slide: Slide) -> Slide {
        slide.transformed(self.image.symmetry, self.image.flip)
    }
}

/// Where the positions of one such table are.
#[derive(Clone, Copy)]
pub struct BanIndex {
    rows: &'static Rows,
    /// The men of the other player.
    others: u8,
    ranks: Ranks,
    row_len: usize,
}

impl BanIndex {
    /// The index of `table`. If nobody is banned there, it is of the slides from mill to mill that
    /// the mover can make.
    pub fn of(table: TableId) -> BanIndex {
        let (rules, [mover, opponent]) = (table.rules(), table.material().men);
        let (men, others, kept) = match table.banned() {
            None => (mover, opponent, Kept::BetweenMills),
            Some(Banned::Opponent) => (opponent, mover, Kept::BetweenMills),
            Some(Banned::Mover) => (mover, opponent, Kept::after_a_reply(rules, mover)),
        };
        let free = rules.board.points().len() - men - 1;
        let row_len = choose(free.into(), others.into());
        BanIndex {
            rows: Rows::of(rules.board, men, kept),
            others,
            ranks: Ranks::new(others),
            row_len,
        }
    }

    pub fn rows(self) -> &'static [Row] {
        &self.rows.rows
    }

    pub fn row_len(self) -> usize {
        self.row_len
    }

    /// The number of positions.
    pub(crate) fn len(self) -> Slot {
        self.rows().len() * self.row_len
    }

    /// The memory that it takes, which it shares with all indexes that have the same rows.
    pub fn bytes(self) -> usize {
        let Rows { rows, images, firsts, .. } = self.rows;
        size_of_val(&rows[..]) + size_of_val(&images[..]) + size_of_val(&firsts[..])
    }

    /// The other player's men in each slot of `row`.
    #[inline]
    pub fn others(self, row: Row) -> impl Iterator<Item = PointSet> {
        let points = (self.rows.board.points() - row.men).without(row.slide.to);
        let free = Free::new(points);
        subsets(points.len(), self.others).map(move |bits| free.spread(bits))
    }

    /// A view for each slide of `men` that has a row.
    #[inline]
    pub fn views(self, men: PointSet) -> impl Iterator<Item = View> {
        self.rows.images[self.rows.places(men)].iter().map(move |&image| self.seen_as(image, men))
    }

    /// The view for one slide of `men`, which must have a row.
    #[inline]
    pub fn view(self, Row { men, slide }: Row) -> View {
        let mut images = self.rows.images[self.rows.places(men)].iter();
        self.seen_as(*images.find(|it| it.slide == slide).expect("every ban has a row"), men)
    }

    #[inline]
    fn seen_as(self, image: Image, men: PointSet) -> View {
        let taken = men.with(image.slide.to).transformed(image.symmetry, image.flip);
        View { image, free: Free::new(self.rows.board.points() - taken) }
    }

    /// The slot in which the other player has these men. `view` may be from an index that differs
    /// in their number.
    #[inline(always)]
    pub fn slot(&self, View { image, free }: View, others: PointSet) -> Slot {
        let bits = free.squeeze(others.transformed(image.symmetry, image.flip));
        image.row as Slot * self.row_len + self.ranks.of(bits)
    }

    /// A number from 1 to 96 that no other slide between neighbours has.
    #[inline]
    pub fn code(Slide { from, to }: Slide) -> u8 {
        let direction = match to.ring().cmp(&from.ring()) {
            std::cmp::Ordering::Equal => u8::from(to.step() == (from.step() + 1) % 8),
            std::cmp::Ordering::Less => 2,
            std::cmp::Ordering::Greater => 3,
        };
        1 + 4 * from.number() + direction
    }
}

/// Which of the slides that close a mill have a row.
#[derive(Clone, Copy)]
enum Kept {
    /// Those of a man who stands in a mill, as he does when a ban begins.
    BetweenMills,
    /// Also those of a man whose mill one removal can have broken, under each rule that allows it.
    AfterLastResort,
    AfterAnyRemoval,
    All,
}

impl Kept {
    /// The bans that a player with so many `men` can be under when his turn comes.
    fn after_a_reply(rules: Rules, men: u8) -> Kept {
        match rules.capture {
            // A table with so few men may not name the options that led to it.
            _ if men < Rules::FEWEST_FOR_BAN || rules.double_mill == DoubleMill::Each => Kept::All,
            Capture::OutsideMillsFirst => Kept::AfterLastResort,
            Capture::OutsideMillsOnly => Kept::BetweenMills,
            Capture::Any => Kept::AfterAnyRemoval,
        }
    }

    fn includes(self, board: Board, Row { men, slide }: Row) -> bool {
        let in_mill = |men| board.mills_through(slide.from, men) > 0;
        let gone = (board.points() - men).without(slide.to).iter();
        let mut before = gone.map(|point| men.with(point)).filter(|&men| in_mill(men));
        slide.closes_mill(board, men)
            && match self {
                _ if in_mill(men) => true,
                Kept::BetweenMills => false,
                Kept::AfterLastResort => before.any(|men| board.in_mills(men) == men),
                Kept::AfterAnyRemoval => before.next().is_some(),
                Kept::All => true,
            }
    }
}

/// The rows for one number of men, and all their images.
struct Rows {
    board: Board,
    ranks: Ranks,
    rows: Vec<Row>,
    /// By the rank of the men.
    images: Vec<Image>,
    /// For each rank and one more, the first of its images.
    firsts: Vec<u32>,
}

impl Rows {
    fn of(board: Board, men: u8, kept: Kept) -> &'static Rows {
        static ALL: [[[OnceLock<Rows>; 4]; 13]; 3] =
            [const { [const { [const { OnceLock::new() }; 4] }; 13] }; 3];
        ALL[board as usize][usize::from(men)][kept as usize]
            .get_or_init(|| Rows::new(board, men, kept))
    }

    fn new(board: Board, men: u8, kept: Kept) -> Rows {
        const UNSEEN: u32 = u32::MAX;
        let mut all = Rows {
            board,
            ranks: Ranks::new(men),
            rows: Vec::new(),
            images: Vec::new(),
            firsts: vec![0],
        };
        let sets = || subsets(24, men).map(PointSet::from_bits);
        for men in sets() {
            let origins = if board.points().contains_all(men) { men } else { PointSet::EMPTY };
            let slides = origins.iter().flat_map(|from| {
                (board.neighbours(from) - men).iter().map(move |to| Slide { from, to })
            });
            for slide in slides.filter(|&slide| kept.includes(board, Row { men, slide })) {
                let symmetry = Symmetry::IDENTITY;
                all.images.push(Image { slide, row: UNSEEN, symmetry, flip: false });
            }
            all.firsts.push(all.images.len() as u32);
        }
        for men in sets() {
            for place in all.places(men) {
                if all.images[place].row == UNSEEN {
                    all.add(Row { men, slide: all.images[place].slide });
                }
            }
        }
        all
    }

    /// Adds `row`, and leads all its images to it.
    fn add(&mut self, Row { men, slide }: Row) {
        let row = self.rows.len() as u32;
        self.rows.push(Row { men, slide });
        for (symmetry, flip) in Symmetry::all().flat_map(|it| [(it, false), (it, true)]) {
            let (places, slide) =
                (self.places(men.transformed(symmetry, flip)), slide.transformed(symmetry, flip));
            let image = self.images[places].iter_mut().find(|image| image.slide == slide);
            *image.expect("the rules are symmetric") =
                Image { slide, row, symmetry: symmetry.inverse(), flip };
        }
    }

    #[inline]
    fn places(&self, men: PointSet) -> std::ops::Range<usize> {
        let rank = self.ranks.of(men.bits());
        self.firsts[rank] as usize..self.firsts[rank + 1] as usize
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::game::{Game, Material, random};

    #[test]
    fn every_image_of_a_banned_position_finds_a_slot_that_describes_it() {
        let mut rng = random::seeded(14);
        for (game, men) in [(Game::SIX, [6, 4]), (Game::NINE, [5, 3]), (Game::TWELVE, [6, 2])] {
            let table = TableId::new(game.rules(), Material { men, hands: [0, 1] });
            let index = BanIndex::of(table);
            for _ in 0..200 {
                let row = *index.rows().choose(&mut rng).unwrap();
                let others = index.others(row).choose(&mut rng).unwrap();
                let (symmetry, flip) = (Symmetry::new(rng.random_range(0..8)), rng.random());
                let [men, others] = [row.men, others].map(|it| it.transformed(symmetry, flip));
                let view = index.view(Row { men, slide: row.slide.transformed(symmetry, flip) });
                let slot = index.slot(view, others);
                assert_eq!(index.rows()[slot / index.row_len()], row);
                assert_eq!(view.in_row(view.slide()), row.slide);
                let found = index.others(row).nth(slot % index.row_len());
                assert_eq!(found, Some(others.transformed(view.image.symmetry, view.image.flip)));
            }
        }
    }

    #[test]
    fn it_takes_five_men_to_go_from_mill_to_mill() {
        for board in Board::ALL {
            let is_possible = |men| !Rows::of(board, men, Kept::BetweenMills).rows.is_empty();
            assert_eq!((3..=12).find(|&men| is_possible(men)), Some(Rules::FEWEST_FOR_BAN));
        }
    }
}
