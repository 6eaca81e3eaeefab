//! Going through the slots of a table for those with certain values.

use std::ops::Range;

use super::digits::Digits;
use super::index::Slot;
use super::{Cells, Code, Error, Frame, Storage, Table};
use crate::game::{Measure, Value};

impl Table {
    /// Those of `slots` whose values are `wanted`, in order and with the values.
    pub fn select(
        &self,
        slots: Range<Slot>,
        wanted: impl Fn(Value) -> bool,
    ) -> Result<Vec<(Slot, Value)>, Error> {
        let (sieve, mut selected) = (Sieve::new(self.header().table.measure(), &wanted), vec![]);
        self.for_each_frame(slots, |frame, first, places| match frame.into_cells() {
            Ok(cells) => sieve.for_each_place(&cells.codes, places, |place| {
                let value = cells.value(place);
                if cells.codes[place] != Code::DEEP || wanted(value) {
                    selected.push((first + place, value));
                }
            }),
            Err(results) => {
                let all = places.map(|place| (first + place, results.value(place)));
                selected.extend(all.filter(|&(_, value)| wanted(value)));
            }
        })?;
        Ok(selected)
    }

    /// The values of `slots`. The table must be [complete](super::Header::is_complete).
    pub fn cells(&self, slots: Range<Slot>) -> Result<Cells, Error> {
        let mut cells = Cells { measure: self.header().table.measure(), ..Cells::default() };
        self.for_each_frame(slots, |frame, _, places| {
            cells.extend_from(&frame.into_cells().expect("the table has distances"), places);
        })?;
        Ok(cells)
    }

    /// Visits each frame that holds some of `slots`, with its first slot and their places in it.
    fn for_each_frame(
        &self,
        slots: Range<Slot>,
        mut visit: impl FnMut(Frame, Slot, Range<usize>),
    ) -> Result<(), Error> {
        let Storage::Frames { shift, .. } = self.header().storage else {
            return Err(Error::damaged(self.path(), "it holds no values"));
        };
        for number in slots.start >> shift..slots.end.div_ceil(1 << shift) {
            let first = number << shift;
            let places = slots.start.saturating_sub(first)..(slots.end - first).min(1 << shift);
            visit(self.frame(number)?, first, places);
        }
        Ok(())
    }
}

impl Frame {
    /// Its values at a byte each. A frame of results alone is given back.
    fn into_cells(self) -> Result<Cells, Box<Frame>> {
        match self {
            Frame::Distances(cells) => Ok(cells),
            Frame::Digits(measure, digits, deep) => {
                Ok(Cells { measure, codes: codes_of(&digits), deep })
            }
            Frame::Results(_) => Err(self.into()),
        }
    }
}

#[cfg(feature = "solve")]
fn codes_of(digits: &Digits) -> Vec<u8> {
    let mut codes = Vec::new();
    super::packing::unpack(crate::vector::Vectors::widest(), digits, &mut codes);
    codes
}

#[cfg(not(feature = "solve"))]
fn codes_of(digits: &Digits) -> Vec<u8> {
    (0..digits.len).map(|place| digits.code(place)).collect()
}

/// The codes that may stand for a wanted value.
struct Sieve {
    passes: [bool; 256],
    /// The least of them but for [`Code::DEEP`], and how much greater the greatest is.
    least: u8,
    spread: u8,
}

impl Sieve {
    /// The codes that are judged at once, by a loop that the compiler turns into vectors.
    const GROUP: usize = 64;

    fn new(measure: Measure, wanted: impl Fn(Value) -> bool) -> Sieve {
        let is_wanted = |code| code < Code::DEEP && wanted(measure.value(Code::grade(code)));
        let mut passes: [bool; 256] = std::array::from_fn(|code| is_wanted(code as u8));
        let least = passes.iter().position(|&it| it).map_or(Code::DEEP, |code| code as u8);
        let greatest = passes.iter().rposition(|&it| it).map_or(Code::DEEP, |code| code as u8);
        passes[usize::from(Code::DEEP)] = true;
        Sieve { passes, least, spread: greatest - least }
    }

    /// Visits those of `places` whose `codes` pass.
    fn for_each_place(&self, codes: &[u8], places: Range<usize>, mut visit: impl FnMut(usize)) {
        let is_near =
            |code: u8| (code.wrapping_sub(self.least) <= self.spread) | (code == Code::DEEP);
        let groups = codes[places.clone()].chunks(Sieve::GROUP);
        for (first, group) in places.step_by(Sieve::GROUP).zip(groups) {
            if group.iter().fold(false, |any, &code| any | is_near(code)) {
                let bit = |&code: &u8| u64::from(self.passes[usize::from(code)]);
                let mut bits = group.iter().rfold(0, |bits, code| bits << 1 | bit(code));
                while bits != 0 {
                    visit(first + bits.trailing_zeros() as usize);
                    bits &= bits - 1;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::game::random;

    #[test]
    fn a_sieve_passes_the_wanted_codes_and_every_deep_one() {
        let mut rng = random::seeded(16);
        let codes: Vec<u8> = (0..1000).map(|_| rng.random::<u8>()).collect();
        for (measure, _) in Measure::ALL.into_iter().cycle().zip(0..200) {
            let value = |code| measure.value(Code::grade(code));
            let chosen: Vec<_> = (0..rng.random_range(0..4)).map(|_| value(rng.random())).collect();
            let places = rng.random_range(0..500)..rng.random_range(500..=1000);
            let mut passed = Vec::new();
            let sieve = Sieve::new(measure, |value| chosen.contains(&value));
            sieve.for_each_place(&codes, places.clone(), |place| passed.push(place));
            let passes =
                |&at: &usize| codes[at] == Code::DEEP || chosen.contains(&value(codes[at]));
            assert_eq!(passed, Vec::from_iter(places.filter(passes)));
        }
    }
}
