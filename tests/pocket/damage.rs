//! Damaged files give errors that name them, and never a wrong value.

use std::fs;

use merels::{Error, Tablebase};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use xxhash_rust::xxh3::xxh3_64;

use crate::common::{fails, merels};
use crate::{Packed, SIX, assert_has, materials, random_position};

fn corrupted(sound: &[u8], rng: &mut impl Rng) -> Vec<u8> {
    let mut bytes = sound.to_vec();
    let at = rng.random_range(0..bytes.len());
    let run = at..bytes.len().min(at + rng.random_range(1..600));
    match rng.random_range(0..6) {
        0 => bytes[at] ^= 1 << rng.random_range(0..8),
        1 => rng.fill(&mut bytes[run]),
        2 => bytes[run].fill(0),
        3 => bytes.copy_within(run.clone(), rng.random_range(0..=sound.len() - run.len())),
        4 => bytes.truncate(at),
        _ => bytes.extend_from_within(run),
    }
    bytes
}

#[test]
fn no_corruption_gives_a_wrong_value_or_goes_unseen() {
    let rounds = std::env::var("MERELS_CORRUPTIONS").map_or(100, |count| count.parse().unwrap());
    let packed = Packed::new("damage", "five --men 4", "--quick");
    let ([solved, pocket], mut rng) = (packed.open(), ChaCha8Rng::seed_from_u64(1));
    let (sound, scratch) = (fs::read(packed.file()).unwrap(), tempfile::tempdir().unwrap());
    let (path, all) = (scratch.path().join("copy.pocket"), materials(&solved));
    let (mut answers, mut refusals) = (0, 0);
    for _ in 0..rounds {
        let bytes = corrupted(&sound, &mut rng);
        fs::write(&path, &bytes).unwrap();
        let copy = Tablebase::open(scratch.path(), packed.game);
        for &material in all.sample(&mut rng, 12) {
            let position = random_position(packed.game, material, &mut rng);
            match (copy.probe(&position), pocket.probe(&position)) {
                (Err(error @ Error::Damaged { .. }), _) => {
                    assert_has(&error.to_string(), "copy.pocket is damaged");
                    refusals += 1;
                }
                (Err(Error::NotCovered { .. }), Err(Error::NotCovered { .. })) => {}
                (value, _) => {
                    assert_eq!(
                        value.unwrap().outcome(),
                        solved.probe(&position).unwrap().outcome()
                    );
                    answers += 1;
                }
            }
        }
        let file = merels::unstable::Folder::new(&path).pocket(packed.game);
        let checked = file.and_then(|file| {
            file.iter().try_for_each(|file| file.tables().iter().try_for_each(|it| file.check(it)))
        });
        assert_eq!(checked.is_ok(), bytes == sound);
    }
    assert!(answers > rounds && refusals > rounds, "{answers} and {refusals}");
}

#[test]
fn a_file_that_is_cut_short_while_in_use_is_an_error() {
    let scratch = tempfile::tempdir().unwrap();
    let path = scratch.path().join("six.pocket");
    fs::copy(SIX.file(), &path).unwrap();
    let tables = Tablebase::open(&path, SIX.game);
    tables.probe(&SIX.game.start()).unwrap();
    fs::File::options().write(true).open(&path).unwrap().set_len(5000).unwrap();
    let late = SIX.game.parse_position(crate::commands::SLOW).unwrap();
    assert_has(&tables.probe(&late).unwrap_err().to_string(), "six.pocket is damaged");
}

#[test]
fn a_newer_version_is_told_from_damage() {
    let (mut bytes, scratch) = (fs::read(SIX.file()).unwrap(), tempfile::tempdir().unwrap());
    let query = |bytes: &[u8]| {
        fs::write(scratch.path().join("six.pocket"), bytes).unwrap();
        fails(&mut merels(scratch.path(), "query six"))
    };
    bytes[8] = 2;
    assert_has(&query(&bytes), "six.pocket is damaged: its opening fails its checksum");
    let end = u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize - 8;
    let checksum = xxh3_64(&bytes[..end]);
    bytes[end..end + 8].copy_from_slice(&checksum.to_le_bytes());
    assert_has(&query(&bytes), "version 2 of the pocket format, which needs a newer merels");
    assert_has(&query(b"<html>Not found</html>"), "does not start like a pocket file");
}

/// The tables of other rules make a file whose checksums hold, and whose values are wrong.
#[test]
fn verify_finds_wrong_values_behind_sound_checksums() {
    let packed = Packed::new("wrong", "five --men 3 --move-limit 2", "");
    let mut bytes = fs::read(packed.file()).unwrap();
    let limit = 26 + usize::from(bytes[25]) - 1;
    bytes[limit] = b'9';
    let end = u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize - 8;
    let checksum = xxh3_64(&bytes[..end]);
    bytes[end..end + 8].copy_from_slice(&checksum.to_le_bytes());
    fs::write(packed.file(), bytes).unwrap();
    let output =
        merels(&packed.folder, "verify five --men 3 --move-limit 9 --full").output().unwrap();
    assert!(!output.status.success());
    assert_has(
        &String::from_utf8_lossy(&output.stdout),
        "is stored as draw, but the rules make it",
    );
}
