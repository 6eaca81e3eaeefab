//! The part of a pocket file that holds one table: its head and its pages, as bytes.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::model::Model;
use super::{Layout, Scale};

/// What a reader keeps of a table once it has used it.
#[derive(Debug)]
pub(super) struct Head {
    pub model: Model,
    /// Where each page ends, counted from the end of the head.
    ends: Vec<u32>,
}

impl Head {
    /// No head or page is longer, which bounds what a reader allocates.
    pub const LONGEST: u64 = 1 << 24;

    pub fn read(layout: &Layout, mut bytes: &[u8]) -> Option<Head> {
        let model = Model::read(layout.features, &mut bytes)?;
        let last_band = layout.scale.map_or(0, |scale| Scale::FARTHEST.0 / scale.width);
        let ends = bytes.as_chunks().0.iter().map(|&end| u32::from_le_bytes(end)).collect();
        let fits = model.last_band <= last_band && bytes.len() == 4 * layout.pages();
        fits.then_some(Head { model, ends })
    }

    /// Where a page is, counted from the end of the head.
    pub fn page(&self, page: usize) -> Range<u64> {
        page.checked_sub(1).map_or(0, |before| self.ends[before].into())..self.ends[page].into()
    }
}

/// The checksum of the bytes of page `number`. No page passes for another, or for another file's.
pub(super) fn page_checksum(head_checksum: u64, number: usize, bytes: &[u8]) -> [u8; 8] {
    xxh3_64_with_seed(bytes, head_checksum.wrapping_add(number as u64)).to_le_bytes()
}

/// The code of block `wanted`, in a `page` that has so many `blocks`.
pub(super) fn code_in(mut page: &[u8], blocks: usize, wanted: usize) -> Option<&[u8]> {
    let (mut total, mut found) = (0, 0..0);
    for block in 0..blocks {
        let start = total;
        total += take_length(&mut page)?;
        if block == wanted {
            found = start..total;
        }
    }
    (total == page.len()).then(|| &page[found])
}

/// A length is the sum of its bytes, of which all but the last are 255.
#[inline]
fn take_length(bytes: &mut &[u8]) -> Option<usize> {
    let mut length = 0;
    loop {
        let &byte = bytes.split_off_first()?;
        length += usize::from(byte);
        if byte < u8::MAX {
            return Some(length);
        }
    }
}

/// A table, ready to be written.
#[cfg(feature = "solve")]
pub struct Part {
    pub bytes: Vec<u8>,
    pub(super) head_len: usize,
    pub(super) head_checksum: u64,
}

#[cfg(feature = "solve")]
impl Part {
    /// The page, without its checksum, that has the blocks with these `codes`.
    pub fn page(codes: &[Vec<u8>]) -> Vec<u8> {
        let length = |len: usize| std::iter::repeat_n(255, len / 255).chain([(len % 255) as u8]);
        codes.iter().flat_map(|code| length(code.len())).chain(codes.concat()).collect()
    }

    pub fn new(layout: &Layout, model: &Model, pages: &[Vec<u8>]) -> Part {
        let (mut bytes, mut end) = (Vec::new(), 0);
        model.write(layout.features, &mut bytes);
        for page in pages {
            end += size_of::<u64>() + page.len();
            bytes.extend(u32::try_from(end).expect("a table takes under 4 GB").to_le_bytes());
        }
        let (head_len, head_checksum) = (bytes.len(), xxhash_rust::xxh3::xxh3_64(&bytes));
        for (number, page) in pages.iter().enumerate() {
            bytes.extend(page_checksum(head_checksum, number, page));
            bytes.extend(page);
        }
        Part { bytes, head_len, head_checksum }
    }
}
