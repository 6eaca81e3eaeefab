//! Damage is an error that names the file, and never a value.
//!
//! `MERELS_CORRUPTIONS` sets the number of random corruptions.

use std::fs;
use std::path::Path;

use merels::{Error, Game, Tablebase, Value};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use xxhash_rust::xxh3::xxh3_64;

use crate::common::{fails, merels};
use crate::files::Files;
use crate::{answers, json, positions, solve};

/// The length of a header, whose last eight bytes are its checksum.
pub const HEADER: usize = 96;

#[test]
fn no_corruption_gives_a_wrong_answer() {
    const GAME: &str = "nine --men 3";
    let files = Files::solved("standard/");
    let (db, mut random) = (files.copy(), ChaCha8Rng::seed_from_u64(7));
    let mut cases = Vec::new();
    for (name, bytes) in &files.0 {
        let asked = positions(name, 200, &mut random);
        let right = answers(db.path(), GAME, &asked);
        assert!(right.iter().all(|answer| answer.get("error").is_none()));
        cases.push((name, bytes, asked, right));
    }

    for trial in 0..crate::trials("MERELS_CORRUPTIONS", 300) {
        let (name, bytes, asked, right) = cases.choose(&mut random).unwrap();
        let other = cases.choose(&mut random).unwrap().1;
        let mut attempts = std::iter::repeat_with(|| corrupt(bytes, other, &mut random));
        let path = db.path().join(name);
        fs::write(&path, attempts.find(|damaged| damaged != *bytes).unwrap()).unwrap();

        let mut noticed = false;
        for (answer, right) in answers(db.path(), GAME, asked).iter().zip(right) {
            match answer["error"].as_str() {
                Some(error) => noticed |= names(error, name),
                None => assert_eq!(answer, right, "trial {trial}, {name}"),
            }
        }
        // If no query met the damage, then a check of the whole file must.
        if !noticed {
            assert_eq!(solve(db.path(), &format!("{GAME} --repair")).len(), 1, "trial {trial}");
        }
        fs::write(&path, bytes).unwrap();
    }
}

/// `bytes` with one fault of the kinds that disks, copies and downloads make.
fn corrupt(bytes: &[u8], other: &[u8], random: &mut ChaCha8Rng) -> Vec<u8> {
    let mut damaged = bytes.to_vec();
    // The header and the directory are a small part of a file, and steer all that is read.
    let within = if random.random_bool(0.3) { bytes.len().min(4 * HEADER) } else { bytes.len() };
    let at = random.random_range(0..within);
    let run = at..bytes.len().min(at + random.random_range(1..=512));
    match random.random_range(0..12) {
        0 => damaged.truncate(at),
        1 => damaged.extend_from_slice(&bytes[run]),
        2 => damaged[run].fill(0),
        3 => damaged[run].fill(u8::MAX),
        4 => damaged[run].fill_with(|| random.random()),
        5 => damaged.copy_within(run.clone(), random.random_range(0..=bytes.len() - run.len())),
        6 => damaged.iter_mut().zip(other).skip(at).for_each(|(byte, other)| *byte = *other),
        _ => damaged[at] ^= 1 << random.random_range(0..8),
    }
    damaged
}

/// Checks that `message` calls the file with this `name` damaged.
#[track_caller]
fn names(message: &str, name: &str) -> bool {
    assert!(message.replace('\\', "/").contains(&format!("{name} is damaged")), "{message}");
    true
}

/// `bytes` with another value at one place in the header, under a valid checksum.
pub fn forged(bytes: &[u8], at: usize, value: u8) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    bytes[at] = value;
    let checksum = xxh3_64(&bytes[..HEADER - 8]);
    bytes[HEADER - 8..HEADER].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

pub fn flip_last_bit(path: &Path) {
    let mut bytes = fs::read(path).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(path, bytes).unwrap();
}

#[test]
fn every_command_names_a_file_that_is_not_the_table_and_repair_rebuilds_it() {
    const NAME: &str = "small/3-3-0-0.mrl";
    let files = Files::solved("");
    let good = &files.0[NAME];
    let slides = tempfile::tempdir().unwrap();
    solve(slides.path(), "five --no-flying --max-men 3");
    let other_rules = Files::of(slides.path()).tables().0.pop_first().unwrap().1;

    let db = files.copy();
    for (bytes, reason) in [
        (&[][..], "only 0 bytes long"),
        (&good[..good.len() - 1], "bytes long instead of"),
        (&files.0["small/3-4-0-0.mrl"], "it holds table small/3-4-0-0"),
        (&other_rules, "it holds table small+no-flying/3-3-0-0"),
        (&[b'x'; 500], "does not start like a table"),
    ] {
        fs::write(db.path().join(NAME), bytes).unwrap();
        let mut query = merels(db.path(), "query five");
        query.arg("a1,a3,b2 c4,d3,e5 0 0 w");
        let others = ["stats five", "solve five", "plan five"].map(|line| merels(db.path(), line));
        for mut command in others.into_iter().chain([query]) {
            let message = fails(&mut command);
            assert!(names(&message, NAME) && message.contains(reason), "{message}");
            let folder = db.path().file_name().unwrap().to_str().unwrap();
            assert!(message.split_once("--repair --db ").unwrap().1.contains(folder), "{message}");
        }
        assert_eq!(json(db.path(), "list")["games"][0]["damaged"], 1);
        assert_eq!(solve(db.path(), "five --repair"), ["small/3-3-0-0"]);
        Files::of(db.path()).assert_same(&files);
    }
}

