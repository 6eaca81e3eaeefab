//! The replies to a slide from mill to mill.
//!
//! The banned player's men stand still throughout a row, so the mover's are a short row of bits,
//! which indexes a small table of gains. That is filled first, and a reply is then one look.

use std::hint::select_unpredictable;

use rayon::prelude::*;

use super::super::score::Score;
use super::super::spot::Scores;
use super::{BanGains, NewBans, for_each_removal};
use crate::game::{Arrangement, Arrival, Point, PointSet, Rules, Slide, TableId};
use crate::table::index::{BanIndex, Free, Row, subsets};
use crate::vector::Vectors;

/// What the turns of a table lead to, whose mover's opponent is banned.
pub(in super::super) struct Replies<'a> {
    pub simd: Vectors,
    pub table: TableId,
    pub ways: Vec<Way<'a>>,
    pub new_bans: &'a NewBans,
    /// The score of having no turn.
    pub stuck: u8,
}

/// What one way of arriving leads to.
pub(in super::super) struct Way<'a> {
    pub arrival: Arrival,
    /// The gains without bans, by the removals earned. The last also serves for more.
    pub sources: Vec<Scores<'a>>,
    /// The gains if the ban still holds, by the men removed.
    pub still_banned: &'a [Option<BanGains>],
}

#[derive(Default)]
struct Scratch {
    /// By the removals earned, and the bits of the mover's men after he has arrived.
    gains: [Vec<u8>; 4],
    /// The positions to look up, and their bits.
    positions: Vec<Arrangement>,
    bits: Vec<u32>,
    scores: Vec<u8>,
}

impl Replies<'_> {
    /// The three parts of the table: scores, scores without the best slide, and that slide's code.
    pub fn scores(&self) -> Vec<u8> {
        let index = BanIndex::of(self.table);
        let mut cells = vec![0; 3 * index.len()];
        let (best, spares) = cells.split_at_mut(index.len());
        let (second, slides) = spares.split_at_mut(index.len());
        let [best, second, slides] =
            [best, second, slides].map(|part| part.par_chunks_mut(index.row_len().max(1)));
        let rows = (best, second, slides, index.rows()).into_par_iter();
        rows.for_each_init(Scratch::default, |scratch, (best, second, slides, &row)| {
            let room = Room::new(self.table, row);
            self.ways.iter().for_each(|way| self.find_gains(way, &room, scratch));
            let all = subsets(room.len - 1, self.table.material().men[0]);
            for (slot, bits) in all.enumerate() {
                let beyond_target = bits & room.target.wrapping_neg();
                let choice = self.choose(&room, &scratch.gains, bits + beyond_target);
                let is_spared = choice.slide != 0 && choice.second < choice.best;
                best[slot] = choice.best;
                (second[slot], slides[slot]) =
                    if is_spared { (choice.second, choice.slide) } else { (Score::DRAW, 0) };
            }
        });
        cells
    }

    /// Fills in the gains of the men that the mover can have after arriving in this `way`.
    fn find_gains(&self, way: &Way, room: &Room, scratch: &mut Scratch) {
        let (rules, Row { men, slide }) = (self.table.rules(), room.row);
        let arrived = self.table.material().after(way.arrival, 0).men[1];
        for (owed, source) in way.sources.iter().enumerate() {
            let mut banned = Vec::new();
            for_each_removal(rules, men, owed, |men, removed| {
                let gains = way.still_banned[removed].as_ref();
                let gains = gains.filter(|_| slide.closes_mill(rules.board, men));
                banned.extend(gains.map(|gains| (gains, gains.index.view(Row { men, slide }))));
            });
            let gains = &mut scratch.gains[owed];
            gains.resize(1 << room.len, 0);
            scratch.positions.clear();
            scratch.bits.clear();
            for bits in subsets(room.len, arrived).filter(|&bits| owed == 0 || room.has_mill(bits))
            {
                let (arrived, ban_is_idle) = (room.free.spread(bits), bits & room.target != 0);
                let banned = if ban_is_idle { &[] } else { &banned[..] };
                let each = banned.iter().map(|&(gains, view)| gains.of(view, arrived));
                gains[bits as usize] = each.fold(Score::NO_MOVE, u8::max);
                // A removal may end the ban. Where it does not, the gain without one is no higher.
                if owed > 0 || ban_is_idle {
                    scratch.positions.push(Arrangement { mover: men, opponent: arrived });
                    scratch.bits.push(bits);
                }
            }
            source.read(self.simd, &scratch.positions, &mut scratch.scores);
            for (&bits, &score) in scratch.bits.iter().zip(&scratch.scores) {
                gains[bits as usize] = score.max(gains[bits as usize]);
            }
        }
    }

    /// Tries every turn of the mover, who has the men in `bits`.
    #[inline(always)]
    fn choose(&self, room: &Room, gains: &[Vec<u8>; 4], bits: u32) -> Choice {
        let mut choice = Choice { best: self.stuck, second: self.stuck, slide: 0 };
        for way in &self.ways {
            let most = way.sources.len() - 1;
            if way.arrival == Arrival::Place {
                for to in ones(!bits & ((1 << room.len) - 1)) {
                    let after = bits | 1 << to;
                    choice.offer(gains[room.mills(to, after).min(most)][after as usize], 0);
                }
                continue;
            }
            // Flipping both ends of a link is a move if just one has a man. If not, it changes
            // their number by two, and such men have the gain of no move.
            let gaps = room.gaps(bits);
            let along = |&link: &u32| {
                select_unpredictable(link & gaps == 0, gains[0][(bits ^ link) as usize], 0)
            };
            choice.offer(room.links.iter().map(along).fold(Score::NO_MOVE, u8::max), 0);

            for to in ones(gaps) {
                for from in ones(room.spots[to].reach & bits) {
                    let (after, slide) = (bits ^ 1 << from ^ 1 << to, room.slide(from, to));
                    let mills = room.mills(to, after);
                    let mut score = gains[mills.min(most)][after as usize];
                    if mills > 0 && score > choice.second && room.mills(from, bits) > 0 {
                        let men = room.free.spread(bits);
                        score = self.under_new_ban(room, men, slide, mills.min(most), score);
                    }
                    let is_slide = room.rules.board.neighbours(slide.from).contains(slide.to);
                    choice.offer(score, BanIndex::code(slide) * u8::from(mills > 0 && is_slide));
                }
            }
        }
        choice
    }

    /// The gain of a reply that goes from mill to mill itself, and would otherwise be `bound`.
    fn under_new_ban(
        &self,
        room: &Room,
        men: PointSet,
        slide: Slide,
        owed: usize,
        bound: u8,
    ) -> u8 {
        let Some(view) = self.new_bans.view(men, slide) else { return bound };
        let is_idle = slide.to == room.row.slide.to;
        let victims = (room.row.men, (!is_idle).then_some(room.row.slide));
        self.new_bans.best(room.rules, view, victims, owed, bound)
    }
}

