//! Tests of reading and writing records.

mod decorated;
mod doubts;
mod growth;
mod spellings;
mod variations;

use rand::prelude::*;

use super::reader::{MOST_GAMES, MOST_TURNS};
use super::token::{DEEPEST_VARIATION, MOST_TOKENS};
use super::*;
use crate::game::{Game, Limits, Referee, Score, Side, random};
use crate::text::LONGEST_LINE;

const TURNS: &str = "a1 b2 d1 d2 g1xb2 b2";

fn turns(referee: &Referee) -> Vec<String> {
    let board = referee.game().rules().board;
    referee.turns().iter().map(|played| board.move_name(played.turn)).collect()
}

fn start(game: Game) -> Referee {
    Referee::new(game, game.start().into(), Limits::default())
}

/// The turns of each game in `bytes`, and its fault if it has one.
fn read(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let summary = |record: &Record| {
        let fault = record.fault.iter().map(|fault| format!("| {fault}"));
        turns(&record.referee).into_iter().chain(fault).collect::<Vec<_>>().join(" ")
    };
    match Record::read_all(Game::NINE, bytes.as_ref()) {
        Ok(records) => records.iter().map(summary).collect(),
        Err(fault) => vec![fault.to_string()],
    }
}

/// The notes and the objection on the first game in `text`.
#[track_caller]
fn notes(text: &str) -> String {
    let record = Record::read_all(Game::NINE, text.as_bytes()).expect(text).remove(0);
    let notes = record.notes.iter().map(Note::text).chain(record.objection.as_deref());
    notes.collect::<Vec<_>>().join(" ")
}

#[test]
fn every_dialect_gives_the_same_turns() {
    for text in [
        TURNS,
        "a1, b2, d1, d2, g1 x b2, b2",
        "a1\nb2\nd1\nd2\ng1\nxb2\nb2\n",
        " 1.    a1    b2\n 2.    d1    d2\n 3.    g1xb2    b2",
        "1.a1 1...b2 2.d1 d2?! $6 (2... g1 (2... g4) {a ) here}) 3. g1! {a\n( mill} xb2 b2 ; d7\n*",
        "[Site \"PlayOK\"]\n\n1. 22 19 2.\n23 20 3. 24x19 19 1/2-1/2",
        "22 19 23 20 24x19 19",
        "2024\n1. a1 2. b2 3. d1 4. d2 5. g1 6. xb2 7. b2",
        "1. a1 b2 2. d1 d2 3. g1 xb2 4. b2",
        "U18 final\na1 b2 d1 d2 g1xb2 b2",
        "R1 Anna - Ben\n1. a1 b2 2. d1 d2 3. g1xb2 b2",
        "position startpos moves a1 b2 d1 d2 g1 xb2 b2",
        "Game 7\n1\tPlace to a1\tPlace to b2\n2\tPlace to d1\tPlace to d2\n\
         3\tPlace to g1, take b2\tPlace to b2\nQuick Jump",
        "(3,6) (2,6) (3,5) (2,5) (3,4) -(2,6) (2,6)",
        "(3,6) ((1,1) (1,2)) (2,6); (3,5); (2,5); (3,4); -(2,6); (2,6)",
    ] {
        assert_eq!(read(text), [TURNS], "{text}");
    }
}

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    let clean = "[White \"Jürgen\"]\n[FEN \"a1,d1,g4,d5 b2,d2,f4,c3 0 0 w\"]\n\n\
                 1. g4-g1xc3 f4-f2 xd5 0-1\n";
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        text.encode_utf16().flat_map(bytes).collect()
    };
    let marked = format!("\u{feff}{clean}");
    let mut files: Vec<Vec<u8>> = vec![
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        clean.chars().map(|c| c as u8).collect(),
    ];
    let texts = [
        marked,
        clean.to_uppercase(),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', "\n\n"),
        clean.replace(' ', "\t"),
        clean.replace(' ', "\u{a0}"),
        clean.replace('-', "–").replace('x', "×"),
        format!("Club night, round 2\n===========\n{clean}"),
    ];
    files.extend(texts.map(Vec::from));
    for file in files {
        assert_eq!(read(&file), ["g4-g1xc3 f4-f2xd5"], "{}", String::from_utf8_lossy(&file));
        let record = Record::read_all(Game::NINE, &file).unwrap().remove(0);
        assert_eq!(record.tag("White").unwrap().to_lowercase(), "jürgen");
        assert_eq!(record.stated, [Score::Won(Side::Black)]);
    }
}

