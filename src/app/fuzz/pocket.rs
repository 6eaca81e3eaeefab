//! What must hold for any bytes as a pocket file.

use std::fs;
use std::path::Path;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::game::Position;
use crate::probe::Tablebase;
use crate::table::pocket::{Extent, Layout};
use crate::table::{Error, Folder};

/// As a pocket file in `folder`, any bytes give values or an error about the file: as they are, and
/// with all checksums made to hold.
pub fn pocket(folder: &Path, bytes: &[u8]) {
    let path = folder.join("any.pocket");
    fs::create_dir_all(folder).expect("the folder can be written");
    for bytes in [bytes, &with_pocket_checksums(bytes.to_vec())] {
        fs::write(&path, bytes).expect("the folder can be written");
        let Ok(file) = Folder::new(&path).pockets().and_then(|mut files| files.remove(0)) else {
            continue;
        };
        let (game, mut rng) = (file.extent().game, ChaCha8Rng::seed_from_u64(xxh3_64(bytes)));
        let tables = Tablebase::open(&path, game);
        for table in file.tables().sample(&mut rng, 3) {
            let position =
                Position::random(&mut rng, game.rules().board, table.layout.table.material());
            let answer = tables.turns(&position.with_quiet_plies(rng.random_range(0..4)));
            assert!(
                matches!(answer, Ok(_) | Err(Error::Damaged { .. } | Error::NotCovered { .. })),
                "{answer:?}"
            );
        }
    }
}

/// `bytes` with the length and the checksums that a pocket file must have, as far as it has places
/// for them. It goes by `docs/format.md` and not by the reader.
pub(super) fn with_pocket_checksums(mut bytes: Vec<u8>) -> Vec<u8> {
    fn number(bytes: &[u8], at: usize, len: usize) -> Option<usize> {
        let number = bytes.get(at..at.checked_add(len)?)?.iter().rev();
        Some(number.fold(0, |number, &byte| number << 8 | usize::from(byte)))
            .filter(|&it| it <= bytes.len())
    }
    fn put(bytes: &mut [u8], at: usize, number: u64) -> Option<()> {
        bytes.get_mut(at..at + 8).map(|place| place.copy_from_slice(&number.to_le_bytes()))
    }
    fn table(bytes: &mut [u8], entry: usize, layout: &Layout) -> Option<()> {
        let start = number(bytes, entry, 8)?;
        let pages = start + number(bytes, entry + 8, 4)?;
        let (seed, mut page) = (xxh3_64(bytes.get(start..pages)?), pages);
        put(bytes, entry + 12, seed)?;
        for place in 0..layout.pages() {
            let end = pages + number(bytes, pages.checked_sub(4 * (layout.pages() - place))?, 4)?;
            let checksum =
                xxh3_64_with_seed(bytes.get(page + 8..end)?, seed.wrapping_add(place as u64));
            put(bytes, std::mem::replace(&mut page, end), checksum)?;
        }
        Some(())
    }
    fn opening(bytes: &mut [u8]) -> Option<()> {
        let (end, directory) = (number(bytes, 12, 4)?.checked_sub(8)?, 26 + number(bytes, 25, 1)?);
        put(bytes, 16, bytes.len() as u64)?;
        let game = str::from_utf8(bytes.get(26..directory)?).ok()?.parse().ok()?;
        let layouts = Extent { game, max_men: Some(bytes[24]).filter(|&men| men > 0) }.layouts();
        for (layout, entry) in
            layouts.iter().filter(|it| it.is_stored()).zip((directory..end).step_by(20))
        {
            table(bytes, entry, layout);
        }
        put(bytes, end, xxh3_64(bytes.get(..end)?))
    }
    opening(&mut bytes);
    bytes
}
