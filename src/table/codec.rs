//! Frames: the values of consecutive slots, as bytes in a file and unpacked in memory.

use super::digits::{Alphabet, Digits};
use super::{Cells, Code};
use crate::game::{Grade, Measure, Outcome, Value};

/// How much a table says about each position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Distances,
    Results,
}

impl Detail {
    /// How frames of this detail are written.
    #[cfg(feature = "solve")]
    pub(super) fn codec(self) -> Codec {
        if self == Detail::Distances { Codec::Digits } else { Codec::Zstd }
    }
}

/// How frames are compressed. The number is the one in the header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Codec {
    /// The bytes of the unpacked frame, by zstd.
    Zstd = 1,
    /// Distances as [digits](super::digits), by zstd.
    Digits = 2,
}

/// An unpacked frame.
#[derive(Debug)]
pub enum Frame {
    Distances(Cells),
    /// Distances as digits, and the place and grade of each that is deep.
    Digits(Measure, Digits, Vec<(usize, Grade)>),
    /// Five results to a byte, as digits in base three, the lowest first.
    Results(Vec<u8>),
}

const OUTCOMES: [Outcome; 3] = [Outcome::Draw, Outcome::Win, Outcome::Loss];
pub(super) const POWERS_OF_THREE: [u8; 5] = [1, 3, 9, 27, 81];

impl Frame {
    /// The value of the frame's slot number `place`.
    #[inline]
    pub fn value(&self, place: usize) -> Value {
        match self {
            Frame::Distances(cells) => cells.value(place),
            Frame::Digits(measure, digits, deep) => {
                measure.value(Code::grade_at(place, digits.code(place), deep))
            }
            Frame::Results(digits) => {
                let digit = digits[place / 5] / POWERS_OF_THREE[place % 5] % 3;
                Value::without_depth(OUTCOMES[usize::from(digit)])
            }
        }
    }

    /// The memory that the frame takes.
    pub fn bytes(&self) -> usize {
        match self {
            Frame::Distances(cells) => cells.codes.capacity() + size_of_val(&cells.deep[..]),
            Frame::Digits(_, digits, deep) => digits.bytes() + size_of_val(&deep[..]),
            Frame::Results(digits) => digits.capacity(),
        }
    }
}

impl Codec {
    pub(super) fn from_number(number: u8) -> Option<Codec> {
        [Codec::Zstd, Codec::Digits].into_iter().find(|&codec| codec as u8 == number)
    }

    /// Unpacks a frame of `slots` slots, or gives `None` if `bytes` are not such a frame.
    pub(super) fn decode(
        self,
        bytes: &[u8],
        measure: Measure,
        detail: Detail,
        slots: usize,
    ) -> Option<Frame> {
        match detail {
            Detail::Results if self != Codec::Zstd => None,
            Detail::Results => unzstd(bytes, slots.div_ceil(5)).map(Frame::Results),
            Detail::Distances => {
                let (grades, packed) = split_grades(bytes)?;
                if self == Codec::Digits {
                    let digits = decode_digits(packed, slots)?;
                    let deep = match_grades(digits.places(Code::DEEP), grades)?;
                    return Some(Frame::Digits(measure, digits, deep));
                }
                let codes = unzstd(packed, slots)?;
                let deep = match_grades(memchr::memchr_iter(Code::DEEP, &codes).collect(), grades)?;
                Some(Frame::Distances(Cells { measure, codes, deep }))
            }
        }
    }
}

/// The value at `place` of a frame of digits, unless it takes unpacking all of it.
#[cfg(feature = "solve")]
pub(super) fn peek_digit(bytes: &[u8], measure: Measure, place: usize) -> Option<Value> {
    let (alphabet, _, packed) = split_alphabet(split_grades(bytes)?.1)?;
    let code = alphabet.common(place, |at| super::peek::byte_at(packed, at))?;
    (code != Code::DEEP).then(|| measure.value(Code::grade(code)))
}

