//! Solving into a folder and looking after it, whatever happens meanwhile.

#[path = "../common/mod.rs"]
mod common;

mod astray;
mod damage;
#[cfg(unix)]
mod disk;
mod files;
mod kills;
mod limits;
mod managing;
mod model;
mod old_files;
mod packing;
mod peeking;
mod quick;
mod readers;
mod removing;
mod resources;
mod sharing;

use std::path::Path;

use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

use common::{merels, run_with_input, succeeds};

/// How often to repeat a random trial: the number in the environment's `variable`, or `default`.
fn trials(variable: &str, default: usize) -> usize {
    std::env::var(variable).map_or(default, |count| count.parse().unwrap())
}

/// The output of `line`, which must succeed, with `--json`.
#[track_caller]
fn json(db: &Path, line: &str) -> Value {
    serde_json::from_str(&succeeds(merels(db, line).arg("--json"))).unwrap()
}

/// Runs the solve `line`, which must succeed, and gives the tables that it reports as solved.
#[track_caller]
fn solve(db: &Path, line: &str) -> Vec<String> {
    let output = merels(db, "solve").args(line.split_whitespace()).output().unwrap();
    let progress = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && output.stdout.is_empty(), "{line}: {progress}");
    let table = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [share, table, _seconds, "s"] if share.ends_with('%') => Some(table.to_owned()),
        _ => None,
    };
    progress.lines().filter_map(table).collect()
}

/// Lines for `query --batch` with `count` positions of `table`, such as `small/3-2-0-1`.
fn positions(table: &str, count: usize, random: &mut ChaCha8Rng) -> String {
    let (family, counts) = table.trim_end_matches(".mrl").split_once('/').unwrap();
    let counts: Vec<usize> = counts.split('-').map(|count| count.parse().unwrap()).collect();
    let names = if family.starts_with("small") {
        "a1 a3 a5 b2 b3 b4 c1 c2 c4 c5 d2 d3 d4 e1 e3 e5"
    } else {
        "a1 a4 a7 b2 b4 b6 c3 c4 c5 d1 d2 d3 d5 d6 d7 e3 e4 e5 f2 f4 f6 g1 g4 g7"
    };
    let mut points: Vec<_> = names.split(' ').collect();
    let list = |men: &[&str]| if men.is_empty() { "-".to_owned() } else { men.join(",") };
    let line = |_| {
        points.shuffle(random);
        let (white, black) = points[..counts[0] + counts[1]].split_at(counts[0]);
        format!("{} {} {} {} w\n", list(white), list(black), counts[2], counts[3])
    };
    (0..count).map(line).collect()
}

/// The answer of `query --batch` to each line of `positions`. It must fail if any is an error.
#[track_caller]
fn answers(db: &Path, game: &str, positions: &str) -> Vec<Value> {
    let output =
        run_with_input(&mut merels(db, &format!("query {game} --batch")), positions.as_bytes());
    let lines = String::from_utf8(output.stdout).unwrap();
    let answers: Vec<Value> = lines.lines().map(|l| serde_json::from_str(l).unwrap()).collect();
    let failed = answers.iter().any(|answer| answer.get("error").is_some());
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(i32::from(failed)), "{message}");
    assert_eq!(answers.len(), positions.lines().count(), "{message}");
    answers
}
