//! The results published in `databases/`. They are inside the program, so any folder can show them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::{Manifest, Worth};
use crate::game::{Game, Value};

macro_rules! manifests {
    ($($name:literal),* $(,)?) => {
        &[$(include_bytes!(concat!("../../../databases/", $name, ".json"))),*]
    };
}

/// In the order that the page lists them.
const MANIFESTS: &[&[u8]] = manifests![
    "five",
    "six",
    "nine",
    "eleven",
    "twelve",
    "twelve-full-board-loss",
    "lasker",
    "morabaraba",
    "nine-no-flying",
    "nine-capture-outside-mills-only",
    "nine-capture-any",
    "nine-double-mill-each",
];

/// Rows of `GAME: TURNS`. Perfect play runs through tables that few people have.
const LINES: &str = include_str!("../../../databases/lines.txt");

/// How a game opens, by its manifest.
pub(crate) struct Published {
    pub game: Game,
    pub start: Worth,
    pub first_moves: BTreeMap<String, Worth>,
    /// Perfect play from the start.
    pub line: Option<Vec<&'static str>>,
    /// The whole manifest, as its file has it.
    pub json: &'static [u8],
}

impl Published {
    pub fn all() -> &'static [Published] {
        static ALL: LazyLock<Vec<Published>> = LazyLock::new(|| {
            let read = |bytes: &&'static [u8]| {
                Published::read(bytes).expect("the tests read each manifest")
            };
            MANIFESTS.iter().map(read).collect()
        });
        &ALL
    }

    pub fn of(game: Game) -> Option<&'static Published> {
        Published::all().iter().find(|published| published.game == game)
    }

    /// The value of the start. Every published manifest is of full tables, so it has the depth.
    pub fn value(&self) -> Value {
        self.start.plies.map_or(Value::DRAW, Value::decided_in)
    }

    fn read(bytes: &'static [u8]) -> Option<Published> {
        let Manifest { game: name, start, first_moves, .. } = Manifest::from_json(bytes).ok()?;
        let line = lines().find(|&(of, _)| of == name);
        let line = line.map(|(_, turns)| turns.split_whitespace().collect());
        Some(Published { game: name.parse().ok()?, start, first_moves, line, json: bytes })
    }
}

fn lines() -> impl Iterator<Item = (&'static str, &'static str)> {
    let rows = LINES.lines().filter(|row| !row.starts_with('#'));
    rows.map(|row| row.split_once(':').unwrap_or((row, "")))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::game::{Limits, Plies, Referee};

    #[test]
    fn every_manifest_in_the_repository_is_listed() {
        let listed: Vec<_> = Published::all().iter().map(|p| Manifest::file_name(p.game)).collect();
        for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/databases")).unwrap() {
            let name = file.unwrap().file_name().into_string().unwrap();
            let is_unlisted = name.ends_with(".json") && !listed.contains(&name);
            assert!(!is_unlisted, "add databases/{name} to MANIFESTS in {}", file!());
        }
    }

    #[test]
    fn the_value_of_each_start_is_that_of_its_manifest() {
        for published in Published::all() {
            assert_eq!(published.value().to_string(), published.start.to_string());
        }
    }

    #[test]
    fn every_line_is_legal_and_ends_as_its_manifest_says() {
        for (name, turns) in lines() {
            let published = Published::all().iter().find(|p| p.game.to_string() == name);
            let Published { game, start, .. } = published.expect(name);
            let mut referee = Referee::new(*game, game.start().into(), Limits::default());
            referee.play_list(turns).expect(name);
            assert!(!referee.turns().is_empty(), "{name}");
            let reached = match referee.state().finished(game.rules()) {
                None | Some(Value::DRAW) => Value::DRAW,
                Some(_) => Value::decided_in(Plies(referee.turns().len() as u16)),
            };
            assert_eq!(start.to_string(), reached.to_string(), "{name}");
        }
    }
}
