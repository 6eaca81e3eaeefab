//! Pocket files of every released version stay readable. The files in `tests/data` must never change.

use std::fs;
use std::path::{Path, PathBuf};

use merels::{Error, Game, Tablebase};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use xxhash_rust::xxh3::xxh3_64;

use crate::common::{merels, succeeds};
use crate::{materials, random_position};

/// Each file with its checksum, its game, and the flags that it was solved and packed with.
const SAMPLES: [(&str, u64, &str, &str); 4] = [
    ("six-men-3.pocket", 0xaa8215ebcc666a4e, "six --men 3", ""),
    ("five-no-flying.pocket", 0x3bea68bada1c82d0, "five --no-flying", ""),
    (
        "six-men-3-lasker-move-limit-6.pocket",
        0xd84fe23aebe7322a,
        "six --men 3 --lasker --move-limit 6",
        "",
    ),
    ("morabaraba-max-men-3.pocket", 0xc211bac4141e2e23, "morabaraba", "--max-men 3"),
];

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/pocket-1").join(name)
}

#[test]
fn the_old_files_are_the_pinned_ones_and_say_what_new_tables_do() {
    let (new, mut rng) = (tempfile::tempdir().unwrap(), ChaCha8Rng::seed_from_u64(1));
    for (name, checksum, game, flags) in SAMPLES {
        assert_eq!(xxh3_64(&fs::read(sample(name)).unwrap()), checksum, "{name}");
        succeeds(&mut merels(new.path(), &format!("solve {game} {flags} --quick")));
        succeeds(&mut merels(&sample(name), &format!("verify {game}")));
        let game: Game = game.parse().unwrap();
        let [old, solved] = [&sample(name), new.path()].map(|db| Tablebase::open(db, game));
        let (all, mut covered) = (materials(&old), 0);
        for _ in 0..2000 {
            let position = random_position(game, *all.choose(&mut rng).unwrap(), &mut rng);
            let position = position.with_quiet_plies(rng.random_range(0..6));
            match old.probe(&position) {
                Err(Error::NotCovered { .. }) => continue,
                value => {
                    assert_eq!(value.unwrap().outcome(), solved.probe(&position).unwrap().outcome())
                }
            }
            covered += 1;
        }
        assert!(covered > 1000, "{name}");
    }
}

/// Training uses floating point, but only so that every processor comes to the same bits.
#[test]
fn a_fresh_file_has_the_same_bytes() {
    let (new, (name, _, game, flags)) = (tempfile::tempdir().unwrap(), SAMPLES[3]);
    succeeds(&mut merels(new.path(), &format!("solve {game} {flags} --quick")));
    succeeds(merels(new.path(), &format!("pack {game} {flags} --pocket --out")).arg(new.path()));
    assert!(fs::read(new.path().join(name)).unwrap() == fs::read(sample(name)).unwrap());
}
