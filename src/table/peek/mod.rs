//! One byte of a zstd frame, without unpacking the others. RFC 8878 specifies the format.
//!
//! A block is literals, in four Huffman streams, and sequences, which copy runs of literals and of
//! earlier bytes. So it is enough to read the sequences up to the byte, to follow its copies back
//! to a literal, and to skip to that in its stream. No library offers this.

mod bits;
mod fse;
mod literals;
mod sequences;

use bits::take_bytes;
use literals::Literals;

/// Byte number `at` of what the zstd frame at the start of `packed` unpacks to.
///
/// It gives `None` for all but a frame of one block, and leaves that to the library. It does not
/// notice every fault, so the bytes must have passed their checksum.
pub(super) fn byte_at(mut packed: &[u8], at: usize) -> Option<u8> {
    const MAGIC: usize = 0xfd2f_b528;
    let (magic, flags) = (take_bytes(&mut packed, 4)?, take_bytes(&mut packed, 1)?);
    if magic != MAGIC || flags & 3 != 0 {
        return None;
    }
    let has_window = flags >> 5 & 1 == 0;
    let size_bytes = [usize::from(!has_window), 2, 4, 8][flags >> 6];
    packed.split_off(..usize::from(has_window) + size_bytes)?;

    let header = take_bytes(&mut packed, 3)?;
    let (is_last, kind, size) = (header & 1 == 1, header >> 1 & 3, header >> 3);
    match kind {
        _ if !is_last => None,
        0 => packed.get(..size)?.get(at).copied(),
        1 => packed.first().copied().filter(|_| at < size),
        2 => {
            let mut block = packed.get(..size)?;
            let literals = Literals::take(&mut block)?;
            literals.get(sequences::literal_of(block, at)?)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    /// Skewed bytes with runs and repeats. Each seed has its own size, alphabet and share of both.
    fn sample(rng: &mut ChaCha8Rng) -> Vec<u8> {
        let (len, letters) = (1 << rng.random_range(0..15), 1 << rng.random_range(0..9));
        let (copies, longest) =
            (rng.random_range(0.0..0.6f64).powi(3), 4 << rng.random_range(0..8));
        let (mut bytes, mut back) = (Vec::new(), 1);
        while bytes.len() < len {
            if bytes.is_empty() || !rng.random_bool(copies) {
                let bound = rng.random_range(1..=letters);
                bytes.push(rng.random_range(0..bound) as u8);
                continue;
            }
            if rng.random() {
                back = rng.random_range(1..=bytes.len());
            }
            (0..rng.random_range(3..longest)).for_each(|_| bytes.push(bytes[bytes.len() - back]));
        }
        bytes
    }

    #[test]
    fn every_byte_is_that_which_was_packed() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for case in 0..1000 {
            let bytes = sample(&mut rng);
            let packed = zstd::bulk::compress(&bytes, [-3, 1, 1, 5, 9][case % 5]).unwrap();
            let places = (0..30).map(|_| rng.random_range(0..bytes.len()));
            for at in places.chain([0, bytes.len() - 1]) {
                assert_eq!(byte_at(&packed, at), Some(bytes[at]), "byte {at} of case {case}");
            }
            assert_eq!(byte_at(&packed, bytes.len()), None);
        }
    }

    #[test]
    fn several_blocks_are_left_to_the_library() {
        let packed = zstd::bulk::compress(&[7; 200_000], 1).unwrap();
        assert_eq!(byte_at(&packed, 0), None);
    }

    #[test]
    fn no_damage_makes_it_panic() {
        let (mut rng, mut refused) = (ChaCha8Rng::seed_from_u64(2), 0);
        for _ in 0..300 {
            let bytes = sample(&mut rng);
            let whole = zstd::bulk::compress(&bytes, 1).unwrap();
            for _ in 0..100 {
                let mut packed = whole.clone();
                let reach = packed.len().min(1 << rng.random_range(4..14));
                packed[rng.random_range(0..reach)] = rng.random();
                refused +=
                    usize::from(byte_at(&packed, rng.random_range(0..bytes.len())).is_none());
            }
        }
        assert!(refused > 0);
    }
}