/// The two best turns so far that bring different men or go to different points.
struct Choice {
    best: u8,
    second: u8,
    /// The code of the best if it is a slide that could be banned, and otherwise 0.
    slide: u8,
}

impl Choice {
    #[inline]
    fn offer(&mut self, score: u8, slide: u8) {
        self.slide = select_unpredictable(score > self.best, slide, self.slide);
        self.second = self.second.max(score.min(self.best));
        self.best = self.best.max(score);
    }
}

/// The points that the banned player leaves free, and the board among them, as bits.
struct Room {
    rules: Rules,
    row: Row,
    free: Free,
    len: u8,
    /// The point that the banned slide goes to.
    target: u32,
    lines: Vec<u32>,
    spots: Vec<Spot>,
    /// The pairs of points between which the mover can move.
    links: Vec<u32>,
}

/// One free point.
struct Spot {
    point: Point,
    /// Where the mover's man can go from here.
    reach: u32,
    /// Padded with a line that nobody can fill.
    lines: [u32; 3],
}

impl Room {
    fn new(table: TableId, row: Row) -> Room {
        let (rules, points) = (table.rules(), table.rules().board.points() - row.men);
        let (free, movement) = (Free::new(points), rules.movement(table.material()));
        let lines = rules.board.lines().iter().filter(|&&line| points.contains_all(line));
        let lines: Vec<u32> = lines.map(|&line| free.squeeze(line)).collect();
        let spot = |bit: u8| {
            let point = free.spread(1 << bit).iter().next().expect("each bit is a point");
            let mut through = lines.iter().copied().filter(|line| line >> bit & 1 == 1);
            Spot {
                point,
                reach: movement.map_or(0, |movement| free.squeeze(rules.reach(movement, point))),
                lines: [(); 3].map(|()| through.next().unwrap_or(u32::MAX)),
            }
        };
        let spots: Vec<Spot> = (0..points.len()).map(spot).collect();
        let from = |(bit, spot): (usize, &Spot)| {
            ones(spot.reach & ((1 << bit) - 1)).map(move |other| 1 << bit | 1 << other)
        };
        let links = spots.iter().enumerate().flat_map(from).collect();
        let target = free.squeeze(PointSet::EMPTY.with(row.slide.to));
        Room { rules, row, free, len: points.len(), target, lines, spots, links }
    }

    #[inline]
    fn has_mill(&self, men: u32) -> bool {
        self.lines.iter().fold(false, |any, &line| any | (men & line == line))
    }

    /// How many mills of `men` pass through the point of `bit`.
    #[inline]
    fn mills(&self, bit: usize, men: u32) -> usize {
        self.spots[bit].lines.iter().map(|&line| usize::from(men & line == line)).sum()
    }

    /// The points that a line of `men` lacks, where it lacks just one.
    #[inline]
    fn gaps(&self, men: u32) -> u32 {
        let gap = |line: &u32| {
            let lacking = line & !men;
            select_unpredictable(lacking & lacking.wrapping_sub(1) == 0, lacking, 0)
        };
        self.lines.iter().map(gap).fold(0, |all, gap| all | gap)
    }

    #[inline]
    fn slide(&self, from: usize, to: usize) -> Slide {
        Slide { from: self.spots[from].point, to: self.spots[to].point }
    }
}

/// The places of the bits that are set.
#[inline]
fn ones(bits: u32) -> impl Iterator<Item = usize> {
    PointSet::from_bits(bits).iter().map(|point| point.number().into())
}
