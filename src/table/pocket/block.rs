//! The walk through the slots of a block, which writing and reading have in common.

use std::ops::Range;

use super::coder::{Chance, Decoder};
use super::entry::Question;
use super::features::{Counts, Features};
use super::model::{LANES, Lanes, Model};
use super::{Entry, Layout};
use crate::game::Arrangement;
use crate::table::index::{Class, Pattern, Run, Slot};

/// Whoever knows the answers: the packer from the tables, and the reader from the code.
pub trait Witness {
    /// Learns that the next questions are about the `men` of `slot`.
    fn meet(&mut self, _slot: Slot, _men: Arrangement) {}

    /// Answers a `question` whose yes has this `chance`.
    fn answer(&mut self, question: Question, chance: Chance) -> bool;

    /// Learns what the answers for `slot` came to.
    fn conclude(&mut self, _slot: Slot, _entry: Entry) {}
}

/// Puts every question about `slots`, which start a block, to `witness`.
#[inline(always)]
pub fn walk(layout: &Layout, model: &Model, slots: Range<Slot>, witness: &mut impl Witness) {
    /// So many slots are looked over at once.
    const STRIDE: usize = 32;
    let (mut hints, mut first) = (Hints::NONE, slots.start);
    for Run { block, outer, inner } in layout.index().runs(slots) {
        let row = block.arrangement(outer.into(), 0);
        let sums = model.network.add([0; LANES], 0, &Features::outer(row));
        let [outer, middle, _] = Pattern::split(row);
        let men = |inner| Pattern::join([outer, middle, inner]);
        for start in inner.clone().step_by(STRIDE) {
            let patterns = &block.inner.patterns()[start..inner.end.min(start + STRIDE)];
            let (mut stored, mut counts) = ([false; STRIDE], [Counts::default(); STRIDE]);
            for ((&pattern, stored), counts) in patterns.iter().zip(&mut stored).zip(&mut counts) {
                (*stored, *counts) =
                    (layout.stores(men(pattern)), layout.features.counts(men(pattern)));
            }
            let mut waiting = stored.iter().rev().fold(0u32, |bits, &it| bits << 1 | u32::from(it));
            while waiting != 0 {
                let place = waiting.trailing_zeros() as usize;
                let (slot, men) = (first + place, men(patterns[place]));
                let levels = model.network.levels(
                    sums,
                    layout.features,
                    &Features::inner(men, counts[place]),
                );
                witness.meet(slot, men);
                let entry = ask(model, &levels, &mut hints, start + place, witness);
                witness.conclude(slot, entry);
                waiting &= waiting - 1;
            }
            first += patterns.len();
        }
    }
}

/// Puts the questions about one position, which has these `levels` and stands in this `column`.
#[inline(always)]
fn ask(
    model: &Model,
    levels: &Lanes,
    hints: &mut Hints,
    column: usize,
    witness: &mut impl Witness,
) -> Entry {
    Entry::by_asking(
        model.last_band,
        #[inline(always)]
        |question| {
            let (kind, bias) = (question.kind(), i32::from(model.biases[question.number()]));
            let chance =
                Chance::of(bias + model.network.evidence(levels, kind) + hints.of(kind, column));
            let answer = witness.answer(question, chance);
            hints.learn(kind, column, chance.surprise(answer));
            answer
        },
    )
}

/// How far off the model has been earlier in the block, for each kind of question. Positions with
/// neighbouring slots differ in a man or two, so it tends to be off the same way again.
struct Hints {
    recent: [i32; Question::KINDS],
    lasting: [i32; Question::KINDS],
    /// In the rows above, which had the same inner ring in each column.
    columns: [[i16; Question::KINDS]; Class::LARGEST],
}

impl Hints {
    const NONE: Hints = Hints { recent: [0; _], lasting: [0; _], columns: [[0; _]; _] };

    /// What to add to the logit.
    #[inline(always)]
    fn of(&self, kind: usize, column: usize) -> i32 {
        let above = i32::from(self.columns[column][kind]);
        (5 * self.recent[kind] + 2 * self.lasting[kind] + 14 * above) >> 6
    }

    #[inline(always)]
    fn learn(&mut self, kind: usize, column: usize, surprise: i32) {
        let faded = |hint: i32, shift: u8| hint - (hint >> shift) + ((surprise + 16) >> 5);
        self.recent[kind] = faded(self.recent[kind], 3);
        self.lasting[kind] = faded(self.lasting[kind], 8);
        self.columns[column][kind] = faded(self.columns[column][kind].into(), 3) as i16;
    }
}

/// The entries of the first slots of a block. A slot that has none counts as a draw.
#[derive(Debug)]
pub struct Entries {
    /// For each slot, 0 for a draw, or else one more than twice the band, and another one for a win.
    codes: Vec<u8>,
    /// The places and entries of those whose code would be [`u8::MAX`] or more, in order.
    far: Vec<(usize, Entry)>,
    questions: usize,
}

impl Entries {
    pub(super) fn decode(
        layout: &Layout,
        model: &Model,
        slots: Range<Slot>,
        code: &[u8],
    ) -> Entries {
        let entries = Entries { codes: vec![0; slots.len()], far: Vec::new(), questions: 0 };
        let mut reading = Reading { decoder: Decoder::new(code), first: slots.start, entries };
        walk(layout, model, slots, &mut reading);
        reading.entries
    }

    /// The entry at `place` in the block, unless decoding stopped before it.
    #[inline]
    pub fn get(&self, place: usize) -> Option<Entry> {
        use crate::game::Outcome::{Loss, Win};
        Some(match u16::from(*self.codes.get(place)?) {
            0 => Entry::DRAW,
            255 => self.far[self.far.partition_point(|far| far.0 < place)].1,
            code => Entry { outcome: if code % 2 == 0 { Win } else { Loss }, band: (code - 1) / 2 },
        })
    }

    /// How many answers were decoded for them.
    pub fn questions(&self) -> usize {
        self.questions
    }

    /// The memory that they take.
    pub fn bytes(&self) -> usize {
        size_of::<Entries>() + self.codes.len() + size_of_val(&self.far[..])
    }
}

struct Reading<'a> {
    decoder: Decoder<'a>,
    first: Slot,
    entries: Entries,
}

impl Witness for Reading<'_> {
    #[inline(always)]
    fn answer(&mut self, _: Question, chance: Chance) -> bool {
        self.entries.questions += 1;
        self.decoder.get(chance)
    }

    #[inline(always)]
    fn conclude(&mut self, slot: Slot, entry: Entry) {
        let code = if entry == Entry::DRAW { 0 } else { Question::Beyond(entry).number() - 1 };
        self.entries.codes[slot - self.first] = code.min(255) as u8;
        if code >= 255 {
            self.entries.far.push((slot - self.first, entry));
        }
    }
}