#[test]
fn a_zero_byte_is_refused_with_its_likely_causes() {
    for bytes in [&b"d\x006\0 \0f\x004\0"[..], b"d6 {\0\0\0\0} f4"] {
        assert!(read(bytes)[0].starts_with("line 1: the text has a zero byte"), "{bytes:?}");
    }
    assert!(Game::NINE.parse_position("-\0 \0-\0").unwrap_err().to_string().contains("UTF-16"));
}

#[test]
fn a_fault_stops_only_its_own_game() {
    let games = read("1. a1 b2 2. b2 d2 1-0\n[Round \"2\"]\n1. d6 f4\n\n1. a1 b2 2. d1 d2 3. g1");
    let fault = "a1 b2 | line 1: turn 3 (White's move 2): b2 is illegal: b2 is occupied";
    assert_eq!(games, [fault, "d6 f4", "a1 b2 d1 d2 g1"]);
}

#[test]
fn a_game_without_moves_leaves_nothing_to_the_next() {
    let puzzle = "[Event \"Puzzle\"]\n[Position \"a1,d1 b2,d2 7 7 w\"]\n\n";
    assert_eq!(read(format!("{puzzle}[Event \"Club\"]\n\n1. a1 b2 *")), ["", "a1 b2"]);
}

#[test]
fn text_that_looks_like_a_point_or_a_position_stays_text() {
    for text in ["Club (2,1) -(3,2)", "Round 3 1 B final", "was 2 1 b ", "0,1,0,1,1,0,1,0,1"] {
        let pgn = format!("[Event \"{text}\"]\na1 {{{text}}}\nb2\n{{x {text}}}\nd1\n; {text}");
        assert_eq!(read(&pgn), ["a1 b2 d1"], "{pgn}");
        let record = Record::read_all(Game::NINE, pgn.as_bytes()).unwrap().remove(0);
        assert_eq!(record.tag("Event"), Some(text));
        assert!((1..=3).all(|count| record.comment(count).unwrap().ends_with(text.trim())));
    }
}

#[test]
fn a_remark_stays_with_its_game_and_a_title_with_the_next() {
    let text = "First\n1. a1 b2 2. d1\nBlack resigns\n\nSecond\n1. d6\nWhite resigns\n0-1";
    let records = Record::read_all(Game::NINE, text.as_bytes()).unwrap();
    assert_eq!(records.len(), 2);
    for (record, [title, remark]) in
        records.iter().zip([["First", "Black resigns"], ["Second", "White resigns"]])
    {
        assert_eq!(record.title.as_deref(), Some(title));
        assert!(matches!(&record.notes[..], [note] if note.text().contains(remark)), "{record:?}");
    }
}

#[test]
fn a_list_of_moves_must_agree_with_its_numbers_and_its_result() {
    let play = |text| start(Game::NINE).play_list(text).map_err(|e| e.to_string());
    assert_eq!(play("1. a1 1... b2 2. d1 1-0"), Ok(()));
    assert!(play("1... a1 2. b2").unwrap_err().contains("White is to move"));
    assert!(play("a1 b2 1-0 d1").unwrap_err().contains("after the result"));
}

#[test]
fn black_may_start() {
    let record = Record::read_all(Game::NINE, b"1... d6 2. f4 b4 3. d2").unwrap().remove(0);
    let sides: Vec<_> = record.referee.turns().iter().map(|t| t.before.state.side()).collect();
    assert_eq!((sides, record.fault), ([Side::Black, Side::White].repeat(2), None));
}

