//! Codes as digits of two or four bits, which zstd gets through in a fraction of the time.
//!
//! A frame has few common codes. With several to a byte, zstd has fewer bytes to look at, and its
//! one Huffman code for each byte also learns how neighbouring slots go together. A probe reads
//! its digit in place; [`packing`](super::packing) converts whole frames.

use super::Code;

/// The common codes of a frame. The digit of each is its place here.
#[derive(Clone, Copy)]
pub(super) struct Alphabet<'a>(pub &'a [u8]);

impl Alphabet<'_> {
    /// The most codes that one has.
    pub const MOST: usize = 15;
    /// The digit of any other code, which is then listed apart.
    pub const RARE: u8 = 15;
    /// The codes of a dtz of 0 or 1, which are all that a quick table of the placing phase has.
    pub const SMALL: Alphabet<'static> = Alphabet(&[Code::DRAW, 1, 4, 3]);

    /// Whether digits have two bits, and leave no code out. Otherwise they have four.
    pub fn is_small(self) -> bool {
        self.0 == Alphabet::SMALL.0
    }

    /// The code at `place`, unless it is rare. `byte` gives a byte of the digits by its number.
    #[cfg(feature = "solve")]
    pub fn common(self, place: usize, byte: impl FnOnce(usize) -> Option<u8>) -> Option<u8> {
        let (in_byte, bits) = if self.is_small() { (4, 2) } else { (2, 4) };
        let digit = byte(place / in_byte)? >> (place % in_byte * bits) & ((1 << bits) - 1);
        self.0.get(usize::from(digit)).copied().filter(|_| digit != Alphabet::RARE)
    }

    /// The bytes that the digits of so many codes take.
    pub fn packed_len(self, codes: usize) -> usize {
        codes.div_ceil(if self.is_small() { 4 } else { 2 })
    }
}

/// The bytes of digits for which [`Digits`] keeps one count of rare codes.
const STRETCH: usize = 64;

/// The codes of a frame, as digits.
#[derive(Debug)]
pub struct Digits {
    pub(super) len: usize,
    pub(super) is_small: bool,
    /// The code of each digit. That of [`Alphabet::RARE`] means nothing.
    pub(super) code_of: [u8; 16],
    /// The digits, and from `rare_start` on the rare codes.
    parts: Vec<u8>,
    rare_start: usize,
    /// For each stretch of digits, the number of rare ones before it.
    rare_before: Vec<u32>,
}

impl Digits {
    /// Takes the digits of `len` codes and then the rare codes. Gives `None` if they do not match.
    pub(super) fn new(alphabet: Alphabet, parts: Vec<u8>, len: usize) -> Option<Digits> {
        let mut code_of = [Code::DRAW; 16];
        code_of[..Alphabet::MOST].get_mut(..alphabet.0.len())?.copy_from_slice(alphabet.0);
        let (is_small, rare_start) = (alphabet.is_small(), alphabet.packed_len(len));
        let (packed, rare) = parts.split_at_checked(rare_start)?;
        let (mut rare_before, mut count) = (Vec::new(), 0);
        if !is_small {
            let (stretches, rest) = packed.as_chunks::<STRETCH>();
            rare_before.reserve_exact(stretches.len() + 1);
            for stretch in stretches {
                rare_before.push(count);
                count += count_rare(stretch);
            }
            rare_before.push(count);
            count += count_rare(rest);
        }
        let fits = count as usize == rare.len();
        fits.then_some(Digits { len, is_small, code_of, parts, rare_start, rare_before })
    }

    /// The digits, and the rare codes.
    pub(super) fn parts(&self) -> (&[u8], &[u8]) {
        self.parts.split_at(self.rare_start)
    }

    #[inline]
    pub(super) fn code(&self, place: usize) -> u8 {
        let (packed, rare) = self.parts();
        if self.is_small {
            return self.code_of[usize::from(packed[place / 4] >> (place % 4 * 2) & 3)];
        }
        let (at, is_high) = (place / 2, place % 2 == 1);
        match if is_high { packed[at] >> 4 } else { packed[at] & 15 } {
            Alphabet::RARE => {
                let in_stretch = count_rare(&packed[at - at % STRETCH..at]);
                let in_byte = u32::from(is_high && packed[at] & 15 == Alphabet::RARE);
                rare[(self.rare_before[at / STRETCH] + in_stretch + in_byte) as usize]
            }
            digit => self.code_of[usize::from(digit)],
        }
    }

    /// The places of `code`, in order. It is quick if the code is rare.
    pub(super) fn places(&self, code: u8) -> Vec<usize> {
        if self.code_of.contains(&code) {
            return (0..self.len).filter(|&place| self.code(place) == code).collect();
        }
        let (packed, rare) = self.parts();
        let is_rare = |&place: &usize| packed[place / 2] >> (place % 2 * 4) & 15 == Alphabet::RARE;
        let place_of_rare = |number: usize| {
            let stretch = self.rare_before.partition_point(|&before| before as usize <= number) - 1;
            let mut places = (2 * STRETCH * stretch..self.len).filter(is_rare);
            places.nth(number - self.rare_before[stretch] as usize)
        };
        memchr::memchr_iter(code, rare).filter_map(place_of_rare).collect()
    }

    /// The memory that the digits take.
    pub(super) fn bytes(&self) -> usize {
        self.parts.capacity() + size_of_val(&self.rare_before[..])
    }
}

/// How many digits of a stretch, or of a part of one, are rare.
#[inline]
fn count_rare(packed: &[u8]) -> u32 {
    let in_byte = |byte: u8| u8::from(byte & 15 == Alphabet::RARE) + u8::from(byte >= 0xf0);
    packed.iter().fold(0u8, |count, &byte| count.wrapping_add(in_byte(byte))).into()
}
