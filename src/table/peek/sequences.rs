//! The sequences of a block, which tell which literal a byte is a copy of.

use smallvec::SmallVec;

use super::bits::{Backward, take_bytes};
use super::fse::Code;

/// The shares of the codes that need no description: for the number of literals, the distance
/// back, and the length of the copy.
const PREDEFINED: [&[i16]; 3] = [
    &[
        4, 3, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 2, 1, 1, 1,
        1, 1, -1, -1, -1, -1,
    ],
    &[1, 1, 1, 1, 1, 1, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, -1, -1, -1, -1, -1],
    &[
        1, 4, 3, 2, 2, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, -1, -1, -1, -1, -1, -1, -1,
    ],
];

const LITERALS: [(u32, u8); 36] =
    ranges(0, &[1, 1, 1, 1, 2, 2, 3, 3, 4, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]);
const LENGTHS: [(u32, u8); 53] =
    ranges(3, &[1, 1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]);

/// The least number of each symbol, and how many bits are added to it: none, but for the last ones.
const fn ranges<const N: usize>(mut least: u32, last_bits: &[u8]) -> [(u32, u8); N] {
    let (mut ranges, mut symbol, plain) = ([(0, 0); N], 0, N - last_bits.len());
    while symbol < N {
        let bits = if symbol < plain { 0 } else { last_bits[symbol - plain] };
        ranges[symbol] = (least, bits);
        (least, symbol) = (least + (1 << bits), symbol + 1);
    }
    ranges
}

/// Bytes that repeat those which lie `back` before them.
#[derive(Clone, Copy, Default)]
struct Copied {
    start: usize,
    end: usize,
    back: usize,
    literals_before: usize,
}

type Copies = SmallVec<[Copied; 512]>;

/// The number of the literal that byte `at` of the block comes from.
pub(super) fn literal_of(sequences: &[u8], mut at: usize) -> Option<usize> {
    let mut all = Copies::new();
    read_copies(sequences, at, &mut all)?;
    let mut copies = &all[..];
    loop {
        copies = &copies[..copies.partition_point(|copy| copy.start <= at)];
        let Some(copy) = copies.split_off_last() else { return Some(at) };
        if at >= copy.end {
            return Some(copy.literals_before + at - copy.end);
        }
        at = copy.start.checked_sub(copy.back)? + (at - copy.start).checked_rem(copy.back)?;
    }
}

/// Lists the `copies` of the block, as far as byte `at`.
fn read_copies(mut bytes: &[u8], at: usize, copies: &mut Copies) -> Option<()> {
    let count = match take_bytes(&mut bytes, 1)? {
        0 => return Some(()),
        count @ ..128 => count,
        255 => take_bytes(&mut bytes, 2)? + 0x7f00,
        high => (high - 128) << 8 | take_bytes(&mut bytes, 1)?,
    };
    let modes = take_bytes(&mut bytes, 1)?;
    let mut code = |number: usize| match modes >> (6 - 2 * number) & 3 {
        0 => Some(Code::new(PREDEFINED[number])),
        1 => bytes.split_off_first().copied().map(Code::constant),
        2 => Code::take(&mut bytes),
        _ => None,
    };
    let codes = [code(0)?, code(1)?, code(2)?];
    let stream = &mut Backward::new(bytes)?;
    let mut states =
        stream.stretch(|it| [codes[0].first(it), codes[1].first(it), codes[2].first(it)]);

    let (mut last, mut recent) = (Copied::default(), [1, 4, 8]);
    while copies.len() < count && last.end <= at {
        let (literals, distance, length) = (states[0].symbol, states[1].symbol, states[2].symbol);
        let distance = (distance < 24).then(|| (1 << distance, distance))?;
        let (literals, length) =
            (*LITERALS.get(literals as usize)?, *LENGTHS.get(length as usize)?);
        let (distance, length, literals) = stream.stretch(|stream| {
            let mut read = |(least, bits): (u32, u8)| least as usize + stream.take(bits);
            (read(distance), read(length), read(literals))
        });
        recent = moved(recent, distance, literals);
        let (start, literals_before) = (last.end + literals, last.literals_before + literals);
        last = Copied { start, end: start + length, back: recent[0], literals_before };
        copies.push(last);
        stream.stretch(|stream| {
            for number in [0, 2, 1] {
                states[number] = codes[number].after(states[number], stream);
            }
        });
    }
    Some(())
}

/// The three latest distances after one more. Numbers up to 3 name one of those before.
#[inline]
fn moved([first, second, third]: [usize; 3], number: usize, literals: usize) -> [usize; 3] {
    match number + usize::from(literals == 0) {
        _ if number > 3 => [number - 3, first, second],
        1 => [first, second, third],
        2 => [second, first, third],
        3 => [third, first, second],
        _ => [first.saturating_sub(1), first, second],
    }
}
