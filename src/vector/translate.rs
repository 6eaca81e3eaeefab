//! Replacing every byte by its entry in a table.

#[cfg(target_arch = "x86_64")]
use super::simd::Bitwise;
use super::simd::{Simd, VECTOR};
use super::{Vectors, kernel};

/// Vectors in flight, so that each part of the table is loaded once for several.
const BATCH: usize = 4;

/// A function from bytes to bytes.
pub struct Translation {
    table: [u8; 256],
    /// A bit for each high nibble that needs a look-up. The entries of the others are zero.
    parts: u16,
}

impl Translation {
    /// It is quicker the fewer runs of 16 bytes have an image other than zero.
    pub fn new(image: impl Fn(u8) -> u8) -> Translation {
        Translation::of_table(std::array::from_fn(|byte| image(byte as u8)))
    }

    pub fn of_table(table: [u8; 256]) -> Translation {
        let parts = table.as_chunks().0.iter().rev();
        Translation {
            table,
            parts: parts.fold(0, |bits, it| bits << 1 | u16::from(*it != [0; 16])),
        }
    }

    pub fn apply(&self, simd: Vectors, bytes: &mut [u8]) {
        let (batches, rest) = bytes.as_chunks_mut::<{ BATCH * VECTOR }>();
        rest.iter_mut().for_each(|byte| *byte = self.table[usize::from(*byte)]);
        #[cfg(target_arch = "x86_64")]
        if let Vectors::Avx512(simd) = simd {
            return kernel!(translate_bytes, simd as Avx512, {
                let (simd, [low, high]) = (simd.doubled(), bytemuck::cast(self.table));
                for bytes in batches.as_flattened_mut().as_chunks_mut::<64>().0 {
                    let indices = bytemuck::cast(*bytes);
                    let is_high = simd.overlap(indices, simd.splat(128));
                    let (low, high) = (simd.look_up(low, indices), simd.look_up(high, indices));
                    *bytes = bytemuck::cast(simd.blend(is_high, low, high));
                }
            });
        }
        kernel!(translate_by_nibbles, simd, {
            for batch in batches {
                self.by_nibbles(simd, batch.as_chunks_mut().0);
            }
        });
    }

    #[inline(always)]
    fn by_nibbles<S: Simd>(&self, simd: S, batch: &mut [[u8; VECTOR]]) {
        let mut nibbles = [(simd.splat(0), simd.splat(0)); BATCH];
        for i in 0..BATCH {
            nibbles[i] = simd.nibbles(simd.load(&batch[i]));
        }
        let (mut images, mut parts) = ([simd.splat(0); BATCH], self.parts);
        while parts != 0 {
            let number = parts.trailing_zeros() as usize;
            let part = &self.table.as_chunks().0[number];
            let (number, part) = (simd.splat(number as u8), simd.load_halves(part, part));
            for (image, (low, high)) in images.iter_mut().zip(nibbles) {
                let found = simd.and(simd.shuffle(part, low), simd.equal(high, number));
                *image = simd.or(*image, found);
            }
            parts &= parts - 1;
        }
        for i in 0..BATCH {
            batch[i] = simd.bytes(images[i]);
        }
    }
}
