//! What must hold for any input to each reader. The targets in `.fuzz/` and the seeded tests both
//! call these functions, which panic if it does not. This is not a library API.

mod pocket;

use std::fs;
use std::path::Path;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

pub use self::pocket::pocket;
use crate::app::engine::{Engine, Settings};
use crate::game::{DoubleMill, Game, Rules, State, TableId};
use crate::play::{Level, Review};
use crate::probe::Tablebase;
use crate::table::{Error, Folder, Header, Storage};
use crate::text::record::{Record, Tree};

/// Where no table is, so that only the readers are at work.
const NO_TABLES: &str = "no-such-folder";

fn games() -> [Game; 3] {
    let rules = Rules { double_mill: DoubleMill::Each, lasker: true, ..Game::MORABARABA.rules() };
    [Game::NINE, Game::FIVE, Game::new(rules, [12, 12]).expect("twelve men fit")]
}

fn assert_printable(text: &str) {
    assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
}

/// A position in any format is refused in printable words, or survives being written again.
pub fn position(bytes: &[u8]) {
    for game in games() {
        match game.parse_setup(&String::from_utf8_lossy(bytes)) {
            Err(error) => assert_printable(&error.to_string()),
            Ok(setup) => {
                let (rules, state) = (game.rules(), setup.state);
                let text = rules.state_text(&state);
                let rewritten = |text| game.parse_setup(text).map(|it| rules.state_text(&it.state));
                assert_eq!(rewritten(&text).as_ref(), Ok(&text));
                if let Some(fen) = setup.fen(rules).filter(|_| state.finished(rules).is_none()) {
                    assert_eq!(game.parse_setup(&fen), Ok(setup));
                    assert_eq!(game.parse_setup(&fen).map(|it| it.fen(rules)), Ok(Some(fen)));
                }
            }
        }
    }
}

/// A turn is refused in printable words, or survives being written again.
pub fn turn(bytes: &[u8]) {
    for game in games() {
        let board = game.rules().board;
        match board.parse_move(&String::from_utf8_lossy(bytes)) {
            Err(error) => assert_printable(&error.to_string()),
            Ok(played) => {
                assert_eq!(board.parse_move(&board.move_name(played)), Ok(played));
                let is_listed = |turn| game.rules().turns(&game.start()).contains(&turn);
                let is_legal = State::from(game.start()).play(game.rules(), played).is_ok();
                assert_eq!(is_legal, played.turn().is_some_and(is_listed));
            }
        }
    }
}

/// The PGN written for a record is printable, and reads as one game with the same turns and variations.
pub fn record(bytes: &[u8]) {
    thread_local!(static TABLES: [Tablebase; 3] = games().map(|g| Tablebase::open(NO_TABLES, g)));
    let check = |tables: &Tablebase| {
        for record in Record::read_all(tables.game(), bytes).unwrap_or_default() {
            let review = Review::new(tables, &record).expect("a missing table is no error");
            review.notes.iter().chain(&review.error).for_each(|text| assert_printable(text));
            let pgn = review.pgn(&record);
            assert_printable(&pgn);
            let again = Record::read_all(tables.game(), pgn.as_bytes()).expect("we read our PGN");
            let turns = |r: &Record| r.referee.turns().iter().map(|p| p.turn).collect::<Vec<_>>();
            assert!(again.len() == 1 && again[0].fault.is_none(), "{pgn}\n{again:?}");
            assert_eq!(turns(&again[0]), turns(&record), "{pgn}");
            let sizes = [&again[0], &record].map(|record| Tree::of(record).nodes.len());
            assert_eq!(sizes[0], sizes[1], "{pgn}");
        }
    };
    TABLES.with(|all| all.iter().for_each(check));
}

/// The engine answers every line in lines of its protocol.
pub fn engine(bytes: &[u8]) {
    let settings = Settings::new(Game::NINE, None, Level::Random, 0);
    let mut engine = Engine::new(NO_TABLES.into(), settings);
    for line in String::from_utf8_lossy(bytes).lines() {
        for answer in engine.answer(line).unwrap_or_default() {
            let starts =
                ["id ", "option ", "uciok", "readyok", "info ", "bestmove ", "moves", "fen "];
            assert!(starts.iter().any(|start| answer.starts_with(start)), "{answer:?}");
            assert!(!answer.contains(char::is_control), "{answer:?}");
            assert!(answer.starts_with("bestmove ") || !answer.contains("bestmove"), "{answer:?}");
        }
    }
}

