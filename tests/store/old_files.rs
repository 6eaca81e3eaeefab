//! Tables of every released format stay readable. The files in `tests/data` must never change.

use std::path::{Path, PathBuf};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use xxhash_rust::xxh3::xxh3_64;

use crate::common::{fails, merels, succeeds};
use crate::files::Files;
use crate::{answers, json, positions, solve};

/// A game that is there with depths.
const EXACT: &str = "nine --men 3";
/// One that is there with results only, and with tables left out.
const PACKED: &str = "five --men 3 --lasker --no-flying --capture outside-mills-only";
/// One that is there in digits, with depths and with dtz.
const DIGITS: &str = "five --men 4 --no-flying";
/// One with a rule option of version 2.
const LATE: &str = "five --men 3 --lasker --late-flying";
/// One with layers, and with the tables of bans that an unfinished solve leaves.
const BANNED: &str = "five --no-flying --return-ban --endgame-limit 2 --max-men 5";
/// One with a limit of two bytes.
const LIMITED: &str = "five --men 3 --move-limit 300 --max-men 3";

fn samples(version: impl std::fmt::Display) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/data/format-{version}"))
}

#[test]
fn the_old_files_are_the_pinned_ones() {
    let line = |(name, bytes): (&String, &Vec<u8>)| format!("{:016x}  {name}", xxh3_64(bytes));
    for version in ["1", "2", "2-limits"] {
        let found: Vec<_> = Files::of(&samples(version)).0.iter().map(line).collect();
        let pinned = std::fs::read_to_string(samples(version).with_extension("xxh3")).unwrap();
        assert_eq!(found, pinned.lines().collect::<Vec<_>>());
    }
}

#[test]
fn every_old_value_follows_from_the_rules() {
    for (version, game) in [(1, EXACT), (1, PACKED), (2, LATE), (2, DIGITS)] {
        let db = Files::of(&samples(version)).copy();
        succeeds(&mut merels(db.path(), &format!("verify {game} --full")));
    }
}

#[test]
fn what_version_1_cannot_describe_is_marked_as_version_2() {
    let new = tempfile::tempdir().unwrap();
    for game in [LATE, DIGITS, &format!("{DIGITS} --quick")] {
        solve(new.path(), game);
    }
    let (old, fresh) = (Files::of(&samples(2)), Files::of(new.path()).tables());
    assert!(fresh.0.keys().eq(old.0.keys()));
    for (name, bytes) in fresh.0.iter().chain(&old.0) {
        let [late, quick] = ["+late-flying", "+quick"].map(|word| name.contains(word));
        let version = if late || quick || bytes[24] == 2 { 2 } else { 1 };
        assert_eq!(
            [bytes[8], bytes[80], bytes[87]],
            [version, late.into(), quick.into()],
            "{name}"
        );
    }
    for game in [LATE, DIGITS] {
        let stats = format!("stats {game}");
        assert_eq!(json(&samples(2), &stats), json(new.path(), &stats));
    }
}

#[test]
fn old_tables_under_limits_and_bans_have_the_values_of_new_ones_slot_by_slot() {
    let (old, new) = (Files::of(&samples("2-limits")), tempfile::tempdir().unwrap());
    for game in [BANNED, LIMITED] {
        succeeds(&mut merels(old.copy().path(), &format!("verify {game} --full")));
        for unit in json(new.path(), &format!("plan {game}"))["units"].as_array().unwrap() {
            solve(new.path(), &format!("{game} --unit {}", unit["name"].as_str().unwrap()));
        }
    }
    let digests = |files: Files| -> Vec<_> {
        files.0.into_iter().map(|(name, bytes)| (name, bytes[64..72].to_vec())).collect()
    };
    assert_eq!(digests(old), digests(Files::of(new.path()).tables()));
}

#[test]
fn old_files_say_what_new_ones_do() {
    let (old, new) = (samples(1), tempfile::tempdir().unwrap());
    let mut random = ChaCha8Rng::seed_from_u64(6);
    for (game, family) in [(EXACT, "standard/"), (PACKED, "small+")] {
        solve(new.path(), game);
        let stats = format!("stats {game}");
        assert_eq!(json(&old, &stats), json(new.path(), &stats));

        let tables = Files::of(&old).0.into_keys().filter(|name| name.starts_with(family));
        let positions: String = tables.map(|table| positions(&table, 100, &mut random)).collect();
        let mut expected = answers(new.path(), game, &positions);
        if game == PACKED {
            expected.iter_mut().for_each(|answer| answer["plies"] = ().into());
        }
        assert_eq!(answers(&old, game, &positions), expected);
    }
}

#[test]
fn an_old_deleted_table_keeps_its_statistics_and_gives_no_value() {
    let stats = |db| json(db, "stats five")["tables"].as_array().unwrap().clone();
    let old = samples(1);
    let kept = stats(&old);
    assert!(kept.len() == 1 && stats(crate::common::solved()).contains(&kept[0]));
    let message = fails(merels(&old, "query five").arg("a1,a3,b2,c4,d2 e1,e3,b4,c2,d4 0 0 w"));
    assert!(message.contains("was deleted"), "{message}");
}