#[test]
fn a_file_of_a_later_release_is_refused_and_not_repaired_away() {
    const NAME: &str = "small/0-0-5-5.mrl";
    let files = Files::solved("small/");
    let db = files.copy();
    for (at, value, feature) in [
        (8, 99, "format version 99"),
        (24, 99, "codec 99"),
        (25, 60, "2^60"),
        (26, 1, "reserved bytes"),
        (27, 1, "reserved bytes"),
        (86, 3, "unknown rules"),
    ] {
        let newer = forged(&files.0[NAME], at, value);
        fs::write(db.path().join(NAME), &newer).unwrap();
        for line in ["query five", "solve five", "solve five --repair"] {
            let message = fails(&mut merels(db.path(), line));
            let parts = ["0-0-5-5.mrl", feature, "needs a newer merels"];
            assert!(parts.iter().all(|part| message.contains(part)), "{message}");
        }
        assert_eq!(fs::read(db.path().join(NAME)).unwrap(), newer);
    }
}

#[test]
fn the_solver_builds_nothing_on_a_damaged_table() {
    for (game, input, output) in [
        ("five", "small/4-5-1-0.mrl", "small/4-4-1-1.mrl"),
        ("nine --men 3", "standard/3-3-0-0.mrl", "standard/2-3-1-0.mrl"),
    ] {
        let mut files = Files::solved("");
        files.0.remove(output).unwrap();
        let db = files.copy();
        flip_last_bit(&db.path().join(input));
        names(&fails(&mut merels(db.path(), &format!("solve {game}"))), input);
        assert!(!db.path().join(output).exists());
        assert_eq!(solve(db.path(), &format!("{game} --repair")).len(), 2);
        Files::of(db.path()).assert_same(&Files::solved(""));
    }
}

#[test]
fn a_reader_that_is_running_sees_the_repair() {
    let db = Files::solved("small/").copy();
    flip_last_bit(&db.path().join("small/0-0-5-5.mrl"));
    let (tables, start) = (Tablebase::open(db.path(), Game::FIVE), Game::FIVE.start());
    assert!(matches!(tables.probe(&start), Err(Error::Damaged { .. })));
    solve(db.path(), "five --repair");
    assert_eq!(tables.probe(&start).unwrap(), Value::DRAW);
}

#[test]
fn repair_without_a_game_mends_all_games_in_the_folder() {
    let files = Files::solved("");
    let db = files.copy();
    let damaged = ["small/2-2-3-3", "standard/1-1-2-2"];
    damaged.iter().for_each(|table| flip_last_bit(&db.path().join(format!("{table}.mrl"))));
    assert_eq!(solve(db.path(), "--repair"), damaged);
    Files::of(db.path()).assert_same(&files);
    assert!(fails(&mut merels(db.path(), "solve --repair --no-flying")).contains("<GAME>"));
}

#[test]
fn repair_keeps_to_what_the_folder_was_asked_to_hold() {
    let db = tempfile::tempdir().unwrap();
    solve(db.path(), "five --max-men 3");
    flip_last_bit(&db.path().join("small/3-3-0-0.mrl"));
    assert_eq!(solve(db.path(), "five --repair"), ["small/3-3-0-0"]);

    let db = Files::solved("small/").copy();
    solve(db.path(), "five --keep opening");
    let opening = Files::of(db.path());
    flip_last_bit(&db.path().join("small/4-4-1-1.mrl"));
    // The deleted tables that it reads have to come back for a while.
    assert!(solve(db.path(), "five --repair").contains(&"small/4-5-1-0".to_owned()));
    Files::of(db.path()).assert_same(&opening);
}

#[test]
fn the_record_of_a_later_release_is_refused_and_kept() {
    let mut files = Files::solved("");
    files.0.insert("games/five.json".to_owned(), br#"{"format":99,"scope":"other"}"#.to_vec());
    let db = files.copy();
    for line in ["remove nine --men 3", "solve five", "solve --repair", "list"] {
        let message = fails(&mut merels(db.path(), line));
        assert!(
            message.contains("five.json uses record format 99, which needs a newer"),
            "{message}"
        );
    }
    Files::of(db.path()).assert_same(&files);
}
