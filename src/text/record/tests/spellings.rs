//! Records that can be read in one way only, and so need no note.

use super::{TURNS, notes, read, start, turns};
use crate::game::Game;
use crate::text::record::{Format, Record};

/// Each text is [`TURNS`], to `review` and to `--moves` alike.
#[track_caller]
fn assert_plain(texts: &[&str]) {
    let is_plain = |text: &&&str| {
        let mut referee = start(Game::NINE);
        let listed = referee.read_list(text, Format::default()) == Ok(Vec::new());
        read(text) == [TURNS]
            && notes(text).is_empty()
            && listed
            && turns(&referee).join(" ") == TURNS
    };
    let others = texts.iter().filter(|text| !is_plain(text));
    let others: Vec<_> =
        others.map(|text| format!("{text:?}: {:?} {}", read(text), notes(text))).collect();
    assert!(others.is_empty(), "{}", others.join("\n"));
}

#[test]
fn marks_may_stand_between_a_move_and_its_removal() {
    for turn in [
        "g1!xb2",
        "g1?!xb2",
        "g1 ! xb2",
        "g1/xb2",
        "g1 / xb2",
        "g1*xb2",
        "g1-xb2",
        "g1.xb2",
        "g1_xb2",
        "g1* xb2",
        "g1+xb2",
        "g1 $10xb2",
        "g1$3 xb2",
        "g1⁉×b2",
        "g1 (xb2)",
        "g1[xb2]",
        "g1 takes b2",
        "g1, take b2",
        "g1xb2 +-",
        "**g1xb2**",
        "g1xb2 ±",
        "g1b2",
        "g1:b2",
        "g1/b2",
    ] {
        assert_plain(&[&format!("1. a1 b2 2. d1 d2 3. {turn} b2")]);
    }
}

#[test]
fn remarks_may_be_in_any_brackets() {
    for remark in [
        "(slow)",
        "（slow）",
        "【好棋】",
        "[slow]",
        "[%clk 0:01:00]",
        "｛slow｝",
        "「遅い」",
        "《慢》",
    ] {
        assert_plain(&[&format!("1. a1 b2 {remark} 2. d1 d2{remark}\n3. g1xb2 b2 {remark}")]);
    }
}

#[test]
fn lists_and_objects_of_json_are_games() {
    assert_plain(&[
        r#"["a1", "b2", "d1", "d2", "g1xb2", "b2"]"#,
        "['a1','b2','d1','d2','g1','xb2','b2']",
        "[a1, b2, d1, d2, g1xb2, b2]",
        "('a1', 'b2', 'd1', 'd2', 'g1xb2', 'b2')",
        "[\n  \"a1\",\n  \"b2\",\n  \"d1\",\n  \"d2\",\n  \"g1xb2\",\n  \"b2\"\n]",
        r#"[["a1", "b2"], ["d1", "d2"], ["g1xb2", "b2"]]"#,
        r#"moves = ["a1", "b2", "d1", "d2", "g1xb2", "b2"]"#,
        r#"{"white": "Ann", "moves": ["a1", "b2", "d1", "d2", "g1xb2", "b2"], "piecesCount": 9}"#,
        r#"{"game": {"moves": ["a1", "b2", "d1", "d2", "g1xb2", "b2"]}}"#,
        r#"{"moves": "1. a1 b2 2. d1 d2 3. g1xb2 b2"}"#,
        r#"[{"move": "a1"}, {"move": "b2"}, {"move": "d1"}, {"move": "d2"}, {"move": "g1xb2"}, {"move": "b2"}]"#,
        r#"[{"white": "a1", "black": "b2"}, {"white": "d1", "black": "d2"}, {"white": "g1xb2", "black": "b2"}]"#,
        r#"["a1", "b2", "d1", {"from": null, "to": "d2"}, {"to": "g1", "capture": "b2"}, {"to": "b2", "ply": 6}]"#,
    ]);
    let slide = r#"{"fen": "a1,d1,g4,d5 b2,d2,f4,c3 0 0 w", "moves": [{"to": "g1", "from": "g4", "remove": "c3"}]}"#;
    assert_eq!(read(slide), ["g4-g1xc3"]);
    let two = "{\"moves\": [\"a1\"]}\n{\"fen\": \"a1 - 8 9 b\", \"moves\": [\"a1\"]}";
    assert!(
        matches!(&read(two)[..], [one, two] if one == "a1" && two.contains("line 2: turn 1 (Black"))
    );
}

