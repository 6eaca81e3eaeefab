//! Folders with quick tables, alone and beside full ones, through the real program.
#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;
#[allow(dead_code, reason = "the tests of the server use the rest")]
#[path = "../web/server.rs"]
mod server;

mod checks;
mod clock;
mod json;
mod playing;
mod web;
mod wins;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

use common::{copy_into, merels, run_with_input, solved_once, succeeds};

/// In `six`, White wins in 15 and only by a5-c5, with a dtz of 7.
const SLOW: &str = "a5,b3,c1,d3,d4 a1,c4,e1,e3,e5 0 0 w";
/// White wins in 11 and only by b3-b4xe1.
const SHARP: &str = "a3,b3,c4,d3,d4 a5,c5,e1,e3,e5 0 0 w";
/// White wins in 25, with men still to place.
const PLACING: &str = "a3,b2,d4 a1,b4,c5 3 3 w";
/// White has lost, being down to two men.
const LOST: &str = "a1,a3 b2,c1,c2 0 0 w";

/// Folders with `six` solved. Tests share them, and only read them.
static QUICK: LazyLock<PathBuf> = LazyLock::new(|| solved_once(&["six --quick"]));
static FULL: LazyLock<PathBuf> = LazyLock::new(|| solved_once(&["six"]));
static BOTH: LazyLock<PathBuf> = LazyLock::new(|| {
    let db = solve("both", &[]);
    [&*QUICK, &*FULL].into_iter().for_each(|kind| copy_into(kind, &db));
    db
});

/// A fresh folder, of a `name` that no other test uses.
fn solve(name: &str, games: &[&str]) -> PathBuf {
    let db = Path::new(env!("CARGO_TARGET_TMPDIR")).join("quick").join(name);
    drop(fs::remove_dir_all(&db));
    for game in games {
        succeeds(&mut merels(&db, &format!("solve {game}")));
    }
    db
}

/// The output of `command`, which must succeed on `input`.
#[track_caller]
fn feed(command: &mut Command, input: &str) -> String {
    let output = run_with_input(command, input.as_bytes());
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn parsed(json: &str) -> Value {
    serde_json::from_str(json).unwrap()
}

/// The fields of `object` that make up a value.
fn value_in(object: &Value) -> Value {
    let field = |name| Some((name, object.get(name)?.clone()));
    ["result", "plies", "dtz"].into_iter().filter_map(field).collect()
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}