/// As the file of a table of `five` in `folder`, any bytes give values or an error about a table:
/// as they are, with the header made to pass its checks, and with the frames made to pass theirs.
pub fn table(folder: &Path, bytes: &[u8]) {
    let (game, folder) = (Game::FIVE, Folder::new(folder));
    let position = game.parse_position("a5,c5,b2 e1,d4,a3 0 0 w").expect("this is a position");
    let id = TableId::new(game.rules(), position.material());
    let probe = |bytes: &[u8]| {
        let path = folder.path(id);
        fs::create_dir_all(path.with_file_name("")).expect("the folder can be written");
        fs::write(&path, bytes).expect("the folder can be written");
        let answer = Tablebase::open(folder.root(), game).turns(&position);
        assert!(!matches!(answer, Err(Error::Io { .. } | Error::InvalidPosition(_))), "{answer:?}");
    };
    probe(bytes);

    let mut bytes = bytes.to_vec();
    let length = bytes.len() as u64;
    let Some(header) = bytes.first_chunk_mut::<{ Header::LEN }>() else { return };
    header[72..80].copy_from_slice(&length.to_le_bytes());
    let checksum = xxh3_64(&header[..88]);
    header[88..].copy_from_slice(&checksum.to_le_bytes());
    probe(&bytes);

    let Ok(Some(table)) = folder.open(id) else { return };
    let (Storage::Frames { .. }, frames) = (table.header().storage, table.frames()) else { return };
    drop(table);
    let mut start = Header::LEN + 16 * frames;
    for number in 0..frames {
        let entry = Header::LEN + 16 * number;
        let Some(&end) = bytes.get(entry..entry + 16).and_then(<[u8]>::first_chunk) else { break };
        let end = usize::try_from(u64::from_le_bytes(end)).unwrap_or(usize::MAX);
        let Some(frame) = bytes.get(start..end) else { break };
        let checksum =
            xxh3_64_with_seed(frame, xxh3_64(&bytes[12..22]).wrapping_add(number as u64));
        bytes[entry + 8..entry + 16].copy_from_slice(&checksum.to_le_bytes());
        start = end;
    }
    probe(&bytes);
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::pocket::with_pocket_checksums;
    use super::*;
    use crate::game::random;

    /// `sample` after a few edits, some of which bring in pieces of `others`.
    fn mutated(rng: &mut impl Rng, sample: &[u8], others: &[Vec<u8>]) -> Vec<u8> {
        let mut bytes = sample.to_vec();
        for _ in 0..rng.random_range(0..4) {
            let start = rng.random_range(0..=bytes.len());
            let end = bytes.len().min(start + rng.random_range(0..4));
            let new = match rng.random_range(0..3) {
                0 => (start..end).map(|_| rng.random::<u8>()).collect(),
                1 => vec![*b"{}()[]\"\\;\n\x1b x-0129".choose(rng).unwrap()],
                _ => {
                    let other = others.choose(rng).unwrap();
                    other[rng.random_range(0..other.len())..].iter().take(9).copied().collect()
                }
            };
            bytes.splice(start..end, new);
        }
        bytes
    }

    fn check_mutations(samples: &[Vec<u8>], rounds: usize, check: impl Fn(&[u8])) {
        let mut rng = random::seeded(12);
        for sample in samples.iter().cycle().take(rounds) {
            check(&mutated(&mut rng, sample, samples));
        }
    }

    /// The samples in `text`, between lines of four dashes.
    fn samples(text: &str) -> Vec<Vec<u8>> {
        text.replace("\r\n", "\n").trim_end().split("\n----\n").map(Vec::from).collect()
    }

    #[test]
    fn positions_and_turns_survive_mutation() {
        check_mutations(
            &samples(include_str!("../../../tests/samples/position.txt")),
            20_000,
            position,
        );
        check_mutations(&samples(include_str!("../../../tests/samples/turn.txt")), 5_000, turn);
    }

    #[test]
    fn records_and_commands_survive_mutation() {
        check_mutations(&samples(include_str!("../../../tests/samples/record.txt")), 1_000, record);
        check_mutations(&samples(include_str!("../../../tests/samples/engine.txt")), 500, engine);
    }

    #[test]
    fn table_files_survive_mutation() {
        let folder = tempfile::tempdir().unwrap();
        crate::build::solve(&folder, Game::new(Game::FIVE.rules(), [3, 3]).unwrap()).unwrap();
        let file = fs::read(folder.path().join("small/3-3-0-0.mrl")).unwrap();
        check_mutations(&[file], 300, |bytes| table(folder.path(), bytes));
    }

    #[test]
    fn pocket_files_survive_mutation() {
        let (folder, file) = (
            tempfile::tempdir().unwrap(),
            include_bytes!("../../../tests/data/pocket-1/six-men-3.pocket"),
        );
        let mut cleared = file.to_vec();
        cleared[16..24].fill(0);
        assert_eq!(with_pocket_checksums(cleared), file);
        // A change of length moves all that follows, so only bytes are changed.
        let mut rng = random::seeded(25);
        for _ in 0..150 {
            let mut bytes = file.to_vec();
            bytes[rng.random_range(0..file.len())] = rng.random();
            pocket(folder.path(), &bytes);
        }
        check_mutations(&[file.to_vec()], 100, |bytes| pocket(folder.path(), bytes));
    }
}