#[test]
fn a_spreadsheet_is_read_by_its_columns() {
    for table in [
        "1;a1;b2;fine\n2;d1;d2;\n3;g1xb2;b2;not again",
        "1;a1;b2\n2;d1;d2\n3;g1xb2;b2\n4;;\n5;;",
        "0;a1;b2\n1;d1;d2\n2;g1xb2;b2",
        "a1;b2;fine\nd1;d2;\ng1xb2;b2;\"so; so\"",
        "White;Black;Note\na1;b2;fine\nd1;d2;\ng1xb2;b2;",
        "Note;Black;White;Move\nfine;b2;a1;1\n;d2;d1;2\n;b2;g1xb2;3",
        "sep=;\nClub night;;\n;;\nNr;Weiß;Zeit;Schwarz;Zeit\n1;a1;12;b2;3\n2;d1;4;d2;2\n3;g1xb2;9;b2;1",
        "Ply;Side;Move\n1;w;a1\n2;b;b2\n3;w;d1\n4;b;d2\n5;w;g1xb2\n6;b;b2",
        "\"No\";\"White\";\"Black\"\n\"1\";\"a1\";\"b2\"\n\"2\";\"d1\";\"d2\"\n\"3\";\"g1xb2\";\"b2\"",
        "Move;White;Black\n1;22;19\n2;23;20\n3;24x19;19",
        "White;Black;Moves\nAnn;Ben;a1 b2 d1 d2 g1xb2 b2",
    ] {
        assert_plain(&[table, &table.replace(';', ","), &table.replace(';', "\t")]);
    }
    assert_plain(&[
        "| # | White | Black |\n|---|---|---|\n| 1 | a1 | b2 |\n| 2 | d1 | d2 |\n| 3 | g1xb2 | b2 |",
        "1. a1 b2; 2. d1 d2; 3. g1xb2 b2",
    ]);
    let record = Record::read_all(Game::NINE, b"1;a1;b2;fine\n2;d1;d2;").unwrap().remove(0);
    assert_eq!((record.annotations.len(), record.comment(2)), (1, Some("fine")));
    assert_eq!(
        read("White,Black,Moves\nAnn,Ben,a1 b2 d1\nBen,Ann,d6 f4 d2"),
        ["a1 b2 d1", "d6 f4 d2"]
    );
    for games in [
        "Game;White;Black\nA;a1;b2\n;d1;d2\nB;d6;f4",
        "Game;No;White;Black\n1;1;a1;b2\n1;2;d1;d2\n2;1;d6;f4",
        "game_id;move\n1;a1\n1;b2\n1;d1\n1;d2\n2;d6\n2;f4",
    ] {
        assert_eq!(read(games), ["a1 b2 d1 d2", "d6 f4"], "{games}");
    }
    assert_eq!(read("1,a1,b2\n2,d1,d2\n1,d6,f4\n2,d2,"), ["a1 b2 d1 d2", "d6 f4 d2"]);
}

#[test]
fn an_engines_log_is_one_game() {
    let fen = "********/********/******** w p p 0 9 0 9 0 0 0 0 0 0 0 0 1";
    assert_plain(&[
        &format!("position fen {fen} moves (3,6) (2,6) (3,5) (2,5) (3,4) -(2,6) (2,6)"),
        &format!(
            "I/engine ( 77): [uci] sent: position fen {fen} moves {TURNS}\nI/engine ( 77): go"
        ),
        &format!("[12:00:01.5] >> \"position startpos moves {TURNS}\""),
        &format!("{fen} moves {TURNS}"),
        &format!("FEN: {fen}\nMoves: {TURNS}"),
        "uci\noption name PiecesCount type spin default 9 min 9 max 12\nuciok\nposition startpos moves a1\ngo\n\
         info depth 3 pv b2\nbestmove b2\nposition startpos moves a1 b2 d1\ngo\nbestmove d2\n\
         position startpos moves a1 b2 d1 d2 g1 xb2 b2\nquit",
    ]);
    let slide = "position fen a1,d1,g4,d5 b2,d2,f4,c3 0 0 w moves (1,1)->(1,2)";
    assert_eq!(read(slide), ["d5-e5"]);
    assert_eq!(read("position startpos moves a1\nposition startpos moves a1 b2"), ["a1", "a1 b2"]);
    assert_eq!(read("position startpos moves a1\ngo\nposition startpos moves b2"), ["a1", "b2"]);
}

#[test]
fn numbers_and_labels_that_are_certain_need_no_note() {
    assert_plain(&[
        "1 a1 b2\n2 d1 d2\n3 g1xb2 b2",
        "1\na1\nb2\n2\nd1\nd2\n3\ng1xb2\nb2",
        "1) a1 b2 2) d1 d2 3) g1xb2 b2 4) 5)",
        "1: a1 b2\n2: d1 d2\n3: g1xb2 b2",
        "1. a1 1. ... b2 2. d1 2... d2 3. g1xb2 b2",
        "1. White: a1 Black: b2\n2. White: d1 Black: d2\n3. White: g1xb2 Black: b2",
        "* a1 b2\n* d1 d2\n* g1xb2 b2",
        "> 1. a1 b2\n> 2. d1 d2\n> 3. g1xb2 b2",
        "```text\na1 b2 d1 d2 g1xb2 b2\n```",
        "Game 1: a1 b2 d1 d2 g1xb2 b2",
        "Nine Men's Morris\n2026-01-05 19:30\nRound: 3\nSkillLevel = 7\nPiecesCount = 9\na1 b2 d1 d2 g1xb2 b2",
        "21, 18, 22, 19, 23, 18, 18",
        "History() = [21, 18, 22, 19, 23, 18, 18]",
        "1 22 19 2 23 20 3 24x19 19",
    ]);
    assert_eq!(read("Game 1: a1 b2 d1\nGame 2: d6 f4"), ["a1 b2 d1", "d6 f4"]);
    assert_eq!(read("OOOOOOOOOOOOOOOOOOEEOMMO7722-g1b2"), ["g1xb2"]);
}