#[test]
fn nothing_that_may_be_a_move_is_passed_over_in_silence() {
    for (text, fault) in [
        ("1. a1 b2 2. dl d2", "turn 3 (White's move 2): \"dl\" is not a point"),
        ("1. a1 b2 2. d1 d2 3. g1 f2", "turn 5 (White's move 3): f2 is illegal: White has closed"),
        ("d6 and then f4", "mixes words and moves"),
        ("h4 d6\nf4", "\"h4\" is not a point"),
        ("1. 22 25", "\"25\" is not a point"),
        ("1. a1 p", "no pass"),
        ("1. a1 b2\nthen we lost track\nd1", "stands between the moves"),
        ("1. a1 b2 2. d1 3. g1 d2", "moves before number 3 do not fit"),
        ("1. a1 2. d1 d2 3. g4", "moves before number 3 do not fit"),
        ("1. a1 b2 2. d1 d2 4. g4", "moves before number 4 do not fit"),
        ("d6 13 d2", "13 is not the number of a move"),
        ("d6 f4 d2 5. b4", "moves before number 5 do not fit"),
        ("1. d6 f4 2... d2", "White is to move"),
        ("White: d6 d2\nBlack: f4 b4", "gives this move to White"),
        ("White;Black\nd6;\nd2;b4", "gives this move to White"),
        ("a1, b2, dl, d2", "\"dl\" is not a point"),
        ("1;a1;b2\n2;dl;d2\n3;g4;f4", "\"dl\" is not a point"),
        ("{\"plays\": [\"d6\"]}", "has no key"),
        ("{\"moves\": [\"d6\"", "the JSON is broken"),
        (r#"[{"moves": ["d6"], "n": [1, -1, 0.5, true, null], "moves": ["f4"]}]"#, "given twice"),
        ("7. a1 b2", "start at number 7"),
        ("1. a1 {b2", "comment is opened and never closed"),
        ("1. a1 (1. b2", "variation is opened and never closed"),
        ("Nothing to see here", "no moves were found"),
    ] {
        assert!(read(text)[0].contains(fault), "{text}: {:?}", read(text));
    }
}

#[test]
fn limits_hold_exactly() {
    let nested = |depth| format!("a1 {}{} b2", "(d6 ".repeat(depth), ")".repeat(depth));
    assert_eq!(read(nested(DEEPEST_VARIATION)), ["a1 b2"]);
    assert_eq!(read(nested(DEEPEST_VARIATION + 1)), ["line 1: variations nest at most 100 deep"]);
    let start = "a1,d1,g4,d5 b2,d2,f4,c3 0 0 w\n";
    let longest = start.to_owned() + &"d5-e5 c3-c4 e5-d5 c4-c3 ".repeat(MOST_TURNS / 4);
    assert_eq!(read(&longest)[0].split(' ').count(), MOST_TURNS);
    assert_eq!(read(longest + "d5-e5"), ["line 2: a game has at most 10000 turns"]);
    assert_eq!(
        read("a1 *\n".repeat(MOST_GAMES + 1)),
        ["line 100001: a file has at most 100000 games"]
    );
    let comments = "{a}".repeat(MOST_TOKENS / 4) + "\n";
    assert!(
        read(format!("a1\n{}", comments.repeat(5)))[0]
            .starts_with("line 5: a game has at most 1000000")
    );
    assert_eq!(read(vec![b' '; LONGEST_LINE + 1]), ["line 1: a line has at most 1 MiB"]);
    assert_eq!(read(vec![b' '; LARGEST_FILE + 1]), ["a file has at most 32 MiB"]);
}

#[test]
fn random_games_survive_being_written_with_any_text() {
    let mut rng = random::seeded(16);
    let text = "\"] } d6 { \\ ( \u{1b}[31m \n[FEN \"x\"]";
    for _ in 0..200 {
        let game = random::game(&mut rng);
        let table = random::table_of(&mut rng, game);
        let start = if rng.random() { game.start() } else { random::position(&mut rng, table) };
        let mut referee = Referee::new(game, start.into(), Limits::usual(game.rules()));
        for _ in 0..rng.random_range(1..80) {
            if let Some((whole, _)) = referee.state().moves(game.rules()).choose(&mut rng) {
                referee.play(whole.first_part()).unwrap();
            }
        }
        let annotation = Annotation { comment: Some(text.to_owned()), ..Annotation::default() };
        let annotations = &(0..3).map(|count| (count, annotation.clone())).collect();
        let tags = &[(text.to_owned(), text.to_owned())];
        let pgn = Pgn { referee: &referee, tags, score: None, annotations }.to_string();
        assert!(!pgn.contains('\u{1b}'));
        let records = Record::read_all(game, pgn.as_bytes()).unwrap();
        assert_eq!((records.len(), &records[0].fault), (1, &None), "{pgn}");
        assert_eq!(records[0].referee, referee, "{pgn}");
    }
}
