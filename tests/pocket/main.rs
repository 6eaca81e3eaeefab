//! Pocket files, through the library and the real program.
#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;
#[allow(dead_code, reason = "the tests of the server use the rest")]
#[path = "../web/server.rs"]
mod server;

mod commands;
mod damage;
mod nine;
mod old_files;
mod pending;
mod walk;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use merels::{Game, Material, Position, Side, Tablebase};
use rand::prelude::*;

use common::{copy_into, merels, solved_once, succeeds};

/// A game in a folder of tables, and in a folder with nothing but its pocket file.
struct Packed {
    game: Game,
    solved: PathBuf,
    folder: PathBuf,
}

/// Tests share it, and only read it.
static SIX: LazyLock<Packed> = LazyLock::new(|| Packed::new("six", "six", "--quick"));

impl Packed {
    /// In folders of a `name` that no other test uses. `flags` are for `solve`.
    fn new(name: &str, game: &str, flags: &str) -> Packed {
        let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("pocket").join(name);
        drop(fs::remove_dir_all(&root));
        let (solved, folder) = (root.join("solved"), root.join("pocket"));
        copy_into(&solved_once(&[format!("{game} {flags}").trim()]), &solved);
        succeeds(merels(&solved, &format!("pack {game} --pocket --out")).arg(&folder));
        Packed { game: game.parse().unwrap(), solved, folder }
    }

    /// The one file of its folder.
    fn file(&self) -> PathBuf {
        let files: Vec<_> =
            fs::read_dir(&self.folder).unwrap().map(|it| it.unwrap().path()).collect();
        assert_eq!(files.len(), 1, "{files:?}");
        files[0].clone()
    }

    /// The tables that were solved, and the pocket file.
    fn open(&self) -> [Tablebase; 2] {
        [&self.solved, &self.folder].map(|db| Tablebase::with_cache(db, self.game, 1 << 30))
    }
}

/// The counts of all the tables of `tables`.
fn materials(tables: &Tablebase) -> Vec<Material> {
    let mut all: Vec<_> = tables.tables().unwrap().iter().map(|it| it.id().material()).collect();
    all.dedup();
    all
}

/// Any position of `game` with these counts and White to move.
fn random_position(game: Game, material: Material, rng: &mut impl Rng) -> Position {
    let mut points: Vec<_> = game.rules().board.points().iter().collect();
    points.shuffle(rng);
    let (white, rest) = points.split_at(material.men[0].into());
    let men = [white, &rest[..material.men[1].into()]].map(|men| men.iter().copied().collect());
    Position::new(men, material.hands, Side::White).unwrap()
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}