fn split_grades(bytes: &[u8]) -> Option<(&[[u8; 2]], &[u8])> {
    let (count, rest) = split_count(bytes)?;
    let (grades, rest) = rest.split_at_checked(count.checked_mul(2)?)?;
    Some((grades.as_chunks().0, rest))
}

fn split_count(bytes: &[u8]) -> Option<(usize, &[u8])> {
    let (count, rest) = bytes.split_first_chunk()?;
    Some((u32::from_le_bytes(*count).try_into().ok()?, rest))
}

/// The alphabet, the number of rare codes, and the zstd frames.
fn split_alphabet(bytes: &[u8]) -> Option<(Alphabet<'_>, usize, &[u8])> {
    let (&letters, rest) = bytes.split_first()?;
    let (alphabet, rest) = rest.split_at_checked(letters.into())?;
    let (rare, rest) = split_count(rest)?;
    Some((Alphabet(alphabet), rare, rest))
}

fn decode_digits(bytes: &[u8], slots: usize) -> Option<Digits> {
    let (alphabet, rare, rest) = split_alphabet(bytes).filter(|&(_, rare, _)| rare <= slots)?;
    Digits::new(alphabet, unzstd(rest, alphabet.packed_len(slots) + rare)?, slots)
}

/// Pairs the `places` of the deep codes with their `grades`, if there are equally many of both.
fn match_grades(places: Vec<usize>, grades: &[[u8; 2]]) -> Option<Vec<(usize, Grade)>> {
    let grades = grades.iter().map(|&grade| Grade(u16::from_le_bytes(grade)));
    (places.len() == grades.len()).then(|| places.into_iter().zip(grades).collect())
}

#[cfg(not(target_family = "wasm"))]
fn unzstd(packed: &[u8], len: usize) -> Option<Vec<u8>> {
    use std::cell::RefCell;

    use zstd::bulk::Decompressor;
    thread_local! {
        // Setting up a context takes about as long as unpacking a frame.
        static CONTEXT: RefCell<Decompressor<'static>> = RefCell::default();
    }
    let mut bytes = Vec::with_capacity(len);
    CONTEXT.with_borrow_mut(|context| context.decompress_to_buffer(packed, &mut bytes)).ok()?;
    (bytes.len() == len).then_some(bytes)
}

/// A decoder in Rust, so that a build for the web needs no C compiler.
#[cfg(target_family = "wasm")]
fn unzstd(packed: &[u8], len: usize) -> Option<Vec<u8>> {
    let mut bytes = vec![0; len];
    let written = ruzstd::decoding::FrameDecoder::new().decode_all(packed, &mut bytes).ok()?;
    (written == len).then_some(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A frame as docs/format.md spells it out. Only tables too large for `tests/data` have depths
    /// that do not fit a code, so this stands in for an old file.
    fn frame_of_format_1(depths: &[u8]) -> Vec<u8> {
        // The magic number, a size of 6 bytes, and one last block that is not compressed.
        let zstd_header = [0x28, 0xb5, 0x2f, 0xfd, 0x20, 6, 6 << 3 | 1, 0, 0];
        let codes = [0, 255, 1, 254, 255, 2];
        [&[depths.len() as u8 / 2, 0, 0, 0], depths, &zstd_header, &codes].concat()
    }

    #[test]
    fn deep_values_of_format_1_stay_readable() {
        let bytes = frame_of_format_1(&[254, 0, 0x55, 1]);
        let frame = Codec::Zstd.decode(&bytes, Measure::Depth, Detail::Distances, 6).unwrap();
        let values: Vec<_> = (0..6).map(|place| frame.value(place).to_string()).collect();
        let expected = ["draw", "loss in 254", "loss in 0", "win in 253", "win in 341", "win in 1"];
        assert_eq!(values, expected);
    }

    #[test]
    fn each_deep_code_needs_one_depth() {
        for depths in [&[][..], &[254, 0], &[254, 0, 255, 0, 0, 1]] {
            assert!(
                Codec::Zstd
                    .decode(&frame_of_format_1(depths), Measure::Depth, Detail::Distances, 6)
                    .is_none()
            );
        }
    }
}
